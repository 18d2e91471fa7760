package shortlink.platform.postgres;

import com.zaxxer.hikari.HikariDataSource;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import shortlink.platform.alarm.Alarm;
import shortlink.platform.concurrent.Workload;
import shortlink.platform.problem.Problem;
import shortlink.platform.settings.Settings;

/**
 * PostgreSQL, through one pool for each {@link Workload}. Every call is one transaction with that
 * workload's time-outs, and leaves nothing in the session, so a pooler may stand in between. While
 * {@link PostgresProbe} finds the server down, every call fails at once with a 503.
 */
@Singleton
public class Database {
  private final Postgres postgres;
  private final PostgresAlarms alarms = new PostgresAlarms();
  private final Set<Connection> inUse = ConcurrentHashMap.newKeySet();
  private final List<Consumer<Sql>> lastSteps = new CopyOnWriteArrayList<>();
  private final List<Runnable> onLoss = new CopyOnWriteArrayList<>();
  private volatile Map<Workload, HikariDataSource> pools = Map.of();
  private final AtomicInteger changeovers = new AtomicInteger();
  private volatile boolean standby;
  private volatile PostgresHost.@Nullable Found probed;

  @Inject
  public Database(Settings settings) {
    this.postgres = new Postgres(settings);
  }

  /** Waits for the server and brings the schema up to date. */
  public void open() {
    probed = postgres.awaitServer();
    postgres.migrate();
    pools = newPools();
  }

  public Alarm outage() {
    return alarms.down;
  }

  public PostgresAlarms alarms() {
    return alarms;
  }

  /** A standby may be behind, so a row that it lacks may exist all the same. */
  public boolean isStandby() {
    return standby;
  }

  /** How many of the probe's reads have failed only because they found another server. */
  public int changeovers() {
    return changeovers.get();
  }

  /** Makes the step the last part of every transaction. If it throws, nothing is committed. */
  public void beforeEachCommit(Consumer<Sql> step) {
    lastSteps.add(step);
  }

  /** Runs the action each time that the probe finds the server down. */
  public void whenLost(Runnable action) {
    onLoss.add(action);
  }

  /** If this fails as unavailable, the commit may still have happened. */
  public <T> T transaction(Function<Sql, T> work) {
    return transaction(Workload.current(), work);
  }

  public <T> T transaction(Workload workload, Function<Sql, T> work) {
    return onAConnection(
        workload,
        connection -> {
          Sql sql = Sql.transaction(connection, workload.timeouts);
          T result = work.apply(sql);
          lastSteps.forEach(step -> step.accept(sql));
          commit(sql, workload);
          return result;
        });
  }

  private <T> T onAConnection(Workload workload, Function<Connection, T> work) {
    // The pool rolls back what was not committed.
    try (Connection connection = pool(workload).getConnection()) {
      inUse.add(connection);
      try {
        return work.apply(connection);
      } finally {
        inUse.remove(connection);
      }
    } catch (SQLException e) {
      throw observed(Sql.translate(e), workload);
    } catch (DatabaseProblem problem) {
      throw observed(problem, workload);
    }
  }

  /** A {@link #transaction} without a result. */
  public void write(Consumer<Sql> work) {
    transaction(
        sql -> {
          work.accept(sql);
          return true;
        });
  }

  /** {@link Sql#list} in a read-only transaction of its own, which takes one round trip. */
  public <T> List<T> list(String query, Sql.Row<T> reader, @Nullable Object... parameters) {
    Workload workload = Workload.current();
    return onAConnection(
        workload,
        connection -> {
          Sql sql = Sql.oneByOne(connection, workload.timeouts);
          sql.queue("set transaction read only");
          return sql.list(query, reader, parameters);
        });
  }

  /** The first row of a {@link #list}. */
  public <T> Optional<T> one(String query, Sql.Row<T> reader, @Nullable Object... parameters) {
    return list(query, reader, parameters).stream().findFirst();
  }

  /** The single number that a {@link #list} selects. */
  public long number(String query, @Nullable Object... parameters) {
    return one(query, row -> row.getLong(1), parameters).orElseThrow();
  }

  /** {@link Sql#update} in a transaction of its own. */
  public void update(String command, @Nullable Object... parameters) {
    write(sql -> sql.update(command, parameters));
  }

  /** Runs one transaction after another, until the step returns false. */
  public void repeat(Predicate<Sql> step) {
    boolean more = true;
    while (more) {
      more = transaction(step::test);
    }
  }

  /**
   * Deletes the rows that meet a condition, that many at a time, so that no transaction is long.
   */
  public void deleteInSteps(String table, String condition, int perStep, Object... parameters) {
    String step =
        "delete from %1$s where ctid = any(array(select ctid from %1$s where %2$s limit %3$s))"
            .formatted(table, condition, perStep);
    repeat(sql -> sql.update(step, parameters) == perStep);
  }

