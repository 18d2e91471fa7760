package shortlink.cache;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.concurrent.atomic.AtomicLong;
import shortlink.feed.Change;
import shortlink.feed.ChangeFeed;
import shortlink.feed.FeedRows;
import shortlink.link.LinkChange;
import shortlink.link.model.LinkName;
import shortlink.platform.redis.Redis;

/** The writer's half of the cache: what a change to links does before it is answered. */
@Singleton
public class Evictions {
  private final ChangeFeed feed;
  private final RedisCache redis;
  private final AtomicLong underWay = new AtomicLong();

  @Inject
  Evictions(ChangeFeed feed, RedisCache redis) {
    this.feed = feed;
    this.redis = redis;
  }

  /** Changed links that this node is deleting from Redis at this moment. */
  public long owed() {
    return underWay.get();
  }

  void addToFeed(@Observes LinkChange.Committing change) {
    FeedRows.append(
        change.sql(),
        change.created() ? Change.Kind.NEW_LINK : Change.Kind.LINK,
        LinkName.keys(change.names()));
  }

  void deleteFromRedis(@Observes LinkChange.Committed change) {
    underWay.addAndGet(change.names().size());
    try {
      redis.delete(LinkName.keys(change.names()));
    } catch (Redis.Unavailable e) {
      // The old entries stay until they expire, and every node refuses them for their position.
    } finally {
      underWay.addAndGet(-change.names().size());
    }
  }

  void waitForEveryNode(@Observes LinkChange.Answering change) {
    feed.waitOut();
  }
}
