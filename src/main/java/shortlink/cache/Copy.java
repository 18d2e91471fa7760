package shortlink.cache;

import java.util.Optional;
import shortlink.feed.KnownChanges;
import shortlink.feed.Position;
import shortlink.link.lookup.Cached;
import shortlink.link.lookup.CachedLink;

/**
 * What PostgreSQL said of one name: what it stands for, or that it is unknown. Times are {@link
 * System#nanoTime}.
 *
 * @param position the end of the change feed, read in the same statement
 * @param reloadAt the start of the last fifth of its TTL, in which a visit triggers a reload
 */
record Copy(Optional<Cached> content, Position position, long reloadAt, long expiresAt) {
  boolean isDue(long now) {
    return now - reloadAt >= 0;
  }

  boolean isExpired(long now) {
    return now - expiresAt >= 0;
  }

  boolean isOutdatedBy(KnownChanges known, String key) {
    return known.hasChangedSince(position, key, isTaken());
  }

  /** False if a new link may change what the name stands for. */
  boolean isTaken() {
    return content.orElse(null) instanceof CachedLink link && !link.deleted();
  }
}
