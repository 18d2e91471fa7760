package shortlink.platform.problem;

/** A token bucket is empty, or the caller has too much under way. */
public final class TooManyRequests extends Problem {
  private final long seconds;

  public TooManyRequests(long seconds) {
    this(
        "rate-limited",
        "Too many requests. Try again in " + seconds + (seconds == 1 ? " second." : " seconds."),
        seconds);
  }

  public TooManyRequests(String code, String detail, long seconds) {
    super(429, code, detail);
    this.seconds = seconds;
  }

  @Override
  public long retryAfterSeconds() {
    return seconds;
  }
}
