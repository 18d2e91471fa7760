package shortlink.abuse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import shortlink.platform.redis.Redis;
import shortlink.platform.text.Resources;

/**
 * Token buckets, shared between nodes through Redis. A node keeps the state it last saw of each,
 * and goes on from there by itself while Redis is down.
 */
@Singleton
class Buckets {
  static final int MOST_KEPT = 50_000;

  private static final String TAKE = Resources.text("abuse/take-token.lua");

  private final Redis redis;
  private final Clock clock;
  private final Cache<String, Bucket> lastSeen =
      Caffeine.newBuilder()
          .maximumSize(MOST_KEPT)
          .expireAfterWrite(Duration.ofMillis(Bucket.HOUR))
          .executor(Runnable::run)
          .build();

  @Inject
  Buckets(Redis redis, Clock clock) {
    this.redis = redis;
    this.clock = clock;
  }

  /** Spends a token, or throws {@link TooManyRequests}. */
  Bucket take(String name, int perMinute) {
    return step(name, perMinute).requireAdmitted(perMinute);
  }

  Bucket step(String name, int perMinute) {
    return step(name, perMinute, clock.millis());
  }

  boolean needsCaptcha(Bucket bucket) {
    return bucket.captchaUntil() > clock.millis();
  }

  /** Reads the bucket without spending a token. */
  boolean needsCaptcha(String name) {
    try {
      String until = redis.call(key(name), jedis -> jedis.hget(key(name), "captchaUntil"));
      return until != null && Long.parseLong(until) > clock.millis();
    } catch (Redis.Unavailable down) {
      return needsCaptcha(Objects.requireNonNullElse(lastSeen.getIfPresent(name), Bucket.UNUSED));
    }
  }

  Bucket step(String name, int perMinute, long now) {
    try {
      Bucket shared = stepInRedis(name, perMinute, now);
      lastSeen.put(name, shared);
      return shared;
    } catch (Redis.Unavailable down) {
      return lastSeen
          .asMap()
          .compute(
              name,
              (key, old) -> Objects.requireNonNullElse(old, Bucket.UNUSED).take(perMinute, now));
    }
  }

  long kept() {
    lastSeen.cleanUp();
    return lastSeen.estimatedSize();
  }

  private Bucket stepInRedis(String name, int perMinute, long now) {
    List<String> arguments =
        LongStream.of(perMinute, now, Bucket.MINUTE, Bucket.HOUR, Bucket.PAUSE)
            .mapToObj(Long::toString)
            .toList();
    List<?> reply =
        redis.call(key(name), jedis -> (List<?>) jedis.eval(TAKE, List.of(key(name)), arguments));
    long[] fields = reply.stream().mapToLong(Long.class::cast).toArray();
    return new Bucket(fields[0], fields[1], fields[2] == 1, fields[3], fields[4], fields[5]);
  }

  private String key(String name) {
    return redis.ownKey("rate", name);
  }
}
