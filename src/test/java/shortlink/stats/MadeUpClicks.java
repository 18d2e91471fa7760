package shortlink.stats;

import static java.util.stream.Collectors.joining;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import shortlink.click.ClickDetails;
import shortlink.click.ClickKey;
import shortlink.click.Quarters;
import shortlink.testing.Client;
import shortlink.testing.Reply;
import shortlink.testing.Stores;

/** Clicks at any time, which go into the inbox as a node would write them. */
public final class MadeUpClicks {
  private final Stores stores;
  private final Map<ClickKey, Long> counts = new HashMap<>();

  public MadeUpClicks(Stores stores) {
    this.stores = stores;
  }

  /** The newest link with that slug. */
  public static long idOf(Stores stores, String slug) {
    return stores.number("select max(id) from link where slug_fold = lower('" + slug + "')");
  }

  /** The details of a person in Austria with Chrome on Windows. */
  public static ClickDetails person(String referrer, String target) {
    return ClickDetails.decode(
        referrer + "|AT|Chrome|Windows|desktop|" + ClickDetails.targetChecksum(target));
  }

  /** Asks {@code /stats} until the answer says that it lacks nothing. */
  public static Reply report(Client client, String query) {
    Supplier<Reply> ask = () -> client.get("/stats?" + query).expect(200);
    return await()
        .pollDelay(Duration.ZERO)
        .until(ask::get, reply -> !reply.json().getBoolean("catchingUp"));
  }

  public MadeUpClicks add(long linkId, Instant time, ClickDetails details, long clicks) {
    counts.merge(new ClickKey(linkId, Quarters.containing(time), details), clicks, Long::sum);
    return this;
  }

  public void write() {
    stores.sql(
        counts.entrySet().stream()
            .map(
                count ->
                    "(%d, %d, '%s', %d)"
                        .formatted(
                            count.getKey().linkId(),
                            count.getKey().quarter(),
                            count.getKey().details().encode(),
                            count.getValue()))
            .collect(joining(",", "insert into click_inbox values ", "")));
    counts.clear();
  }
}
