package shortlink.importing;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.audit.Audit;
import shortlink.export.Download;
import shortlink.export.Spreadsheet;
import shortlink.importing.file.Columns;
import shortlink.platform.json.Json;
import shortlink.platform.json.JsonInput;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Text;

/** Jobs and their reports, in PostgreSQL so that any node can show them. They stay for a week. */
@Singleton
public class ImportJobs {
  static final String RUN_AGAIN =
      " Import the file again: the links made so far stay, and none is made twice.";

  private static final int LISTED = 10;
  private static final String SILENT = "seen_at < now() - interval '30 seconds'";
  private static final String SELECT =
      "select *, state = 'running' and " + SILENT + " as dead from import_job ";

  /** How many rows of up to a megabyte one transaction deletes. */
  private static final int LARGE_ROWS = 20;

  private final Database database;

  @Inject
  ImportJobs(Database database) {
    this.database = database;
  }

  /** Another user's job is as good as missing, but to an admin. */
  public ImportJob get(Actor actor, String id) {
    Optional<ImportJob> job =
        Text.uuid(id).flatMap(uuid -> find(actor, "where id = ?", uuid).stream().findFirst());
    return job.orElseThrow(
        () -> Problem.notFound("There is no such import. Reports are kept for a week."));
  }

  /** The actor's own latest imports, without previews. */
  public List<ImportJob> recent(Actor actor) {
    return find(
        actor,
        "where owner_id = ? and not dry_run order by created_at desc limit " + LISTED,
        actor.userId());
  }

  private List<ImportJob> find(Actor actor, String condition, Object parameter) {
    var jobs = new ArrayList<ImportJob>();
    database.write(
        sql ->
            sql.forEach(
                SELECT + condition,
                row -> {
                  if (actor.seesWorkOf(
                      row.getLong("owner_id"), row.getObject("key_team_id", Long.class))) {
                    jobs.add(read(row));
                  }
                },
                parameter));
    return jobs;
  }

  /** A line for each link and each rejected row so far. */
  public Download report(ImportJob job) {
    kept(job, "id");
    String header = Spreadsheet.line(Columns.REPORT_HEADER.toArray());
    return new Download(
        job.dryRun() ? "import-preview.csv" : "import-report.csv",
        bytes -> write(job, header, "lines", bytes));
  }

  /** The rejected rows so far, in the file's own columns and with their reasons. */
  public Download rejected(ImportJob job) {
    String header = kept(job, "rejected_header");
    return new Download("rejected-rows.csv", bytes -> write(job, header, "rejected", bytes));
  }

  private void write(ImportJob job, String header, String column, OutputStream bytes)
      throws IOException {
    Writer text = Spreadsheet.open(bytes, header);
    for (int part = 0; ; part++) {
      Optional<String> lines =
          database.one(
              "select " + column + " from import_report where job_id = ? and part = ?",
              row -> row.getString(1),
              job.id(),
              part);
      if (lines.isEmpty()) {
        text.flush();
        return;
      }
      text.write(lines.get());
    }
  }

  /** Refuses a job of an earlier release that lost all its rows, or never kept {@code column}. */
  private String kept(ImportJob job, String column) {
    return database
        .one(
            "select %1$s from import_job where id = ? and not erased and %1$s is not null"
                .formatted(column),
            row -> row.getString(1),
            job.id())
        .orElseThrow(() -> Problem.notFound("The rows of this import are no longer kept."));
  }

  void add(
      UUID id,
      boolean dry,
      ImportOwnership workspaces,
      @Nullable StoredUpload file,
      Map<String, String> options,
      ImportReport report) {
    Actor actor = workspaces.actor();
    ImportSummary summary = report.summary(null);
    database.write(
        sql -> {
          sql.update(
              """
              insert into import_job (id, owner_id, key_team_id, dry_run, state, file_id, file_name, options, summary, rejected_header)
              values (?, ?, ?::bigint, ?, 'running', ?::uuid, ?, ?, ?, ?)
              """,
              id,
              actor.userId(),
              actor.keyTeamId(),
              dry,
              file == null ? null : file.id(),
              file == null ? null : file.name(),
              Json.text(options),
              Json.text(summary),
              report.rejectedHeader());
          if (!dry) {
            var details = new HashMap<String, Object>();
            details.put(summary.reading().visitLog() ? "visits" : "rows", summary.counts().rows());
            Optional.ofNullable(workspaces.team())
                .ifPresent(team -> details.put("team", team.name()));
            Audit.record(sql, actor, "import.started", id.toString(), details);
          }
        });
  }

  /** A job that has ended stays so, though a late sign of life may follow. */
  void update(UUID id, ImportJob.State state, ImportSummary summary) {
    database.write(
        sql -> {
          ImportSummary kept =
              sql.one(
                      "select erased_rows from import_job where id = ? for no key update",
                      row -> {
                        Array erased = row.getArray(1);
                        return erased == null
                            ? summary
                            : summary.without(Set.copyOf(List.of((Long[]) erased.getArray())));
                      },
                      id)
                  .orElse(summary);
          sql.update(
              "update import_job set state = ?, summary = ?, seen_at = now() where id = ? and state = 'running'",
              state.toString(),
              Json.text(kept),
              id);
        });
  }

  void addToReport(UUID id, int number, ReportPart part) {
    database.update(
        "insert into import_report (job_id, part, lines, rejected, subjects) select id, ?, ?, ?, ? from import_job where id = ? for key share",
        number,
        part.lines(),
        part.rejected(),
        ReportPart.hashes(part.subjects()),
        id);
  }

  void dropOld() {
    String old = "seen_at < now() - interval '7 days'";
    database.deleteInSteps(
        "import_report", "job_id in (select id from import_job where " + old + ")", LARGE_ROWS);
    database.deleteInSteps("import_job", old, LARGE_ROWS);
    database.deleteInSteps(
        "rehearsed_link",
        "rehearsal not in (select id from import_job where state = 'running' and seen_at > now() - interval '1 hour')",
        10_000);
  }

  private static ImportJob read(ResultSet row) throws SQLException {
    boolean dead = row.getBoolean("dead");
    ImportSummary summary = Json.read(row.getString("summary"), ImportSummary.class);
    UUID fileId = row.getObject("file_id", UUID.class);
    JsonInput options = JsonInput.parse(row.getString("options"));
    return new ImportJob(
        row.getObject("id", UUID.class),
        row.getBoolean("dry_run"),
        dead
            ? ImportJob.State.FAILED
            : ImportJob.State.valueOf(row.getString("state").toUpperCase(Locale.ROOT)),
        fileId == null ? null : new StoredUpload(fileId, row.getString("file_name")),
        options.raw().keySet().stream()
            .collect(Collectors.toMap(name -> name, options::requiredString)),
        Sql.instant(row, "created_at"),
        dead ? summary.failed("The server that ran this job has stopped." + RUN_AGAIN) : summary);
  }
}
