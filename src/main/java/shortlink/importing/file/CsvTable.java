package shortlink.importing.file;

import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * A sheet under a header, or a list of URLs.
 *
 * @param headerRow 0 for a file without one
 * @param width the most cells that a row may have, empty ones at its end included
 */
record CsvTable(FileText text, Delimiter delimiter, long headerRow, Columns columns, int width)
    implements Table {
  private static final Pattern ANY_DELIMITER = Pattern.compile("[,;\\t]");

  @Override
  public String format() {
    return delimiter.format;
  }

  @Override
  public List<String> warnings() {
    return headerRow > 1
        ? List.of(
            "The header is in row "
                + headerRow
                + ". No row above it is imported. If that is wrong, set the option headerRow.")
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
      } else if (row.number() < headerRow && !HeaderSearch.isTitle(row, columns)) {
        // It may be a link, so it is rejected and not passed over.
        action.accept(
            new Row(
                row.number(),
                row.cells(),
                "It is above the header, which is in row "
                    + headerRow
                    + ". If that is wrong, set the option headerRow."));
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
        && delimiter == Delimiter.NONE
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
