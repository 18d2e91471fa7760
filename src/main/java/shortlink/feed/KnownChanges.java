package shortlink.feed;

import java.util.concurrent.atomic.AtomicLongArray;

/**
 * The latest position that changed each link, over an unbroken stretch of the feed. Keys share a
 * fixed number of slots, so a collision makes a good copy look old and never the other way round.
 * One thread writes, and any may read.
 */
public final class KnownChanges {
  private static final int SLOTS = 1 << 17;

  private final AtomicLongArray edited = new AtomicLongArray(SLOTS);

  /**
   * Creations have slots of their own, so that a large import does not outdate the copies of
   * existing links.
   */
  private final AtomicLongArray created = new AtomicLongArray(SLOTS);

  private final AtomicLongArray stamps = new AtomicLongArray(SLOTS);
  private final long oldest;
  private volatile Position latest;

  /** Starts at that position. Every later change must then be added in order. */
  KnownChanges(Position start) {
    oldest = start.number();
    latest = start;
    stamps.set(slot(start), start.stamp());
  }

  public Position latest() {
    return latest;
  }

  /**
   * Whether this node has itself read that position. If not, it is too old or too new to judge, or
   * from another history.
   */
  public boolean includes(Position position) {
    return position.stamp() != 0 && stamps.get(slot(position)) == position.stamp();
  }

  /**
   * Whether a change after that position may have made a copy wrong.
   *
   * @param exists false for a copy that says "no such link"
   */
  public boolean hasChangedSince(Position position, String key, boolean exists) {
    int slot = slot(key);
    long number = position.number();
    return number < oldest || edited.get(slot) > number || (!exists && created.get(slot) > number);
  }

  void add(Change change) {
    Position position = change.position();
    if (change.kind() == Change.Kind.LINK || change.kind() == Change.Kind.NEW_LINK) {
      AtomicLongArray slots = change.kind() == Change.Kind.LINK ? edited : created;
      change.keys().forEach(key -> slots.set(slot(key), position.number()));
    }
    stamps.set(slot(position), position.stamp());
    latest = position;
  }

  private static int slot(Position position) {
    return (int) (position.number() & (SLOTS - 1));
  }

  private static int slot(String key) {
    // Multiplying spreads slugs that differ in one letter, whose hash codes lie side by side.
    return (key.hashCode() * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(SLOTS - 1);
  }
}
