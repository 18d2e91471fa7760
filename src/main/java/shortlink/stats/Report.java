package shortlink.stats;

import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import shortlink.click.ClickDetails;
import shortlink.click.Dimension;

/**
 * The clicks in a range. The series and each breakdown count people only, and add up to {@code
 * clicks}.
 *
 * @param breakdowns most clicks first; a tag in a comparison has none
 */
public record Report(
    long clicks,
    long botClicks,
    Previous previous,
    List<Point> series,
    Map<Dimension, List<Item>> breakdowns) {
  /** The period before, as {@link Range#previous} has it. */
  public record Previous(Instant from, Instant to, long clicks, long botClicks) {}

  /** {@code previousClicks} are those of the same stretch of the period before. */
  public record Point(ZonedDateTime start, long clicks, long previousClicks) {}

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
