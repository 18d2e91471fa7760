package shortlink.api;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shortlink.cache.CacheCounts;
import shortlink.ops.Status;
import shortlink.platform.json.Flat;
import shortlink.platform.json.Records;
import shortlink.redirect.Latencies;

/** A node's status as the API shows it. */
public record StatusView(
    String version,
    List<String> degraded,
    List<String> warnings,
    Cache cache,
    Redirects redirects,
    Store redis,
    Store database,
    Map<String, Long> clicks) {
  public record Cache(double hitRate, @Inline CacheCounts.Snapshot counts, long feedPosition)
      implements Flat {}

  public record Redirects(long count, double p50Seconds, double p99Seconds) {}

  public record Store(String state, @Inline Map<String, @Nullable Object> figures)
      implements Flat {}

  static StatusView of(Status.Snapshot now) {
    Latencies.Snapshot latencies = now.latencies();
    return new StatusView(
        Status.VERSION,
        now.degraded(),
        now.warnings(),
        new Cache(now.cache().hitRate(), now.cache(), now.feedPosition()),
        new Redirects(latencies.visits(), latencies.quantile(0.5), latencies.quantile(0.99)),
        new Store(
            now.isUp(Status.REDIS) ? "up" : "down",
            now.redis().map(Records::values).orElse(Map.of())),
        new Store(now.isUp(Status.POSTGRESQL) ? "up" : "down", Map.of()),
        Map.of("unwritten", now.unwrittenClicks()));
  }
}
