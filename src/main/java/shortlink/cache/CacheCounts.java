package shortlink.cache;

import jakarta.inject.Singleton;
import java.util.concurrent.atomic.LongAdder;

/** Where this node's answers have come from since it started. */
@Singleton
public class CacheCounts {
  /**
   * The first four count requests for links that exist.
   *
   * @param unknown lookups that found no link
   */
  public record Snapshot(
      long nearHits,
      long redisHits,
      long misses,
      long fallbacks,
      long unknown,
      long databaseReads) {

    public long requests() {
      return nearHits + redisHits + misses + fallbacks;
    }

    /** The share answered without reading PostgreSQL; 1 before the first request. */
    public double hitRate() {
      return requests() == 0 ? 1 : (double) (nearHits + redisHits) / requests();
    }
  }

  private final LongAdder near = new LongAdder();
  private final LongAdder redis = new LongAdder();
  private final LongAdder misses = new LongAdder();
  private final LongAdder fallbacks = new LongAdder();
  private final LongAdder unknown = new LongAdder();
  private final LongAdder databaseReads = new LongAdder();

  public Snapshot snapshot() {
    return new Snapshot(
        near.sum(), redis.sum(), misses.sum(), fallbacks.sum(), unknown.sum(), databaseReads.sum());
  }

  void record(Lookup.Level from, Copy copy) {
    LongAdder level =
        switch (from) {
          case NEAR -> near;
          case REDIS -> redis;
          case MISS -> misses;
          case FALLBACK -> fallbacks;
        };
    (copy.isTaken() ? level : unknown).increment();
  }

  void recordDatabaseReads(int links) {
    databaseReads.add(links);
  }
}
