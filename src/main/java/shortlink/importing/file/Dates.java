package shortlink.importing.file;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Text;

/**
 * Dates as shorteners and spreadsheets write them.
 *
 * @param zone of the times that name none
 * @param order of dates such as 03/04/2024
 * @param dottedOrder of dates such as 03.04.2024
 */
public record Dates(ZoneId zone, DateOrder order, DateOrder dottedOrder, Instant now) {
  private static final String TIME =
      "(?:(?:t|,? +(?:at )?)(?<hour>\\d{1,2}):(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?:[.,](?<fraction>\\d{1,9}))?)?"
          + " ?(?<half>[ap]m)? ?(?<utc>z|utc|gmt)?(?<offset>[+-]\\d\\d(?::?\\d\\d)?)?(?: utc| \\(.*\\))?)?";
  private static final String WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?";
  private static final String DAY = "(?<day>\\d{1,2})(?:st|nd|rd|th|\\.)?";
  private static final String MONTH = "(?<month>[a-z]{3,9})\\.?";
  private static final String YEAR = "(?<year>\\d{4}|\\d\\d)";

  private static final Pattern YEAR_FIRST =
      Pattern.compile("(?<year>\\d{4})[-/.](?<month>\\d{1,2})[-/.](?<day>\\d{1,2})" + TIME);
  private static final Pattern DAY_THEN_NAME =
      Pattern.compile(WEEKDAY + DAY + "[ -]" + MONTH + "[ ,-]+" + YEAR + TIME);
  private static final Pattern NAME_THEN_DAY =
      Pattern.compile(WEEKDAY + MONTH + " " + DAY + ",? " + YEAR + TIME);
  private static final Pattern ANY_ORDER =
      Pattern.compile(
          "(?<one>\\d{1,2})(?:[-/]|(?<dot>\\.) ?)(?<two>\\d{1,2})(?:[-/]|\\. ?)" + YEAR + TIME);
  private static final Pattern SERIAL = Pattern.compile("[2-7]\\d{4}(?:[.,]\\d+)?");
  private static final Pattern WITH_TIME =
      Pattern.compile(".*:.*|\\d{10,}|\\d{5}[.,]\\d*[1-9]\\d*");
  private static final Instant LAST = Instant.parse("9999-12-31T23:59:59Z");
  private static final LocalDateTime SERIAL_ZERO = LocalDate.of(1899, 12, 30).atStartOfDay();

  /** {@code year} is as written, with two digits or four. */
  record Day(String year, int month, int day) {
    private boolean isPossible() {
      return month >= 1 && month <= 12 && day >= 1 && day <= Month.of(month).maxLength();
    }
  }

  /** A date of three numbers, and the day that it is in each order that it can have. */
  record Numbers(boolean dotted, Map<DateOrder, Day> days) {}

  /** Null for a cell that is no such date. */
  static @Nullable Numbers numbers(String cell) {
    Matcher date = ANY_ORDER.matcher(Cells.word(cell));
    return date.matches() ? numbers(date) : null;
  }

  private static Numbers numbers(Matcher date) {
    String first = date.group("one");
    String last = date.group("year");
    int one = number(date, "one");
    int two = number(date, "two");
    var days = new EnumMap<DateOrder, Day>(DateOrder.class);
    days.put(DateOrder.DAY_FIRST, new Day(last, two, one));
    days.put(DateOrder.MONTH_FIRST, new Day(last, one, two));
    if (first.length() == 2 && last.length() == 2) {
      days.put(DateOrder.YEAR_FIRST, new Day(first, two, number(date, "year")));
    }
    days.values().removeIf(day -> !day.isPossible());
    return new Numbers(date.group("dot") != null, days);
  }

  /** A year of two digits is in this century. */
  public @Nullable Instant read(String cell) {
    return read(cell, 2000);
  }

  /** A year of two digits is in the past, give or take the day that a wrong zone can add. */
  public @Nullable Instant readPast(String cell) {
    Instant time = read(cell);
    return time != null && time.isAfter(now.plus(1, ChronoUnit.DAYS)) ? read(cell, 1900) : time;
  }

  /** A day without a time lasts to its end. */
  public @Nullable Instant readEnd(String cell) {
    Instant time = read(cell);
    if (time == null || !isWholeDay(cell)) {
      return time;
    }
    Instant end = LocalDate.ofInstant(time, zone).plusDays(1).atStartOfDay(zone).toInstant();
    return end.isAfter(LAST) ? LAST : end;
  }

