package shortlink.cache;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import shortlink.feed.Change;
import shortlink.feed.FeedRows;
import shortlink.link.model.CacheName;
import shortlink.link.write.LinkChange;
import shortlink.platform.redis.Redis;

/** The writer's half of the cache: what a change to links does before and after its commit. */
@Singleton
class Evictions {
  private final RedisCache redis;

  @Inject
  Evictions(RedisCache redis) {
    this.redis = redis;
  }

  void addToFeed(@Observes LinkChange.Committing change) {
    FeedRows.append(change.sql(), Change.Kind.NEW_LINK, CacheName.keys(change.created()));
    FeedRows.append(change.sql(), Change.Kind.LINK, CacheName.keys(change.changed()));
  }

  void deleteFromRedis(@Observes LinkChange.Committed change) {
    try {
      redis.delete(CacheName.keys(change.names()));
    } catch (Redis.Unavailable e) {
      // Redis is down. Its old entries stay until they expire, and every node refuses them because
      // their feed position is too old.
    }
  }
}
