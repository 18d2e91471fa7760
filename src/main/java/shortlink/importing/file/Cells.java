package shortlink.importing.file;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Text;

/** Counts and yes-or-no answers, as people and spreadsheets write them. */
public final class Cells {
  private static final long MAX_COUNT = 1_000_000_000_000_000L;
  private static final int EXCERPT = 80;
  private static final Set<String> NOTHING =
      Set.of("", "-", "–", "—", "n/a", "na", "null", "none", "never", "\\n");
  private static final Set<String> YES = Set.of("true", "yes", "y", "t", "1", "1.0", "on", "x");
  private static final Set<String> NO = Set.of("false", "no", "n", "f", "0", "0.0", "off");

  /** A count is whole, so three digits after a point or a comma are thousands. */
  private static final Pattern GROUPED =
      Pattern.compile("([1-9]\\d{0,2}([,. '’])(?:\\d{2,3}\\2){0,5}\\d{3})(?:(?!\\2)[.,]0+)?");

  private static final Pattern DECIMAL =
      Pattern.compile("\\d{1,20}(?:[.,]\\d{1,20})?(?:e\\+?\\d{1,2})?");
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Cs}]");

  private static final Pattern WEB_URL = Pattern.compile("(?is)(?:https?://|www\\.).+");

  private Cells() {}

  /** Whether the cell is a URL beyond doubt, unlike {@code Art.Nr} or {@code plan.pdf}. */
  static boolean isWebUrl(String cell) {
    return WEB_URL.matcher(trim(cell)).matches();
  }

  /**
   * Strips white space, no-break spaces and the byte-order mark that joining two files leaves at
   * the start of a row.
   */
  public static String trim(String cell) {
    return Text.trim(cell, Cells::isBlank);
  }

  /** A keyword, number or date in one spelling. Empty for the ways of saying that there is none. */
  public static String word(String cell) {
    String word = Normalizer.normalize(cell, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    word = word.endsWith(".") ? word.substring(0, word.length() - 1) : word;
    return NOTHING.contains(word) ? "" : word;
  }

  public static @Nullable Long count(String cell) {
    String word = word(cell);
    if (word.isEmpty()) {
      return null;
    }
    Matcher grouped = GROUPED.matcher(word);
    String plain = grouped.matches() ? grouped.group(1).replace(grouped.group(2), "") : word;
    if (DECIMAL.matcher(plain).matches()) {
      var number = new BigDecimal(plain.replace(',', '.'));
      if (number.stripTrailingZeros().scale() <= 0
          && number.compareTo(BigDecimal.valueOf(MAX_COUNT)) <= 0) {
        return number.longValueExact();
      }
    }
    throw refuse(cell, "is not a count. Use a whole number, such as 1204.");
  }

  public static boolean flag(String cell, boolean whenEmpty) {
    String word = word(cell);
    if (!word.isEmpty() && !YES.contains(word) && !NO.contains(word)) {
      throw refuse(cell, "is neither yes nor no. Use true or false.");
    }
    return word.isEmpty() ? whenEmpty : YES.contains(word);
  }

  /** For a column that may hold a yes, a no, or the thing itself. */
  public static boolean isSet(String cell) {
    String word = word(cell);
    return !word.isEmpty() && !NO.contains(word);
  }

  public static Problem refuse(String cell, String reason) {
    return new Problem(400, "invalid-field", quoted(cell) + " " + reason);
  }

  public static String quoted(String cell) {
    return "\"" + excerpt(cell) + "\"";
  }

  /** Short and printable, for a message. */
  public static String excerpt(String cell) {
    return printable(cell.length() > EXCERPT ? cell.substring(0, EXCERPT) + "…" : cell);
  }

  public static String printable(String cell) {
    return CONTROL.matcher(cell).replaceAll(" ");
  }

  private static boolean isBlank(int c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\ufeff';
  }
}
