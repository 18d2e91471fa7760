package shortlink.feed;

import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What one read of the feed has established. Times are {@link System#nanoTime}.
 *
 * @param goodUntil the latest arrival of a request that may rely on it
 * @param fromPrimary false if it failed or a standby answered, so that changes may have been missed
 * @param end the feed's end, if the primary answered and every follower has applied all of it
 * @param peers the other members, in the snapshot that showed the end
 * @param settled whether every node that may rely on an earlier read is among those members
 */
record FeedRead(
    long began,
    long goodUntil,
    boolean fromPrimary,
    @Nullable Position end,
    Set<UUID> peers,
    boolean settled) {
  static FeedRead failed(long began, long goodUntil) {
    return new FeedRead(began, goodUntil, false, null, Set.of(), false);
  }

  boolean beganSince(long time) {
    return began - time >= 0;
  }

  boolean isGoodFor(long arrived) {
    return goodUntil - arrived >= 0;
  }
}
