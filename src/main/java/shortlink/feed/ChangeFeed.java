package shortlink.feed;

import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Shutdown;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import shortlink.platform.alarm.Alarm;
import shortlink.platform.concurrent.Pause;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.PostgresProbe;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;

/**
 * Reads the change feed, and tells requests whether this node's copies may be used. The same read
 * is the probe that finds PostgreSQL down. {@code CacheAsideBean} proves that this keeps answers
 * fresh.
 */
@Singleton
public class ChangeFeed {
  private static final Logger LOG = Logger.getLogger(ChangeFeed.class.getName());

  /** How old a read may be for a request, and therefore how long a change waits to be answered. */
  private static final Duration MOST_LAG = Duration.ofMillis(250);

  /** Short enough that the next read normally ends before the last one is too old. */
  private static final Duration BETWEEN_READS = MOST_LAG.multipliedBy(2).dividedBy(5);

  /** Something that a node keeps in memory. Both methods are called on one thread at a time. */
  public interface Follower {
    void apply(Change change);

    /** The node cannot tell what it has missed, so everything must be read again. */
    void reload();
  }

  /**
   * The last read, in the time of {@link System#nanoTime}.
   *
   * @param goodUntil the latest arrival of a request that may rely on it
   * @param fromPrimary false if it failed or a standby answered, so that changes may have been
   *     missed
   */
  private record Read(long began, long goodUntil, boolean fromPrimary) {}

  private final Database database;
  private final PostgresProbe probe;
  private final List<Follower> followers = new ArrayList<>();
  private final Set<Follower> toReload = new LinkedHashSet<>();
  private final Alarm cutOff = new Alarm(Alarm.Kind.CUT_OFF);
  private final Object nextRead = new Object();
  private volatile Read last = new Read(System.nanoTime(), System.nanoTime(), true);
  private volatile long othersHaveRecoveredAt = System.nanoTime();
  private volatile KnownChanges known = new KnownChanges(new Position(-1, 0));

  /** True while a follower lacks a change, so that what it holds must not be used. */
  private volatile boolean behind;

  private volatile boolean stopped;

  /** Takes the place of {@link #known} once it has reached the feed's end. */
  private @Nullable KnownChanges rebuilt;

  @Inject
  public ChangeFeed(Database database, PostgresProbe probe) {
    this.database = database;
    this.probe = probe;
  }

  /** The follower loads what there is now, and then hears of every later change. */
  public synchronized void follow(Follower follower) {
    follower.reload();
    followers.add(follower);
  }

  public KnownChanges known() {
    return known;
  }

  /** On once this node knows that others reach PostgreSQL while it does not. */
  public Alarm cutOff() {
    return cutOff;
  }

  /**
   * Waits until the followers have every change that was answered before the request arrived, or
   * until PostgreSQL has proved unreachable. False if the node's copies must not be used.
   *
   * @param arrived the request's {@link System#nanoTime}
   */
  public boolean awaitCurrent(long arrived) {
    return (last.goodUntil() - arrived >= 0 || await(read -> read.goodUntil() - arrived >= 0))
        && !refusesVisits();
  }

  /** Whether the node knows that what it holds may lack a change. */
  public boolean refusesVisits() {
    return cutOff.isOn() || behind;
  }

  /** As {@link #awaitCurrent}, but fails as unavailable. */
  public void requireCurrent(long arrived) {
    if (!awaitCurrent(arrived)) {
      throw Problem.unavailable();
    }
  }

  /**
   * {@link Changes} calls this after a commit, holding no connection, and then answers. It fails as
   * unavailable if PostgreSQL was lost meanwhile, because nodes that had not yet read the change
   * would serve their old copies for the whole outage.
   */
  void waitOut() {
    long committed = System.nanoTime();
    Pause.of(
        Duration.ofNanos(Math.max(MOST_LAG.toNanos(), othersHaveRecoveredAt - System.nanoTime())));
    // Every other node has read the feed by this time.
    long othersHaveRead = committed + MOST_LAG.minus(BETWEEN_READS).toNanos();
    if (stopped || !await(read -> read.began() - othersHaveRead >= 0) || !last.fromPrimary()) {
      throw new Problem(
          503,
          "unavailable",
          "The database stopped answering before every node had this change. If it was saved, it will be in force once the database is back.");
    }
  }

