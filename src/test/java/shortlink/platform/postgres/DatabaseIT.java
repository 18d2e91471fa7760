package shortlink.platform.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import jakarta.enterprise.event.Shutdown;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import shortlink.platform.concurrent.Pause;
import shortlink.platform.jobs.Scheduler;
import shortlink.testing.Shared;
import shortlink.testing.Stores;

/** Time-outs, migrations and jobs, without a server. */
class DatabaseIT {
  @Test
  void jobThatThrowsAnErrorRaisesAnAlarmAndGoesOn() {
    var scheduler = new Scheduler(new Database(Shared.stores().asSettings()), Thread::new);
    var broken = new AtomicBoolean(true);
    scheduler.requestArrived();
    scheduler.every(
        Duration.ofMillis(10),
        "sample",
        () -> {
          if (broken.get()) {
            throw new NoClassDefFoundError("Lost");
          }
        });

    await().until(() -> !scheduler.raised().isEmpty());
    assertThat(scheduler.raised().getFirst().message()).contains("sample", "Lost");
    broken.set(false);
    await().until(() -> scheduler.raised().isEmpty());
    scheduler.stop(new Shutdown());
  }

  @Test
  void queuedCommandsRunInOrderWithinTheTransactionAndItsTimeouts() {
    var database = new Database(Shared.stores().another(8).asSettings());
    database.open();
    String insert = "insert into blocked_host (host) values (?)";
    database.write(
        sql -> {
          sql.queue(insert, "a");
          sql.queue(insert, "b");
          assertThat(sql.update("delete from blocked_host where host <> ?", "a")).isOne();
          sql.queue("select 7");
          assertThat(sql.number("select count(*) from blocked_host")).isOne();
          sql.queue(insert, "c");
        });
    assertThatThrownBy(
            () -> database.write(sql -> List.of("d", "a").forEach(host -> sql.queue(insert, host))))
        .hasMessageContaining("duplicate key");
    assertThat(database.list("select host from blocked_host order by 1", row -> row.getString(1)))
        .containsExactly("a", "c");
    assertThat(database.one("show statement_timeout", row -> row.getString(1))).contains("50s");
    assertThat(database.one("show transaction_read_only", row -> row.getString(1))).contains("on");
    database.close();
  }

  /** A table of that name, not yet committed, holds up the migration that makes the real one. */
  @Test
  void migrationOutlastsTheTimeoutsOfTheDatabaseAndOfAConnection() throws SQLException {
    Stores stores = Shared.stores().another(8);
    var database = new Database(stores.asSettings());
    CompletableFuture<Void> opened;
    try (Connection rival = stores.holding("create table sign_in ()")) {
      for (String setting : List.of("statement", "lock", "idle_in_transaction_session")) {
        stores.sql("alter database " + rival.getCatalog() + " set " + setting + "_timeout = 1000");
      }
      opened = CompletableFuture.runAsync(database::open);
      await()
          .until(
              () ->
                  stores.number(
                          "select count(*) from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'")
                      > 0);
      Pause.of(PostgresHost.CONNECT_TIMEOUT.multipliedBy(2));
      assertThat(opened).isNotDone();
    }
    opened.join();
    assertThat(stores.number("select count(token_hash) from sign_in")).isZero();
    database.close();
  }
}
