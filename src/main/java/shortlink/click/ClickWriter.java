package shortlink.click;

import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Shutdown;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import shortlink.platform.alarm.Alarm;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.jobs.Scheduler;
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
 *   <li>A node that stops saves its batches in its state folder, and writes them after its next
 *       start if it cannot do so now.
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
  private final PostgresBatches postgres;
  private final Object copying = new Object();
  private final Object writing = new Object();
  private final DiskBatches disk;
  private Batch open = new Batch();
  private @Nullable Batch sealed;

  @Inject
  ClickWriter(Tally tally, RedisBatches copies, PostgresBatches postgres, DiskBatches disk) {
    this.tally = tally;
    this.copies = copies;
    this.postgres = postgres;
    this.disk = disk;
  }

  /** Clicks that this node has counted and PostgreSQL does not have yet. */
  public synchronized long unwritten() {
    return tally.clicks()
        + disk.clicks()
        + unwrittenBatches().stream().mapToLong(Batch::clicks).sum();
  }

  /**
   * Has the observer called inside each transaction that writes clicks. It is not a CDI event,
   * because the last clicks are written while the container shuts down.
   */
  public void observe(Consumer<WrittenClicks> observer) {
    postgres.observe(observer);
  }

  void schedule(@Observes NodeStarted started, Scheduler scheduler) {
    disk.open(postgres.installation());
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
    scheduler.every(Duration.ofMinutes(10), "forget-batches", postgres::forgetOld);
  }

  void copyToRedis() {
    synchronized (copying) {
      drainTally().forEach(this::copy);
    }
  }

  private void copy(Batch batch) {
    if (copies.isDown()) {
      // Redis is down. The batch keeps its changes, and they are copied when Redis is back.
      return;
    }
    Batch.Changes changes;
    synchronized (this) {
      changes = batch.takeChanges();
    }
    try {
      if (changes.size() == 0 || copies.update(changes)) {
        return;
      }
    } catch (Redis.Unavailable e) {
      // Redis is down. Send the whole batch next time.
    }
    synchronized (this) {
      batch.markAllChanged();
    }
  }

  /** The open batch fills up only while the sealed one cannot be written. */
  synchronized void spillIfFull() {
    if (open.isFull() && sealed != null) {
      disk.add(open);
      open = new Batch();
    }
  }

  void writeBatch() {
    synchronized (writing) {
      Batch batch = seal();
      if (batch == null) {
        return;
      }
      postgres.writeWhole(batch.id, batch.counts());
      synchronized (this) {
        sealed = null;
      }
      disk.delete(batch.id);
      try {
        copies.drop(batch.id);
      } catch (Redis.Unavailable e) {
        // The copy stays in Redis. A node that adopts it finds its id in PostgreSQL, and adds
        // nothing.
      }
    }
  }

  void adoptAbandoned() {
    for (UUID id : copies.abandoned()) {
      postgres.writeCopy(id, copies.read(id));
      copies.drop(id);
    }
  }

  void writeLastClicks(@Observes @Priority(10) Shutdown shutdown) {
    tally.close();

    // PostgreSQL comes last, in case it hangs until the node is killed.
    String fate = saveAll();
    copyToRedis();
    int failures = 0;
    while (unwritten() > 0 && failures < LAST_ATTEMPTS) {
      try {
        writeBatch();
      } catch (RuntimeException notWritten) {
        failures++;
      }
    }
    if (unwritten() > 0) {
      // The JVM has closed the log handlers by now.
      System.err.println(unwritten() + " clicks " + fate);
    }
  }

  /** Returns what becomes of the clicks if they are not written now. */
  private synchronized String saveAll() {
    try {
      drainTally().stream().filter(batch -> batch.clicks() > 0).forEach(disk::save);
      return "wait in the state folder, for this node's next start.";
    } catch (UncheckedIOException e) {
      return "are lost unless Redis holds them, because they could not be saved: " + e.getCause();
    }
  }

  private synchronized List<Batch> drainTally() {
    tally.drainTo(open::add);
    return unwrittenBatches();
  }

  private synchronized List<Batch> unwrittenBatches() {
    return sealed == null ? List.of(open) : List.of(sealed, open);
  }

  /** The batch to write: the one whose write failed, a saved one, or the open one. */
  private synchronized @Nullable Batch seal() {
    tally.drainTo(open::add);
    if (sealed == null) {
      sealed = disk.poll();
    }
    if (sealed == null && open.clicks() > 0) {
      sealed = open;
      open = new Batch();
    }
    return sealed;
  }
}
