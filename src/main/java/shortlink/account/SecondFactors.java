package shortlink.account;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.audit.Audit;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;

/**
 * A user's own second factor. Each change takes their password and, if they have a second factor
 * already, one of its codes.
 */
@Singleton
public class SecondFactors {
  private final Database database;
  private final SignIns signIns;
  private final Passwords passwords;
  private final Clock clock;

  @Inject
  SecondFactors(Database database, SignIns signIns, Passwords passwords, Clock clock) {
    this.database = database;
    this.signIns = signIns;
    this.passwords = passwords;
    this.clock = clock;
  }

  public boolean isRequiredOf(Actor user) {
    return signIns.requiresSecondFactor(user);
  }

  public long recoveryCodesLeft(Actor user) {
    return database.number(
        "select coalesce((select cardinality(recovery_hashes) from second_factor where user_id = ?), 0)",
        user.userId());
  }

  /**
   * The key to enrol with. It belongs to the sign-in, so a reload shows the same and no other
   * browser sees it.
   */
  public Totp offer(SignIns.SignIn signIn) {
    return database
        .transaction(
            sql ->
                sql.one(
                    "update sign_in set offered_key = coalesce(offered_key, ?) where id = ? returning offered_key",
                    row -> new Totp(row.getString(1)),
                    Totp.random().key(),
                    signIn.id()))
        .orElseThrow(SignIns::ended);
  }

  /**
   * Makes the offered key the user's second factor, in place of any other, and ends their other
   * sign-ins. Returns the new recovery codes.
   *
   * @param newCode a code of the offered key
   */
  public List<String> enrol(SignIns.SignIn signIn, String password, String code, String newCode) {
    Actor user = signIn.actor();
    return passwords
        .whenProved(
            signIn,
            password,
            sql -> {
              Totp offered =
                  sql.one(
                          "select offered_key from sign_in where id = ? and offered_key is not null",
                          row -> new Totp(row.getString(1)),
                          signIn.id())
                      .orElseThrow(SecondFactors::wrongNewCode);
              long step =
                  offered.stepOf(newCode, clock.instant()).orElseThrow(SecondFactors::wrongNewCode);
              boolean replaces = Users.find(sql, user.name()).methods().secondFactor();
              if (replaces && !OneTimeCodes.use(sql, user, code, clock.instant())) {
                return Optional.<List<String>>empty();
              }
              delete(sql, user.userId());
              sql.update(
                  "insert into second_factor (user_id, totp_key, last_step, recovery_hashes) values (?, ?, ?, '{}')",
                  user.userId(),
                  offered.key(),
                  step);
              sql.update("update sign_in set offered_key = null where id = ?", signIn.id());
              SignIns.endOthers(sql, signIn);
              Audit.record(
                  sql,
                  user,
                  replaces ? "second-factor.replaced" : "second-factor.added",
                  user.name());
              return Optional.of(OneTimeCodes.renewRecoveryCodes(sql, user.userId()));
            })
        .orElseThrow(OneTimeCodes::wrong);
  }

  /** The old ones stop working. */
  public List<String> renewRecoveryCodes(SignIns.SignIn signIn, String password, String code) {
    return change(
        signIn,
        password,
        code,
        "second-factor.recovery-codes-renewed",
        sql -> OneTimeCodes.renewRecoveryCodes(sql, signIn.actor().userId()));
  }

  public void turnOff(SignIns.SignIn signIn, String password, String code) {
    if (isRequiredOf(signIn.actor())) {
      throw Problem.forbidden("This service requires a second factor of you.");
    }
    change(
        signIn,
        password,
        code,
        "second-factor.removed",
        sql -> delete(sql, signIn.actor().userId()));
  }

  /** For an admin, who needs no code. Returns whether the user had one. */
  static boolean clear(Sql sql, @Nullable Actor admin, long userId, String name) {
    boolean had = delete(sql, userId);
    if (had) {
      Audit.record(sql, admin, "second-factor.cleared", name);
    }
    return had;
  }

  private <T> T change(
      SignIns.SignIn signIn, String password, String code, String action, Function<Sql, T> work) {
    Actor user = signIn.actor();
    return passwords
        .whenProved(
            signIn,
            password,
            sql -> {
              if (!OneTimeCodes.use(sql, user, code, clock.instant())) {
                return Optional.<T>empty();
              }
              Audit.record(sql, user, action, user.name());
              return Optional.of(work.apply(sql));
            })
        .orElseThrow(OneTimeCodes::wrong);
  }

  private static boolean delete(Sql sql, long userId) {
    return sql.update("delete from second_factor where user_id = ?", userId) == 1;
  }

  private static Problem wrongNewCode() {
    return Problem.invalid(
        "newCode",
        "This code does not match the key on this page. Check the key and your phone’s clock.");
  }
}
