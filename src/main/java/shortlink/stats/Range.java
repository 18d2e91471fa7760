package shortlink.stats;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import shortlink.click.Quarters;
import shortlink.platform.http.Query;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Text;

/**
 * The time that statistics cover, from {@code from} up to {@code to}, widened to whole quarter
 * hours.
 */
public record Range(Instant from, Instant to, ZoneId zone, Interval interval) {
  private static final int DEFAULT_DAYS = 30;
  private static final int MAX_POINTS = 10_000;

  /** The length of one point of the series. Weeks begin on Monday. */
  public enum Interval {
    HOUR,
    DAY,
    WEEK,
    MONTH
  }

  public Range {
    from = Quarters.start(Quarters.containing(from));
    to = Quarters.start(Quarters.firstFrom(to));
    if (!to.isAfter(from)) {
      throw Problem.invalid("to", "The range must end after it begins.");
    }
  }

  /**
   * From query parameters, each of which may be absent: the last 30 days, in UTC, by day. A plain
   * date is a whole day in the zone, at either end.
   */
  public static Range parse(Query query, Instant now) {
    ZoneId zone = Text.zone(query.get("zone"));
    Instant end = query.parsed("to", to -> Text.timeOrDay("to", to, zone, 1), now.plusMillis(1));
    LocalDate lastDay = LocalDate.ofInstant(end.minusMillis(1), zone);
    Instant usualStart = lastDay.minusDays(DEFAULT_DAYS - 1).atStartOfDay(zone).toInstant();
    String interval = query.parsed("interval", typed -> typed.toLowerCase(Locale.ROOT), "day");
    return new Range(
        query.parsed("from", from -> Text.timeOrDay("from", from, zone, 0), usualStart),
        end,
        zone,
        Text.choice("interval", interval, Interval.values()));
  }

  /**
   * The previous period has the same length, and is moved back by whole days, or by whole hours for
   * a range of less than a day. So a week that is half over is compared with half of the week
   * before.
   */
  Span previous() {
    if (Duration.between(from, to).toHours() < 23) {
      var hours = Duration.ofHours(Math.ceilDiv(Duration.between(from, to).toMinutes(), 60));
      return new Span(Quarters.containing(from.minus(hours)), Quarters.containing(to.minus(hours)));
    }
    LocalDateTime start = LocalDateTime.ofInstant(from, zone);
    LocalDateTime end = LocalDateTime.ofInstant(to, zone);
    long days = Math.ceilDiv(Duration.between(start, end).toMinutes(), 24 * 60);
    return new Span(
        Quarters.containing(start.minusDays(days).atZone(zone).toInstant()),
        Quarters.containing(end.minusDays(days).atZone(zone).toInstant()));
  }

  /** For a range that a page draws. */
  public Range requireAtMostTenYears() {
    if (Duration.between(from, to).toDays() > 3_660) {
      throw Problem.invalid("from", "Choose at most ten years.");
    }
    return this;
  }

  /** Where each point of the series begins. The first may begin before the range. */
  public List<ZonedDateTime> starts() {
    var starts = new ArrayList<ZonedDateTime>();
    for (ZonedDateTime start = floor(from.atZone(zone));
        start.toInstant().isBefore(to);
        start = next(start)) {
      if (starts.size() == MAX_POINTS) {
        throw Problem.invalid(
            "interval", "This range has over " + MAX_POINTS + " points. Use a longer interval.");
      }
      starts.add(start);
    }
    return starts;
  }

  private ZonedDateTime floor(ZonedDateTime time) {
    LocalDate day = time.toLocalDate();
    return switch (interval) {
      case HOUR -> time.truncatedTo(ChronoUnit.HOURS);
      case DAY -> day.atStartOfDay(zone);
      case WEEK -> day.with(DayOfWeek.MONDAY).atStartOfDay(zone);
      case MONTH -> day.withDayOfMonth(1).atStartOfDay(zone);
    };
  }

  private ZonedDateTime next(ZonedDateTime start) {
    LocalDate day = start.toLocalDate();
    return switch (interval) {
      case HOUR -> start.plusHours(1);
      case DAY -> day.plusDays(1).atStartOfDay(zone);
      case WEEK -> day.plusWeeks(1).atStartOfDay(zone);
      case MONTH -> day.plusMonths(1).atStartOfDay(zone);
    };
  }
}