  /** A date such as 03/04/2024 written year first, so that it means the same outside its file. */
  public String withoutDoubt(String cell, boolean past) {
    String word = Cells.word(cell);
    Matcher date = ANY_ORDER.matcher(word);
    if (!date.matches() || Set.copyOf(numbers(date).days().values()).size() < 2) {
      return cell;
    }
    try {
      int century = past && !Objects.equals(readPast(cell), read(cell)) ? 1900 : 2000;
      Day day = inOrder(word, numbers(date));
      int year = Integer.parseInt(day.year()) + (day.year().length() == 2 ? century : 0);
      return String.format(Locale.ROOT, "%04d-%02d-%02d", year, day.month(), day.day())
          + word.substring(date.end("year"));
    } catch (Problem noDate) {
      return cell;
    }
  }

  private static boolean isWholeDay(String cell) {
    return !WITH_TIME.matcher(Cells.word(cell)).matches();
  }

  private @Nullable Instant read(String cell, int century) {
    String word = Cells.word(cell);
    // MySQL, which YOURLS runs on, writes zeros for no date, and so does Chhoto.
    if (word.isEmpty() || word.equals("0") || word.startsWith("0000-00-00")) {
      return null;
    }
    try {
      Instant time = parse(word, century);
      int year = time.atOffset(ZoneOffset.UTC).getYear();
      if (year >= 1 && year <= 9999) {
        return time.truncatedTo(ChronoUnit.MICROS);
      }
    } catch (DateTimeException e) {
      // Refused below.
    }
    throw Cells.refuse(cell, "is not a date. Write it as 2024-03-14 09:26.");
  }

  private Instant parse(String word, int century) {
    for (Pattern form : new Pattern[] {YEAR_FIRST, DAY_THEN_NAME, NAME_THEN_DAY}) {
      Matcher date = form.matcher(word);
      if (date.matches()) {
        var day = new Day(date.group("year"), month(date.group("month")), number(date, "day"));
        return at(date, day, century);
      }
    }
    Matcher date = ANY_ORDER.matcher(word);
    if (date.matches()) {
      return at(date, inOrder(word, numbers(date)), century);
    }
    if (SERIAL.matcher(word).matches()) {
      double days = Double.parseDouble(word.replace(',', '.'));
      return SERIAL_ZERO.plusSeconds(Math.round(days * 86_400)).atZone(zone).toInstant();
    }
    if (word.matches("\\d{10}|\\d{13}")) {
      return Instant.ofEpochMilli(Long.parseLong(word) * (word.length() == 10 ? 1_000 : 1));
    }
    return LocalDate.parse(word, DateTimeFormatter.BASIC_ISO_DATE).atStartOfDay(zone).toInstant();
  }

  private Day inOrder(String word, Numbers numbers) {
    if (numbers.days().isEmpty()) {
      throw new DateTimeException(word);
    }
    DateOrder wanted = numbers.dotted() ? dottedOrder : order;
    Day day = numbers.days().get(wanted);
    if (day == null) {
      throw Cells.refuse(
          word,
          "is not a date while the option dateOrder is "
              + Text.word(wanted)
              + ". Change that, or write it as 2024-03-14 09:26.");
    }
    return day;
  }

  private Instant at(Matcher date, Day day, int century) {
    int year = Integer.parseInt(day.year()) + (day.year().length() == 2 ? century : 0);
    int hour = number(date, "hour");
    String half = date.group("half");
    if (half != null && hour <= 12) {
      hour = hour % 12 + (half.equals("pm") ? 12 : 0);
    }
    String fraction = date.group("fraction");
    int nanos = fraction == null ? 0 : Integer.parseInt((fraction + "00000000").substring(0, 9));
    String offset = date.group("offset");
    ZoneId in =
        offset != null ? ZoneOffset.of(offset) : date.group("utc") != null ? ZoneOffset.UTC : zone;
    return LocalDate.of(year, day.month(), day.day())
        .atTime(LocalTime.of(hour, number(date, "minute"), number(date, "second"), nanos))
        .atZone(in)
        .toInstant();
  }

  private static int month(String text) {
    if (Character.isDigit(text.charAt(0))) {
      return Integer.parseInt(text);
    }
    return Arrays.stream(Month.values())
        .filter(month -> month.name().startsWith(text.toUpperCase(Locale.ROOT)))
        .findFirst()
        .orElseThrow(() -> new DateTimeException(text))
        .getValue();
  }

  private static int number(Matcher date, String group) {
    String digits = date.group(group);
    return digits == null ? 0 : Integer.parseInt(digits);
  }
}
