package shortlink.account;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.DigestUtils;
import shortlink.access.Actor;
import shortlink.access.Actors;
import shortlink.platform.Problem;
import shortlink.platform.Secrets;
import shortlink.platform.Text;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;

/**
 * Browsers that are signed in. Each holds a random token, of which PostgreSQL has the hash. Every
 * request looks it up, so that ending a sign-in takes effect at once on every node.
 */
@Singleton
public class SignIns {
  public static final Duration LIFETIME = Duration.ofDays(30);
  public static final int TOKEN_LENGTH = 43;

  private static final String CURRENT =
      "select "
          + Actors.COLUMNS
          + ", s.zone, s.expires_at, s.token_hash from sign_in s join app_user u on u.id = s.user_id where s.expires_at > ? and u.enabled ";

  /** {@code zone} is the browser's. */
  public record SignIn(Actor actor, ZoneId zone, Instant expiresAt) {}

  private record Credentials(long userId, String name, PasswordHash password) {}

  private final Database database;
  private final Clock clock;

  @Inject
  public SignIns(Database database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  /** The new token, or nothing if the name or password is wrong or the user is disabled. */
  public Optional<String> begin(String name, String password, ZoneId zone) {
    Optional<Credentials> user = credentials(name);
    if (user.isEmpty()) {
      // As slow as a wrong password, so that the time does not tell which names exist.
      PasswordHash.of(password);
      return Optional.empty();
    }
    return user.filter(found -> found.password().matches(password))
        .flatMap(found -> database.transaction(sql -> insert(sql, found, zone)));
  }

  public Optional<SignIn> find(String token) {
    return database.read(
        sql ->
            sql.one(CURRENT + "and s.token_hash = ?", SignIns::read, clock.instant(), hash(token)));
  }

  /** The newest sign-ins of admins, by the hash of their token. */
  Map<String, SignIn> ofAdmins(int limit) {
    return database
        .read(
            sql ->
                sql.list(
                    CURRENT + "and u.role = 'admin' order by s.expires_at desc limit ?",
                    row -> Map.entry(row.getString("token_hash"), read(row)),
                    clock.instant(),
                    limit))
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  private static SignIn read(ResultSet row) throws SQLException {
    return new SignIn(
        Actors.read(row, null), ZoneId.of(row.getString("zone")), Sql.instant(row, "expires_at"));
  }

  public void moveTo(String token, ZoneId zone) {
    database.write(
        sql ->
            sql.update(
                "update sign_in set zone = ? where token_hash = ?", zone.getId(), hash(token)));
  }

  public void end(String token) {
    database.write(sql -> sql.update("delete from sign_in where token_hash = ?", hash(token)));
  }

  /** Ends all of the user's sign-ins, a copy of this browser's too, and returns a new token. */
  public String changePassword(SignIn signIn, String current, String next) {
    Problem wrong = Problem.invalid("current", "This is not your current password.");
    Credentials old =
        credentials(signIn.actor().name())
            .filter(found -> found.password().matches(current))
            .orElseThrow(() -> wrong);
    var changed = new Credentials(old.userId(), old.name(), Users.checkedHash("password", next));
    return database.transaction(
        sql -> {
          sql.update(
              "update app_user set password_hash = ? where id = ? and password_hash = ?",
              changed.password().stored(),
              old.userId(),
              old.password().stored());
          endAll(sql, old.userId());
          return insert(sql, changed, signIn.zone()).orElseThrow(() -> wrong);
        });
  }

  static void endAll(Sql sql, long userId) {
    sql.update("delete from sign_in where user_id = ?", userId);
  }

  /** Failures are counted under the folded name, so no spelling outside it may find the user. */
  private Optional<Credentials> credentials(String name) {
    if (Text.hasControl(name.strip())) {
      return Optional.empty();
    }
    return database
        .read(
            sql ->
                sql.one(
                    "select id, name, password_hash from app_user where id = (select user_named(?)) and enabled",
                    row ->
                        new Credentials(
                            row.getLong(1), row.getString(2), new PasswordHash(row.getString(3))),
                    Users.normal(name)))
        .filter(found -> Text.foldedName(found.name()).equals(Text.foldedName(name)));
  }

  /** Does nothing if the password was changed, or the user disabled, during the slow check. */
  private Optional<String> insert(Sql sql, Credentials user, ZoneId zone) {
    String token = Secrets.base62(TOKEN_LENGTH);
    Instant now = clock.instant();
    int inserted =
        sql.update(
            """
        insert into sign_in (token_hash, user_id, zone, expires_at)
        select ?, id, ?, ? from app_user where id = ? and password_hash = ? and enabled for share
        """,
            hash(token),
            zone.getId(),
            now.plus(LIFETIME),
            user.userId(),
            user.password().stored());
    sql.update("delete from sign_in where expires_at < ?", now);
    return inserted == 1 ? Optional.of(token) : Optional.empty();
  }

  static String hash(String token) {
    return DigestUtils.sha256Hex(token);
  }
}
