package shortlink.click;

import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/**
 * Clicks that are written to PostgreSQL together, under one id. A counter only ever rises, so any
 * earlier copy of a batch is a part of it. As a batch fills, new clicks keep less detail: first
 * they lose their referrer, and then all but their time.
 */
final class Batch {
  static final int COUNTERS_PER_LINK = 500;
  static final int DETAILED = 100_000;
  static final int FULL = 150_000;

  /** What to send to Redis, and how many counters it should then hold. */
  record Changes(UUID id, Map<ClickKey, Long> counts, int size) {}

  final UUID id;

  private final Map<ClickKey, Long> counts;
  private final Map<Long, Integer> countersPerLink = new HashMap<>();
  private Map<ClickKey, Long> changed = new HashMap<>();
  private boolean allChanged;
  private long clicks;

  Batch() {
    this(UUID.randomUUID(), new HashMap<>());
  }

  /**
   * A batch that was read back from disk. Redis's copy may be incomplete, so every count is marked
   * for copying.
   */
  Batch(UUID id, Map<ClickKey, Long> counts) {
    this.id = id;
    this.counts = counts;
    this.allChanged = !counts.isEmpty();
    this.clicks = counts.values().stream().mapToLong(Long::longValue).sum();
  }

  void add(ClickKey key, long more) {
    ClickKey kept = counts.containsKey(key) ? key : folded(key);
    changed.put(kept, counts.merge(kept, more, Long::sum));
    clicks += more;
  }

  private ClickKey folded(ClickKey key) {
    if (counts.size() >= DETAILED) {
      return key.with(key.details().withoutDetail());
    }
    boolean flooded = countersPerLink.merge(key.linkId(), 1, Integer::sum) > COUNTERS_PER_LINK;
    return flooded ? key.with(key.details().withoutReferrer()) : key;
  }

  boolean isFull() {
    return counts.size() >= FULL;
  }

  Changes takeChanges() {
    var changes = new Changes(id, allChanged ? new HashMap<>(counts) : changed, counts.size());
    allChanged = false;
    changed = new HashMap<>();
    return changes;
  }

  /** The Redis copy may lack something, so the next changes are the whole batch. */
  void markAllChanged() {
    allChanged = true;
  }

  /** Not a copy: read it only once the batch is sealed. */
  Map<ClickKey, Long> counts() {
    return counts;
  }

  long clicks() {
    return clicks;
  }
}
