package shortlink.account;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.logging.Logger;
import shortlink.access.Actor;
import shortlink.access.Actors;
import shortlink.account.oidc.Identity;
import shortlink.audit.Audit;
import shortlink.platform.json.Json;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;
import shortlink.platform.settings.Settings;
import shortlink.platform.text.Text;

/**
 * Lets in the people whom the OpenID Connect provider has vouched for. A person is known only by
 * issuer and subject, so no name or e-mail address at the provider can reach an existing account.
 * Each method returns the token of a new sign-in.
 */
@Singleton
public class ProviderSignIns {
  private static final Logger LOG = Logger.getLogger(ProviderSignIns.class.getName());

  /** Leaves room for the suffix that makes a name unique. */
  private static final int MAX_STEM_LENGTH = Users.MAX_NAME_LENGTH - 8;

  private final Database database;
  private final SignIns signIns;
  private final Settings settings;

  @Inject
  public ProviderSignIns(Database database, SignIns signIns, Settings settings) {
    this.database = database;
    this.signIns = signIns;
    this.settings = settings;
  }

  /** A person in one of the groups gets an account the first time. */
  public String signIn(Identity person, SignIns.Browser browser) {
    // Refused only after the commit, so that the roles which the user has lost stay removed.
    return database
        .transaction(sql -> admit(sql, person, browser))
        .orElseThrow(() -> refuse(person));
  }

  /**
   * The holder of an invitation or a reset link needs no group. A user with a second factor is
   * refused, since whoever has their link could otherwise sign in as them without a code.
   */
  public String accept(Identity person, String invitationToken, SignIns.Browser browser) {
    return database.transaction(
        sql -> {
          User user = Invitations.redeem(sql, invitationToken);
          if (user.methods().secondFactor()) {
            throw new Problem(
                403,
                "second-factor",
                "This account has a second factor. Sign in with a password and a code, and link it under Account, or ask an admin to clear the second factor.");
          }
          link(sql, user, person);
          return start(sql, user, person, browser);
        });
  }

  /** Links the user who is signed in with that token, and ends that sign-in. */
  public String link(Identity person, Actor actor, String token, SignIns.Browser browser) {
    return database.transaction(
        sql -> {
          Users.lockAll(sql);
          User user = Users.find(sql, actor.name());
          if (user.methods().singleSignOn() || !user.enabled()) {
            throw new Problem(
                409, "already-linked", "Your account is linked already. An admin can unlink it.");
          }
          link(sql, user, person);
          SignIns.end(sql, token);
          return start(sql, user, person, browser);
        });
  }

  /** Counts an answer of the provider that named nobody, or could not be trusted. */
  public void failed() {
    database.write(sql -> Audit.signInFailed(sql, ""));
  }

  private Optional<String> admit(Sql sql, Identity person, SignIns.Browser browser) {
    Users.lockAll(sql);
    boolean inAGroup =
        isIn(person, Settings.Oidc::memberGroup)
            || isIn(person, Settings.Oidc::adminGroup)
            || GroupGrants.includeATeam(sql, person.groups());
    Optional<User> known = find(sql, person);
    if (known.isEmpty() && !inAGroup) {
      Audit.signInFailed(sql, "");
      return Optional.empty();
    }
    User user = known.orElseGet(() -> add(sql, person));
    boolean lostTheGroup =
        !inAGroup && sql.exists("select from app_user where id = ? and by_group", user.id());
    if (user.enabled() && !lostTheGroup) {
      return Optional.of(start(sql, user, person, browser));
    }
    if (lostTheGroup) {
      ProviderGrace.end(sql, user);
    }
    applyGroups(sql, user, person);
    SignIns.endAll(sql, user.id());
    Audit.signInFailed(sql, user.name());
    return Optional.empty();
  }

  /** The log gets no claim's value, since those are personal. */
  private static Problem refuse(Identity person) {
    LOG.info(
        "Single sign-on refused a person with "
            + person.groups().size()
            + " groups. The provider sent the claims "
            + Json.text(person.claimNames())
            + ".");
    return new Problem(
        403,
        "not-admitted",
        "The provider knows you, but you have no access to this service. Ask an admin for an invitation. If you have a password here, sign in with it and link your account.");
  }

  private String start(Sql sql, User user, Identity person, SignIns.Browser browser) {
    applyGroups(sql, user, person);
    return signIns.start(sql, user.id(), browser, SignIns.Proof.PROVIDER);
  }

  private void applyGroups(Sql sql, User user, Identity person) {
    GroupGrants.apply(sql, user, person.groups(), isIn(person, Settings.Oidc::adminGroup));
  }

  private boolean isIn(Identity person, Function<Settings.Oidc, Optional<String>> group) {
    return settings.oidc.flatMap(group).filter(person.groups()::contains).isPresent();
  }

  private static User add(Sql sql, Identity person) {
    String stem = stem(person.name());
    // SHORTLINK_ADMIN_RESET makes the user of that name an admin, so nobody may pick it.
    for (int number = Text.foldedName(stem).equals("admin") ? 2 : 1; ; number++) {
      String name = number == 1 ? stem : stem + "-" + number;
      Optional<User> added =
          Invitations.isOpenFor(sql, name)
              ? Optional.empty()
              : Users.insert(sql, name, User.Role.MEMBER, null);
      if (added.isPresent()) {
        User user = added.get();
        setIdentity(sql, user, person, true);
        Audit.record(
            sql, null, "user.added", user.name(), Map.of("role", user.role(), "via", "group"));
        return user;
      }
    }
  }

  /** A valid user name that is close to whatever the provider calls the person. */
  static String stem(String name) {
    var kept = new StringBuilder();
    Text.normal(name)
        .codePoints()
        .filter(c -> !Text.hasControl(Character.toString(c)))
        .limit(MAX_STEM_LENGTH)
        .forEach(kept::appendCodePoint);
    String stem = Text.normal(kept.toString());
    return Users.isNoName(stem) ? "user" : stem;
  }

  private static void link(Sql sql, User user, Identity person) {
    if (find(sql, person).filter(other -> other.id() != user.id()).isPresent()) {
      throw new Problem(
          409,
          "already-linked",
          "Your account at the provider belongs to another user here. Sign in with it, or ask an admin to unlink it.");
    }
    setIdentity(sql, user, person, false);
    Audit.record(
        sql,
        Actors.ofUser(sql, user.id()).orElseThrow(),
        "user.changed",
        user.name(),
        Map.of("singleSignOn", true));
  }

  private static void setIdentity(Sql sql, User user, Identity person, boolean byGroup) {
    sql.update(
        "update app_user set issuer = ?, subject = ?, by_group = by_group or ? where id = ?",
        person.issuer(),
        person.subject(),
        byGroup,
        user.id());
  }

  private static Optional<User> find(Sql sql, Identity person) {
    return sql.one(
        "select " + User.COLUMNS + " from app_user where issuer = ? and subject = ?",
        User.READER,
        person.issuer(),
        person.subject());
  }
}
