package shortlink.platform.postgres;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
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

  private final Connection connection;

  Sql(Connection connection) {
    this.connection = connection;
  }

  public <T> List<T> list(String query, Row<T> reader, @Nullable Object... parameters) {
    var values = new ArrayList<T>();
    visit(query, 0, row -> values.add(reader.read(row)), parameters);
    return values;
  }

  /** Only a few hundred rows are in memory at a time. */
  public void forEach(String query, Visitor visitor, @Nullable Object... parameters) {
    visit(query, 200, visitor, parameters);
  }

  private void visit(String query, int fetchSize, Visitor visitor, @Nullable Object[] parameters) {
    try (PreparedStatement statement = connection.prepareStatement(query)) {
      bind(statement, parameters);
      statement.setFetchSize(fetchSize);
      try (ResultSet rows = statement.executeQuery()) {
        while (rows.next()) {
          visitor.visit(rows);
        }
      }
    } catch (SQLException e) {
      throw translate(e);
    }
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
    try (PreparedStatement statement = connection.prepareStatement(command)) {
      bind(statement, parameters);
      statement.execute();
      return statement.getUpdateCount();
    } catch (SQLException e) {
      throw translate(e);
    }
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

  private static void bind(PreparedStatement statement, @Nullable Object[] parameters)
      throws SQLException {
    for (int i = 0; i < parameters.length; i++) {
      Object value = parameters[i];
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
