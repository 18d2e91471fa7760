package shortlink.platform.text;

import com.ibm.icu.text.Normalizer2;
import java.text.Normalizer;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import shortlink.platform.problem.Problem;

/** Checks on what users type, each failing with a {@link Problem} that names the field. */
public final class Text {
  private Text() {}

  /** One trimmed line that PostgreSQL can store, of at most that many characters. */
  public static String line(String field, String text, int limit) {
    String line = within(field, text.strip(), limit);
    if (hasControl(line)) {
      throw Problem.invalid(field, "Remove the line breaks and other control characters.");
    }
    return line;
  }

  /** As {@link #line}, but with tabs and line breaks. */
  public static String lines(String field, String text, int limit) {
    String lines = within(field, withLineFeeds(text).strip(), limit);
    if (hasControl(lines.replace('\n', ' ').replace('\t', ' '))) {
      throw Problem.invalid(field, "Remove the control characters.");
    }
    return lines;
  }

  /** With each line break as one line feed. Browsers and Windows send two characters. */
  public static String withLineFeeds(String text) {
    return text.replace("\r\n", "\n").replace('\r', '\n');
  }

  private static String within(String field, String text, int limit) {
    if (text.codePointCount(0, text.length()) > limit) {
      throw Problem.invalid(field, "Use at most " + limit + " characters.");
    }
    return text;
  }

  /** Trimmed, and no more than its first that many characters. */
  public static String cut(String text, int limit) {
    String line = text.strip();
    return line.codePointCount(0, line.length()) <= limit
        ? line
        : line.substring(0, line.offsetByCodePoints(0, limit)).strip();
  }

  /** Also true for half a surrogate pair, which no encoding can carry. */
  public static boolean hasControl(String text) {
    return text.codePoints()
        .anyMatch(c -> Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE);
  }

  /** Trimmed, and with accents composed, since keyboards differ in that. */
  public static String normal(String typed) {
    return Normalizer.normalize(typed.strip(), Normalizer.Form.NFC);
  }

  /**
   * One form for all spellings of a user's name. It goes letter by letter, as {@code folded_name}
   * does in SQL; {@link String#toLowerCase} makes two characters of {@code İ}.
   */
  public static String foldedName(String typed) {
    var folded = new StringBuilder();
    normal(typed)
        .codePoints()
        .map(c -> Character.toLowerCase(Character.toUpperCase(c)))
        .forEach(folded::appendCodePoint);
    return folded.toString();
  }

  /** Empty for a text that is no UUID. */
  public static Optional<UUID> uuid(String text) {
    return Optional.of(text)
        .filter(id -> id.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}"))
        .map(UUID::fromString);
  }

  /** UTC if there is none. A plus sign that was not encoded in a query arrives as a space. */
  public static ZoneId zone(@Nullable String typed) {
    try {
      return ZoneId.of(typed == null || typed.isBlank() ? "UTC" : typed.replace(' ', '+'));
    } catch (DateTimeException e) {
      throw Problem.invalid(
          "zone", "Use a zone such as Europe/Vienna, or an offset such as +05:45.");
    }
  }

  /** A time from a query, or the start of the day that is {@code daysLater} than a plain one. */
  public static Instant timeOrDay(String field, String text, ZoneId zone, int daysLater) {
    if (!text.matches("\\d{4}-\\d\\d-\\d\\d")) {
      // A plus sign that was not encoded in the query arrives as a space.
      return time(field, text.replace(' ', '+'));
    }
    try {
      return LocalDate.parse(text).plusDays(daysLater).atStartOfDay(zone).toInstant();
    } catch (DateTimeException e) {
      throw Problem.invalid(field, "There is no such day.");
    }
  }

  /** An RFC 3339 time, to the microsecond that PostgreSQL keeps. */
  public static Instant time(String field, String text) {
    try {
      Instant time = OffsetDateTime.parse(text).toInstant();
      int year = time.atOffset(ZoneOffset.UTC).getYear();
      if (year >= 1 && year <= 9999) {
        return time.truncatedTo(ChronoUnit.MICROS);
      }
    } catch (DateTimeException e) {
      // Refused below.
    }
    throw Problem.invalid(field, "Use a time with an offset, such as 2030-01-01T12:00:00Z.");
  }

  /** A constant as users read and type it, such as {@code used-up}. */
  public static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** The choice that has this {@link #word}. */
  public static <E extends Enum<E>> E choice(String field, String typed, E[] choices) {
    List<String> words = Arrays.stream(choices).map(Text::word).toList();
    if (!words.contains(typed)) {
      String others = String.join(", ", words.subList(0, words.size() - 1));
      throw Problem.invalid(field, "Use " + others + " or " + words.getLast() + ".");
    }
    return choices[words.indexOf(typed)];
  }

  /** Also true for no-break spaces and for characters that show as nothing. */
  public static boolean looksBlank(String text) {
    return Normalizer2.getNFKCCasefoldInstance().normalize(text).isBlank();
  }

  public static boolean flag(String field, String typed) {
    if (!typed.equals("true") && !typed.equals("false")) {
      throw Problem.invalid(field, "Use true or false.");
    }
    return typed.equals("true");
  }

  /** As {@link String#strip}, with that idea of what is blank. */
  public static String trim(String text, IntPredicate isBlank) {
    int start = 0;
    int end = text.length();
    while (start < end && isBlank.test(text.charAt(start))) {
      start++;
    }
    while (end > start && isBlank.test(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }

  /** Whether every character lies from the space to the tilde. */
  public static boolean isPrintableAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) < ' ' || text.charAt(i) > '~') {
        return false;
      }
    }
    return true;
  }
}
