package shortlink.importing;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.commons.io.function.IOUnaryOperator;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.export.Download;
import shortlink.export.Spreadsheet;
import shortlink.importing.file.Columns;
import shortlink.importing.file.Delimiter;
import shortlink.job.Job;
import shortlink.job.RunningJob;
import shortlink.platform.json.Json;
import shortlink.platform.json.JsonInput;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Lease;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Text;

/** The imports among the jobs, with their options and reports. */
@Singleton
public class ImportJobs {
  private static final String RUN_AGAIN =
      " Import the file again: the links made so far stay, and none is made twice.";

  private static final String REJECTED_FILE = "rejected-rows.csv";
  private static final int LISTED = 10;

  private final Database database;

  @Inject
  ImportJobs(Database database) {
    this.database = database;
  }

  /** Answers 404 for another user's job, except to an admin. */
  public ImportJob get(Actor actor, String id) {
    Optional<ImportJob> job =
        Text.uuid(id).flatMap(uuid -> find(actor, "and id = ?", uuid).stream().findFirst());
    return job.orElseThrow(
        () -> Problem.notFound("There is no such import. Reports are kept for a week."));
  }

  /** The actor's own latest imports, without previews. */
  public List<ImportJob> recent(Actor actor) {
    return find(
        actor,
        "and user_id = ? and not dry_run order by created_at desc limit " + LISTED,
        actor.userId());
  }

  private List<ImportJob> find(Actor actor, String condition, Object parameter) {
    return database
        .list(Job.SELECT + "where kind = 'import' " + condition, row -> read(row, actor), parameter)
        .stream()
        .flatMap(Optional::stream)
        .toList();
  }

  /** A line for each link and each rejected row so far. */
  public Download report(ImportJob job) {
    kept(job, "id");
    String header = Spreadsheet.line(Columns.REPORT_HEADER.toArray());
    return Download.csv(
        job.dryRun() ? "import-preview.csv" : "import-report.csv",
        bytes -> write(job, header, "lines", lines -> lines, bytes));
  }

  /** The rejected rows so far, in the file's own columns and with their reasons. */
  public Download rejected(ImportJob job) {
    String header = kept(job, "rejected_header");
    return Download.csv(
        REJECTED_FILE, bytes -> write(job, header, "rejected", lines -> lines, bytes));
  }

  /**
   * With semicolons if the file had them, so that the same spreadsheet opens it. Rows keep their
   * commas if a formula follows a comma within a cell, since another spreadsheet would split them
   * there.
   */
  public Download rejectedForSpreadsheet(ImportJob job) {
    String header = kept(job, "rejected_header");
    boolean semicolons =
        Delimiter.SEMICOLON.isOf(job.summary().reading().format())
            && !database.transaction(
                sql ->
                    sql.exists(
                        "select from import_report where job_id = ? and ? || rejected ~ ',\"*[-=+@\t＝＋－＠]'",
                        job.id(),
                        header));
    return semicolons
        ? Download.csv(
            REJECTED_FILE,
            bytes -> write(job, header, "rejected", Spreadsheet::withSemicolons, bytes))
        : rejected(job);
  }

  private void write(
      ImportJob job,
      String header,
      String column,
      IOUnaryOperator<String> format,
      OutputStream bytes)
      throws IOException {
    Writer text = Spreadsheet.open(bytes, format.apply(header));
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
      text.write(format.apply(lines.get()));
    }
  }

  /**
   * Refuses to download rows that a job of an earlier release did not keep in {@code column}, or
   * has had erased.
   */
  private String kept(ImportJob job, String column) {
    return database
        .one(
            "select %1$s from job where id = ? and not erased and %1$s is not null"
                .formatted(column),
            row -> row.getString(1),
            job.id())
        .orElseThrow(() -> Problem.notFound("The rows of this import are no longer kept."));
  }

  /** Adds to the job's row what only an import has. */
  static void begin(
      Sql sql,
      RunningJob job,
      boolean dryRun,
      @Nullable StoredUpload file,
      Map<String, String> options,
      ImportReport report) {
    sql.update(
        "update job set dry_run = ?, file_id = ?::uuid, file_name = ?, options = ?, rejected_header = ? where id = ?",
        dryRun,
        file == null ? null : file.id(),
        file == null ? null : file.name(),
        Json.text(options),
        report.rejectedHeader(),
        job.id());
    job.saveProgress(sql, report.summary());
  }

  /**
   * Stores one part of the report, and the summary so far without the rows of links that have been
   * erased since.
   */
  static void addToReport(
      Sql sql, RunningJob job, int number, ReportPart part, ImportSummary summary) {
    List<Long> erased =
        sql.list(
            "select unnest(erased_rows) from (select erased_rows from job where id = ? for no key update) locked",
            row -> row.getLong(1),
            job.id());
    job.saveProgress(sql, erased.isEmpty() ? summary : summary.without(Set.copyOf(erased)));
    sql.update(
        "insert into import_report (job_id, part, lines, rejected, subjects) select id, ?, ?, ?, ? from job where id = ? on conflict do nothing",
        number,
        part.lines(),
        part.rejected(),
        ReportPart.hashes(part.subjects()),
        job.id());
  }

  void dropOldDryRunLinks() {
    database.deleteInSteps(
        "dry_run_link",
        "job_id not in (select id from job where state = 'running' and not " + Lease.FREE + ")",
        10_000);
  }

  private static Optional<ImportJob> read(ResultSet row, Actor actor) throws SQLException {
    Job job = Job.read(row);
    if (!job.isSeenBy(actor)) {
      return Optional.empty();
    }
    ImportSummary summary = Json.read(job.progress(), ImportSummary.class);
    UUID fileId = row.getObject("file_id", UUID.class);
    JsonInput options = JsonInput.parse(row.getString("options"));
    return Optional.of(
        new ImportJob(
            job.id(),
            row.getBoolean("dry_run"),
            job.state(),
            fileId == null ? null : new StoredUpload(fileId, row.getString("file_name")),
            options.raw().keySet().stream()
                .collect(Collectors.toMap(name -> name, options::requiredString)),
            job.createdAt(),
            job.error() == null ? summary : summary.failed(job.error() + RUN_AGAIN)));
  }
}
