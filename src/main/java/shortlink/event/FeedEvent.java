package shortlink.event;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import shortlink.click.ClickDetails;
import shortlink.click.Dimension;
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

  /** A bot has no details. {@code shown} turns a checksum or a number into what it stands for. */
  static Map<String, @Nullable Object> click(
      long clicks, ClickDetails details, BiFunction<Dimension, String, String> shown) {
    var click = new LinkedHashMap<String, @Nullable Object>();
    click.put("clicks", clicks);
    click.put("bot", details instanceof ClickDetails.Bot);
    for (Dimension dimension : Dimension.values()) {
      String value = details instanceof ClickDetails.Person person ? person.in(dimension) : null;
      click.put(dimension.eventField, value == null ? null : shown.apply(dimension, value));
    }
    return click;
  }
}
