package shortlink.importing.workbook;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;

/** A cell's value as text, in a spelling that means the same in every country. */
final class CellText {
  private static final MathContext SHOWN_DIGITS = new MathContext(15);
  private static final BigDecimal MICROS_PER_DAY = BigDecimal.valueOf(86_400_000_000L);
  private static final int LAST_DAY = 2_958_465;

  /** How the format writes a character that XML cannot hold, and a literal {@code _x}. */
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

  private static final Pattern LITERAL = Pattern.compile("\"[^\"]*+\"|\\[[^]]*+]|[\\\\_*].");

  /** What a number format makes of a number. {@code digits} is how many it pads to with zeros. */
  private record NumberFormat(boolean date, boolean time, boolean utc, int digits) {
    static NumberFormat of(int id, String code) {
      String plain = LITERAL.matcher(code).replaceAll("").toLowerCase(Locale.ROOT);
      // These built-in formats are East Asian dates, and have no code in the file.
      boolean eastAsian = (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
      return new NumberFormat(
          eastAsian || plain.contains("d") || plain.contains("y"),
          plain.contains("h"),
          code.contains("UTC"),
          code.matches("0{2,30}") ? code.length() : 0);
    }
  }

  private final LocalDateTime dayZero;
  private final Map<Integer, NumberFormat> formats = new HashMap<>();

  CellText(boolean from1904) {
    this.dayZero =
        (from1904 ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, 30)).atStartOfDay();
  }

  /** A formula gives the result that was saved with it. */
  String of(Cell cell) {
    return switch (cell.getValue()) {
      case null -> "";
      case BigDecimal number -> number(number, cell);
      case Object other -> unescaped(other.toString());
    };
  }

  private static String unescaped(String text) {
    return text.contains("_x")
        ? ESCAPE
            .matcher(text)
            .replaceAll(
                escape ->
                    Matcher.quoteReplacement(
                        Character.toString(Integer.parseInt(escape.group(1), 16))))
        : text;
  }

  private String number(BigDecimal number, Cell cell) {
    if (Math.abs(number.scale()) > 400) {
      throw Workbook.damaged();
    }
    NumberFormat format =
        formats.computeIfAbsent(
            Objects.requireNonNullElse(cell.getDataFormatId(), 0),
            id -> NumberFormat.of(id, Objects.toString(cell.getDataFormatString(), "")));
    if (format.date() && number.signum() > 0 && number.doubleValue() < LAST_DAY + 1) {
      return date(number, format);
    }
    String plain = number.round(SHOWN_DIGITS).stripTrailingZeros().toPlainString();
    return plain.length() < format.digits() && plain.matches("\\d+")
        ? "0".repeat(format.digits() - plain.length()) + plain
        : plain;
  }

  /** Fewer than twelve decimals of a day hold a time only to the millisecond. */
  private String date(BigDecimal days, NumberFormat format) {
    int scale = days.scale() >= 12 ? 0 : -3;
    long micros = days.multiply(MICROS_PER_DAY).setScale(scale, RoundingMode.HALF_UP).longValue();
    LocalDateTime time = dayZero.plus(Duration.of(micros, ChronoUnit.MICROS));
    return format.time() || !time.toLocalTime().equals(LocalTime.MIDNIGHT)
        ? time + (format.utc() ? "Z" : "")
        : time.toLocalDate().toString();
  }
}
