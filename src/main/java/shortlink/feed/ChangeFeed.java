package shortlink.feed;

import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Shutdown;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import shortlink.platform.alarm.Alarm;
import shortlink.platform.concurrent.Pause;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.PostgresProbe;
import shortlink.platform.problem.Problem;

/**
 * Reads the change feed, and tells requests whether this node's copies may be used. The same read
 * is the probe that finds PostgreSQL down. {@code CacheAsideBean} proves that this keeps answers
 * fresh.
 */
@Singleton
public class ChangeFeed {

  /**
   * How old a member's read may be for a request, and therefore the wait of an unconfirmed change.
   */
  static final Duration MOST_LAG = Duration.ofMillis(250);

  /** Short enough that the next read normally ends before the last one is too old. */
  static final Duration BETWEEN_READS = MOST_LAG.multipliedBy(2).dividedBy(5);

  /** Something that a node keeps in memory. Both methods are called on one thread at a time. */
  public interface Follower {
    void apply(Change change);

    /** The node cannot tell what it has missed, so everything must be read again. */
    void reload();
  }

  /** This node's name among the members. Each start has a new one. */
  final UUID nodeId = UUID.randomUUID();

  private final Database database;
  private final PostgresProbe probe;
  private final FeedCursor cursor = new FeedCursor(this::unsettle);
  private final Alarm cutOff = new Alarm(Alarm.Kind.CUT_OFF);
  private final Object nextRead = new Object();
  private final Semaphore readWanted = new Semaphore(0);
  private volatile FeedRead last =
      new FeedRead(System.nanoTime(), System.nanoTime(), true, null, Set.of(), false);
  private volatile long othersHaveRecoveredAt = System.nanoTime();

  /** True while a follower lacks a change, so that what it holds must not be used. */
  private volatile boolean behind;

  private volatile boolean stopped;

  /** By then, the last read of a node that has ceased to be a member is too old for any request. */
  private long settledAt = System.nanoTime();

  @Inject
  public ChangeFeed(Database database, PostgresProbe probe) {
    this.database = database;
    this.probe = probe;
  }

  /** The follower loads what there is now, and then hears of every later change. */
  public synchronized void follow(Follower follower) {
    cursor.add(follower);
  }

  public KnownChanges known() {
    return cursor.known();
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
    return (last.isGoodFor(arrived) || readUntil(read -> read.isGoodFor(arrived)))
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
   * Waits until no node can rely on a read from before that commit. It fails as unavailable if
   * PostgreSQL was lost meanwhile, because nodes that had not yet read the change would serve their
   * old copies for the whole outage.
   */
  void waitOut(long committed) {
    long now = System.nanoTime();
    Pause.of(
        Duration.ofNanos(
            Math.max(committed + MOST_LAG.toNanos() - now, othersHaveRecoveredAt - now)));
    // Every other node has read the feed by this time.
    long othersHaveRead = committed + MOST_LAG.minus(BETWEEN_READS).toNanos();
    if (stopped || !readUntil(read -> read.beganSince(othersHaveRead)) || !last.fromPrimary()) {
      throw new Problem(
          503,
          "unavailable",
          "The database stopped answering before every node had this change. If it was saved, it will be in force once the database is back.");
    }
  }

  void start(@Observes @Priority(0) NodeStarted started, Scheduler scheduler) {
    read();
    scheduler.every(Duration.ZERO, "change-feed", this::readWhenWanted);
    scheduler.every(
        Duration.ofMinutes(1), "drop-old-changes", () -> database.repeat(FeedRows::dropSomeOld));
  }

  /** No further read will come, so a change must not wait for one. */
  void stop(@Observes @Priority(0) Shutdown shutdown) {
    stopped = true;
  }

  /** Makes a read begin after this call, without the usual pause. Callers share that read. */
  void readSoon() {
    readWanted.release();
  }

  private void readWhenWanted() {
    try {
      if (readWanted.tryAcquire(BETWEEN_READS.toNanos(), TimeUnit.NANOSECONDS)) {
        readWanted.drainPermits();
      }
      read();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Fails as unavailable if PostgreSQL does not answer. */
  public synchronized void read() {
    long began = System.nanoTime();
    try {
      while (probe.read(cursor::readSome)) {
        began = System.nanoTime();
      }
    } catch (RuntimeException unreachable) {
      // The failure counts only until the next read must have ended, so a paused node cannot rely
      // on it.
      publish(FeedRead.failed(began, System.nanoTime() + 2 * PostgresProbe.LONGEST_READ.toNanos()));
      throw unreachable;
    }
    try {
      cursor.endReached();
    } finally {
      publish(succeeded(began));
    }
  }

  private FeedRead succeeded(long began) {
    boolean fromPrimary = !database.isStandby();
    if (fromPrimary && !last.fromPrimary()) {
      // Other nodes may still be in a read that will fail, and serve what they hold meanwhile.
      othersHaveRecoveredAt = System.nanoTime() + PostgresProbe.LONGEST_READ.toNanos();
    }
    var peers = new HashSet<>(cursor.members());
    // No change waits for a node that is not a member, so its read is good only for earlier
    // requests.
    long goodUntil = peers.remove(nodeId) ? began + MOST_LAG.toNanos() : began;
    return new FeedRead(
        began,
        goodUntil,
        fromPrimary,
        fromPrimary && !cursor.isBehind() ? known().latest() : null,
        peers,
        began - settledAt >= 0 && began - othersHaveRecoveredAt >= 0);
  }

  private void unsettle() {
    settledAt = System.nanoTime() + MOST_LAG.toNanos();
  }

  private void publish(FeedRead read) {
    behind = cursor.isBehind();
    synchronized (nextRead) {
      if (read.fromPrimary() && !last.fromPrimary()) {
        cutOff.clear();
      }
      last = read;
      nextRead.notifyAll();
    }
  }

  FeedRead last() {
    return last;
  }

  boolean readsThePrimary() {
    return last.fromPrimary();
  }

  /** Waits for a read that begins after this call, and tells whether it reached the primary. */
  boolean nextReadReachesThePrimary() {
    long now = System.nanoTime();
    return readUntil(read -> read.beganSince(now)) && last.fromPrimary();
  }

  /**
   * Another node has reached the primary. This one is cut off if its own next try still fails,
   * unless that try has found a new primary, which the read after it will reach.
   */
  void checkCutOff() {
    int changeovers = database.changeovers();
    probe.checkSoon();
    synchronized (nextRead) {
      if (!nextReadReachesThePrimary() && database.changeovers() == changeovers) {
        cutOff.raise("another node reads the change feed");
      }
    }
  }

  /** False only if the reading thread has stalled, since every read ends in time. */
  private boolean readUntil(Predicate<FeedRead> wanted) {
    if (!wanted.test(last)) {
      readSoon();
    }
    return await(wanted, System.nanoTime() + 3 * PostgresProbe.LONGEST_READ.toNanos());
  }

  /** Has the callers of {@link #await} test their conditions again. */
  void signal() {
    synchronized (nextRead) {
      nextRead.notifyAll();
    }
  }

  /**
   * Tests the condition after each read and each {@link #signal}. False if it is not met by the
   * end.
   */
  boolean await(Predicate<FeedRead> wanted, long end) {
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
