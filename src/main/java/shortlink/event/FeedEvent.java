package shortlink.event;

import java.time.Instant;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import shortlink.click.ClickDetails;
import shortlink.platform.json.Flat;

/** An event as the feed shows it, which is also a webhook's body. */
public record FeedEvent(String id, String type, Instant timestamp, Data data) {
  /** {@code click} is empty for any other type than {@code link.clicked}. */
  public record Data(
      String slug,
      String domain,
      @Nullable String externalId,
      @Flat.Inline Map<String, @Nullable Object> click)
      implements Flat {}

  /** No link is meant, so a test event's slug is one that no link can have. */
  static FeedEvent test(String id, Instant at, String domain) {
    return new FeedEvent(id, Deliveries.TEST, at, new Data("", domain, null, Map.of()));
  }

  /** A bot has no details. {@code destinations} turns the mark of one into its target. */
  static Map<String, @Nullable Object> click(
      long clicks, String profile, UnaryOperator<String> destinations) {
    boolean bot = profile.equals(ClickDetails.BOT);
    var click = new LinkedHashMap<String, @Nullable Object>();
    click.put("clicks", clicks);
    click.put("bot", bot);
    Iterator<String> values = ClickDetails.values(profile).iterator();
    for (ClickDetails.Dimension dimension : ClickDetails.Dimension.values()) {
      String value = bot ? null : values.next();
      boolean isMark = dimension == ClickDetails.Dimension.DESTINATIONS;
      click.put(fieldOf(dimension), value != null && isMark ? destinations.apply(value) : value);
    }
    return click;
  }

  private static String fieldOf(ClickDetails.Dimension dimension) {
    return switch (dimension) {
      case REFERRERS -> "referrer";
      case COUNTRIES -> "country";
      case BROWSERS -> "browser";
      case SYSTEMS -> "system";
      case DEVICES -> "device";
      case DESTINATIONS -> "destination";
    };
  }
}
