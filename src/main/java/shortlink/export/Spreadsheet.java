package shortlink.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** CSV that a spreadsheet opens properly, and in which it finds nothing to run. */
public final class Spreadsheet {

  private static final String FORMULA_STARTS = "=+-@\t\r\n＝＋－＠";

  /** Where Excel splits at semicolons, it also starts a new row at a line break within a cell. */
  private static final String FORMULA_AFTER_BREAK = "(?=['\"]*[=+\\-@\t＝＋－＠])";

  private static final Pattern BREAK = Pattern.compile("\n" + FORMULA_AFTER_BREAK);
  private static final Pattern GUARDED_BREAK = Pattern.compile("\n'" + FORMULA_AFTER_BREAK);

  private Spreadsheet() {}

  /** Starts a file. Without the byte-order mark, Excel takes UTF-8 for the system's code page. */
  public static Writer open(OutputStream bytes, List<String> header) throws IOException {
    return open(bytes, line(header.toArray()));
  }

  public static Writer open(OutputStream bytes, String firstLine) throws IOException {
    var text = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8), 64 * 1024);
    text.write('\ufeff');
    text.write(firstLine);
    return text;
  }

  /** Guards the start of each cell, which changes no target. Null is an empty cell. */
  public static String line(@Nullable Object... values) {
    return record(Spreadsheet::guardStart, values);
  }

  /**
   * Also guards what follows a semicolon or a line break, which may be part of a target or a note.
   */
  public static String fullyGuardedLine(@Nullable Object... values) {
    return record(
        cell ->
            eachPart(
                cell.indexOf('\n') < 0 ? cell : BREAK.matcher(cell).replaceAll("\n'"),
                Spreadsheet::guardStart),
        values);
  }

  private static String record(UnaryOperator<String> guard, @Nullable Object[] values) {
    var cells = new Object[values.length];
    for (int i = 0; i < values.length; i++) {
      Object value = values[i];
      cells[i] = value == null ? "" : guard.apply(value.toString());
    }
    var line = new StringBuilder();
    try {
      CSVFormat.RFC4180.printRecord(line, cells);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return line.toString();
  }

  /** The same lines, with semicolons between their cells. */
  public static String withSemicolons(String lines) throws IOException {
    var text = new StringBuilder();
    CSVFormat semicolons = CSVFormat.RFC4180.builder().setDelimiter(';').get();
    for (CSVRecord cells : CSVParser.parse(lines, CSVFormat.RFC4180)) {
      semicolons.printRecord(text, (Object[]) cells.values());
    }
    return text.toString();
  }

  /** Text that looks guarded already gets an apostrophe too, so that {@link #unguard} is exact. */
  private static String guardStart(String text) {
    return isFormula(text) ? "'" + text : text;
  }

  public static String unguard(String cell) {
    return GUARDED_BREAK.matcher(eachPart(cell, Spreadsheet::unguardStart)).replaceAll("\n");
  }

  public static String unguardStart(String cell) {
    return cell.startsWith("'") && isFormula(cell) ? cell.substring(1) : cell;
  }

  /** Where the decimal mark is a comma, Excel starts a new cell at each semicolon. */
  private static String eachPart(String text, UnaryOperator<String> change) {
    return text.indexOf(';') < 0
        ? change.apply(text)
        : Arrays.stream(text.split(";", -1)).map(change).collect(Collectors.joining(";"));
  }

  /** Quotation marks are passed over, because Excel drops them from the start of such a cell. */
  private static boolean isFormula(String text) {
    int at = 0;
    while (at < text.length() && (text.charAt(at) == '\'' || text.charAt(at) == '"')) {
      at++;
    }
    return at < text.length() && FORMULA_STARTS.indexOf(text.charAt(at)) >= 0;
  }
}
