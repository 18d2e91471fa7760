package shortlink.account;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import shortlink.access.Actor;
import shortlink.audit.Audit;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;
import shortlink.platform.settings.Settings;
import shortlink.platform.text.Secrets;
import shortlink.platform.text.Text;

/** Checks and changes users' passwords. The slow check runs outside any transaction. */
@Singleton
public class Passwords {
  private record Credentials(long userId, String name, PasswordHash password) {}

  private final Database database;
  private final SignIns signIns;
  private final Settings settings;

  @Inject
  Passwords(Database database, SignIns signIns, Settings settings) {
    this.database = database;
    this.signIns = signIns;
    this.settings = settings;
  }

  /** The new token, or nothing if the name or password is wrong or the user is disabled. */
  public Optional<String> signIn(String name, String password, SignIns.Browser browser) {
    if (!(settings.adminReset && Text.foldedName(name).equals("admin"))) {
      requireOn();
    }
    Optional<Credentials> user = credentials(name);
    if (user.isEmpty()) {
      // As slow as a wrong password, so that the time does not tell which names exist.
      PasswordHash.of(password);
    }
    Optional<Credentials> proved = user.filter(found -> found.password().matches(password));
    return database.transaction(
        sql -> {
          if (proved.isPresent() && lock(sql, proved.get())) {
            return Optional.of(
                signIns.start(sql, proved.get().userId(), browser, SignIns.Proof.PASSWORD));
          }
          Audit.signInFailed(sql, Users.named(sql, name).map(User::name).orElse(""));
          return Optional.empty();
        });
  }

  /**
   * Ends the user's other sign-ins, and gives this one a new token, so that a copy of its cookie
   * ends too.
   */
  public String change(SignIns.SignIn signIn, String current, String next) {
    requireOn();
    Actor user = signIn.actor();
    PasswordHash hash = Users.checkedHash(next);
    String token = Secrets.base62(SignIns.TOKEN_LENGTH);
    return whenProved(
        signIn,
        current,
        sql -> {
          sql.update(
              "update app_user set password_hash = ? where id = ?", hash.stored(), user.userId());
          sql.update(
              "update sign_in set token_hash = ?, offered_key = null where id = ?",
              SignIns.hash(token),
              signIn.id());
          SignIns.endOthers(sql, signIn);
          SignIns.endResetLink(sql, user.userId());
          Audit.record(sql, user, "user.changed", user.name(), Map.of("passwordSet", true));
          return token;
        });
  }

  /**
   * Does the work with the user locked, if that is their password and the sign-in has outlasted its
   * slow check.
   */
  <T> T whenProved(SignIns.SignIn signIn, String password, Function<Sql, T> work) {
    Problem wrong = Problem.invalid("current", "This is not your current password.");
    Credentials checked =
        credentials(signIn.actor().name())
            .filter(found -> found.password().matches(password))
            .orElseThrow(() -> wrong);
    return database.transaction(
        sql -> {
          Users.lockAll(sql);
          if (!lock(sql, checked)) {
            throw wrong;
          }
          if (!sql.exists("select from sign_in where id = ?", signIn.id())) {
            throw SignIns.ended();
          }
          return work.apply(sql);
        });
  }

  void requireOn() {
    if (!settings.passwordSignIn) {
      throw new Problem(
          403, "passwords-off", "Passwords are switched off here. Use single sign-on.");
    }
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
  private static boolean lock(Sql sql, Credentials checked) {
    return sql.exists(
        "select from app_user where id = ? and password_hash = ? and enabled for no key update",
        checked.userId(),
        checked.password().stored());
  }
}
