package shortlink.abuse;

import java.time.Duration;
import shortlink.platform.problem.TooManyRequests;

/**
 * A token bucket that also records when it was exhausted. Times are epoch milliseconds. {@code
 * take-token.lua} does the same step inside Redis, and a property test compares the two.
 *
 * <p>One burst is refused many times, with a token dripping in now and then, and counts as running
 * out once. It counts again only if a request was admitted since the last refusal, and either the
 * client paused or the burst has gone on for a minute.
 *
 * @param credit tokens times {@link #TOKEN}, so that a millisecond refills a whole number
 * @param at when {@code credit} was right
 * @param admitted whether the latest request got a token
 * @param refusedAt the latest refusal
 * @param ranOutAt the latest refusal that counted as running out
 * @param captchaUntil an hour after it ran out for the second time within an hour
 */
record Bucket(
    long credit, long at, boolean admitted, long refusedAt, long ranOutAt, long captchaUntil) {
  static final long MINUTE = Duration.ofMinutes(1).toMillis();
  static final long HOUR = Duration.ofHours(1).toMillis();
  static final long PAUSE = Duration.ofSeconds(2).toMillis();
  private static final long TOKEN = MINUTE;

  /** A bucket that has never been used. Its first request finds it full. */
  static final Bucket UNUSED = new Bucket(0, 0, true, 0, 0, 0);

  /** The bucket after one more request. It holds a minute's tokens. */
  Bucket take(int perMinute, long clock) {
    // A node whose clock is behind must not earn the same refill twice.
    long now = Math.max(clock, at);
    long refilled = Math.min(perMinute * TOKEN, credit + Math.min(now - at, MINUTE) * perMinute);
    if (refilled >= TOKEN) {
      return new Bucket(refilled - TOKEN, now, true, refusedAt, ranOutAt, captchaUntil);
    }
    if (!admitted || (now - refusedAt < PAUSE && now - ranOutAt < MINUTE)) {
      return new Bucket(refilled, now, false, now, ranOutAt, captchaUntil);
    }
    return new Bucket(
        refilled, now, false, now, now, now - ranOutAt <= HOUR ? now + HOUR : captchaUntil);
  }

  long secondsUntilToken(int perMinute) {
    return Math.ceilDiv(TOKEN - credit, perMinute * 1_000L);
  }

  long secondsUntilFull(int perMinute) {
    return Math.ceilDiv(perMinute * TOKEN - credit, perMinute * 1_000L);
  }

  long tokens() {
    return credit / TOKEN;
  }

  Bucket requireAdmitted(int perMinute) {
    if (!admitted) {
      throw new TooManyRequests(secondsUntilToken(perMinute));
    }
    return this;
  }
}
