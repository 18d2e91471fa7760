package shortlink.click;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import redis.clients.jedis.params.ScanParams;
import redis.clients.jedis.resps.ScanResult;
import shortlink.platform.redis.Redis;
import shortlink.platform.text.Text;

/**
 * The copies of unwritten batches in Redis: a hash of counters for each, and a set of when each was
 * last touched.
 */
@Singleton
class RedisBatches {
  /**
   * Shorter than PostgreSQL remembers a batch's id, so that no snapshot brings back a forgotten
   * batch.
   */
  static final Duration KEPT_FOR = Duration.ofDays(3);

  private static final Duration ABANDONED_AFTER = Duration.ofSeconds(10);

  private static final int FIELDS_PER_COMMAND = 1_000;

  private final Redis redis;
  private final Clock clock;

  @Inject
  RedisBatches(Redis redis, Clock clock) {
    this.redis = redis;
    this.clock = clock;
  }

  /**
   * Sets counters to their values rather than adding to them, so that a call which timed out and
   * happens later cannot count twice. False if Redis has lost some counters, as after an eviction.
   */
  boolean update(Batch.Changes changes) {
    String key = key(changes.id());
    long size =
        redis.call(
            key,
            jedis -> {
              var fields = new HashMap<String, String>();
              for (Map.Entry<ClickKey, Long> count : changes.counts().entrySet()) {
                fields.put(count.getKey().field(), count.getValue().toString());
                if (fields.size() == FIELDS_PER_COMMAND) {
                  jedis.hset(key, fields);
                  fields.clear();
                }
              }
              if (!fields.isEmpty()) {
                jedis.hset(key, fields);
              }
              jedis.pexpire(key, KEPT_FOR.toMillis());
              return jedis.hlen(key);
            });
    redis.call(
        index(), jedis -> jedis.zadd(index(), (double) clock.millis(), changes.id().toString()));
    return size == changes.size();
  }

  boolean isDown() {
    return redis.outage().isOn();
  }

  // The successor, ZRANGE with BYSCORE, needs Redis 6.2.
  @SuppressWarnings("deprecation")
  List<UUID> abandoned() {
    double before = (double) (clock.millis() - ABANDONED_AFTER.toMillis());
    return redis.call(index(), jedis -> jedis.zrangeByScore(index(), 0, before, 0, 100)).stream()
        .flatMap(id -> Text.uuid(id).stream())
        .toList();
  }

  /** A field that cannot be read is passed over, so that it cannot hold up the rest. */
  Map<ClickKey, Long> read(UUID id) {
    var counts = new HashMap<ClickKey, Long>();
    String cursor = ScanParams.SCAN_POINTER_START;
    do {
      String from = cursor;
      ScanResult<Map.Entry<String, String>> page =
          redis.call(
              key(id),
              jedis -> jedis.hscan(key(id), from, new ScanParams().count(FIELDS_PER_COMMAND)));
      page.getResult().stream()
          .filter(field -> field.getValue().matches("\\d{1,15}"))
          .forEach(
              field ->
                  ClickKey.parse(field.getKey())
                      .ifPresent(c -> counts.put(c, Long.valueOf(field.getValue()))));
      cursor = page.getCursor();
    } while (!cursor.equals(ScanParams.SCAN_POINTER_START));
    return counts;
  }

  void drop(UUID id) {
    redis.call(key(id), jedis -> jedis.unlink(key(id)));
    redis.call(index(), jedis -> jedis.zrem(index(), id.toString()));
  }

  private String index() {
    return redis.ownKey("clicks", "batches");
  }

  private String key(UUID id) {
    return redis.ownKey("clicks", id.toString());
  }
}
