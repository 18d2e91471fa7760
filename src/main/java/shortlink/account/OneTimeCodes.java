package shortlink.account;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.audit.Audit;
import shortlink.platform.postgres.Rows;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;
import shortlink.platform.problem.TooManyRequests;
import shortlink.platform.text.Secrets;

/**
 * Checks the codes of a second factor: those of the app, and recovery codes. The user's row is
 * locked meanwhile, so a code works once and every guess is counted, on whichever node.
 */
final class OneTimeCodes {
  private static final int RECOVERY_CODES = 10;

  /** Has no characters that look alike. Sixteen of them are 79 bits, so a quick hash is enough. */
  private static final String ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789";

  private static final int FAILURES_BEFORE_WAIT = 5;
  private static final Duration LONGEST_WAIT = Duration.ofDays(1);

  private record Factor(String totpKey, long lastStep, int failures, @Nullable Instant failedAt) {}

  private OneTimeCodes() {}

  /**
   * Uses the code up, or else counts a failure. The caller must commit in both cases, and throw
   * {@link #wrong} only afterwards.
   */
  static boolean use(Sql sql, Actor user, String code, Instant now) {
    long userId = user.userId();
    Factor factor =
        sql.one(
                "select "
                    + Rows.columns(Factor.class)
                    + " from second_factor where user_id = ? for update",
                Rows.as(Factor.class),
                userId)
            .orElseThrow(
                () -> new Problem(409, "no-second-factor", "You have no second factor any more."));
    requireWaitOver(factor, now);
    long step = new Totp(factor.totpKey()).stepOf(code, now).orElse(0);
    if (step > factor.lastStep()) {
      sql.update(
          "update second_factor set last_step = ?, failures = 0 where user_id = ?", step, userId);
      return true;
    }
    if (sql.update(
            "update second_factor set recovery_hashes = array_remove(recovery_hashes, ?::text), failures = 0 where user_id = ? and ?::text = any(recovery_hashes)",
            hash(code),
            userId,
            hash(code))
        == 1) {
      Audit.record(sql, user, "second-factor.recovery-code-used", user.name());
      return true;
    }
    sql.update(
        "update second_factor set failures = failures + 1, failed_at = ? where user_id = ?",
        now,
        userId);
    Audit.record(sql, user, "second-factor.code-refused", user.name());
    return false;
  }

  static Problem wrong() {
    return Problem.invalid(
        "code",
        "This code is wrong, or has been used. Type your app’s next code, or a recovery code.");
  }

  /** Replaces the user's recovery codes, and returns the new ones. */
  static List<String> renewRecoveryCodes(Sql sql, long userId) {
    List<String> codes =
        Stream.generate(() -> Secrets.of(ALPHABET, 16).replaceAll("(.{4})(?!$)", "$1-"))
            .limit(RECOVERY_CODES)
            .toList();
    sql.update(
        "update second_factor set recovery_hashes = ? where user_id = ?",
        codes.stream().map(OneTimeCodes::hash).toArray(String[]::new),
        userId);
    return codes;
  }

  /** The first wait is a minute, and each further failure doubles it. */
  static Duration waitAfter(int failures) {
    return failures < FAILURES_BEFORE_WAIT
        ? Duration.ZERO
        : Duration.ofMinutes(
            (long)
                Math.min(
                    Math.pow(2, failures - FAILURES_BEFORE_WAIT),
                    (double) LONGEST_WAIT.toMinutes()));
  }

  private static void requireWaitOver(Factor factor, Instant now) {
    Duration wait = waitAfter(factor.failures());
    if (wait.isZero()) {
      return;
    }
    long seconds =
        Duration.between(now, Objects.requireNonNull(factor.failedAt()).plus(wait)).toSeconds();
    if (seconds > 0) {
      long minutes = Math.ceilDiv(seconds, 60);
      throw new TooManyRequests(
          "too-many-codes",
          "There were too many wrong codes. Try again in %s. If they were not yours, someone has your password."
              .formatted(minutes == 1 ? "a minute" : minutes + " minutes"),
          seconds);
    }
  }

  private static String hash(String recoveryCode) {
    return DigestUtils.sha256Hex(recoveryCode.toLowerCase(Locale.ROOT).replaceAll("[\\s-]", ""));
  }
}
