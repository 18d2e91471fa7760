package shortlink.ops;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import shortlink.cache.CacheCounts;
import shortlink.click.ClickWriter;
import shortlink.feed.ChangeFeed;
import shortlink.platform.alarm.Alarm;
import shortlink.platform.concurrent.Bulkheads;
import shortlink.platform.concurrent.Workload;
import shortlink.platform.text.Resources;
import shortlink.redirect.Latencies;

/** How this node and its stores are doing. Nothing here asks PostgreSQL. */
@Singleton
public class Status {
  public static final String VERSION = Resources.text("version.txt").strip();
  public static final String POSTGRESQL = "postgresql";
  public static final String REDIS = "redis";

  /**
   * Counts are this node's, since it started. {@code redis} is empty while Redis does not answer.
   */
  public record Snapshot(
      List<Alarm> alarms,
      Map<Workload, Long> refused,
      CacheCounts.Snapshot cache,
      Latencies.Snapshot latencies,
      Optional<RedisMemory.Reading> redis,
      long feedPosition,
      long unwrittenClicks) {

    public List<String> degraded() {
      return Health.namesOf(alarms);
    }

    public boolean isUp(String store) {
      return !degraded().contains(store);
    }

    /**
     * What is wrong, with its cause, and what an operator should change. Only a lone fault says
     * what still works.
     */
    public List<String> warnings() {
      return Stream.concat(
              alarms.stream().map(alarms.size() == 1 ? Alarm::message : Alarm::fault),
              redis
                  .filter(RedisMemory.Reading::neverEvicts)
                  .map(r -> RedisMemory.NO_EVICTION)
                  .stream())
          .toList();
    }
  }

  private final Health health;
  private final RedisMemory memory;
  private final CacheCounts counts;
  private final Latencies latencies;

  private final ClickWriter clicks;

  private final Bulkheads bulkheads;
  private final ChangeFeed feed;

  @Inject
  Status(
      Health health,
      RedisMemory memory,
      CacheCounts counts,
      Latencies latencies,
      ClickWriter clicks,
      Bulkheads bulkheads,
      ChangeFeed feed) {
    this.health = health;
    this.memory = memory;
    this.counts = counts;
    this.latencies = latencies;

    this.clicks = clicks;

    this.bulkheads = bulkheads;
    this.feed = feed;
  }

  public Snapshot snapshot() {
    var refused = new EnumMap<Workload, Long>(Workload.class);
    Arrays.stream(Workload.values())
        .filter(Workload::servesRequests)
        .forEach(workload -> refused.put(workload, bulkheads.refused(workload)));
    return new Snapshot(
        health.alarms(),
        refused,
        counts.snapshot(),
        latencies.snapshot(),
        memory.read(),
        feed.known().latest().number(),
        clicks.unwritten());
  }
}
