package shortlink.importing.file;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import shortlink.platform.Problem;

/**
 * A sheet under a header, or a list of URLs.
 *
 * @param headerRow 0 for a list without one
 * @param width the most cells that a row may have, empty ones at its end included
 */
record CsvTable(FileText text, Delimiter delimiter, long headerRow, Columns columns, int width)
    implements Table {
  private static final int TOP_ROWS = 50;
  private static final int TOP_CELLS = 50_000;
  private static final Pattern ANY_DELIMITER = Pattern.compile("[,;\\t]");
  private static final Pattern WEB_URL = Pattern.compile("(?is)https?:.*");
  private static final Pattern URL =
      Pattern.compile("(?is)https?:.*|[\\p{L}\\d-]++\\.[\\p{L}\\d.-]++(?:[:/?#].*)?");

  private record Header(Row row, Delimiter delimiter) {
    /**
     * Prefers the widest row and then the later one, so that a title such as "Links" loses to the
     * real header.
     */
    static final Comparator<Header> LIKELIEST =
        Comparator.comparingLong((Header header) -> filled(header.row))
            .thenComparingLong(header -> header.row.number());
  }

  /** The header is the row that names a target or, failing that, the one above the first link. */
  static CsvTable of(FileText text, @Nullable Delimiter given, ColumnChoices choices)
      throws IOException {
    var named = new ArrayList<Header>();
    var aboveLinks = new ArrayList<Header>();
    boolean hasRows = false;
    for (Delimiter delimiter : Delimiter.values()) {
      boolean allowed = given == null || given == delimiter;
      int before = named.size();
      Row previous = null;
      for (Row row : top(text, delimiter)) {
        hasRows = true;
        if (holds(row, URL) && named.size() > before) {
          break;
        }
        // Under a header of one column, a comma is part of the URL.
        boolean fits = row.cells().size() > 1 || delimiter == Delimiter.NONE || delimiter == given;
        Columns columns = Columns.ofSheet(row.cells(), choices.byName());
        // Rejected rows come back with the options of their file, whatever delimiter that had.
        if (fits
            && columns.isUsable()
            && !holds(row, WEB_URL)
            && (allowed || columns.reasonPlace() >= 0)) {
          named.add(new Header(row, delimiter));
        } else if (allowed
            && fits
            && previous != null
            && filled(previous) > 1
            && !holds(previous, URL)
            && holds(row, URL)) {
          aboveLinks.add(new Header(previous, delimiter));
        }
        previous = previous != null && holds(previous, URL) ? previous : row;
      }
    }
    Header header =
        (named.isEmpty() ? aboveLinks : named).stream().max(Header.LIKELIEST).orElse(null);
    if (header != null) {
      return under(header.row(), text, header.delimiter(), choices);
    }
    if (hasRows) {
      checkList(top(text, Delimiter.NONE), given);
    }
    return new CsvTable(text, Delimiter.NONE, 0, Columns.ofSheet(List.of("url"), choices), 1);
  }

  private static long filled(Row row) {
    return row.cells().stream().filter(cell -> !Cells.trim(cell).isEmpty()).count();
  }

  private static boolean holds(Row row, Pattern url) {
    return row.cells().stream().map(Cells::trim).anyMatch(url.asMatchPredicate());
  }

  private static CsvTable under(
      Row header, FileText text, Delimiter delimiter, ColumnChoices choices) throws IOException {
    Columns columns = Columns.ofSheet(header.cells(), choices);
    List<Integer> widths =
        top(text, delimiter).stream()
            .filter(row -> row.number() > header.number())
            .map(row -> row.cells().size())
            .toList();
    // Some programs end every row with a delimiter. On one row alone it means that cells have
    // moved.
    int narrowest = widths.stream().min(Integer::compare).orElse(0);
    return new CsvTable(
        text, delimiter, header.number(), columns, Math.max(narrowest, header.cells().size()));
  }

  private static void checkList(List<Row> top, @Nullable Delimiter given) {
    List<String> lines = top.stream().map(row -> Cells.trim(String.join("", row.cells()))).toList();
    List<String> urls = lines.stream().filter(URL.asMatchPredicate()).toList();
    if (urls.isEmpty() || (given != null && given != Delimiter.NONE)) {
      throw FileText.unreadable(
          "No column holds the targets. Name that column url, target, long URL or destination URL in a header row, or give one URL a line.");
    }
    for (Delimiter delimiter : Delimiter.values()) {
      String mark = String.valueOf(delimiter.character);
      if (given == null
          && lines.size() > 1
          && urls.stream().allMatch(url -> url.contains(mark))
          && lines.stream().filter(line -> line.contains(mark)).count() > 1) {
        throw new Problem(
            400,
            "ambiguous-file",
            "The file looks like "
                + delimiter.format
                + ", but no column is named url. Add a header row"
                + " such as url,slug or, if each line is one whole URL, set the option delimiter to none.",
            "delimiter");
      }
    }
  }

  private static List<Row> top(FileText text, Delimiter delimiter) throws IOException {
    var records = new CsvRecords(text.open(), delimiter);
    var rows = new ArrayList<Row>();
    int cells = 0;
    try {
      for (Row row = records.next();
          row != null && rows.size() < TOP_ROWS && cells < TOP_CELLS;
          row = records.next()) {
        if (!row.isBlank()) {
          rows.add(row);
          cells += row.cells().size();
        }
      }
    } catch (Problem unfit) {
      // Quotes look misplaced under a wrong delimiter. Under the right one, the full reading
      // refuses them.
    }
    return rows;
  }

  @Override
  public String format() {
    return delimiter.format;
  }

  @Override
  public List<String> warnings() {
    return headerRow > 1
        ? List.of("The header is in row " + headerRow + ". The rows above it are left out.")
        : List.of();
  }

  @Override
  public void forEachRow(Consumer<Row> action) throws IOException {
    var records = new CsvRecords(text.open(), delimiter);
    Row row = records.next();
    boolean blank = true;
    while (row != null) {
      Row next = records.next();
      blank = blank && row.isBlank();
      if (row.number() > headerRow && !row.isBlank()) {
        action.accept(checked(row, next == null && records.endedMidLine()));
      }
      row = next;
    }
    if (blank) {
      throw FileText.unreadable("The file is empty.");
    }
  }

  @Override
  public boolean mayHideCells(Row row) {
    return headerRow == 0
        && row.cells().stream().anyMatch(cell -> ANY_DELIMITER.matcher(cell).find());
  }

  /** A row that was cut off may have lost the end of its target, its expiry or its password. */
  private Row checked(Row row, boolean noLineEnd) {
    if (overflows(row.cells())) {
      return misfit(row, "Put quotes around a cell that contains the delimiter.");
    }
    return noLineEnd && row.cells().size() < columns.needed()
        ? misfit(row, "It may have been cut off. If it is whole, add the missing delimiters.")
        : row;
  }

  private boolean overflows(List<String> cells) {
    int named = columns.names().size();
    return cells.size() > width || cells.stream().skip(named).anyMatch(cell -> !cell.isEmpty());
  }

  private Row misfit(Row row, String advice) {
    return new Row(
        row.number(),
        row.cells(),
        "The row has "
            + row.cells().size()
            + " cells and the header "
            + columns.names().size()
            + ". "
            + advice);
  }
}
