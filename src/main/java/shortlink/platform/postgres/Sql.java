package shortlink.platform.postgres;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import shortlink.platform.concurrent.Workload;
import shortlink.platform.problem.Problem;

/** Statements on one borrowed connection. Values always travel as parameters. */
public final class Sql {
  /** Makes a value of the current row. */
  @FunctionalInterface
  public interface Row<T> {
    T read(ResultSet row) throws SQLException;
  }

  /** Takes the current row. */
  @FunctionalInterface
  public interface Visitor {
    void visit(ResultSet row) throws SQLException;
  }

  @FunctionalInterface
  private interface Execution<T> {
    T run(PreparedStatement statement) throws SQLException;
  }

  private final Connection connection;
  private final String begin;
  private final boolean commitsEachStatement;
  private final StringBuilder queued = new StringBuilder();
  private final List<@Nullable Object> queuedParameters = new ArrayList<>();

  private Sql(Connection connection, Workload.Timeouts timeouts, boolean commitsEachStatement) {
    this.connection = connection;
    this.begin = timeouts.asSql();
    this.commitsEachStatement = commitsEachStatement;

    queue(begin);
  }

  /** The statements are one transaction, which {@link #commit} ends. */
  static Sql transaction(Connection connection, Workload.Timeouts timeouts) {
    return new Sql(connection, timeouts, false);
  }

  /** Each statement is a transaction of its own, in one round trip. Only for reading. */
  static Sql oneByOne(Connection connection, Workload.Timeouts timeouts) {
    return new Sql(connection, timeouts, true);
  }

  /**
   * Saves a round trip: the command is sent ahead of the next statement or the commit, and fails
   * there. It must give no warning, which would be taken for the commit's.
   */
  public void queue(String command, @Nullable Object... parameters) {
    queued.append(command).append(";\n");
    Collections.addAll(queuedParameters, parameters);
  }

  public <T> List<T> list(String query, Row<T> reader, @Nullable Object... parameters) {
    return execute(
        query,
        parameters,
        statement -> {
          var values = new ArrayList<T>();
          ResultSet rows = lastRows(statement);
          while (rows.next()) {
            values.add(reader.read(rows));
          }
          return values;
        });
  }

  /** Only a few hundred rows are in memory at a time. */
  public void forEach(String query, Visitor visitor, @Nullable Object... parameters) {
    if (!queued.isEmpty()) {
      // The driver fetches in steps only for a statement that is sent alone.
      update("");
    }
    execute(
        query,
        parameters,
        statement -> {
          statement.setFetchSize(200);
          ResultSet rows = statement.executeQuery();
          while (rows.next()) {
            visitor.visit(rows);
          }
          return true;
        });
  }

  public <T> Optional<T> one(String query, Row<T> reader, @Nullable Object... parameters) {
    return list(query, reader, parameters).stream().findFirst();
  }

  /** The single number that the query selects. */
  public long number(String query, @Nullable Object... parameters) {
    return one(query, row -> row.getLong(1), parameters).orElseThrow();
  }

  /** Whether the query finds any row. */
  public boolean exists(String query, @Nullable Object... parameters) {
    return number("select exists (" + query + ")::int", parameters) == 1;
  }

  /** Whether this transaction has changed or locked a row. Only then does it get an id. */
  public boolean hasWritten() {
    return exists("select where pg_current_xact_id_if_assigned() is not null");
  }

  /** Returns the number of rows changed. */
  public int update(String command, @Nullable Object... parameters) {
    return execute(
        command,
        parameters,
        statement -> {
          int count = -1;
          for (boolean rows = statement.execute();
              rows || statement.getUpdateCount() >= 0;
              rows = statement.getMoreResults()) {
            count = statement.getUpdateCount();
          }
          return count;
        });
  }

  /**
   * PostgreSQL's time-outs do not cover a commit, which waits for ever for an absent synchronous
   * standby. Only a cancel request ends that wait, and the server then gives the warning that this
   * returns.
   */
  Optional<SQLWarning> commit(Duration timeout) {
    return execute(
        "commit",
        new Object[0],
        statement -> {
          statement.setQueryTimeout((int) Math.ceilDiv(timeout.toMillis(), 1_000));
          statement.execute();
          return Optional.ofNullable(statement.getWarnings());
        });
  }

  private <T> T execute(String command, @Nullable Object[] parameters, Execution<T> execution) {
    String text = queued + command + (commitsEachStatement ? ";\ncommit" : "");
    var values = new ArrayList<>(queuedParameters);
    Collections.addAll(values, parameters);
    queued.setLength(0);
    queuedParameters.clear();
    if (commitsEachStatement) {
      queue(begin);
    }
    try (PreparedStatement statement = connection.prepareStatement(text)) {
      bind(statement, values);
      return execution.run(statement);
    } catch (SQLException e) {
      throw translate(e);
    }
  }

  /** Runs several statements, and gives the rows of the last one that has any to give. */
  static ResultSet lastRows(PreparedStatement statement) throws SQLException {
    ResultSet last = null;
    for (boolean rows = statement.execute();
        rows || statement.getUpdateCount() >= 0;
        rows = statement.getMoreResults(Statement.KEEP_CURRENT_RESULT)) {
      last = rows ? statement.getResultSet() : last;
    }
    return Objects.requireNonNull(last);
  }

  /**
   * Empty if a statement of the work takes longer than that. The transaction goes on either way,
   * without what the work wrote.
   */
  public <T> Optional<T> within(int millis, Supplier<T> work) {
    update("savepoint bounded; set local statement_timeout = " + millis);
    Optional<T> result = Optional.empty();
    try {
      result = Optional.of(work.get());
    } catch (DatabaseProblem problem) {
      if (!problem.sqlState.equals(DatabaseProblem.STATEMENT_TIMEOUT)) {
        throw problem;
      }
    }
    update("rollback to bounded");
    return result;
  }

  public static Instant instant(ResultSet row, String column) throws SQLException {
    return row.getObject(column, OffsetDateTime.class).toInstant();
  }

  public static @Nullable Instant optionalInstant(ResultSet row, String column)
      throws SQLException {
    OffsetDateTime time = row.getObject(column, OffsetDateTime.class);
    return time == null ? null : time.toInstant();
  }

  public static List<String> strings(ResultSet row, String column) throws SQLException {
    return List.of((String[]) row.getArray(column).getArray());
  }

  private static void bind(PreparedStatement statement, List<@Nullable Object> parameters)
      throws SQLException {
    for (int i = 0; i < parameters.size(); i++) {
      Object value = parameters.get(i);
      statement.setObject(i + 1, value instanceof Instant at ? at.atOffset(ZoneOffset.UTC) : value);
    }
  }

  /** A failure that trying again may cure becomes a 503; any other is a fault of ours. */
  public static RuntimeException translate(SQLException e) {
    String state = e.getSQLState();
    if ("23503".equals(state)) {
      return new Problem(
          409,
          "conflict",
          "A domain or user that this depends on has just changed. Check it and try again.");
    }
    // Connection, rollback, resources, time-outs and shutdown, and a read-only server.
    boolean passing = state == null || state.matches("08...|40...|53...|57...|55P03|25006|25P03");
    return passing || e instanceof SQLTransientException
        ? new DatabaseProblem(e)
        : new IllegalStateException(e);
  }
}
