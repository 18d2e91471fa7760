package shortlink.cache;

import java.util.Optional;
import shortlink.feed.KnownChanges;
import shortlink.feed.Position;
import shortlink.link.lookup.CachedLink;

/**
 * What PostgreSQL said of one slug: its link, or that there is none. Times are {@link
 * System#nanoTime}.
 *
 * @param position the end of the change feed, read in the same statement
 * @param reloadAt the start of the last fifth of its TTL, in which a visit triggers a reload
 */
record Copy(Optional<CachedLink> link, Position position, long reloadAt, long expiresAt) {
  boolean isDue(long now) {
    return now - reloadAt >= 0;
  }

  boolean isExpired(long now) {
    return now - expiresAt >= 0;
  }

  boolean isOutdatedBy(KnownChanges known, String key) {
    return known.hasChangedSince(position, key, isTaken());
  }

  /** False if a new link may get this slug. */
  boolean isTaken() {
    return link.isPresent() && !link.get().deleted();
  }
}
