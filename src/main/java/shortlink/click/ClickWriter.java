package shortlink.click;

import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Shutdown;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import shortlink.platform.Alarm;
import shortlink.platform.Platform;
import shortlink.platform.Problem;
import shortlink.platform.Scheduler;
import shortlink.platform.payara.PayaraMicro;
import shortlink.platform.redis.Redis;

/**
 * Carries clicks from the tally to PostgreSQL, once each.
 *
 * <ol>
 *   <li>Five times a second the tally is added to the open batch, whose changes are copied to
 *       Redis.
 *   <li>Every two seconds the open batch is sealed and written, in one transaction that records its
 *       id. A sealed batch never changes and is retried until that succeeds; the id makes a retry
 *       harmless even if the commit happened and only its reply was lost.
 *   <li>Any node writes a Redis copy that nobody has touched for ten seconds, and records what it
 *       wrote. If the owner is alive after all, it adds the difference.
 * </ol>
 *
 * <p>So a click is in two places until PostgreSQL has it, and Redis may lose its copy at any time.
 * The jobs hold this object's lock only in memory, so a frozen store stalls only its own job.
 */
@Singleton
public class ClickWriter {

  private static final int LAST_ATTEMPTS = 3;

  private final Tally tally;
  private final RedisBatches copies;
  private final StoredBatches stored;
  private final Object copying = new Object();
  private final Object writing = new Object();
  private final SpilledBatches spilled = new SpilledBatches();
  private Batch open = new Batch();
  private @Nullable Batch sealed;

  @Inject
  ClickWriter(Tally tally, RedisBatches copies, StoredBatches stored) {
    this.tally = tally;
    this.copies = copies;
    this.stored = stored;
  }

  /** Clicks that this node has counted and PostgreSQL does not have yet. */
  public synchronized long unwritten() {
    return tally.clicks()
        + spilled.clicks()
        + unwrittenBatches().stream().mapToLong(Batch::clicks).sum();
  }

  /**
   * Has the observer called inside each transaction that writes clicks. It is not a CDI event,
   * because the last clicks are written while the container shuts down.
   */
  public void observe(Consumer<WrittenClicks> observer) {
    stored.observe(observer);
  }

  void schedule(@Observes Platform.Started started, Scheduler scheduler) {
    PayaraMicro.closePortOnExit(tally::close);
    scheduler.every(
        Duration.ofMillis(200),
        "copy-clicks",
        () -> {
          copyToRedis();
          spillIfFull();
        });
    scheduler.every(Duration.ofSeconds(2), "write-clicks", Alarm.Kind.CLICKS, this::writeBatch);
    scheduler.every(Duration.ofSeconds(2), "adopt-clicks", this::adoptAbandoned);
    scheduler.every(Duration.ofMinutes(10), "forget-batches", stored::forgetOld);
  }

  /** False if Redis does not hold all of them. */
  boolean copyToRedis() {
    synchronized (copying) {
      boolean whole = true;
      for (Batch batch : drainTally()) {
        whole &= copy(batch);
      }
      return whole;
    }
  }

  private boolean copy(Batch batch) {
    if (copies.isDown()) {
      // Its changes keep gathering, and are copied when Redis is back.
      return false;
    }
    Batch.Changes changes;
    synchronized (this) {
      changes = batch.takeChanges();
    }
    try {
      if (changes.size() == 0 || copies.update(changes)) {
        return true;
      }
    } catch (Redis.Unavailable e) {
      // As when the copy is not whole.
    }
    synchronized (this) {
      batch.markAllChanged();
    }
    return false;
  }

  /** The open batch fills up only while the sealed one cannot be written. */
  synchronized void spillIfFull() {
    if (open.isFull() && sealed != null) {
      try {
        spilled.add(open);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      open = new Batch();
    }
  }

  void writeBatch() {
    synchronized (writing) {
      Batch batch = seal();
      if (batch == null) {
        return;
      }
      stored.writeWhole(batch.id, batch.counts());
      synchronized (this) {
        sealed = null;
      }
      try {
        copies.drop(batch.id);
      } catch (Redis.Unavailable e) {
        // Whoever finds the copy will see that it is written.
      }
    }
  }

  void adoptAbandoned() {
    for (UUID id : copies.abandoned()) {
      stored.writeCopy(id, copies.read(id));
      copies.drop(id);
    }
  }

  void writeLastClicks(@Observes @Priority(10) Shutdown shutdown) {
    tally.close();

    // Redis first, in case PostgreSQL hangs until the node is killed.
    boolean copied = copyAllToRedis();
    int failures = 0;
    while (unwritten() > 0 && failures < LAST_ATTEMPTS) {
      try {
        writeBatch();
      } catch (Problem postgresDown) {
        failures++;
        copied = copied || copyAllToRedis();
      }
    }
    if (unwritten() > 0) {
      // The JVM has closed the log handlers by now.
      System.err.println(
          unwritten()
              + (copied
                  ? " clicks wait in Redis, for the next node that can reach PostgreSQL."
                  : " clicks are lost, because neither PostgreSQL nor Redis took them."));
    }
  }

  /**
   * Copies the spilled batches to Redis, because their file is deleted on exit. It holds the lock
   * throughout, so only a shutdown calls it.
   */
  private synchronized boolean copySpilled() {
    try {
      return spilled.allMatch(this::copy);
    } catch (IOException e) {
      return false;
    }
  }

  private boolean copyAllToRedis() {
    boolean whole = copyToRedis();
    return copySpilled() && whole;
  }

  private synchronized List<Batch> drainTally() {
    tally.drainTo(open::add);
    return unwrittenBatches();
  }

  private synchronized List<Batch> unwrittenBatches() {
    return sealed == null ? List.of(open) : List.of(sealed, open);
  }

  /** The batch to write: the one whose write failed, a spilled one, or the open one. */
  private synchronized @Nullable Batch seal() {
    tally.drainTo(open::add);
    if (sealed == null) {
      try {
        sealed = spilled.poll();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    if (sealed == null && open.clicks() > 0) {
      sealed = open;
      open = new Batch();
    }
    return sealed;
  }
}
