package shortlink.platform.alarm;

import java.time.Duration;
import java.util.logging.Logger;
import shortlink.platform.text.Text;

/**
 * Whether one thing is wrong with the node. It logs one line when that starts and one when it ends.
 * The health check, the status, the metrics and the banner all show the same alarms.
 */
public final class Alarm {
  private static final Logger LOG = Logger.getLogger(Alarm.class.getName());

  /** What can be wrong. Its text is safe to show to anyone. */
  public enum Kind {
    POSTGRESQL(
        "PostgreSQL is down",
        "PostgreSQL is back",
        "Links that this node holds keep redirecting. Other links and all changes get 503."),
    POSTGRESQL_READ_ONLY(
        "PostgreSQL is read-only",
        "PostgreSQL takes writes again",
        "Links keep redirecting, except those with a click limit. Changes get 503, and clicks wait."),
    POSTGRESQL_FULL(
        "PostgreSQL's disk is full",
        "PostgreSQL has room again",
        "Links keep redirecting, except those with a click limit. Changes get 503, and clicks wait."),
    POSTGRESQL_CONNECTIONS(
        "PostgreSQL has no connection left",
        "PostgreSQL has connections again",
        "Cached links keep redirecting. Other requests may get 503."),
    POSTGRESQL_SLOW(
        "PostgreSQL is too slow",
        "PostgreSQL answers in time again",
        "Cached links keep redirecting. Other requests may get 503."),
    CUT_OFF(
        "This node is cut off from PostgreSQL",
        "This node is no longer cut off",
        "Other nodes can change links, so it answers 503 to every visit."),
    REDIS(
        "Redis is down",
        "Redis is back",
        "Links are read from PostgreSQL, and clicks are still counted."),
    REDIS_ERRORS(
        "Redis refuses commands",
        "Redis takes commands again",
        "Links keep redirecting, with more reads of PostgreSQL. Each node may keep its own rate limits."),
    CLICKS(
        "Clicks cannot be written",
        "Clicks are written again",
        "They wait on this node, so do not kill it."),
    JOBS(
        "A background job keeps failing",
        "The background job works again",
        "It is tried again every few seconds.");

    private final String headline;
    private final String allClear;
    private final String consequence;

    Kind(String headline, String allClear, String consequence) {
      this.headline = headline;
      this.allClear = allClear;
      this.consequence = consequence;
    }

    public String sentences() {
      return headline + ". " + consequence;
    }

    /** The name in {@code degraded}, such as {@code postgresql-read-only}. */
    @Override
    public String toString() {
      return Text.word(this);
    }
  }

  private final Kind kind;
  private volatile boolean on;
  private volatile String cause = "";
  private long sinceNanos;
  private long raisedNanos;

  public Alarm(Kind kind) {
    this.kind = kind;
  }

  public Kind kind() {
    return kind;
  }

  public boolean isOn() {
    return on;
  }

  /** This text includes the cause, so show it only in the log and to admins. */
  public String message() {
    return fault() + " " + kind.consequence;
  }

  /** The message without its consequence, which holds only while nothing else is wrong. */
  public String fault() {
    return kind.headline + " (" + cause + ").";
  }

  public synchronized void raise(String newCause) {
    raisedNanos = System.nanoTime();
    if (!on) {
      cause = newCause.replaceAll("[\\s\\p{Cc}]+", " ");
      sinceNanos = raisedNanos;
      on = true;
      LOG.warning(message());
    }
  }

  public synchronized void clear() {
    if (on) {
      on = false;
      LOG.info(
          kind.allClear + " after " + (System.nanoTime() - sinceNanos) / 1_000_000_000 + " s.");
    }
  }

  /** Whether it is on, but nothing has raised it for that long. */
  public synchronized boolean isQuietFor(Duration time) {
    return on && System.nanoTime() - raisedNanos > time.toNanos();
  }
}
