package shortlink.dashboard;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import shortlink.access.Team;
import shortlink.dashboard.web.Formats;
import shortlink.dashboard.web.Notice;
import shortlink.dashboard.web.Page;
import shortlink.domainadmin.DomainEdits;
import shortlink.importing.ImportJob;
import shortlink.importing.ImportJobs;
import shortlink.importing.ImportSummary;
import shortlink.importing.Imports;
import shortlink.importing.RowMessages;
import shortlink.importing.StoredUpload;
import shortlink.importing.file.ImportOptions;
import shortlink.importing.file.Upload;
import shortlink.job.JobState;
import shortlink.job.StartedJob;
import shortlink.platform.http.UrlEncoded;
import shortlink.platform.json.JsonInput;
import shortlink.platform.problem.Problem;

/** Choosing a file or, with {@code ?job=}, a preview, an import's progress or its result. */
@Named
@RequestScoped
public class ImportPage extends Page {
  private static final int REMARKS_SHOWN = 20;

  @Inject ImportForm importForm;
  @Inject Imports imports;
  @Inject ImportJobs jobs;
  @Inject DomainEdits domainEdits;

  private @Nullable ImportJob job;
  private @Nullable StoredUpload file;
  private Map<String, String> tried = Map.of();
  private List<ImportJob> recent = List.of();

  @Override
  protected void admit() {
    String id = viewer.query().get("job");
    if (!id.isEmpty()) {
      ImportJob found = jobs.get(viewer.actor(), id);
      job = found;
      file = found.file();
    } else if (form.has("file")) {
      file = new StoredUpload(fileId(), form.typed("fileName"));
    } else if (viewer.query().get("upload").equals("too-large")) {
      form.refuse(Upload.tooLarge());
    } else if (viewer.query().has("upload")) {
      form.refuse(Problem.invalid("file", "The file did not arrive whole. Choose it again."));
    }
  }

  @Override
  protected void submit(String action) {
    ImportJob shown = job;
    if (action.equals("preview") || form.has("updateInstead")) {
      var options = new HashMap<>(importForm.typed());
      if (form.has("updateInstead")) {
        options.put("update", "true");
      }
      preview(new StoredUpload(fileId(), form.typed("fileName")), options);
    } else if (shown == null || shown.file() == null) {
      throw unknown();
    } else if (form.has("foreign")) {
      String host =
          domainEdits.add(viewer.actor(), form.typed("foreign"), JsonInput.of(Map.of())).host();
      Map<String, String> options = form.has("file") ? importForm.typed() : shown.options();
      viewer.redirect(previewed(shown.file(), options), Notice.of("Added " + host + "."));
    } else if (action.equals("import") && importForm.differsFrom(shown)) {
      viewer.redirect(
          previewed(shown.file(), importForm.typed()),
          Notice.of("Nothing was imported yet.", "This is the preview with your changes."));
    } else if (action.equals("import")) {
      viewer.redirect(start(shown.file(), shown.options(), false));
    } else {
      throw unknown();
    }
  }

  void preview(StoredUpload kept, Map<String, String> options) {
    viewer.redirect(previewed(kept, options));
  }

  /**
   * Returns the preview's page. If the file is refused, this page offers the options that may
   * settle it.
   */
  private String previewed(StoredUpload kept, Map<String, String> options) {
    job = null;
    file = kept;
    tried = options;
    try {
      return start(kept, options, true);
    } catch (Problem refusal) {
      throw importForm.asking(refusal);
    }
  }

  /**
   * A mended file has the options of the job that it mends, but may be saved in another way by now.
   */
  Map<String, String> optionsOfUpload() {
    String mended = viewer.query().get("mends");
    if (mended.isEmpty()) {
      return Map.of("team", viewer.workspace());
    }
    var options = new HashMap<>(jobs.get(viewer.actor(), mended).options());
    options.keySet().removeAll(List.of("encoding", "sheet"));
    return options;
  }

  @Override
  protected void load() {
    ImportJob shown = job;
    if (file != null) {
      importForm.show(
          shown == null ? tried : shown.options(),
          shown == null ? null : shown.summary().reading());
    }
    if (shown == null && file == null) {
      recent = jobs.recent(viewer.actor());
    }
  }

  /** Returns the job's page. A short wait spares a small file the progress bar. */
  private String start(StoredUpload kept, Map<String, String> options, boolean dryRun) {
    try {
      StartedJob started =
          imports.start(
              viewer.actor(), kept, ImportOptions.parse(options::get), viewer.zone(), dryRun);
      started.awaitBriefly();
      // The page moves to the team that the links go to.
      String team =
          viewer.workspace().isEmpty() && Team.OWN.equals(options.get("team"))
              ? ""
              : options.getOrDefault("team", "");
      return viewer.url("import")
          + new UrlEncoded().with("job", started.id().toString()).with("team", team).toQuery();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private UUID fileId() {
    try {
      return UUID.fromString(form.typed("file"));
    } catch (IllegalArgumentException e) {
      throw Problem.notFound("There is no such file. Upload it again.");
    }
  }

  /** Which part of the page shows: choose, options, running, preview, done or failed. */
  public String step() {
    ImportJob shown = job;
    if (shown == null) {
      return file == null ? "choose" : "options";
    }
    return shown.state() == JobState.DONE && shown.dryRun() ? "preview" : shown.state().toString();
  }

  public ImportJob job() {
    return Objects.requireNonNull(job);
  }

  public ImportSummary summary() {
    return job().summary();
  }

  public @Nullable StoredUpload file() {
    return file;
  }

  public List<ImportJob> recent() {
    return recent;
  }

  public List<?> first(List<?> remarks) {
    return remarks.subList(0, Math.min(remarks.size(), REMARKS_SHOWN));
  }

  /** What the rows of the job are. */
  public String noun() {
    return summary().reading().visitLog() ? "visit" : "link";
  }

  /** What the button of a preview says. */
  public String importWords() {
    ImportSummary.Counts counts = summary().counts();
    if (counts.updated() == 0) {
      return "Import " + Formats.count(counts.created(), noun());
    }
    return "Update "
        + Formats.count(counts.updated(), "link")
        + (counts.created() == 0 ? "" : " and create " + Formats.grouped(counts.created()));
  }

  /** Whether rows were rejected because their links exist. */
  public boolean couldUpdate() {
    return !job().options().containsKey("update")
        && summary().rejected().stream()
            .anyMatch(row -> row.reason().contains(RowMessages.UPDATE_ADVICE));
  }

  /** The token is in the query, because the body of an upload is read only after it is checked. */
  public String uploadUrl() {
    ImportJob shown = job;
    return viewer.url("import-upload")
        + new UrlEncoded()
            .with("csrf", viewer.csrf())
            .with("team", viewer.workspace())
            .with("mends", shown == null ? "" : shown.id().toString())
            .toQuery();
  }

  /** Where the buttons of a preview send its options. */
  public String jobUrl() {
    return viewer.inWorkspaceWith("import", "job", job().id().toString());
  }

  public String readable(String shortUrl) {
    return Formats.readable(shortUrl);
  }
}
