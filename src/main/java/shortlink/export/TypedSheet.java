package shortlink.export;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;
import shortlink.platform.problem.Problem;

/**
 * A workbook of one sheet, written as its rows arrive. Each cell has its type, so a spreadsheet
 * runs no text and takes none for a number. A workbook that is cut off does not open.
 */
final class TypedSheet {
  /** A sheet's limit, less the header. */
  static final int MAX_ROWS = 1_048_575;

  private static final String CONTENT_TYPE =
      "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
  private static final int ROWS_PER_FLUSH = 200;
  private static final Instant DAY_ZERO = Instant.parse("1899-12-30T00:00:00Z");

  /** Spreadsheets disagree on the days before. */
  private static final Instant FIRST_DATE = Instant.parse("1900-03-01T00:00:00Z");

  private static final BigDecimal MICROS_PER_DAY = BigDecimal.valueOf(86_400_000_000L);

  /** What XML cannot hold, and what a reader would take for the format's escape of it. */
  private static final Pattern TO_ESCAPE =
      Pattern.compile("_(?=x\\p{XDigit}{4}_)|[\\ufffe\\uffff]");

  private final Worksheet sheet;
  private int row;

  private TypedSheet(Worksheet sheet) {
    this.sheet = sheet;
  }

  static void requireRoom(long rows) {
    if (rows > MAX_ROWS) {
      throw Problem.tooLarge(
          "A workbook holds at most 1,048,575 rows. Use a filter, or export CSV.");
    }
  }

  static Download download(
      String fileName, List<String> header, PagedDownloads.Rows<@Nullable Object[]> rows) {
    return new Download(
        fileName,
        CONTENT_TYPE,
        bytes -> {
          var book = new Workbook(bytes, "ShortLink", null);
          book.setCompressionLevel(1);
          var table = new TypedSheet(book.newWorksheet("Links"));
          table.addHeader(header);
          rows.forEach(table::add);
          table.sheet.finish();
          book.finish();
        });
  }

  private void addHeader(List<String> names) {
    sheet.freezePane(0, 1);
    for (int column = 0; column < names.size(); column++) {
      String name = names.get(column);
      sheet.inlineString(0, column, name);
      sheet.style(0, column).bold().set();
      sheet.width(
          column,
          name.endsWith("Url") || name.equals("title") ? 40 : name.endsWith("At") ? 24 : 15);
    }
  }

  private void add(@Nullable Object[] cells) throws IOException {
    requireRoom(++row);
    for (int column = 0; column < cells.length; column++) {
      switch (cells[column]) {
        case null -> {}
        case Boolean flag -> sheet.value(row, column, flag);
        case Number number -> sheet.value(row, column, number);
        case Instant time when time.isAfter(FIRST_DATE) -> {
          sheet.value(row, column, days(time));
          sheet.style(row, column).format("yyyy-mm-dd hh:mm:ss \"UTC\"").set();
        }
        case Object other -> addText(column, other.toString());
      }
    }
    if (row % ROWS_PER_FLUSH == 0) {
      sheet.flush();
    }
  }

  private void addText(int column, String text) {
    if (text.isEmpty()) {
      return;
    }
    sheet.inlineString(
        row,
        column,
        TO_ESCAPE
            .matcher(text)
            .replaceAll(found -> "_x%04X_".formatted((int) found.group().charAt(0))));
    if (!Character.isLetter(text.charAt(0))) {
      // Otherwise it would become a number or a formula as soon as someone edits the cell.
      sheet.style(row, column).format("@").set();
    }
  }

  /** Twelve decimals of a day keep every microsecond. */
  private static BigDecimal days(Instant time) {
    return BigDecimal.valueOf(ChronoUnit.MICROS.between(DAY_ZERO, time))
        .divide(MICROS_PER_DAY, 12, RoundingMode.HALF_UP);
  }
}
