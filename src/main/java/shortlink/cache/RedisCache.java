package shortlink.cache;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import redis.clients.jedis.Connection;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.util.SafeEncoder;
import shortlink.platform.redis.Redis;

/**
 * The cache's Redis commands. Each takes one round trip, or fails with {@link Redis.Unavailable}.
 */
@Singleton
class RedisCache {
  private static final Duration LOCK_TTL = Duration.ofSeconds(2);

  /**
   * Takes each link's entry and lock as keys, and the token and then each link's value and TTL as
   * arguments. An empty value only unlocks. Sent whole each time, since Redis forgets scripts when
   * it restarts.
   */
  private static final String FILL =
      """
      for i = 1, #KEYS, 2 do
        if redis.call('GET', KEYS[i + 1]) == ARGV[1] then
          if ARGV[i + 1] ~= '' then redis.call('SET', KEYS[i], ARGV[i + 1], 'PX', ARGV[i + 2]) end
          redis.call('DEL', KEYS[i + 1])
        end
      end
      return 0
      """;

  /** The single-flight locks on these keys. Only their holder may fill the entries. */
  record Locks(Set<String> keys, String token) {}

  private final Redis redis;
  private final Ttl ttl;

  @Inject
  RedisCache(Redis redis, Ttl ttl) {
    this.redis = redis;
    this.ttl = ttl;
  }

  /** {@code GET sl:<key>}, with its TTL. An unreadable value is left out like a missing one. */
  Map<String, Copy> get(List<String> keys) {
    List<Object> replies =
        redis.call(
            jedis -> {
              Connection connection = jedis.getConnection();
              for (String key : keys) {
                connection.sendCommand(Command.GET, entry(key));
                connection.sendCommand(Command.PTTL, entry(key));
              }
              return checked(connection.getMany(2 * keys.size()));
            });
    var copies = new HashMap<String, Copy>();
    for (int i = 0; i < keys.size(); i++) {
      String key = keys.get(i);
      if (replies.get(2 * i) instanceof byte[] value
          && replies.get(2 * i + 1) instanceof Long left) {
        RedisEntry.decode(SafeEncoder.encode(value))
            .ifPresent(
                entry ->
                    copies.put(
                        key, ttl.copy(entry.link(), entry.position(), Duration.ofMillis(left))));
      }
    }
    return copies;
  }

  /** {@code SET lock:sl:<key> NX}, which takes the locks that are free. */
  Locks tryLock(List<String> keys) {
    String token = UUID.randomUUID().toString();
    String millis = Long.toString(LOCK_TTL.toMillis());
    List<Object> replies =
        redis.call(
            jedis -> {
              Connection connection = jedis.getConnection();
              keys.forEach(
                  key -> connection.sendCommand(Command.SET, lock(key), token, "NX", "PX", millis));
              return checked(connection.getMany(keys.size()));
            });
    var taken = new HashSet<String>();
    for (int i = 0; i < keys.size(); i++) {
      if (replies.get(i) != null) {
        taken.add(keys.get(i));
      }
    }
    return new Locks(taken, token);
  }

  /** Stores those of the copies whose locks are still held, and gives every lock back. */
  void fillAndUnlock(Locks locks, Map<String, Copy> copies) {
    var keys = new ArrayList<String>();
    var arguments = new ArrayList<>(List.of(locks.token()));
    for (String key : locks.keys()) {
      Copy copy = copies.get(key);
      keys.addAll(List.of(entry(key), lock(key)));
      arguments.addAll(
          copy == null
              ? List.of("", "")
              : List.of(
                  new RedisEntry(copy.link(), copy.position()).encode(),
                  Long.toString(Math.max(1, (copy.expiresAt() - System.nanoTime()) / 1_000_000))));
    }
    if (!keys.isEmpty()) {
      redis.call(jedis -> jedis.eval(FILL, keys, arguments));
    }
  }

  /** {@code DEL} of each entry, and of its lock so that a load under way stores nothing. */
  void delete(List<String> keys) {
    redis.call(
        jedis ->
            jedis.del(
                keys.stream()
                    .flatMap(key -> Stream.of(entry(key), lock(key)))
                    .toArray(String[]::new)));
  }

  /** An error is among the replies, not thrown. A key of another type only counts as no value. */
  private static List<Object> checked(List<Object> replies) {
    for (Object reply : replies) {
      if (reply instanceof JedisException error
          && !String.valueOf(error.getMessage()).startsWith("WRONGTYPE")) {
        throw error;
      }
    }
    return replies;
  }

  private static String entry(String key) {
    return "sl:" + key;
  }

  private static String lock(String key) {
    return "lock:sl:" + key;
  }
}
