package shortlink.platform.postgres;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import shortlink.platform.concurrent.Workload;

/**
 * A connection for the server to pool and to enlist in JTA transactions. It borrows a real one from
 * the pool of {@link Workload#LOOKUPS} at a transaction's first statement, and returns it at the
 * end.
 *
 * <p>So a deployment connects to nothing before the settings are checked, and a lookup has the same
 * time-outs on every server. A failure becomes the same unchecked exception as in {@link Sql}. On
 * an {@code SQLException} the server would log a stack trace, and its JPA provider might try again
 * long after the visitor's deadline.
 */
final class LookupConnection implements InvocationHandler {
  private final Supplier<Database> findDatabase;
  private @Nullable Database database;
  private @Nullable Connection borrowed;
  private boolean autoCommit = true;

  private LookupConnection(Supplier<Database> findDatabase) {
    this.findDatabase = findDatabase;
  }

  static Connection of(Supplier<Database> database) {
    return proxy(Connection.class, new LookupConnection(database));
  }

  @Override
  public @Nullable Object invoke(Object self, Method method, Object[] arguments)
      throws SQLException {
    switch (method.getName()) {
      case "setAutoCommit" -> autoCommit = (Boolean) arguments[0];
      case "commit" -> end(true);
      case "rollback", "close" -> end(false);
      case "clearWarnings", "setTransactionIsolation" -> {}
      default -> {
        return answer(self, method, arguments);
      }
    }
    return null;
  }

  @SuppressWarnings("ReferenceEquality") // A proxy equals only itself.
  private @Nullable Object answer(Object self, Method method, Object[] arguments)
      throws SQLException {
    return switch (method.getName()) {
      case "prepareStatement" -> {
        // The time-outs travel with the query, whose rows are then the last of two results.
        arguments[0] = Workload.LOOKUPS.timeouts.asSql() + "; " + arguments[0];
        var statement = (PreparedStatement) call(borrow(), method, arguments);
        yield proxy(
            PreparedStatement.class,
            (any, called, with) ->
                called.getName().equals("executeQuery")
                    ? rowsOf(statement)
                    : call(statement, called, with));
      }
      case "getAutoCommit" -> autoCommit;
      case "getTransactionIsolation" -> Connection.TRANSACTION_READ_COMMITTED;
      case "isValid" -> true;
      case "isClosed", "isReadOnly" -> false;
      case "getWarnings" -> null;
      case "hashCode" -> System.identityHashCode(self);
      case "equals" -> self == arguments[0];
      case "toString" -> "a connection for lookups";
      default -> throw new SQLFeatureNotSupportedException(method.getName());
    };
  }

  private ResultSet rowsOf(PreparedStatement statement) {
    try {
      return Sql.lastRows(statement);
    } catch (SQLException e) {
      throw database().lookupFailure(e);
    }
  }

  private Connection borrow() {
    if (autoCommit) {
      throw new IllegalStateException("This connection is not enlisted in a transaction.");
    }
    if (borrowed == null) {
      borrowed = database().borrowForLookup();
    }
    return borrowed;
  }

  /**
   * Lookups only read, so what they have read stands even if the end of their transaction fails.
   */
  private void end(boolean commit) {
    try (Connection real = borrowed) {
      borrowed = null;
      if (commit && real != null) {
        real.commit();
      }
    } catch (SQLException broken) {
      // The pool replaces the connection.
    }
  }

  private Object call(Object target, Method method, Object[] arguments) {
    try {
      return method.invoke(target, arguments);
    } catch (ReflectiveOperationException e) {
      throw e.getCause() instanceof SQLException failure
          ? database().lookupFailure(failure)
          : new IllegalStateException(e);
    }
  }

  private Database database() {
    if (database == null) {
      database = findDatabase.get();
    }
    return database;
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(
        Proxy.newProxyInstance(
            LookupConnection.class.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
