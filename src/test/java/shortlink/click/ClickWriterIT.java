package shortlink.click;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.enterprise.event.Shutdown;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;
import shortlink.platform.Problem;
import shortlink.platform.postgres.Database;
import shortlink.platform.redis.Redis;
import shortlink.testing.Shared;
import shortlink.testing.Stores;

/** A shutdown during an outage of PostgreSQL, with a real Redis and no server. */
class ClickWriterIT {
  @Test
  void spilledClicksReachARedisThatHasLostItsCopy() {
    Stores stores = Shared.stores().another(8);
    var database = new Database(stores.asSettings());
    database.outage().raise("down for this test");
    var redis = new Redis(stores.asSettings());
    var copies = new RedisBatches(redis, Clock.systemUTC());
    var tally = new Tally();
    var writer = new ClickWriter(tally, copies, new StoredBatches(database));
    tally.add(0, Instant.EPOCH, ClickDetails.BOT);
    assertThatThrownBy(writer::writeBatch).isInstanceOf(Problem.class);
    for (int link = 1; link <= Batch.FULL; link++) {
      tally.add(link, Instant.EPOCH, ClickDetails.BOT);
    }
    writer.copyToRedis();
    writer.spillIfFull();
    stores.redis(Jedis::flushDB);

    writer.writeLastClicks(new Shutdown());

    var later = new RedisBatches(redis, Clock.offset(Clock.systemUTC(), Duration.ofMinutes(1)));
    assertThat(later.abandoned().stream().mapToInt(id -> later.read(id).size()).sum())
        .isEqualTo(Batch.FULL + 1);
    redis.close();
  }
}