  /** Gives a failure that reached JPA the same meaning as one that reached {@link Sql}. */
  RuntimeException lookupFailure(SQLException e) {
    return observed(Sql.translate(e), Workload.LOOKUPS);
  }

  /** The caller must set the time-outs with its statement, and close the connection. */
  Connection borrowForLookup() {
    try {
      return pool(Workload.LOOKUPS).getConnection();
    } catch (SQLException e) {
      throw lookupFailure(e);
    }
  }

  private void commit(Sql sql, Workload workload) {
    SQLWarning unconfirmed = sql.commit(workload.timeouts.statement()).orElse(null);
    if (unconfirmed != null) {
      alarms.slow.raise(String.valueOf(unconfirmed.getMessage()));
      throw new DatabaseProblem(
          new SQLException(unconfirmed.getMessage(), DatabaseProblem.STATEMENT_TIMEOUT));
    }
  }

  private RuntimeException observed(RuntimeException failure, Workload workload) {
    if (failure instanceof DatabaseProblem problem) {
      alarms.observe(problem, workload);
    }
    return failure;
  }

  private HikariDataSource pool(Workload workload) {
    // The alarm is read first, because new pools are in place before it is cleared.
    HikariDataSource pool = alarms.down.isOn() ? null : pools.get(workload);
    if (pool == null) {
      throw Problem.unavailable();
    }
    return pool;
  }

  private Map<Workload, HikariDataSource> newPools() {
    var fresh = new EnumMap<Workload, HikariDataSource>(Workload.class);
    for (Workload workload : Workload.values()) {
      fresh.put(workload, postgres.pool(workload, () -> connectFor(workload)));
    }
    return fresh;
  }

  /** A pool may connect to a read-only server only while the probe has found no writable one. */
  private Connection connectFor(Workload workload) throws SQLException {
    try {
      return prepared(postgres.connect(alarms.readOnly.isOn()), workload.timeouts);
    } catch (SQLException e) {
      alarms.observe(new DatabaseProblem(e), workload);
      throw e;
    }
  }

  /**
   * Finding another server than last time counts as an outage, so that the pools are replaced and
   * changes wait for the other nodes to follow.
   */
  Connection connectProbe() throws SQLException {
    PostgresHost.Found found = postgres.chooseHost();
    PostgresHost.Found before = probed;
    probed = found;
    if (before != null && !found.isSameServerAs(before) && !alarms.down.isOn()) {
      changeovers.incrementAndGet();
      abort(found.connection());
      throw new SQLException("changing over to " + found.host(), DatabaseProblem.CANNOT_CONNECT);
    }
    return prepared(found.connection(), Workload.Timeouts.FOR_THE_PROBE);
  }

  private static Connection prepared(Connection connection, Workload.Timeouts timeouts)
      throws SQLException {
    connection.setAutoCommit(false);
    connection.setNetworkTimeout(Runnable::run, (int) timeouts.socket().toMillis());
    return connection;
  }

  void standbyFound() {
    standby = true;
  }

  void serverLost(String cause) {
    alarms.down.raise(cause);
    onLoss.forEach(Runnable::run);
    inUse.forEach(Database::abort);
    retirePools();
  }

  /**
   * Pools are closed on other threads, because closing waits for pending connection attempts and
   * the probe must not.
   */
  private void retirePools() {
    Collection<HikariDataSource> old = pools.values();
    pools = Map.of();
    old.forEach(
        pool -> Thread.ofPlatform().daemon().name("shortlink-close-pool").start(pool::close));
  }

  /** Replaces the pools, because the old ones may hold sessions that are read-only. */
  void serverFound(boolean writable) {
    retirePools();
    Map<Workload, HikariDataSource> fresh = newPools();
    try {
      // A server that has just returned may connect more slowly than a visitor will wait.
      Objects.requireNonNull(fresh.get(Workload.LOOKUPS)).getConnection().close();
    } catch (SQLException notYet) {
      // Ignored, since the pool keeps trying to connect.
    }
    pools = fresh;
    if (writable) {
      standby = false;
      alarms.readOnly.clear();
    }
    alarms.slow.clear();
    alarms.down.clear();
  }

  /** Frees a thread that is waiting for a server that has frozen. */
  static void abort(Connection connection) {
    try {
      connection.abort(Runnable::run);
    } catch (SQLException alreadyClosed) {
      // Ignored, since the connection is closed either way.
    }
  }

  @PreDestroy
  public void close() {
    Collection<HikariDataSource> open = pools.values();
    pools = Map.of();
    open.forEach(HikariDataSource::close);
  }
}
