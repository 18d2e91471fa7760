package shortlink.cache;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiPredicate;
import org.apache.commons.codec.digest.DigestUtils;
import org.eclipse.microprofile.faulttolerance.CircuitBreaker;
import org.eclipse.microprofile.faulttolerance.Fallback;
import org.eclipse.microprofile.faulttolerance.exceptions.CircuitBreakerOpenException;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.util.SafeEncoder;
import shortlink.platform.redis.Redis;

/**
 * The cache's Redis commands. Each touches one link's entry and lock, which share a hash slot, and
 * a list of them takes one round trip to each master. Scripts are sent whole, since Redis forgets
 * them when it restarts.
 */
@Singleton
class RedisCache {
  private static final int FAILURES_IN_A_ROW = 4;
  private static final int OPEN_MILLIS = 1_000;

  /**
   * Gives the entry and its TTL, or else whether this node has the lock. A key of another type
   * counts as no entry, and so does the value whose SHA-1 is the second argument.
   */
  private static final String GET_OR_LOCK =
      """
      local value = redis.pcall('GET', KEYS[1])
      if type(value) == 'table' and not value.err:find('WRONGTYPE') then return value end
      if type(value) == 'string' and redis.sha1hex(value) ~= ARGV[2] then return {value, redis.call('PTTL', KEYS[1])} end
      return redis.call('SET', KEYS[2], ARGV[1], 'NX', 'PX', 2000) and 1 or redis.call('GET', KEYS[2]) == ARGV[1]
      """;

  /** An empty value only unlocks. */
  private static final String FILL_AND_UNLOCK =
      """
      if redis.call('GET', KEYS[2]) == ARGV[1] then
        if ARGV[2] ~= '' then redis.call('SET', KEYS[1], ARGV[2], 'PX', ARGV[3]) end
        redis.call('DEL', KEYS[2])
      end
      """;

  /** What a load has found for a key that this node has locked. Null if it failed. */
  record Fill(String key, @Nullable Copy copy) {}

  /** A lock belongs to the node, so that its requests share one load instead of polling for it. */
  private final String token = UUID.randomUUID().toString();

  private final Redis redis;
  private final Ttl ttl;

  @Inject
  RedisCache(Redis redis, Ttl ttl) {
    this.redis = redis;
    this.ttl = ttl;
  }

  /**
   * Answers in the order of the keys. The circuit breaker alone decides whether Redis is tried, and
   * socket time-outs bound the wait.
   */
  @CircuitBreaker(
      failOn = Redis.Unavailable.class,
      requestVolumeThreshold = FAILURES_IN_A_ROW,
      failureRatio = 1,
      delay = OPEN_MILLIS)
  @Fallback(
      fallbackMethod = "down",
      applyOn = {Redis.Unavailable.class, CircuitBreakerOpenException.class})
  List<RedisAnswer> getOrLock(List<String> keys, BiPredicate<String, Copy> isGood) {
    var answers = new HashMap<String, RedisAnswer>();
    var refused = new HashMap<String, String>();
    List<String> asked = keys.stream().distinct().toList();
    // The second round takes the locks of the entries that the first has refused.
    for (int round = 0; round < 2; round++) {
      Iterator<Object> replies =
          redis
              .send(
                  Command.EVAL,
                  asked,
                  RedisCache::entry,
                  key -> script(GET_OR_LOCK, key, refused.getOrDefault(key, "")))
              .iterator();
      for (String key : asked) {
        switch (replies.next()) {
          case List<?> entry -> {
            byte[] value = (byte[]) entry.get(0);
            copyOf(value, (Long) entry.get(1))
                .filter(copy -> isGood.test(key, copy))
                .ifPresentOrElse(
                    copy -> answers.put(key, new RedisAnswer.Hit(copy)),
                    () -> refused.put(key, DigestUtils.sha1Hex(value)));
          }
          case null -> answers.put(key, RedisAnswer.Miss.BUSY);
          default -> answers.put(key, RedisAnswer.Miss.LOCKED);
        }
      }
      asked = asked.stream().filter(key -> !answers.containsKey(key)).toList();
    }
    return keys.stream().map(key -> answers.getOrDefault(key, RedisAnswer.Miss.BUSY)).toList();
  }

  @SuppressWarnings("unused") // A fallback has its method's parameters.
  List<RedisAnswer> down(List<String> keys, BiPredicate<String, Copy> isGood) {
    return Collections.nCopies(keys.size(), RedisAnswer.Miss.DOWN);
  }

  private Optional<Copy> copyOf(byte[] value, long millisLeft) {
    return RedisEntry.decode(SafeEncoder.encode(value))
        .map(entry -> ttl.copy(entry.content(), entry.position(), Duration.ofMillis(millisLeft)));
  }

  /** Stores those of the copies whose locks are still held, and gives every lock back. */
  void fillAndUnlock(List<Fill> fills) {
    redis.send(
        Command.EVAL,
        fills,
        fill -> entry(fill.key()),
        fill -> {
          Copy copy = fill.copy();
          return copy == null
              ? script(FILL_AND_UNLOCK, fill.key(), "")
              : script(
                  FILL_AND_UNLOCK,
                  fill.key(),
                  new RedisEntry(copy.content(), copy.position()).encode(),
                  Long.toString(Math.max(1, (copy.expiresAt() - System.nanoTime()) / 1_000_000)));
        });
  }

  /** {@code DEL} of each entry, and of its lock so that a load under way stores nothing. */
  void delete(List<String> keys) {
    redis.send(Command.DEL, keys, RedisCache::entry, key -> new String[] {entry(key), lock(key)});
  }

  private String[] script(String script, String key, String... arguments) {
    var all = new ArrayList<>(List.of(script, "2", entry(key), lock(key), token));
    Collections.addAll(all, arguments);
    return all.toArray(String[]::new);
  }

  private static String entry(String key) {
    return "sl:" + key;
  }

  private static String lock(String key) {
    return "lock:{sl:" + key + "}";
  }
}
