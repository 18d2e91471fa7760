package shortlink.feed;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import shortlink.platform.postgres.Sql;

/**
 * How far this node has read the feed, and the followers that it hands each change to. Only {@link
 * #known} may be called on several threads at once.
 */
final class FeedCursor {
  private static final Logger LOG = Logger.getLogger(FeedCursor.class.getName());

  private final Runnable membersMayHaveGone;
  private final List<ChangeFeed.Follower> followers = new ArrayList<>();
  private final Set<ChangeFeed.Follower> toReload = new LinkedHashSet<>();
  private volatile KnownChanges known = new KnownChanges(new Position(-1, 0));

  /** Takes the place of {@link #known} once it has reached the feed's end. */
  private @Nullable KnownChanges rebuilt;

  private Set<UUID> members = Set.of();

  FeedCursor(Runnable membersMayHaveGone) {
    this.membersMayHaveGone = membersMayHaveGone;
  }

  void add(ChangeFeed.Follower follower) {
    follower.reload();
    followers.add(follower);
  }

  KnownChanges known() {
    return known;
  }

  /** As the last statement saw them. */
  Set<UUID> members() {
    return members;
  }

  /** True while a follower lacks a change. */
  boolean isBehind() {
    return !toReload.isEmpty();
  }

  /** True if there may be more. */
  boolean readSome(Sql sql) {
    KnownChanges into = Objects.requireNonNullElse(rebuilt, known);
    FeedRows.Page page = FeedRows.from(sql, into.latest().number());
    List<Change> rows = page.changes();
    members = page.members();
    if (rows.isEmpty() || !rows.getFirst().position().equals(into.latest())) {
      // The row that this node read last is gone: it is new, was away too long, or the database was
      // restored.
      rebuilt = new KnownChanges(FeedRows.from(sql, 0).changes().getFirst().position());
      return true;
    }
    for (Change change : rows.subList(1, rows.size())) {
      if (change.kind() == Change.Kind.ALL) {
        rebuilt = new KnownChanges(change.position());
        return true;
      }
      if (change.kind() == Change.Kind.NODE) {
        membersMayHaveGone.run();
      }
      into.add(change);
      if (rebuilt == null) {
        followers.forEach(follower -> apply(change, follower));
      }
    }
    return rows.size() == FeedRows.ROWS_PER_READ;
  }

  private void apply(Change change, ChangeFeed.Follower follower) {
    try {
      follower.apply(change);
    } catch (RuntimeException e) {
      LOG.log(
          Level.WARNING,
          "A change could not be applied, so everything of its kind is read again.",
          e);
      toReload.add(follower);
    }
  }

  /**
   * Reloads the followers that have missed something. One whose reload fails holds up no other, and
   * is tried again after the next read.
   */
  void endReached() {
    if (rebuilt != null) {
      known = rebuilt;
      rebuilt = null;
      toReload.addAll(followers);
      membersMayHaveGone.run();
    }
    RuntimeException failure = null;
    for (ChangeFeed.Follower follower : List.copyOf(toReload)) {
      try {
        follower.reload();
        toReload.remove(follower);
      } catch (RuntimeException e) {
        failure = e;
      }
    }
    if (failure != null) {
      throw failure;
    }
  }
}
