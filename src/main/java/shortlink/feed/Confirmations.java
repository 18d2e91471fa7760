package shortlink.feed;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.redis.Redis;

/**
 * Answers a change as soon as every member has it, instead of waiting out their reads.
 *
 * <p>After each read of the feed, a node tells the others through Redis which position it has
 * applied. A node that hears of a later position than its own reads at once. So the writer's own
 * read after its commit wakes the others, and their reads confirm the change.
 *
 * <p>A confirmation counts only with a stamp that the writer has read itself. One that is lost,
 * late or from another installation can therefore only make a change wait.
 */
@Singleton
class Confirmations {
  private static final Pattern MESSAGE = Pattern.compile("(\\S+) (\\d{1,18}) (\\d{1,18})");

  private final ChangeFeed feed;
  private final Redis redis;
  private final Map<UUID, Position> confirmed = new ConcurrentHashMap<>();
  private long announcedReadBegan = System.nanoTime();

  @Inject
  Confirmations(ChangeFeed feed, Redis redis) {
    this.feed = feed;
    this.redis = redis;
  }

  /** {@link Changes} calls this after a commit, holding no connection, and then answers. */
  void awaitInForce() {
    long committed = System.nanoTime();
    if (!isConfirmedInTime(committed)) {
      feed.waitOut(committed);
    }
  }

  boolean isConfirmedInTime(long committed) {
    long giveUp = committed + ChangeFeed.MOST_LAG.toNanos();
    feed.readSoon();
    if (!feed.await(read -> read.beganSince(committed), giveUp)) {
      return false;
    }
    FeedRead own = feed.last();
    Position end = own.end();
    if (end == null || !own.settled()) {
      return false;
    }
    return areConfirmed(own.peers(), end, giveUp);
  }

  private boolean areConfirmed(Set<UUID> peers, Position end, long giveUp) {
    return feed.await(read -> peers.stream().allMatch(peer -> hasConfirmed(peer, end)), giveUp);
  }

  private boolean hasConfirmed(UUID peer, Position end) {
    KnownChanges known = feed.known();
    Position theirs = confirmed.get(peer);
    return theirs != null
        && theirs.number() >= end.number()
        && known.includes(theirs)
        && known.includes(end);
  }

  void schedule(@Observes NodeStarted started, Scheduler scheduler) {
    scheduler.every(Duration.ZERO, "send-confirmations", this::announceNextRead);
    scheduler.every(
        ChangeFeed.BETWEEN_READS,
        "hear-confirmations",
        () ->
            redis.listen(
                channel(),
                () -> !feed.last().peers().isEmpty() && !scheduler.isStopping(),
                this::hear));
  }

  /** On a thread of its own, so that a frozen Redis does not hold up the reads. */
  private void announceNextRead() {
    long giveUp = System.nanoTime() + ChangeFeed.MOST_LAG.toNanos();
    if (feed.await(read -> read.began() != announcedReadBegan && !read.peers().isEmpty(), giveUp)) {
      FeedRead read = feed.last();
      announcedReadBegan = read.began();
      confirmed.keySet().retainAll(read.peers());
      Position end = read.end();
      if (end != null) {
        redis.call(
            channel(),
            jedis ->
                jedis.publish(channel(), feed.nodeId + " " + end.number() + " " + end.stamp()));
      }
    }
  }

  /** Passes over whatever is not a confirmation from a peer. */
  void hear(String message) {
    Matcher parts = MESSAGE.matcher(message);
    for (UUID peer : feed.last().peers()) {
      if (parts.matches() && parts.group(1).equals(peer.toString())) {
        var theirs = new Position(Long.parseLong(parts.group(2)), Long.parseLong(parts.group(3)));
        confirmed.put(peer, theirs);
        if (theirs.number() > feed.known().latest().number()) {
          feed.readSoon();
        }
        feed.signal();
      }
    }
  }

  private String channel() {
    return redis.ownKey("feed", "confirmations");
  }
}
