package shortlink.platform.postgres;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.migration.JavaMigration;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.ds.PGSimpleDataSource;
import shortlink.platform.concurrent.Pause;
import shortlink.platform.concurrent.Workload;
import shortlink.platform.problem.CannotStart;
import shortlink.platform.settings.Settings;

/**
 * The ways to connect to the configured PostgreSQL, each with the time limits that its use needs.
 */
final class Postgres {

  private static final Logger LOG = Logger.getLogger(Postgres.class.getName());
  // Held, because a logger's level is lost when nothing refers to it.
  private static final Logger POOL_LOG = Logger.getLogger("com.zaxxer.hikari");
  private static final Logger FLYWAY_LOG = Logger.getLogger("org.flywaydb");

  private final Settings settings;
  private final PostgresHosts hosts;
  private volatile boolean pooled = true;

  Postgres(Settings settings) {
    this.settings = settings;
    this.hosts = new PostgresHosts(settings.dbUrl);
    // The pool would log a stack trace for each connection that an outage breaks.
    POOL_LOG.setLevel(Level.SEVERE);
    FLYWAY_LOG.setLevel(Level.WARNING);
  }

  /** Opens a pool's next connection. */
  interface Connector {
    Connection connect() throws SQLException;
  }

  /** The connection gives up on a silent server after a second, unless it is told otherwise. */
  Connection connect(boolean readOnlyWillDo) throws SQLException {
    PostgresHost.Found found = hosts.connect(properties());
    if (!found.writable() && !readOnlyWillDo) {
      Database.abort(found.connection());
      throw new SQLException(found.host() + " is read-only", DatabaseProblem.CANNOT_CONNECT);
    }
    return found.connection();
  }

  /** Chooses the host that later connections go to. */
  PostgresHost.Found chooseHost() throws SQLException {
    return hosts.choose(properties(), false);
  }

  HikariDataSource pool(Workload workload, Connector connector) {
    HikariConfig config = config(workload.toString(), connector);
    config.setMaximumPoolSize(workload.connections);
    config.setMinimumIdle(workload == Workload.LOOKUPS ? workload.connections : 1);
    config.setConnectionTimeout(workload.timeouts.pool().toMillis());
    config.setAutoCommit(false);
    return new HikariDataSource(config);
  }

  private static HikariConfig config(String name, Connector connector) {
    var config = new HikariConfig();
    config.setPoolName(name);
    config.setDataSource(
        new PGSimpleDataSource() {
          @Override
          public Connection getConnection(@Nullable String user, @Nullable String password)
              throws SQLException {
            return connector.connect();
          }
        });
    config.setValidationTimeout(250);
    config.setInitializationFailTimeout(-1);
    return config;
  }

  /** A pooler such as PgBouncer makes up the process id that it gives its client. */
  private static boolean isPooled(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery("select pg_backend_pid()")) {
      return row.next() && row.getInt(1) != connection.unwrap(PGConnection.class).getBackendPID();
    }
  }

  /** Waits as long as it takes, unless the server says that waiting will not help. */
  PostgresHost.Found awaitServer() {
    for (long attempt = 0; ; attempt++) {
      try {
        PostgresHost.Found found = hosts.choose(properties(), true);
        try (Connection connection = found.connection()) {
          pooled = isPooled(connection);
        }
        return found;
      } catch (SQLException e) {
        String state = String.valueOf(e.getSQLState());
        if (state.startsWith("28")) {
          throw new CannotStart("PostgreSQL refuses SHORTLINK_DB_USER with SHORTLINK_DB_PASSWORD.");
        }
        if (state.equals("3D000")) {
          throw new CannotStart("The database that SHORTLINK_DB_URL names does not exist.");
        }
        if (attempt % 30 == 0) {
          LOG.warning("Waiting for PostgreSQL at SHORTLINK_DB_URL: " + e.getMessage());
        }
        Pause.of(Duration.ofSeconds(1));
      }
    }
  }

  /**
   * Flyway holds an advisory lock in an idle transaction, so nodes that start together migrate one
   * after another. No time-out applies, not even one that is set for the database.
   */
  void migrate() {
    HikariConfig config = config("migration", this::connectWithoutTimeouts);
    config.setMaximumPoolSize(3);
    config.setMinimumIdle(0);
    try (var source = new HikariDataSource(config)) {
      int applied =
          Flyway.configure(Postgres.class.getClassLoader())
              .dataSource(source)
              .locations("classpath:sql")
              .javaMigrations(
                  ServiceLoader.load(JavaMigration.class, Postgres.class.getClassLoader()).stream()
                      .map(ServiceLoader.Provider::get)
                      .toArray(JavaMigration[]::new))
              .failOnMissingLocations(true)
              .lockRetryCount(-1)
              .load()
              .migrate()
              .migrationsExecuted;
      if (applied > 0) {
        LOG.info("Applied " + applied + " database migrations.");
      }
    } catch (FlywayException e) {
      for (Throwable cause = e; cause != null; cause = cause.getCause()) {
        if (cause instanceof SQLException passing
            && Sql.translate(passing) instanceof DatabaseProblem) {
          throw e;
        }
      }
      throw new CannotStart(
          "The database at SHORTLINK_DB_URL cannot be migrated: "
              + String.valueOf(e.getMessage()).replaceAll("\\s+", " "));
    }
  }

  private Connection connectWithoutTimeouts() throws SQLException {
    Properties properties = properties();
    properties.setProperty("socketTimeout", "0");
    Connection connection = hosts.connect(properties).connection();
    try (Statement statement = connection.createStatement()) {
      statement.execute(
          "set statement_timeout = 0; set lock_timeout = 0; set idle_in_transaction_session_timeout = 0");
    }
    return connection;
  }

  /** Defaults; the same names in the JDBC URL win. */
  private Properties properties() {
    var properties = new Properties();
    properties.setProperty("user", settings.dbUser);
    properties.setProperty("password", settings.dbPassword);
    properties.setProperty("ApplicationName", "shortlink");

    properties.setProperty(
        "connectTimeout", String.valueOf(PostgresHost.CONNECT_TIMEOUT.toSeconds()));
    properties.setProperty(
        "sslResponseTimeout", String.valueOf(PostgresHost.CONNECT_TIMEOUT.toMillis()));
    properties.setProperty(
        "socketTimeout", String.valueOf(PostgresHost.CONNECT_TIMEOUT.toSeconds()));
    properties.setProperty("cancelSignalTimeout", "1");
    if (pooled) {
      // A named statement lives in one session, and a pooler may pick another for each transaction.
      properties.setProperty("prepareThreshold", "0");
    }
    properties.setProperty("tcpKeepAlive", "true");
    // The server's details quote the row at fault, which may hold a password hash.
    properties.setProperty("logServerErrorDetail", "false");
    return properties;
  }
}
