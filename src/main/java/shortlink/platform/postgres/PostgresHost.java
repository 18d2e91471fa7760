package shortlink.platform.postgres;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.postgresql.Driver;

/** One of the servers that the JDBC URL names. */
final class PostgresHost {
  static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(1);
  private static final String TIMELINE =
      "select system_identifier, substr(pg_walfile_name(pg_current_wal_lsn()), 1, 8) from pg_control_system()";

  /**
   * A new connection, and what is at its other end. {@code timeline} is 0 for a standby, and for a
   * server that does not tell.
   */
  record Found(
      PostgresHost host, Connection connection, boolean writable, String cluster, long timeline) {
    boolean isSameServerAs(Found other) {
      return host.equals(other.host) && timeline == other.timeline;
    }
  }

  private final String name;
  private final String url;
  private volatile boolean silent;

  PostgresHost(String name, String url) {
    this.name = name;
    this.url = url;
  }

  /** Whether the last attempt to connect ran out of time. */
  boolean isSilent() {
    return silent;
  }

  Found connect(Properties properties) throws SQLException {
    Connection connection = new Driver().connect(url, properties);
    try (Statement statement = connection.createStatement();
        ResultSet row =
            statement.executeQuery(
                "select not current_setting('transaction_read_only')::boolean, pg_is_in_recovery()")) {
      row.next();
      boolean writable = row.getBoolean(1);
      Found withoutTimeline = new Found(this, connection, writable, "", 0);
      return row.getBoolean(2) ? withoutTimeline : withTimeline(withoutTimeline, statement);
    } catch (SQLException e) {
      Database.abort(connection);
      throw e;
    }
  }

  private Found withTimeline(Found withoutTimeline, Statement statement) throws SQLException {
    try (ResultSet row = statement.executeQuery(TIMELINE)) {
      row.next();
      return new Found(
          this,
          withoutTimeline.connection(),
          withoutTimeline.writable(),
          row.getString(1),
          Long.parseLong(row.getString(2), 16));
    } catch (SQLException e) {
      if (Sql.translate(e) instanceof DatabaseProblem) {
        throw e;
      }
      // Some managed services withhold these functions.
      return withoutTimeline;
    }
  }

  /**
   * On a thread of its own, because the driver waits for a silent server twice: with TLS and
   * without.
   */
  CompletableFuture<Found> connectSoon(Properties properties) {
    var attempt = new CompletableFuture<Found>();
    long began = System.nanoTime();
    Thread.ofPlatform()
        .daemon()
        .name("shortlink-connect")
        .start(
            () -> {
              try {
                attempt.complete(connect(properties));
              } catch (SQLException | RuntimeException e) {
                attempt.completeExceptionally(e);
              }
              silent = System.nanoTime() - began >= CONNECT_TIMEOUT.toNanos();
            });
    return attempt;
  }

  /** Waits until that {@link System#nanoTime} at most. */
  Found await(CompletableFuture<Found> attempt, long end) throws SQLException {
    try {
      return attempt.get(end - System.nanoTime(), TimeUnit.NANOSECONDS);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof SQLException refusal ? refusal : new SQLException(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (TimeoutException e) {
      silent = true;
    }
    throw new SQLException(name + " does not answer", DatabaseProblem.CANNOT_CONNECT);
  }

  @Override
  public String toString() {
    return name;
  }
}
