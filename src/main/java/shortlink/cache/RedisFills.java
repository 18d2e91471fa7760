package shortlink.cache;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import shortlink.platform.concurrent.Pause;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.jobs.Scheduler;

/**
 * Fills Redis on a thread of its own, so that no answer waits for it. A fill that is lost does no
 * harm, since its lock expires.
 */
@Singleton
class RedisFills {
  /** Lets the fills of a busy node share a round trip. */
  private static final Duration GATHER_FOR = Duration.ofMillis(3);

  private static final int PER_TRIP = 500;

  private final RedisCache redis;
  private final BlockingQueue<RedisCache.Fill> waiting = new ArrayBlockingQueue<>(5_000);

  @Inject
  RedisFills(RedisCache redis) {
    this.redis = redis;
  }

  /** Without a copy, the key is only unlocked. */
  void add(String key, @Nullable Copy copy) {
    waiting.offer(new RedisCache.Fill(key, copy));
  }

  void schedule(@Observes NodeStarted started, Scheduler scheduler) {
    scheduler.every(Duration.ZERO, "fill-redis", this::fillSome);
  }

  private void fillSome() {
    try {
      RedisCache.Fill first = waiting.poll(1, TimeUnit.SECONDS);
      if (first != null) {
        Pause.of(GATHER_FOR);
        var fills = new ArrayList<>(List.of(first));
        waiting.drainTo(fills, PER_TRIP);
        redis.fillAndUnlock(fills);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
