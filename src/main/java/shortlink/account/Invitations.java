package shortlink.account;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.access.Actors;
import shortlink.audit.Audit;
import shortlink.platform.json.Flat;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Rows;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;
import shortlink.platform.settings.Settings;
import shortlink.platform.text.Secrets;

/**
 * One-time links that an admin passes on. An invitation makes a user, and a password reset is an
 * invitation to an account that exists. Whoever opens either chooses a password, or signs in
 * through the provider. Only a hash of the link's token is stored.
 */
@Singleton
public class Invitations {
  private static final Duration LIFETIME = Duration.ofDays(7);

  /** Shorter, because the link opens an account that has something in it. */
  private static final Duration RESET_LIFETIME = Duration.ofDays(1);

  /** A link is good only while its maker could still make it. */
  private static final String OPEN =
      "select i.*, i.user_id is not null as reset, u.name as created_by from invitation i join app_user u on u.id = i.maker_id where i.expires_at > now() and u.role = 'admin' and "
          + Actors.ACTIVE
          + " ";

  /** An open link. With {@code reset}, it is for the existing user of that name. */
  public record Invitation(
      long id, String name, User.Role role, boolean reset, String createdBy, Instant expiresAt) {
    String noun() {
      return reset ? "password-reset" : "invitation";
    }
  }

  /** A new link, with the address that is shown this once. */
  public record Issued(@Inline Invitation details, String url) implements Flat {
    @Override
    public String toString() {
      return "Issued[" + details + "]";
    }
  }

  private final Database database;
  private final SignIns signIns;
  private final Passwords passwords;
  private final Settings settings;
  private final Clock clock;

  @Inject
  Invitations(
      Database database, SignIns signIns, Passwords passwords, Settings settings, Clock clock) {
    this.database = database;
    this.signIns = signIns;
    this.passwords = passwords;
    this.settings = settings;
    this.clock = clock;
  }

  /** Newest first. */
  public List<Invitation> list(Actor actor) {
    actor.requireAdmin();
    return database.list(OPEN + "order by i.id desc", Rows.as(Invitation.class));
  }

  public Issued invite(Actor actor, String typedName, User.Role role) {
    return asAdmin(
        actor,
        sql -> {
          String name = Users.checkedName(typedName);
          if (Users.named(sql, name).isPresent()) {
            throw Users.nameTaken();
          }
          return issue(sql, actor, name, role, null);
        });
  }

  /** The old password works until the link is used. */
  public Issued resetPassword(Actor actor, String name) {
    return asAdmin(
        actor,
        sql -> {
          User user = Users.find(sql, name);
          if (!user.enabled()) {
            throw new Problem(409, "user-disabled", "This user is disabled. Enable them first.");
          }
          return issue(sql, actor, user.name(), user.role(), user.id());
        });
  }

  public Invitation revoke(Actor actor, long id) {
    return asAdmin(
        actor,
        sql -> {
          Invitation invitation =
              sql.one(OPEN + "and i.id = ?", Rows.as(Invitation.class), id)
                  .orElseThrow(
                      () ->
                          Problem.notFound(
                              "There is no such invitation. It may be used or revoked already."));
          sql.update("delete from invitation where id = ?", id);
          Audit.record(sql, actor, invitation.noun() + ".revoked", invitation.name());
          return invitation;
        });
  }

  /** Looking does not use a link up, since chat programs open links to show a preview. */
  public Invitation find(String token) {
    return database.transaction(sql -> find(sql, token));
  }

  /** Uses the link up, and returns the token of a new sign-in, which may await a code. */
  public String accept(String token, String password, SignIns.Browser browser) {
    passwords.requireOn();
    // A wrong link is refused before the slow hash.
    find(token);
    PasswordHash hash = Users.checkedHash(password);
    return database.transaction(
        sql -> {
          long userId = redeem(sql, token).id();
          sql.update("update app_user set password_hash = ? where id = ?", hash.stored(), userId);
          return signIns.start(sql, userId, browser, SignIns.Proof.INVITATION);
        });
  }

  /** Whether an invitation waits to make a user of that name. */
  static boolean isOpenFor(Sql sql, String name) {
    return sql.exists(
        "select from invitation where expires_at > now() and folded_name(name) = folded_name(?)",
        name);
  }

  /**
   * Uses the link up, and returns its user, who is new or else signed out everywhere. The admin who
   * made it vouches for a lapsed user.
   */
  static User redeem(Sql sql, String token) {
    Users.lockAll(sql);
    Invitation invitation = find(sql, token);
    sql.update("delete from invitation where id = ?", invitation.id());
    User user =
        invitation.reset()
            ? Users.find(sql, invitation.name())
            : Users.insert(sql, invitation.name(), invitation.role(), null)
                .orElseThrow(
                    () ->
                        new Problem(
                            409,
                            "name-taken",
                            "A user has this name by now. Ask your admin for a new link."));
    SignIns.endAll(sql, user.id());
    ProviderGrace.renew(sql, user.id());
    Actor self = Actors.ofUser(sql, user.id()).orElseThrow(Invitations::spent);
    Audit.record(
        sql,
        self,
        invitation.noun() + ".accepted",
        user.name(),
        Map.of("role", user.role(), "createdBy", invitation.createdBy()));
    return user;
  }

  private <T> T asAdmin(Actor actor, Function<Sql, T> work) {
    actor.requireAdminWrite();
    return database.transaction(
        sql -> {
          Users.lockAll(sql);
          return work.apply(sql);
        });
  }

  /** A new link for a name replaces the last one. */
  private Issued issue(Sql sql, Actor actor, String name, User.Role role, @Nullable Long userId) {
    actor.requireMayGrantAccess();
    Instant end = clock.instant().plus(userId == null ? LIFETIME : RESET_LIFETIME);
    String token = Secrets.base62(SignIns.TOKEN_LENGTH);
    sql.update(
        "delete from invitation where expires_at < now() or folded_name(name) = folded_name(?)",
        name);
    sql.update(
        "insert into invitation (token_hash, name, role, user_id, maker_id, key_id, expires_at) values (?, ?, ?, ?::bigint, ?, ?::bigint, ?)",
        SignIns.hash(token),
        name,
        role.toString(),
        userId,
        actor.userId(),
        actor.keyId(),
        end);
    Invitation invitation = find(sql, token);
    Audit.record(sql, actor, invitation.noun() + ".created", name, Map.of("role", role));
    return new Issued(invitation, settings.baseUrl + "/admin/join?token=" + token);
  }

  private static Invitation find(Sql sql, String token) {
    return sql.one(OPEN + "and i.token_hash = ?", Rows.as(Invitation.class), SignIns.hash(token))
        .orElseThrow(Invitations::spent);
  }

  private static Problem spent() {
    return Problem.notFound(
        "This link has been used, has expired or was revoked. Ask your admin for a new one.");
  }

  /**
   * For a user who may have ceased to be an enabled admin. Their links stay ended if they are one
   * again.
   */
  static void endIfMakerIsNoAdmin(Sql sql, long userId) {
    sql.update(
        "delete from invitation i using app_user u where u.id = i.maker_id and u.id = ? and not (u.enabled and u.role = 'admin')",
        userId);
  }
}
