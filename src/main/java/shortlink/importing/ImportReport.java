package shortlink.importing;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import shortlink.export.Spreadsheet;
import shortlink.importing.file.Cells;
import shortlink.importing.file.Columns;
import shortlink.importing.file.Field;
import shortlink.importing.file.FileInspection;
import shortlink.importing.file.Row;
import shortlink.importing.file.Source;
import shortlink.link.Creation;
import shortlink.link.NewLink;
import shortlink.link.model.Link;
import shortlink.link.model.LinkName;
import shortlink.platform.problem.Problem;
import shortlink.url.Slug;

/** Counts what comes of a job's rows, and writes its report. Any thread may read it. */
final class ImportReport {

  private static final int MAX_LISTED = 1_000;
  private static final int MAX_LISTED_CHARACTERS = 400_000;
  private static final int MAX_ALIKE = 10;
  private static final int SAMPLE = 10;

  private final FileInspection inspection;
  private final DomainAssignment assignment;
  private final boolean dryRun;
  private final Columns columns;
  private final RowMessages messages;
  private final List<ImportSummary.Rejection> rejected = new ArrayList<>();
  private final List<ImportSummary.Note> notes = new ArrayList<>();
  private final List<ImportSummary.Sample> sample = new ArrayList<>();
  private final List<ImportSummary.Change> changes = new ArrayList<>();
  private final StringBuilder report = new StringBuilder();
  private final RejectedRows rejectedRows;
  private final StringBuilder rejectedLines = new StringBuilder();
  private final Map<String, Integer> timesListed = new HashMap<>();
  private final Set<String> visited = new HashSet<>();
  private long lastRejectedRow;
  private long rowsDone;
  private long created;
  private long updated;
  private long disabled;
  private long unchanged;
  private long rejectedCount;
  private int listedCharacters;

  ImportReport(FileInspection inspection, DomainAssignment assignment, boolean dryRun) {
    this.inspection = inspection;
    this.assignment = assignment;
    this.dryRun = dryRun;
    this.messages = new RowMessages(inspection);
    this.rejectedRows = new RejectedRows(inspection);
    this.columns = inspection.table().columns();
  }

  synchronized void unreadable(Row row, Problem problem) {
    rowsDone++;
    reject(row, null, messages.reason(problem));
  }

  /** {@code results} has one entry for each of the reading's links. */
  synchronized void add(Row row, RowReader.Reading reading, List<Creation> results) {
    rowsDone++;
    if (results.isEmpty()) {
      String note = String.join(" ", reading.notes());
      list(notes, new ImportSummary.Note(row.number(), note), note);
      line(row, "alias", null, note);
      return;
    }
    if (results.getFirst() instanceof Creation.Refused refused
        && results.stream().allMatch(Creation.Refused.class::isInstance)) {
      // The links of one row share their fields, so one reason stands for all.
      reject(row, shortUrl(reading.links().getLast()), messages.reason(refused.problem()));
      return;
    }
    String note = messages.note(reading, results);
    // A note that most rows share must not crowd out one about a link that does not work.
    if (!note.isEmpty()
        && hasRoom(notes)
        && (reading.whyDisabled() != null
            || timesListed.merge(note, 1, Integer::sum) <= MAX_ALIKE)) {
      list(notes, new ImportSummary.Note(row.number(), note), note);
    }
    for (int i = 0; i < results.size(); i++) {
      NewLink request = reading.links().get(i);
      switch (results.get(i)) {
        case Creation.Created made -> created(row, request, made.link(), note);
        case Creation.Updated change -> updated(row, change, note);
        case Creation.Unchanged same -> unchanged(row, request, same.name());
        case Creation.Taken taken ->
            reject(row, shortUrl(request), RowMessages.taken(request, taken));
        case Creation.Refused refused ->
            reject(row, shortUrl(request), messages.reason(refused.problem()));
      }
    }
  }

  /** Only a rejected visit gets a line, since single visits are not kept. */
  synchronized void add(Row row, VisitLog.Visit visit, VisitLog.Result result) {
    rowsDone++;
    LinkName link = visit.link();
    visited.add(link.shortUrl());
    // A visit falls back to the slug in lower case.
    visited.add(new LinkName(link.domain(), link.slug().lowerCase()).shortUrl());
    switch (result) {
      case ADDED -> created++;
      case KNOWN -> unchanged++;
      case NO_LINK -> reject(row, link.shortUrl(), RowMessages.noLink(link));
    }
  }