  void start(@Observes @Priority(0) NodeStarted started, Scheduler scheduler) {
    read();
    scheduler.every(BETWEEN_READS, "change-feed", this::read);
    scheduler.every(
        Duration.ofMinutes(1), "drop-old-changes", () -> database.repeat(FeedRows::dropSomeOld));
  }

  /** No further read will come, so a change must not wait for one. */
  void stop(@Observes @Priority(0) Shutdown shutdown) {
    stopped = true;
  }

  /** Fails as unavailable if PostgreSQL does not answer. */
  public synchronized void read() {
    long began = System.nanoTime();
    try {
      while (probe.read(this::readSome)) {
        began = System.nanoTime();
      }

    } catch (RuntimeException unreachable) {
      // The failure counts only until the next read must have ended, so a paused node cannot rely
      // on it.
      publish(new Read(began, System.nanoTime() + 2 * PostgresProbe.LONGEST_READ.toNanos(), false));
      throw unreachable;
    }
    if (rebuilt != null) {
      known = rebuilt;
      rebuilt = null;

      toReload.addAll(followers);
    }
    try {
      reloadFollowers();
    } finally {
      publish(new Read(began, began + MOST_LAG.toNanos(), !database.isStandby()));
    }
  }

  /** A follower whose reload fails holds up no other, and is tried again after the next read. */
  private void reloadFollowers() {
    RuntimeException failure = null;
    for (Follower follower : List.copyOf(toReload)) {
      try {
        follower.reload();
        toReload.remove(follower);
      } catch (RuntimeException e) {
        failure = e;
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  /** True if there may be more. */
  private boolean readSome(Sql sql) {
    KnownChanges into = Objects.requireNonNullElse(rebuilt, known);
    List<Change> rows = FeedRows.from(sql, into.latest().number());
    if (rows.isEmpty() || !rows.getFirst().position().equals(into.latest())) {
      // The row that this node read last is gone: it is new, was away too long, or the database was
      // restored.
      rebuilt = new KnownChanges(FeedRows.from(sql, 0).getFirst().position());
      return true;
    }
    for (Change change : rows.subList(1, rows.size())) {
      if (change.kind() == Change.Kind.ALL) {
        rebuilt = new KnownChanges(change.position());
        return true;
      }
      into.add(change);
      if (rebuilt == null) {
        followers.forEach(follower -> apply(change, follower));
      }
    }
    return rows.size() == FeedRows.ROWS_PER_READ;
  }

  private void apply(Change change, Follower follower) {
    try {
      follower.apply(change);
    } catch (RuntimeException e) {
      LOG.log(
          Level.WARNING,
          "A change could not be applied, so everything of its kind is read again.",
          e);
      toReload.add(follower);
    }
  }

  private void publish(Read read) {
    behind = !toReload.isEmpty();
    synchronized (nextRead) {
      if (read.fromPrimary() && !last.fromPrimary()) {
        // Other nodes may still be in a read that will fail, and serve what they hold meanwhile.
        othersHaveRecoveredAt = System.nanoTime() + PostgresProbe.LONGEST_READ.toNanos();
        cutOff.clear();
      }
      last = read;
      nextRead.notifyAll();
    }
  }

  boolean readsThePrimary() {
    return last.fromPrimary();
  }

  /** Waits for a read that begins after this call, and tells whether it reached the primary. */
  boolean nextReadReachesThePrimary() {
    long now = System.nanoTime();
    return await(read -> read.began() - now > 0) && last.fromPrimary();
  }

  /** Another node has reached PostgreSQL. This one is cut off if its own next try still fails. */
  void checkCutOff() {
    synchronized (nextRead) {
      if (!nextReadReachesThePrimary()) {
        cutOff.raise("another node reads the change feed");
      }
    }
  }

  /** False only if the reading thread has stalled, since every read ends in time. */
  private boolean await(Predicate<Read> wanted) {
    long end = System.nanoTime() + 3 * PostgresProbe.LONGEST_READ.toNanos();
    synchronized (nextRead) {
      try {
        while (!wanted.test(last) && end - System.nanoTime() > 0) {
          TimeUnit.NANOSECONDS.timedWait(nextRead, end - System.nanoTime());
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
      return wanted.test(last);
    }
  }
}
