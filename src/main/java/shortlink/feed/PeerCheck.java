package shortlink.feed;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashMap;
import java.util.UUID;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.redis.Redis;

/**
 * Lets a node without the feed find out whether PostgreSQL is down or only this node is cut off
 * from it. In the first case no link can change, and in the second its copies are going stale.
 *
 * <p>The node leaves a question in Redis. A peer that sees it reads the feed once more, and answers
 * if that worked. So an answer proves a read that began after the question, without any clock.
 */
@Singleton
class PeerCheck {
  private static final Duration ASK_AFTER = Duration.ofSeconds(1);
  private static final Duration QUESTIONS_KEPT_FOR = Duration.ofSeconds(10);
  private static final String OPEN = "open";
  private static final String ANSWERED = "answered";

  private final ChangeFeed feed;
  private final Redis redis;
  private long lastHadFeed = System.nanoTime();
  private String question = UUID.randomUUID().toString();

  @Inject
  PeerCheck(ChangeFeed feed, Redis redis) {
    this.feed = feed;
    this.redis = redis;
  }

  void schedule(@Observes NodeStarted started, Scheduler scheduler) {
    scheduler.every(Duration.ofMillis(250), "peer-check", this::step);
  }

  private void step() {
    if (feed.readsThePrimary()) {
      lastHadFeed = System.nanoTime();
      question = UUID.randomUUID().toString();
      answer();
    } else if (System.nanoTime() - lastHadFeed > ASK_AFTER.toNanos()
        && !feed.cutOff().isOn()
        && ask()) {
      feed.checkCutOff();
    }
  }

  /** Leaves this node's question in Redis, and returns whether a peer has answered it. */
  private boolean ask() {
    return redis.call(
        key(),
        jedis -> {
          jedis.hsetnx(key(), question, OPEN);
          jedis.pexpire(key(), QUESTIONS_KEPT_FOR.toMillis());
          return ANSWERED.equals(jedis.hget(key(), question));
        });
  }

  private void answer() {
    var open = new HashMap<>(redis.call(key(), jedis -> jedis.hgetAll(key())));
    open.values().removeIf(ANSWERED::equals);
    if (!open.isEmpty() && feed.nextReadReachesThePrimary()) {
      open.replaceAll((asked, state) -> ANSWERED);
      redis.call(
          key(),
          jedis -> jedis.hset(key(), open) + jedis.pexpire(key(), QUESTIONS_KEPT_FOR.toMillis()));
    }
  }

  private String key() {
    return redis.ownKey("feed", "questions");
  }
}
