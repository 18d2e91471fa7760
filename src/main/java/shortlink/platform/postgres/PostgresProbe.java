package shortlink.platform.postgres;

import jakarta.annotation.PreDestroy;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.platform.alarm.Alarm;
import shortlink.platform.concurrent.Workload;
import shortlink.platform.problem.Problem;

/**
 * Runs the change feed's reads on a connection of their own, so that no busy pool can pass for an
 * outage, and judges PostgreSQL by them.
 */
@Singleton
public class PostgresProbe {
  /**
   * The longest that a read can take: a time-out on the old connection, and one attempt to connect
   * again.
   */
  public static final Duration LONGEST_READ =
      Workload.Timeouts.FOR_THE_PROBE.socket().plus(PostgresHost.CONNECT_TIMEOUT);

  public static final Duration CHECK_EVERY = Duration.ofSeconds(1);

  /**
   * An alarm is cleared after this long without a failure. Jobs and pools retry sooner, so a
   * lasting fault keeps it on.
   */
  private static final Duration QUIET = Duration.ofSeconds(7);

  private record State(boolean readOnly, boolean standby, boolean connectionsUsedUp) {}

  private final Database database;
  private final PostgresAlarms alarms;
  private @Nullable Connection connection;
  private long nextCheck = System.nanoTime();

  @Inject
  public PostgresProbe(Database database) {
    this.database = database;
    this.alarms = database.alarms();
  }

  /**
   * Runs one statement, and fails as unavailable if that fails on a new connection too. PostgreSQL
   * then counts as down until a later call succeeds.
   */
  public synchronized <T> T read(Function<Sql, T> statement) {
    boolean checkDue = System.nanoTime() - nextCheck >= 0;
    if (checkDue && alarms.readOnly.isOn()) {
      // Only a new session shows a changed default, or finds the primary among several hosts.
      disconnect();
    }
    if (connection != null) {
      try {
        Sql sql = Sql.oneByOne(connection, Workload.Timeouts.FOR_THE_PROBE);
        if (checkDue) {
          check(sql);
        }
        return statement.apply(sql);
      } catch (RuntimeException maybeOnlyThisConnection) {
        disconnect();
      }
    }
    try {
      connection = connect();
      Sql sql = Sql.oneByOne(connection, Workload.Timeouts.FOR_THE_PROBE);
      boolean writable = check(sql);
      T result = statement.apply(sql);
      if (alarms.down.isOn() || (writable && alarms.readOnly.isOn())) {
        database.serverFound(writable);
      }
      return result;
    } catch (RuntimeException failure) {
      disconnect();
      database.serverLost(
          failure instanceof DatabaseProblem problem ? problem.reason : failure.toString());
      throw Problem.unavailable();
    }
  }

  /** Has the next read look for the primary, if this node has found none. */
  public synchronized void checkSoon() {
    nextCheck = System.nanoTime();
  }

  /** False if the server is read-only. */
  private boolean check(Sql sql) {
    nextCheck = System.nanoTime() + CHECK_EVERY.toNanos();
    State state =
        sql.one(
                """
                select current_setting('transaction_read_only')::boolean, pg_is_in_recovery(),
                  (select sum(numbackends) from pg_stat_database)
                    >= current_setting('max_connections')::int - current_setting('superuser_reserved_connections')::int
                """,
                row -> new State(row.getBoolean(1), row.getBoolean(2), row.getBoolean(3)))
            .orElseThrow();
    if (state.standby()) {
      database.standbyFound();
    }
    if (state.connectionsUsedUp()) {
      alarms.connections.raise("max_connections is reached");
    }
    Stream.of(alarms.connections, alarms.slow)
        .filter(alarm -> alarm.isQuietFor(QUIET))
        .forEach(Alarm::clear);
    if (state.readOnly()) {
      alarms.readOnly.raise(
          state.standby() ? "the server is a standby" : "default_transaction_read_only is on");
    }
    return !state.readOnly();
  }

  /** A full disk may still take small updates, so only a new megabyte shows that it has room. */
  public void checkRoom() {
    if (alarms.full.isQuietFor(QUIET)) {
      database.update(
          "create temp table room on commit drop as select repeat('x', 1000) from generate_series(1, 1000)");
      alarms.full.clear();
    }
  }

  private Connection connect() {
    try {
      return database.connectProbe();
    } catch (SQLException e) {
      throw new DatabaseProblem(e);
    }
  }

  @PreDestroy
  public synchronized void disconnect() {
    if (connection != null) {
      Database.abort(connection);
      connection = null;
    }
  }
}
