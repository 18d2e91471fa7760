package shortlink.click;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.enterprise.event.Shutdown;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;
import shortlink.platform.postgres.Database;
import shortlink.platform.problem.CannotStart;
import shortlink.platform.problem.Problem;
import shortlink.platform.redis.Redis;
import shortlink.testing.Shared;
import shortlink.testing.Stores;

/**
 * A shutdown during an outage of PostgreSQL, and the next start, with real stores and no server.
 */
class ClickWriterIT {
  private static final Stores STORES = Shared.stores().another(8);
  private static final Database DATABASE = new Database(STORES.asSettings());
  private static final Redis REDIS = new Redis(STORES.asSettings());

  @TempDir Path state;
  private final Tally tally = new Tally();

  @BeforeAll
  static void open() {
    DATABASE.open();
  }

  @AfterAll
  static void close() {
    REDIS.close();
    DATABASE.close();
  }

  @BeforeEach
  void empty() {
    STORES.sql("truncate click_inbox, click_batch");
    STORES.redis(Jedis::flushDB);
  }

  @Test
  void sealedFullAndOpenBatchesOutlastAStopAndAWipedRedis() {
    ClickWriter stopped = start("ours", tally);
    DATABASE.outage().raise("down for this test");
    click(0);
    assertThatThrownBy(stopped::writeBatch).isInstanceOf(Problem.class);
    for (int link = 1; link <= Batch.FULL; link++) {
      click(link);
    }
    stopped.copyToRedis();
    stopped.spillIfFull();
    click(0);
    stopped.writeLastClicks(new Shutdown());
    STORES.redis(Jedis::flushDB);
    DATABASE.outage().clear();

    assertThat(start("another", new Tally()).unwritten()).isZero();
    ClickWriter restarted = start("ours", new Tally());
    assertThat(restarted.unwritten()).isEqualTo(Batch.FULL + 2);
    restarted.writeLastClicks(new Shutdown());

    assertThat(written()).isEqualTo(Batch.FULL + 2);
    assertThat(state.resolve("clicks-ours")).isEmptyDirectory();
  }

  @Test
  void savedBatchThatAnotherNodeAdoptedCountsOnceAMonthLater() {
    ClickWriter stopped = start("ours", tally);
    DATABASE.outage().raise("down for this test");
    click(1);
    stopped.writeLastClicks(new Shutdown());
    DATABASE.outage().clear();
    start("elsewhere", new Tally()).adoptAbandoned();
    assertThat(written()).isZero();
    var later = new RedisBatches(REDIS, Clock.offset(Clock.systemUTC(), Duration.ofMinutes(1)));
    new ClickWriter(new Tally(), later, new PostgresBatches(DATABASE), new DiskBatches(state))
        .adoptAbandoned();
    assertThat(written()).isOne();

    aMonthPasses();
    ClickWriter restarted = start("ours", new Tally());
    assertThat(restarted.unwritten()).isOne();
    restarted.writeBatch();

    assertThat(written()).isOne();
  }

  @Test
  void onlyAWritersLastBatchIsRememberedForGood() {
    var stored = new PostgresBatches(DATABASE);
    Map<ClickKey, Long> counts = Map.of(new ClickKey(1, 0, new ClickDetails.Bot()), 1L);
    var last = UUID.randomUUID();
    stored.writeWhole(UUID.randomUUID(), counts);
    stored.writeWhole(last, counts);

    aMonthPasses();

    assertThat(STORES.sql("select id from click_batch")).containsExactly(last.toString());
  }

  @Test
  void damagedFileHoldsUpNothingAndAnUnusableFolderStopsTheStart() throws IOException {
    Path damaged =
        Files.createDirectory(state.resolve("clicks-ours")).resolve(UUID.randomUUID() + ".gz");
    Files.writeString(damaged, "damaged");
    click(1);

    start("ours", tally).writeBatch();

    assertThat(written()).isOne();
    assertThatThrownBy(() -> new DiskBatches(damaged).open("ours"))
        .isInstanceOf(CannotStart.class)
        .hasMessageContaining("SHORTLINK_STATE_DIR");
  }

  private ClickWriter start(String installation, Tally clicks) {
    var saved = new DiskBatches(state);
    saved.open(installation);
    return new ClickWriter(
        clicks, new RedisBatches(REDIS, Clock.systemUTC()), new PostgresBatches(DATABASE), saved);
  }

  private void click(long link) {
    tally.add(link, Instant.EPOCH, new ClickDetails.Bot());
  }

  private static void aMonthPasses() {
    STORES.sql("update click_batch set written_at = written_at - interval '30 days'");
    new PostgresBatches(DATABASE).forgetOld();
  }

  private static long written() {
    return STORES.number("select coalesce(sum(clicks), 0) from click_inbox");
  }
}
