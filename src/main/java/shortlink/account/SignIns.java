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
import shortlink.audit.Audit;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;
import shortlink.platform.settings.Settings;
import shortlink.platform.text.Secrets;
import shortlink.platform.text.Text;

/**
 * Browsers that are signed in. Each holds a random token, of which PostgreSQL has the hash. Every
 * request looks it up, so that ending a sign-in takes effect at once on every node.
 */
@Singleton
public class SignIns {
  public static final Duration LIFETIME = Duration.ofDays(30);

  /**
   * Groups are read only at a sign-in, so someone who leaves a group keeps its rights for at most
   * this long.
   */
  static final Duration PROVIDER_LIFETIME = Duration.ofDays(1);

  public static final int TOKEN_LENGTH = 43;

  private static final String CURRENT =
      """
      select %s, s.zone, least(s.expires_at, %s) as expires_at, s.token_hash
      from sign_in s join app_user u on u.id = s.user_id where s.expires_at > ? and %s
      """
          .formatted(Actors.COLUMNS, Actors.LAPSES_AT, Actors.ACTIVE);

  /** {@code zone} is the browser's. */
  public record SignIn(Actor actor, ZoneId zone, Instant expiresAt) {}

  /** How a sign-in was proved. */
  enum Proof {
    PASSWORD,
    INVITATION,
    PROVIDER
  }

  private record Credentials(long userId, String name, PasswordHash password) {}

  private final Database database;
  private final Settings settings;
  private final Clock clock;

  @Inject
  public SignIns(Database database, Settings settings, Clock clock) {
    this.database = database;
    this.settings = settings;
    this.clock = clock;
  }

  /** The new token, or nothing if the name or password is wrong or the user is disabled. */
  public Optional<String> begin(String name, String password, ZoneId zone) {
    if (!(settings.adminReset && Text.foldedName(name).equals("admin"))) {
      requirePasswords();
    }
    Optional<Credentials> user = credentials(name);
    if (user.isEmpty()) {
      // As slow as a wrong password, so that the time does not tell which names exist.
      PasswordHash.of(password);
    }
    Optional<Credentials> proved = user.filter(found -> found.password().matches(password));
    return database.transaction(
        sql -> {
          if (proved.isPresent() && setPassword(sql, proved.get(), proved.get().password())) {
            return Optional.of(start(sql, proved.get().userId(), zone, Proof.PASSWORD));
          }
          Audit.signInFailed(sql, Users.named(sql, name).map(User::name).orElse(""));
          return Optional.empty();
        });
  }

  public Optional<SignIn> find(String token) {
    return database.one(
        CURRENT + "and s.token_hash = ?", SignIns::read, clock.instant(), hash(token));
  }

  /** The newest sign-ins of admins, by the hash of their token. */
  Map<String, SignIn> ofAdmins(int limit) {
    return database
        .list(
            CURRENT + "and u.role = 'admin' order by s.expires_at desc limit ?",
            row -> Map.entry(row.getString("token_hash"), read(row)),
            clock.instant(),
            limit)
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  private static SignIn read(ResultSet row) throws SQLException {
    return new SignIn(
        Actors.read(row, null), ZoneId.of(row.getString("zone")), Sql.instant(row, "expires_at"));
  }

  public void moveTo(String token, ZoneId zone) {
    database.update("update sign_in set zone = ? where token_hash = ?", zone.getId(), hash(token));
  }

  public void end(Actor actor, String token) {
    database.write(
        sql -> {
          end(sql, token);
          Audit.record(sql, actor, "user.signed-out", actor.name());
        });
  }

  /** Ends all of the user's sign-ins, a copy of this browser's too, and returns a new token. */
  public String changePassword(SignIn signIn, String current, String next) {
    requirePasswords();
    Problem wrong = Problem.invalid("current", "This is not your current password.");
    Credentials old =
        credentials(signIn.actor().name())
            .filter(found -> found.password().matches(current))
            .orElseThrow(() -> wrong);
    PasswordHash hash = Users.checkedHash("password", next);
    return database.transaction(
        sql -> {
          Users.lockAll(sql);
          if (!setPassword(sql, old, hash)) {
            throw wrong;
          }
          endAll(sql, old.userId());
          Audit.record(
              sql, signIn.actor(), "user.changed", old.name(), Map.of("passwordSet", true));
          return insert(sql, old.userId(), signIn.zone(), LIFETIME);
        });
  }

  void requirePasswords() {
    if (!settings.passwordSignIn) {
      throw new Problem(
          403, "passwords-off", "Passwords are switched off here. Use single sign-on.");
    }
  }

  /**
   * Signs in an enabled user who has proved who they are, and returns the token. While there is a
   * provider, a password does not renew the grace period, since someone who has left still knows
   * it.
   */
  String start(Sql sql, long userId, ZoneId zone, Proof proof) {
    sql.update("update app_user set last_sign_in_at = ? where id = ?", clock.instant(), userId);
    if (proof == Proof.PROVIDER || settings.oidc.isEmpty()) {
      ProviderGrace.renew(sql, userId);
    }
    Actor user =
        Actors.ofUser(sql, userId)
            .orElseThrow(
                () ->
                    new Problem(
                        403,
                        "lapsed",
                        "Your access has lapsed. Sign in once with single sign-on, and your password works again."));
    Audit.record(sql, user, "user.signed-in", user.name(), Map.of("via", Text.word(proof)));
    return insert(sql, userId, zone, proof == Proof.PROVIDER ? PROVIDER_LIFETIME : LIFETIME);
  }

  static void end(Sql sql, String token) {
    sql.update("delete from sign_in where token_hash = ?", hash(token));
  }

  /** A reset link that is still open would be a way back in, so it ends too. */
  static void endAll(Sql sql, long userId) {
    sql.update("delete from sign_in where user_id = ?", userId);
    sql.update("delete from invitation where user_id = ?", userId);
  }

  /** Failures are counted under the folded name, so no spelling outside it may find the user. */
  private Optional<Credentials> credentials(String name) {
    if (Text.hasControl(name.strip())) {
      return Optional.empty();
    }
    return database
        .one(
            "select id, name, password_hash from app_user where id = (select user_named(?)) and enabled and password_hash is not null",
            row ->
                new Credentials(
                    row.getLong(1), row.getString(2), new PasswordHash(row.getString(3))),
            Text.normal(name))
        .filter(found -> Text.foldedName(found.name()).equals(Text.foldedName(name)));
  }

  /**
   * Locks the user. False if the password was changed, or the user disabled, during the slow check.
   */
  private static boolean setPassword(Sql sql, Credentials checked, PasswordHash next) {
    return sql.update(
            "update app_user set password_hash = ? where id = ? and password_hash = ? and enabled",
            next.stored(),
            checked.userId(),
            checked.password().stored())
        == 1;
  }

  private String insert(Sql sql, long userId, ZoneId zone, Duration lifetime) {
    String token = Secrets.base62(TOKEN_LENGTH);
    Instant now = clock.instant();
    sql.update(
        "insert into sign_in (token_hash, user_id, zone, expires_at) values (?, ?, ?, ?)",
        hash(token),
        userId,
        zone.getId(),
        now.plus(lifetime));
    sql.update("delete from sign_in where expires_at < ?", now);
    return token;
  }

  static String hash(String token) {
    return DigestUtils.sha256Hex(token);
  }
}
