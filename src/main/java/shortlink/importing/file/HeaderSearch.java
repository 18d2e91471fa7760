package shortlink.importing.file;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import shortlink.platform.problem.Problem;

/** Works out the delimiter and the header of a sheet from its first rows. */
final class HeaderSearch {
  private static final int TOP_ROWS = 50;
  private static final int TOP_CELLS = 50_000;
  private static final Pattern WEB_URL = Pattern.compile("(?is)https?:.*");
  private static final Pattern URL =
      Pattern.compile("(?is)https?:.*|[\\p{L}\\d-]++(?:\\.[\\p{L}\\d-]++)++(?:[:/?#].*)?");

  /** The columns of Cloudflare's bulk redirects, whose files need no header. */
  private static final List<String> CLOUDFLARE =
      List.of(
          "source",
          "target",
          "status",
          "preserve_query_string",
          "include_subdomains",
          "subpath_matching",
          "preserve_path_suffix");

  private static final Pattern CLOUDFLARE_ROW =
      Pattern.compile("(?i)[^,\\s]++,https?:[^,]++,30[1278](?:,(?:true|false)?){0,5}");

  private record Header(Row row, Delimiter delimiter) {
    static final Comparator<Header> WIDEST = Comparator.comparingLong(header -> filled(header.row));

    /** Of two rows that name a target, the earlier is a title, such as "Links". */
    static final Comparator<Header> WIDEST_THEN_LAST =
        WIDEST.thenComparingLong(header -> header.row.number());

    /** Of two rows above the first link, or in an update, the later is a link without a target. */
    static final Comparator<Header> WIDEST_THEN_FIRST =
        WIDEST.thenComparingLong(header -> -header.row.number());
  }

  private HeaderSearch() {}

  static CsvTable table(
      FileText text, @Nullable Delimiter given, @Nullable Integer headerRow, ColumnChoices choices)
      throws IOException {
    // Rejected rows come back with the options of their file, wherever that had its header and
    // whatever its delimiter.
    for (Delimiter delimiter : Delimiter.values()) {
      for (Row first : top(text, delimiter, 1).stream().limit(1).toList()) {
        if (Columns.ofSheet(first.cells(), choices).reasonIndex() >= 0) {
          return under(first, text, delimiter, choices);
        }
      }
    }
    return headerRow == null
        ? detected(text, given, choices)
        : chosen(text, given, headerRow, choices);
  }

  /** Without a header, the columns have no names and the first row gives their number. */
  private static CsvTable chosen(
      FileText text, @Nullable Delimiter given, int number, ColumnChoices choices)
      throws IOException {
    var readings = new ArrayList<Header>();
    for (Delimiter delimiter : allowed(given)) {
      top(text, delimiter, number).stream()
          .limit(1)
          .filter(row -> (number == 0 || row.number() == number) && fits(row, delimiter, given))
          .forEach(row -> readings.add(new Header(row, delimiter)));
    }
    Header header =
        readings.stream()
            .max(Header.WIDEST)
            .orElseThrow(() -> Problem.invalid("headerRow", "The file has nothing in that row."));
    if (number == 0) {
      return header.delimiter() == Delimiter.NONE
          ? list(text, choices)
          : under(
              Row.of(0, Collections.nCopies(header.row().cells().size(), "")),
              text,
              header.delimiter(),
              choices);
    }
    if (holds(header.row(), WEB_URL)) {
      throw Problem.invalid(
          "headerRow",
          "Row "
              + number
              + " holds a link, which would be lost as the header. If the file has no header, use 0.");
    }
    return under(header.row(), text, header.delimiter(), choices);
  }

