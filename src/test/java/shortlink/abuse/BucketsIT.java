package shortlink.abuse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import shortlink.launcher.LocalRedis;
import shortlink.launcher.Programs;
import shortlink.platform.problem.TooManyRequests;
import shortlink.platform.redis.Redis;
import shortlink.testing.Fixtures;
import shortlink.testing.Server;
import shortlink.testing.Shared;
import shortlink.testing.Stores;

/** The counters on a Redis of their own, which a test may kill, freeze or fill. */
class BucketsIT {
  private static final Clock STILL =
      Clock.fixed(Instant.parse("2030-01-01T00:00:00Z"), ZoneOffset.UTC);

  private final LocalRedis local =
      new LocalRedis(Fixtures.folder(), Fixtures.io(Programs::freePort), Fixtures.unique("pw"));
  private final Server server = new Server(local::start).start();
  private final Stores stores = storesOn(local.settings());
  private final Redis redis = connect();
  private final Buckets buckets = new Buckets(redis, STILL);

  @AfterEach
  void stop() {
    redis.close();
    server.close();
  }

  @Test
  void theScriptAndTheJavaMakeTheSameSteps() {
    var random = new Random(5);
    long[] pauses = {0, 0, 0, 0, 0, 0, -500, 999, 1_999, 2_000, 20_000, 60_000, Bucket.HOUR};
    int captchas = 0;
    for (int perMinute : new int[] {1, 2, 3, 7, 60, 100_000_000}) {
      Bucket expected = Bucket.UNUSED;
      long now = STILL.millis();
      for (int i = 0; i < 300; i++) {
        now += pauses[random.nextInt(pauses.length)];
        expected = expected.take(perMinute, now);
        assertThat(buckets.step("rate" + perMinute, perMinute, now)).isEqualTo(expected);
        captchas += expected.captchaUntil() > now ? 1 : 0;
      }
      String key = redis.ownKey("rate", "rate" + perMinute);
      assertThat(stores.<String>redis(jedis -> jedis.hget(key, "at")))
          .isEqualTo(String.valueOf(expected.at()));
      assertThat(stores.<Long>redis(jedis -> jedis.pttl(key))).isPositive();
    }
    assertThat(captchas).isPositive();
  }

  @Test
  void aNodeGoesOnFromWhatItLastSawWhenRedisDies() {
    var otherNode = new Buckets(redis, STILL);
    otherNode.take("a", 4);
    otherNode.take("a", 4);
    buckets.take("a", 4);

    server.kill();

    buckets.take("a", 4);
    assertThatThrownBy(() -> buckets.take("a", 4)).isInstanceOf(TooManyRequests.class);
    assertThat(buckets.take("b", 4).admitted()).isTrue();
  }

  @Test
  void aCaptchaThatIsDueStaysDueWhileRedisIsFrozen() {
    for (long at : new long[] {-Bucket.MINUTE, -Bucket.MINUTE, 0, 0}) {
      buckets.step("a", 1, STILL.millis() + at);
    }
    assertThat(buckets.needsCaptcha("a")).isTrue();

    server.freeze();

    assertThat(buckets.needsCaptcha("a")).isTrue();
    assertThat(buckets.needsCaptcha("b")).isFalse();
  }

  @Test
  void aFullRedisStillLimits() {
    stores.redis(
        jedis -> jedis.configSet(Map.of("maxmemory-policy", "noeviction", "maxmemory", "1")));
    buckets.take("a", 1);
    assertThatThrownBy(() -> buckets.take("a", 1)).isInstanceOf(TooManyRequests.class);
  }

  @Test
  void aNodesOwnBucketsAreExactAndBounded() {
    redis.close();
    assertThat(Fixtures.together(20, i -> buckets.step("a", 7, STILL.millis())))
        .filteredOn(Bucket::admitted)
        .hasSize(7);
    for (int i = 0; i < 2 * Buckets.MOST_KEPT; i++) {
      buckets.take("address" + i, 60);
    }
    assertThat(buckets.kept()).isEqualTo(Buckets.MOST_KEPT);
  }

  @Test
  void failedSignInsAreSharedAndCountedOnWithoutRedis() {
    var failures = new SignInFailures(redis);
    new SignInFailures(redis).add("ada");
    assertThat(failures.add("ada")).isEqualTo(2);

    server.kill();

    assertThat(failures.add("ada")).isEqualTo(3);
    assertThat(failures.count("ada")).isEqualTo(3);
    failures.clear("ada");
    assertThat(failures.count("ada")).isZero();
  }

  /** A cold JVM may miss the short time-outs, and would then test the fallback by mistake. */
  private Redis connect() {
    return await()
        .ignoreException(Redis.Unavailable.class)
        .until(
            () -> new Redis(stores.asSettings()),
            candidate -> candidate.call("any", jedis -> jedis.ping()).equals("PONG"));
  }

  private static Stores storesOn(Map<String, String> redisSettings) {
    var settings = new HashMap<>(Shared.stores().settings());
    settings.putAll(redisSettings);
    return new Stores(settings);
  }
}
