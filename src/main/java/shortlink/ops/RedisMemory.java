package shortlink.ops;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Logger;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.redis.Redis;

/** What Redis says of its memory, and a warning if it would refuse writes when full. */
@Singleton
public class RedisMemory {
  static final String NO_EVICTION =
      "Redis runs with maxmemory-policy noeviction, so once full it caches nothing new. Set maxmemory and maxmemory-policy allkeys-lfu.";

  private static final Logger LOG = Logger.getLogger(RedisMemory.class.getName());

  /** {@code maxMemory} is 0 for no limit. A cluster's numbers are the sums over its masters. */
  public record Reading(
      long usedMemory, long maxMemory, long evictedKeys, String policy, String runId) {
    public boolean neverEvicts() {
      return policy.equals("noeviction");
    }
  }

  private final Redis redis;
  private boolean warned;

  @Inject
  RedisMemory(Redis redis) {
    this.redis = redis;
  }

  /** Empty if Redis does not answer. */
  Optional<Reading> read() {
    try {
      List<Map<String, String>> masters = redis.info("default");
      return masters.stream()
          .findFirst()
          .map(
              first ->
                  new Reading(
                      sum(masters, "used_memory"),
                      sum(masters, "maxmemory"),
                      sum(masters, "evicted_keys"),
                      first.getOrDefault("maxmemory_policy", "unknown"),
                      first.getOrDefault("run_id", "unknown")));
    } catch (Redis.Unavailable e) {
      return Optional.empty();
    }
  }

  void watch(@Observes NodeStarted started, Scheduler scheduler) {
    warnOnce();
    scheduler.every(Duration.ofSeconds(5), "redis-policy", this::warnOnce);
  }

  private synchronized void warnOnce() {
    read()
        .ifPresent(
            reading -> {
              if (reading.neverEvicts() && !warned) {
                LOG.warning(NO_EVICTION);
              }
              warned = reading.neverEvicts();
            });
  }

  private static long sum(List<Map<String, String>> masters, String name) {
    return masters.stream().mapToLong(info -> Long.parseLong(info.getOrDefault(name, "0"))).sum();
  }
}