  /** The header is the row that names a target or, failing that, one above the first link. */
  private static CsvTable detected(FileText text, @Nullable Delimiter given, ColumnChoices choices)
      throws IOException {
    var named = new ArrayList<Header>();
    var aboveLinks = new ArrayList<Header>();
    boolean hasRows = false;
    for (Delimiter delimiter : allowed(given)) {
      List<Row> top = top(text, delimiter, 1);
      hasRows |= !top.isEmpty();
      int before = named.size();
      for (Row row : top) {
        if (holds(row, URL) && named.size() > before) {
          break;
        }
        if (fits(row, delimiter, given)
            && choices.areEnough(Columns.ofSheet(row.cells(), choices.byName()))
            && !holds(row, WEB_URL)) {
          named.add(new Header(row, delimiter));
        }
      }
      if (top.stream().anyMatch(row -> holds(row, URL) && fits(row, delimiter, given))) {
        top.stream()
            .takeWhile(row -> !holds(row, URL))
            .filter(row -> filled(row) > 1)
            .forEach(row -> aboveLinks.add(new Header(row, delimiter)));
      }
    }
    Optional<Header> header =
        named.stream()
            .max(choices.updates() ? Header.WIDEST_THEN_FIRST : Header.WIDEST_THEN_LAST)
            .or(() -> aboveLinks.stream().max(Header.WIDEST_THEN_FIRST));
    if (header.isPresent()) {
      return under(header.get().row(), text, header.get().delimiter(), choices);
    }
    for (Delimiter delimiter : allowed(given)) {
      if (top(text, delimiter, 1).stream().anyMatch(HeaderSearch::isCloudflares)) {
        return under(Row.of(0, CLOUDFLARE), text, delimiter, choices);
      }
    }
    // No URL holds a tab, so cells that were pasted without their header are told from a list.
    List<Row> cells =
        allowed(given).contains(Delimiter.TAB) ? top(text, Delimiter.TAB, 1) : List.of();
    if (cells.stream().anyMatch(row -> holds(row, URL) && fits(row, Delimiter.TAB, given))) {
      int width = cells.stream().mapToInt(row -> row.cells().size()).max().orElseThrow();
      List<String> names = width == 1 ? List.of("url") : Collections.nCopies(width, "");
      return under(Row.of(0, names), text, Delimiter.TAB, choices);
    }
    List<Row> lines = top(text, Delimiter.NONE, 1);
    if (hasRows || !lines.isEmpty()) {
      checkList(lines, given);
    }
    return list(text, choices);
  }

  private static boolean isCloudflares(Row row) {
    return row.cells().size() > 2
        && CLOUDFLARE_ROW.matcher(String.join(",", row.cells())).matches();
  }

  private static CsvTable list(FileText text, ColumnChoices choices) {
    return new CsvTable(text, Delimiter.NONE, 0, Columns.ofSheet(List.of("url"), choices), 1);
  }

  private static List<Delimiter> allowed(@Nullable Delimiter given) {
    return given == null ? List.of(Delimiter.values()) : List.of(given);
  }

  /** Under a header of one column, a comma is part of the URL. */
  private static boolean fits(Row row, Delimiter delimiter, @Nullable Delimiter given) {
    return row.cells().size() > 1 || delimiter == Delimiter.NONE || delimiter == given;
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
        top(text, delimiter, header.number() + 1).stream().map(row -> row.cells().size()).toList();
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
      String separator = String.valueOf(delimiter.character);
      if (given == null
          && lines.size() > 1
          && urls.stream().allMatch(url -> url.contains(separator))
          && lines.stream().filter(line -> line.contains(separator)).count() > 1) {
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

  /** The first rows that are not empty, from that number on. */
  private static List<Row> top(FileText text, Delimiter delimiter, long from) throws IOException {
    var records = new CsvRecords(text.open(), delimiter);
    var rows = new ArrayList<Row>();
    int cells = 0;
    try {
      for (Row row = records.next();
          row != null && rows.size() < TOP_ROWS && cells < TOP_CELLS;
          row = records.next()) {
        if (row.number() >= from && !row.isBlank()) {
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

  /** Whether a row above the header has at most one cell, or few, and no URL. */
  static boolean isTitle(Row row, Columns columns) {
    return (filled(row) <= 1 || row.cells().size() < columns.needed()) && !holds(row, URL);
  }
}