  /** The lines since the last call. */
  synchronized ReportPart takePart() {
    var part =
        new ReportPart(report.toString(), rejectedLines.toString(), Set.copyOf(visited), dryRun);
    visited.clear();
    report.setLength(0);
    rejectedLines.setLength(0);
    return part;
  }

  String rejectedHeader() {
    return rejectedRows.header();
  }

  synchronized long created() {
    return created;
  }

  synchronized ImportSummary summary() {
    return new ImportSummary(
        new ImportSummary.Reading(
            inspection.table().format(),
            columns.source() == Source.UNKNOWN ? null : columns.source().service,
            columns.isVisitLog(),
            inspection.table().text().charset().name(),
            assignment.otherwise().host(),
            inspection.columns(),
            inspection.warnings(),
            assignment.foreign()),
        new ImportSummary.Counts(
            inspection.rows(), rowsDone, created, updated, disabled, unchanged, rejectedCount),
        List.copyOf(rejected),
        List.copyOf(notes),
        List.copyOf(sample),
        List.copyOf(changes),
        null);
  }

  private void created(Row row, NewLink request, Link link, String note) {
    created++;
    disabled += link.policy().limits().enabled() ? 0 : 1;
    String shortUrl = shown(request, link.name());
    line(row, "created", shortUrl, note);
    if (sample.size() < SAMPLE) {
      sample.add(
          new ImportSummary.Sample(
              row.number(),
              shortUrl,
              link.policy().targetUrl().text(),
              link.fields().title(),
              link.fields().tags(),
              Objects.requireNonNull(request.past()).createdAt(),
              link.clicks().people(),
              new ImportSummary.Availability(
                  link.limits().enabled(),
                  link.stateAt(inspection.dates().now()).toString(),
                  link.limits().expiresAt())));
    }
  }

  private void updated(Row row, Creation.Updated link, String note) {
    updated++;
    String shortUrl = link.name().shortUrl();
    String words =
        link.changes().stream()
            .map(
                change ->
                    "%s: \"%s\" becomes \"%s\". "
                        .formatted(change.label(), change.before(), change.after()))
            .collect(Collectors.joining());
    // Changes must leave room in the summary for the rejections after them.
    if (listedCharacters < MAX_LISTED_CHARACTERS / 2) {
      list(changes, new ImportSummary.Change(row.number(), shortUrl, link.changes()), words);
    }
    line(row, "updated", shortUrl, Cells.printable(words + note).strip());
  }

  private void unchanged(Row row, NewLink request, LinkName name) {
    unchanged++;
    String note = messages.unchanged(row, request);
    if (!note.isEmpty()) {
      list(notes, new ImportSummary.Note(row.number(), note), note);
    }
    line(row, "unchanged", shown(request, name), note);
  }

  /** A dry run shows no generated slug, since the import will generate another. */
  private @Nullable String shown(NewLink request, LinkName name) {
    return dryRun && request.slug() == null ? null : name.shortUrl();
  }

  private static @Nullable String shortUrl(NewLink request) {
    Slug slug = request.slug();
    return slug == null ? null : new LinkName(request.domain(), slug).shortUrl();
  }

  private void reject(Row row, @Nullable String shortUrl, String reason) {
    rejectedCount++;
    list(rejected, new ImportSummary.Rejection(row.number(), reason), reason);
    line(row, "rejected", shortUrl, reason);
    if (row.number() != lastRejectedRow) {
      lastRejectedRow = row.number();
      rejectedLines.append(rejectedRows.line(row, reason));
    }
  }

  private void line(Row row, String result, @Nullable String shortUrl, String reason) {
    report.append(
        Spreadsheet.fullyGuardedLine(
            row.number(),
            result,
            shortUrl,
            Cells.printable(columns.cell(row, Field.TARGET)),
            reason));
  }

  /** The summary is read whole at every look at the job. The report has the remarks beyond it. */
  private <T> void list(List<T> remarks, T remark, String text) {
    if (hasRoom(remarks)) {
      listedCharacters += text.length();
      remarks.add(remark);
    }
  }

  private boolean hasRoom(List<?> remarks) {
    return remarks.size() < MAX_LISTED && listedCharacters < MAX_LISTED_CHARACTERS;
  }
}
