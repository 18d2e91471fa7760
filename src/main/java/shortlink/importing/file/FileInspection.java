package shortlink.importing.file;

import java.io.IOException;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.Optional;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Text;

/**
 * A first reading of the whole file, so that whatever is wrong with the file itself is refused
 * before any link is made.
 *
 * @param choices the user's, and a column that is proposed as the target
 */
public record FileInspection(
    Table table,
    ColumnChoices choices,
    List<Column> columns,
    long rows,
    Dates dates,
    List<String> warnings) {
  /** {@code now} is in the user's zone, which holds where neither option nor source gives one. */
  public static FileInspection of(Upload file, ImportOptions options, ZonedDateTime now)
      throws IOException {
    return of(Table.of(file, options.format()), options, options.choices(), now, new ArrayList<>());
  }

  private static FileInspection of(
      Table.Opener file,
      ImportOptions options,
      ColumnChoices choices,
      ZonedDateTime now,
      List<String> warnings)
      throws IOException {
    Table table = file.with(choices);
    Columns columns = table.columns();
    var check = new ColumnCheck(columns, now.toInstant());
    long[] rows = {0};
    var doubtful = new LongSummaryStatistics();
    var slashed = new DateClues();
    var dotted = new DateClues();
    table.forEachRow(
        row -> {
          rows[0]++;
          check.add(row);
          if (options.format().delimiter() == null && table.mayHideCells(row)) {
            doubtful.accept(row.number());
          }
          for (Field field : row.fault() == null ? Field.DATES : List.<Field>of()) {
            String cell = columns.cell(row, field);
            Dates.Numbers date = cell.isEmpty() ? null : Dates.numbers(cell);
            if (date != null && !date.days().isEmpty()) {
              (date.dotted() ? dotted : slashed)
                  .add(date.days(), () -> Cells.quoted(cell) + " in row " + row.number());
            }
          }
        });
    Optional<Column> proposed =
        choices.areEnough(columns) ? Optional.empty() : check.likelyTarget();
    if (proposed.isPresent()) {
      warnings.add(
          "The column "
              + proposed.get().quoted()
              + " is full of URLs, so it is read as the target.");
      String reference = Objects.requireNonNull(proposed.get().reference());
      return of(file, options, choices.with(reference, Field.TARGET), now, warnings);
    }
    List<Column> shown = check.verify(choices);
    if (columns.isVisitLog() && !columns.hasSlugs() && options.slug() == null) {
      throw new Problem(
          400,
          "ambiguous-file",
          "This log does not say which link was visited. Name the link in the option slug.",
          "slug");
    }
    warnings.addAll(table.warnings());
    warnings.addAll(check.warnings());
    warnings.addAll(columns.source().warnings(columns.indexes().keySet()));
    boolean mayHaveSlugs =
        shown.stream()
            .anyMatch(
                column -> column.field() == null || column.field().equals(Field.TITLE.apiName));
    if (!columns.isVisitLog() && !columns.hasSlugs() && mayHaveSlugs) {
      warnings.add("No column is read as the slug, so each link gets a new one.");
    }
    if (options.updates()
        && !columns.isVisitLog()
        && !columns.indexes().containsKey(Field.VERSION)) {
      warnings.add(
          "The file has no column version, so it also overwrites changes that were made after it was written.");
    }
    DateOrder given = options.format().dateOrder();
    ZoneId zone =
        Objects.requireNonNullElse(
            options.format().zone(),
            columns.source().writesUtc() ? Text.zone(null) : now.getZone());
    Dates dates =
        given != null
            ? new Dates(zone, given, given, now.toInstant())
            : new Dates(zone, slashed.settled(), dotted.customary(warnings), now.toInstant());

    if (doubtful.getCount() > 0) {
      warnings.add(
          "The file has no header, so each line is read as one URL, though "
              + doubtful.getCount()
              + (doubtful.getCount() == 1 ? " has" : " have")
              + " a comma, semicolon or tab, first in row "
              + doubtful.getMin()
              + ". If those separate columns, add a header row such as url,slug.");
    }
    if (rows[0] == 0) {
      warnings.add("The file has a header and no rows.");
    }
    return new FileInspection(table, choices, shown, rows[0], dates, List.copyOf(warnings));
  }

  /** Refuses a file that would open links which were closed in the service that wrote it. */
  public void requireProtections() {
    table.columns().source().requireProtections(table.columns().indexes().keySet());
  }
}
