package shortlink.abuse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import shortlink.platform.redis.Redis;

/**
 * Failed sign-ins to each account, forgotten an hour after the last. Shared through Redis, and
 * counted on by this node alone while Redis is down.
 */
@Singleton
class SignInFailures {
  private static final Duration MEMORY = Duration.ofHours(1);

  private static final String ADD =
      "local n = redis.call('INCR', KEYS[1]) redis.call('EXPIRE', KEYS[1], ARGV[1]) return n";

  private final Redis redis;
  private final Cache<String, Long> lastSeen =
      Caffeine.newBuilder()
          .maximumSize(Buckets.MOST_KEPT)
          .expireAfterWrite(MEMORY)
          .executor(Runnable::run)
          .build();

  @Inject
  SignInFailures(Redis redis) {
    this.redis = redis;
  }

  /** Returns the new count. */
  long add(String account) {
    List<String> seconds = List.of(Long.toString(MEMORY.toSeconds()));
    try {
      long count =
          redis.call(key(account), jedis -> (Long) jedis.eval(ADD, List.of(key(account)), seconds));
      lastSeen.put(account, count);
      return count;
    } catch (Redis.Unavailable down) {
      return lastSeen.asMap().merge(account, 1L, Long::sum);
    }
  }

  long count(String account) {
    try {
      String count = redis.call(key(account), jedis -> jedis.get(key(account)));
      return count == null ? 0 : Long.parseLong(count);
    } catch (Redis.Unavailable down) {
      return Objects.requireNonNullElse(lastSeen.getIfPresent(account), 0L);
    }
  }

  void clear(String account) {
    lastSeen.invalidate(account);
    try {
      redis.call(key(account), jedis -> jedis.del(key(account)));
    } catch (Redis.Unavailable down) {
      // Redis is down. The count stays, so the owner may see one more captcha.
    }
  }

  private String key(String account) {
    return redis.ownKey("failures", account);
  }
}
