package shortlink.account;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Locale;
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
 *
 * <p>A user with a second factor first gets a row that awaits the code and lets nobody in. The
 * right code replaces it with a sign-in under a new token.
 */
@Singleton
public class SignIns {
  public static final Duration LIFETIME = Duration.ofDays(30);

  /**
   * Groups are read only at a sign-in, so someone who leaves a group keeps its rights for at most
   * this long.
   */
  static final Duration PROVIDER_LIFETIME = Duration.ofDays(1);

  private static final Duration TIME_FOR_CODE = Duration.ofMinutes(10);

  public static final int TOKEN_LENGTH = 43;

  private static final String CURRENT =
      """
      select %s, s.id, s.zone, least(s.expires_at, %s) as expires_at, s.token_hash,
        s.proof <> 'provider' and not exists (select from second_factor f where f.user_id = u.id) as password_only
      from sign_in s join app_user u on u.id = s.user_id
      where s.expires_at > ? and not s.awaits_code and %s
      """
          .formatted(Actors.COLUMNS, Actors.LAPSES_AT, Actors.ACTIVE);

  private static final String AWAITING_CODE =
      "select "
          + Actors.COLUMNS
          + ", s.zone, s.browser, s.proof from sign_in s join app_user u on u.id = s.user_id where s.token_hash = ? and s.awaits_code and s.expires_at > ?";

  /**
   * A sign-in that lets its user in.
   *
   * @param zone the browser's
   * @param mustEnrol whether the user may do nothing until they have a second factor
   */
  public record SignIn(long id, Actor actor, ZoneId zone, Instant expiresAt, boolean mustEnrol) {}

  /** Where a user signs in. {@code name} is as coarse as "Firefox on Linux", or empty. */
  public record Browser(String name, ZoneId zone) {}

  /** How a sign-in was proved. */
  enum Proof {
    PASSWORD,
    INVITATION,
    PROVIDER
  }

  private record AwaitingCode(Actor user, Browser browser, Proof proof) {
    static AwaitingCode read(ResultSet row) throws SQLException {
      return new AwaitingCode(
          Actors.read(row, null),
          new Browser(row.getString("browser"), ZoneId.of(row.getString("zone"))),
          Proof.valueOf(row.getString("proof").toUpperCase(Locale.ROOT)));
    }
  }

  private final Database database;
  private final LastUses uses;
  private final Settings settings;
  private final Clock clock;

  @Inject
  public SignIns(Database database, LastUses uses, Settings settings, Clock clock) {
    this.database = database;
    this.uses = uses;
    this.settings = settings;
    this.clock = clock;
  }

  public boolean awaitsCode(String token) {
    return database.one(AWAITING_CODE, row -> true, hash(token), clock.instant()).isPresent();
  }

  /** Completes the sign-in that awaits a code, and returns its new token. */
  public String enterCode(String token, String code) {
    return database
        .transaction(
            sql -> {
              Users.lockAll(sql);
              AwaitingCode waiting =
                  sql.one(AWAITING_CODE, AwaitingCode::read, hash(token), clock.instant())
                      .orElseThrow(SignIns::ended);
              if (!OneTimeCodes.use(sql, waiting.user(), code, clock.instant())) {
                return Optional.<String>empty();
              }
              end(sql, token);
              return Optional.of(
                  complete(sql, waiting.user().userId(), waiting.browser(), waiting.proof()));
            })
        .orElseThrow(OneTimeCodes::wrong);
  }

  /** Gives up a sign-in that awaits a code. */
  public void cancel(String token) {
    database.update("delete from sign_in where token_hash = ? and awaits_code", hash(token));
  }

  public Optional<SignIn> find(String token) {
    Optional<SignIn> found =
        database.one(CURRENT + "and s.token_hash = ?", this::read, clock.instant(), hash(token));
    found.ifPresent(signIn -> uses.noteSignIn(signIn.id()));
    return found;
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

  private SignIn read(ResultSet row) throws SQLException {
    Actor user = Actors.read(row, null);
    return new SignIn(
        row.getLong("id"),
        user,
        ZoneId.of(row.getString("zone")),
        Sql.instant(row, "expires_at"),
        row.getBoolean("password_only") && requiresSecondFactor(user));
  }

  boolean requiresSecondFactor(Actor user) {
    return switch (settings.secondFactor) {
      case OPTIONAL -> false;
      case ADMINS -> user.admin();
      case EVERYONE -> true;
    };
  }

  public void setZone(String token, ZoneId zone) {
    database.update("update sign_in set zone = ? where token_hash = ?", zone.getId(), hash(token));
  }

  static Problem ended() {
    return new Problem(
        403, "signed-out", "Your sign-in has ended, so nothing was done. Sign in again.");
  }

  /**
   * Signs in an enabled user who has proved who they are, and returns the token. It awaits a code
   * if they have a second factor, unless the provider vouches for them.
   */
  String start(Sql sql, long userId, Browser browser, Proof proof) {
    return proof != Proof.PROVIDER
            && sql.exists("select from second_factor where user_id = ?", userId)
        ? insert(sql, userId, browser, proof, true)
        : complete(sql, userId, browser, proof);
  }

  /**
   * While there is a provider, a password does not renew the grace period, since someone who has
   * left still knows it.
   */
  private String complete(Sql sql, long userId, Browser browser, Proof proof) {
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
    return insert(sql, userId, browser, proof, false);
  }

  static void end(Sql sql, String token) {
    sql.update("delete from sign_in where token_hash = ?", hash(token));
  }

  /** A reset link that is still open would be a way back in, so it ends too. */
  static void endAll(Sql sql, long userId) {
    sql.update("delete from sign_in where user_id = ?", userId);
    endResetLink(sql, userId);
  }

  static void endOthers(Sql sql, SignIn kept) {
    sql.update(
        "delete from sign_in where user_id = ? and id <> ?", kept.actor().userId(), kept.id());
  }

  static void endResetLink(Sql sql, long userId) {
    sql.update("delete from invitation where user_id = ?", userId);
  }

  private String insert(Sql sql, long userId, Browser browser, Proof proof, boolean awaitsCode) {
    String token = Secrets.base62(TOKEN_LENGTH);
    Instant now = clock.instant();
    Duration lifetime = proof == Proof.PROVIDER ? PROVIDER_LIFETIME : LIFETIME;
    sql.update(
        "insert into sign_in (token_hash, user_id, zone, browser, proof, awaits_code, created_at, expires_at) values (?, ?, ?, ?, ?, ?, ?, ?)",
        hash(token),
        userId,
        browser.zone().getId(),
        browser.name(),
        Text.word(proof),
        awaitsCode,
        now,
        now.plus(awaitsCode ? TIME_FOR_CODE : lifetime));
    sql.update("delete from sign_in where expires_at < ?", now);
    return token;
  }

  static String hash(String token) {
    return DigestUtils.sha256Hex(token);
  }
}
