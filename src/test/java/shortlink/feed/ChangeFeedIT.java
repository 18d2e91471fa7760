package shortlink.feed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import shortlink.platform.concurrent.Pause;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.PostgresProbe;
import shortlink.platform.problem.Problem;
import shortlink.testing.Fixtures;
import shortlink.testing.LocalStores;
import shortlink.testing.Relay;
import shortlink.testing.Shared;
import shortlink.testing.Slow;
import shortlink.testing.Stores;

class ChangeFeedIT {
  @Test
  void readerSeesEveryChangeOnceWhateverCommitsLateAndOldRowsGoOnlyBehindIt() {
    Stores stores = Shared.stores().another(12);
    var database = new Database(stores.asSettings());
    database.open();
    var probe = new PostgresProbe(database);
    var feed = new ChangeFeed(database, probe);
    var follower = new Recorder();
    feed.read();
    feed.follow(follower);

    Fixtures.together(
        5,
        thread -> {
          var random = new Random(thread);
          for (int i = 0; i < 100; i++) {
            String key = thread + "-" + i;
            if (thread == 0) {
              feed.read();
            } else {
              database.write(
                  sql -> {
                    FeedRows.append(sql, Change.Kind.LINK, List.of(key));
                    Pause.of(Duration.ofMillis(random.nextInt(4)));
                  });
            }
          }
          return thread;
        });
    feed.read();
    assertThat(follower.seen).hasSize(400).doesNotHaveDuplicates();

    stores.sql("update change_feed set added_at = now() - interval '1 hour'");
    assertThat(database.transaction(FeedRows::dropSomeOld)).isTrue();
    assertThat(stores.number("select count(*) from change_feed")).isOne();
    feed.read();
    assertThat(follower.reloads).as("only the one on following").isOne();

    probe.disconnect();
    database.close();
  }

  @Test
  void changeIsNotAcknowledgedIfPostgresIsLostBeforeTheNodesCanReadIt() {
    Stores stores = Shared.stores().another(12);
    try (var relay = new Relay(stores.postgresPort())) {
      var database =
          new Database(stores.withPostgresAt(relay.port(), Relay.PLAIN_TEXT).asSettings());
      database.open();
      var feed = new ChangeFeed(database, new PostgresProbe(database));
      feed.read();
      database.write(sql -> FeedRows.append(sql, Change.Kind.LINK, List.of("menu")));
      relay.cut();

      var answer = CompletableFuture.runAsync(() -> feed.waitOut(System.nanoTime()));
      await()
          .until(
              () -> {
                assertThatThrownBy(feed::read).isInstanceOf(Problem.class);
                return answer.isDone();
              });
      assertThat(answer.exceptionNow())
          .isInstanceOfSatisfying(
              Problem.class, problem -> assertThat(problem.status()).isEqualTo(503));
      database.close();
    }
  }

  @Test
  @Slow
  void nodeOnAStandbyIsCutOffUnlessThatHasJustBeenPromoted() throws IOException {
    try (var local = new LocalStores()) {
      var database = new Database(local.stores.asSettings());
      database.open();
      var feed = new ChangeFeed(database, new PostgresProbe(database));
      local.postgres.close();
      Files.createFile(local.home.resolve("postgres/standby.signal"));
      local.postgres.start();
      await().until(() -> tryToRead(feed));

      checkCutOff(feed);
      assertThat(feed.cutOff().isOn()).isTrue();

      feed.cutOff().clear();
      local.stores.sql("select pg_promote()");
      checkCutOff(feed);
      assertThat(feed.cutOff().isOn()).isFalse();
      await().until(() -> tryToRead(feed) && feed.readsThePrimary());
      database.close();
    }
  }

  /** With the one read that it waits for. */
  private static void checkCutOff(ChangeFeed feed) {
    Thread check = Thread.ofPlatform().start(feed::checkCutOff);
    await().until(() -> check.getState() == Thread.State.TIMED_WAITING);
    tryToRead(feed);
    await().until(() -> !check.isAlive());
  }

  private static boolean tryToRead(ChangeFeed feed) {
    try {
      feed.read();
      return true;
    } catch (Problem unavailable) {
      return false;
    }
  }

  @Test
  void nodeIsNotCurrentUntilAFollowerThatFailedHasReloaded() {
    var database = new Database(Shared.stores().another(12).asSettings());
    database.open();
    var probe = new PostgresProbe(database);
    var feed = new ChangeFeed(database, probe);
    var failing = new Recorder();
    var other = new Recorder();
    feed.read();
    feed.follow(failing);
    feed.follow(other);

    failing.fails = true;
    long beforeTheReads = System.nanoTime();
    database.write(sql -> sql.update("insert into change_feed (kind) values ('all')"));
    assertThatThrownBy(feed::read).isInstanceOf(Problem.class);
    database.write(sql -> FeedRows.append(sql, Change.Kind.LINK, List.of("menu")));
    assertThatThrownBy(feed::read).isInstanceOf(Problem.class);
    assertThat(other.seen).containsExactly("menu");
    assertThat(feed.readsThePrimary()).isTrue();
    assertThat(feed.awaitCurrent(beforeTheReads)).isFalse();
    failing.fails = false;
    feed.read();
    assertThat(feed.awaitCurrent(beforeTheReads)).isTrue();
    assertThat(List.of(failing.reloads, other.reloads)).containsExactly(2, 2);

    database.write(sql -> FeedRows.append(sql, Change.Kind.LINK, List.of("map")));
    failing.fails = true;
    assertThatThrownBy(feed::read).isInstanceOf(Problem.class);
    assertThat(other.seen).containsExactly("menu", "map");
    assertThat(feed.awaitCurrent(beforeTheReads)).isFalse();
    failing.fails = false;
    feed.read();
    assertThat(feed.awaitCurrent(beforeTheReads)).isTrue();
    assertThat(List.of(failing.reloads, other.reloads)).containsExactly(3, 2);
    probe.disconnect();
    database.close();
  }

  private static final class Recorder implements ChangeFeed.Follower {
    final List<String> seen = new ArrayList<>();
    int reloads;
    boolean fails;

    @Override
    public void apply(Change change) {
      if (fails) {
        throw new IllegalStateException("This follower fails on purpose.");
      }
      seen.addAll(change.keys());
    }

    @Override
    public void reload() {
      if (fails) {
        throw Problem.unavailable();
      }
      reloads++;
    }
  }
}
