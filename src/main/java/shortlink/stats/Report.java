package shortlink.stats;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.TextStyle;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import shortlink.click.ClickDetails;
import shortlink.click.Dimension;

/**
 * The clicks in a range. The series, the hours and each breakdown count people only, and add up to
 * {@code clicks}.
 *
 * @param hours all 168 of a week, from Monday at midnight
 * @param breakdowns most clicks first; a tag in a comparison has none
 */
public record Report(
    long clicks,
    long botClicks,
    Previous previous,
    List<Point> series,
    List<Hour> hours,
    Map<Dimension, List<Item>> breakdowns) {
  /** The period before, as {@link Range#previous} has it. */
  public record Previous(Instant from, Instant to, long clicks, long botClicks) {}

  /** {@code previousClicks} are those of the same stretch of the period before. */
  public record Point(ZonedDateTime start, long clicks, long previousClicks) {}

  /** One hour of the week in the range's zone. Monday is 1. */
  public record Hour(int weekday, int hour, long clicks) {
    /** Such as "Monday 09:00". */
    public String name() {
      return DayOfWeek.of(weekday).getDisplayName(TextStyle.FULL, Locale.ENGLISH)
          + (hour < 10 ? " 0" : " ")
          + hour
          + ":00";
    }
  }

  public record Item(String name, long clicks) {}

  public List<Item> by(Dimension dimension) {
    return breakdowns.getOrDefault(dimension, List.of());
  }

  /** The clicks under that name in a breakdown. */
  public long clicksOf(Dimension dimension, String name) {
    return by(dimension).stream()
        .filter(item -> item.name().equals(name))
        .mapToLong(Item::clicks)
        .sum();
  }

  /** Those of the clicks that came through a QR code which counts its scans. */
  public long scans() {
    return clicksOf(Dimension.REFERRERS, ClickDetails.QR_SCAN);
  }
}
