package shortlink.importing;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.audit.Audit;
import shortlink.domain.Domain;
import shortlink.domain.Domains;
import shortlink.feed.ChangeScope;
import shortlink.importing.file.FileInspection;
import shortlink.importing.file.ImportOptions;
import shortlink.importing.file.Upload;
import shortlink.job.JobLimits;
import shortlink.job.Jobs;
import shortlink.job.RunningJob;
import shortlink.job.StartedJob;
import shortlink.link.Creation;
import shortlink.link.LinkUpdates;
import shortlink.link.Links;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;
import shortlink.platform.text.Text;

/**
 * Starts imports and previews, and runs them on this node. A file that is unfit as a whole is
 * refused before there is a job. Each batch commits by itself, so the way to finish a job that was
 * cut short is to run its file again.
 */
@Singleton
public class Imports {

  private static final int PER_NODE = 12;
  private static final int BATCHES_AT_ONCE = 2;

  private final Links links;
  private final LinkUpdates updates;
  private final Domains domains;
  private final Jobs jobs;
  private final StoredUploads files;
  private final Database database;
  private final Scheduler scheduler;
  private final Clock clock;
  private final JobLimits limits =
      new JobLimits("too-many-imports", "imports or previews", PER_NODE, BATCHES_AT_ONCE);

  @Inject
  Imports(
      Links links,
      LinkUpdates updates,
      Domains domains,
      Jobs jobs,
      StoredUploads files,
      Database database,
      Scheduler scheduler,
      Clock clock) {
    this.links = links;
    this.updates = updates;
    this.domains = domains;
    this.jobs = jobs;
    this.files = files;
    this.database = database;
    this.scheduler = scheduler;
    this.clock = clock;
  }

  /**
   * For the API, where nobody may have seen a preview. A file that would unprotect links is refused
   * without {@code acceptUnprotected}.
   */
  public StartedJob start(
      Actor actor,
      InputStream bytes,
      ImportOptions options,
      boolean dryRun,
      boolean acceptUnprotected)
      throws IOException {
    return start(
        actor, Upload.limited(bytes), null, options, Text.zone(null), dryRun, acceptUnprotected);
  }

  /**
   * For the dashboard, which imports only after a preview with its warnings. The file is dropped
   * once it has been imported.
   */
  public StartedJob start(
      Actor actor, StoredUpload file, ImportOptions options, ZoneId usersZone, boolean dryRun)
      throws IOException {
    return start(actor, to -> files.copy(actor, file, to), file, options, usersZone, dryRun, true);
  }

  private StartedJob start(
      Actor actor,
      Upload.Source bytes,
      @Nullable StoredUpload kept,
      ImportOptions options,
      ZoneId usersZone,
      boolean dryRun,
      boolean acceptUnprotected)
      throws IOException {
    actor.requireWrite();
    Domain otherwise = domains.named(options.domain());
    ImportOwnership ownership =
        database.transaction(sql -> ImportOwnership.of(sql, actor, options.team()));

    JobLimits.Permit permit = limits.admit(actor.userId());
    Upload upload = null;
    try {
      upload = Upload.of(bytes);
      FileInspection inspection =
          FileInspection.of(upload, options, clock.instant().atZone(usersZone));
      if (!dryRun && !acceptUnprotected) {
        inspection.requireProtections();
      }
      var assignment = new DomainAssignment(domains.all(), otherwise);
      return jobs.start(
          actor,
          "import",
          permit,
          new Run(ownership, options, dryRun, upload, kept, inspection, assignment));
    } catch (IOException | RuntimeException e) {
      permit.close();
      if (upload != null) {
        upload.close();
      }
      throw e;
    }
  }

  void schedule(@Observes NodeStarted started, ImportJobs stored) {
    scheduler.every(
        Duration.ofMinutes(1),
        "import-cleanup",
        () -> {
          stored.dropOldDryRunLinks();
          files.dropOld();
        });
  }

  private final class Run implements Jobs.Work {
    final ImportOwnership ownership;
    final ImportOptions options;
    final boolean dryRun;
    final Upload upload;
    final @Nullable StoredUpload kept;
    final FileInspection inspection;
    final DomainAssignment assignment;
    final ImportReport report;
    final TableUpkeep upkeep = new TableUpkeep(database, scheduler);
    int reportParts;

    Run(
        ImportOwnership ownership,
        ImportOptions options,
        boolean dryRun,
        Upload upload,
        @Nullable StoredUpload kept,
        FileInspection inspection,
        DomainAssignment assignment) {
      this.ownership = ownership;
      this.options = options;
      this.dryRun = dryRun;
      this.upload = upload;
      this.kept = kept;
      this.inspection = inspection;
      this.assignment = assignment;
      this.report = new ImportReport(inspection, assignment, dryRun);
    }

    @Override
    public void begin(Sql sql, RunningJob job) {
      // Stores the zone and the columns that were used, for the import and for a mended file.
      var settled = new HashMap<>(options.words());
      settled.put("zone", inspection.dates().zone().getId());
      if (!inspection.choices().fields().isEmpty()) {
        settled.put("columns", inspection.choices().toString());
      }
      ImportJobs.begin(sql, job, dryRun, kept, settled, report);
      if (!dryRun) {
        var details = new HashMap<String, Object>();
        details.put(isVisitLog() ? "visits" : "rows", report.summary().counts().rows());
        Optional.ofNullable(ownership.team()).ifPresent(team -> details.put("team", team.name()));
        Audit.record(sql, ownership.actor(), "import.started", job.id().toString(), details);
      }
    }

    @Override
    public void run(RunningJob job, ChangeScope scope) {
      try (upload) {
        Importer.Steps<?, ?> steps = isVisitLog() ? visitSteps(job, scope) : linkSteps(job, scope);
        new Importer<>(
                steps,
                report,
                part -> store(job, part),
                batch -> scheduler.once("import-batch", batch))
            .run(inspection.table());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      if (kept != null && !dryRun) {
        job.retrying(() -> files.drop(kept));
      }
    }

    private boolean isVisitLog() {
      return inspection.table().columns().isVisitLog();
    }

    private void store(RunningJob job, ReportPart part) {
      int number = reportParts++;
      job.retrying(
          () ->
              database.write(
                  sql -> ImportJobs.addToReport(sql, job, number, part, report.summary())));
    }

    private Importer.Steps<ImportWriter.CheckedRow, List<Creation>> linkSteps(
        RunningJob job, ChangeScope scope) throws IOException {
      var reader = new RowReader(inspection, options, assignment, ownership);
      LinkUpdates.Run updating = updates.begin(job, scope, dryRun);
      return new Importer.Steps<>(
          row -> ImportWriter.CheckedRow.of(reader.read(row), links),
          row -> row.links().size(),
          batch -> {
            job.retrying(() -> upkeep.after(report.created(), dryRun));
            return new ImportWriter(links, job.read(job::actor), ownership.team(), job, dryRun)
                .write(scope, batch, updating);
          },
          (row, checked, results) -> report.add(row, checked.reading(), results));
    }

    private Importer.Steps<VisitLog.Visit, VisitLog.Result> visitSteps(
        RunningJob job, ChangeScope scope) {
      return new Importer.Steps<>(
          new VisitLog(inspection.table().columns(), inspection.dates(), assignment, options.slug())
              ::read,
          visit -> 1,
          batch ->
              scope.transaction(
                  sql -> VisitLog.write(sql, job.actor(sql), job.id(), batch, dryRun)),
          report::add);
    }
  }
}
