package shortlink.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import com.zaxxer.hikari.HikariDataSource;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import redis.clients.jedis.Jedis;
import shortlink.link.write.KeysOfStoredSlugs;
import shortlink.platform.concurrent.Pause;
import shortlink.platform.settings.Settings;
import shortlink.platform.text.Secrets;

/** A PostgreSQL database and a Redis, given as the settings that name them. */
public record Stores(Map<String, String> settings) {
  public static final String ADMIN_PASSWORD = Secrets.base62(20);
  public static final String ADMIN_KEY = Secrets.base62(40);

  /** A stored hash names its own strength, and this one's is one round. */
  private static final String QUICK_HASH = "pbkdf2-sha256$1$salt$" + Fixtures.io(Stores::oneRound);

  private static final Map<Stores, DataSource> POOLS = new ConcurrentHashMap<>();

  /** All that a node needs. Rate limits are lifted, since every test comes from one address. */
  public Map<String, String> settingsFor(String baseUrl) {
    var all = new HashMap<>(settings);
    all.put("SHORTLINK_BASE_URL", baseUrl);
    all.put("SHORTLINK_ADMIN_PASSWORD", ADMIN_PASSWORD);
    all.put("SHORTLINK_ADMIN_API_KEY", ADMIN_KEY);
    all.put("SHORTLINK_POSTS_PER_MINUTE", "1000000");
    all.put("SHORTLINK_API_WRITES_PER_MINUTE", "0");
    all.put("SHORTLINK_TRUSTED_PROXIES", "127.0.0.1");
    all.put("SHORTLINK_OUTBOUND_ALLOW", "127.0.0.1");
    all.put("SHORTLINK_EXTRA_SCHEMES", "irc");
    all.put("SHORTLINK_COUNTRY_HEADER", "X-Country");
    return all;
  }

  /** For a test that builds the service's classes itself. */
  public Settings asSettings() {
    Map<String, String> all = settingsFor("http://127.0.0.1");
    return new Settings(name -> Optional.ofNullable(all.get(name)));
  }

  /** An empty database in the same PostgreSQL, with that Redis database (1 to 15), emptied. */
  public Stores another(int redisDatabase) {
    String name = Fixtures.unique("db").replace('-', '_');
    sql("create database " + name);
    var other = new HashMap<>(settings);
    other.compute("SHORTLINK_DB_URL", (key, url) -> url.replaceFirst("/\\w+$", "/" + name));
    other.compute(
        "SHORTLINK_REDIS_URL", (key, url) -> url.replaceFirst("(/\\d+)?$", "/" + redisDatabase));
    var stores = new Stores(other);
    stores.redis(Jedis::flushDB);
    return stores;
  }

  /** Gives an empty database the schema of an earlier version. */
  public void migrateTo(String version) {
    Map<String, String> settings = settings();
    Flyway.configure()
        .dataSource(
            settings.get("SHORTLINK_DB_URL"),
            settings.get("SHORTLINK_DB_USER"),
            settings.get("SHORTLINK_DB_PASSWORD"))
        .locations("classpath:sql")
        .javaMigrations(new KeysOfStoredSlugs())
        .target(version)
        .load()
        .migrate();
  }

  /** The same stores, with PostgreSQL reached on that port. */
  public Stores withPostgresAt(int port, String parameters) {
    var other = new HashMap<>(settings);
    other.compute(
        "SHORTLINK_DB_URL",
        (key, url) -> url.replaceFirst(":\\d+/", ":" + port + "/") + parameters);
    return new Stores(other);
  }

  public int postgresPort() {
    return URI.create(settings.get("SHORTLINK_DB_URL").substring("jdbc:".length())).getPort();
  }

  /** A transaction that has run that statement, and holds its locks until it is closed. */
  public Connection holding(String statement) throws SQLException {
    Connection connection = connect();
    connection.setAutoCommit(false);
    try (Statement run = connection.createStatement()) {
      run.execute(statement);
    }
    return connection;
  }

  public long number(String query) {
    return Long.parseLong(sql(query).getFirst());
  }

  public <T> T redis(Function<Jedis, T> work) {
    try (var jedis = new Jedis(URI.create(settings.get("SHORTLINK_REDIS_URL")))) {
      return work.apply(jedis);
    }
  }

  /** Runs a statement and returns its first column as text. */
  public List<String> sql(String statement) {
    return Fixtures.io(
        () -> {
          DataSource pool = POOLS.get(this);
          try (Connection connection = pool == null ? connect() : pool.getConnection();
              Statement run = connection.createStatement()) {
            var column = new ArrayList<String>();
            if (run.execute(statement)) {
              ResultSet rows = run.getResultSet();
              while (rows.next()) {
                column.add(rows.getString(1));
              }
            }
            return column;
          }
        });
  }

  public Connection connect() throws SQLException {
    return DriverManager.getConnection(
        settings.get("SHORTLINK_DB_URL"),
        settings.get("SHORTLINK_DB_USER"),
        settings.get("SHORTLINK_DB_PASSWORD"));
  }

  /** Adds a row to the change feed, and waits for as long as a node may take to read it. */
  public void feed(String kind, String... keys) {
    sql(
        "insert into change_feed (kind, keys) values ('%s', '{%s}')"
            .formatted(kind, String.join(",", keys)));
    Pause.of(Duration.ofMillis(260));
  }

  /** Spares each of the admin's sign-ins a second of hashing. */
  public void weakenAdminsPassword() {
    sql("update app_user set password_hash = '" + QUICK_HASH + "' where name = 'admin'");
  }

  /** Adds a member with the admin's password and a read-write key, and returns the key. */
  public String addMember(String name) {
    String key = Secrets.base62(40);
    sql(
        """
        with member as (
          insert into app_user (name, role, password_hash)
          values ('%s', 'member', '%s') returning id)
        insert into api_key (user_id, name, key_hash, can_write)
        select id, 'test', encode(sha256('%s'), 'hex'), true from member
        """
            .formatted(name, QUICK_HASH, key));
    return key;
  }

  /** Leaves that user's requests as a node does that dies just before it stores their answers. */
  public void loseAnswersOf(String name) {
    String theirs = " where user_id = (select id from app_user where name = '" + name + "')";
    // A form's answer is stored after its redirect has been sent.
    await()
        .until(
            () ->
                sql("select 1 from idempotent_request" + theirs + " and answer is null").isEmpty());
    sql("update idempotent_request set answer = null, leased_until = now()" + theirs);
  }

  /** Has {@link #sql} keep its connections, which cost more to open than most statements do. */
  Stores pooled() {
    var pool = new HikariDataSource();
    pool.setJdbcUrl(settings.get("SHORTLINK_DB_URL"));
    pool.setUsername(settings.get("SHORTLINK_DB_USER"));
    pool.setPassword(settings.get("SHORTLINK_DB_PASSWORD"));
    pool.setMinimumIdle(0);
    Fixtures.atExit(pool);
    POOLS.put(this, pool);
    return this;
  }

  private static String oneRound() throws GeneralSecurityException {
    var password = new PBEKeySpec(ADMIN_PASSWORD.toCharArray(), "salt".getBytes(UTF_8), 1, 256);
    return Base64.getEncoder()
        .encodeToString(
            SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                .generateSecret(password)
                .getEncoded());
  }
}
