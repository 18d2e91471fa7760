package shortlink.platform.jobs;

import jakarta.annotation.PreDestroy;
import jakarta.annotation.Priority;
import jakarta.annotation.Resource;
import jakarta.enterprise.concurrent.ManagedThreadFactory;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Shutdown;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import shortlink.platform.alarm.Alarm;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.DatabaseProblem;
import shortlink.platform.problem.Problem;
import shortlink.platform.redis.Redis;

/**
 * Background jobs, each on a thread of its own, so that one stuck on a frozen store stalls no
 * other.
 */
@Singleton
public class Scheduler {
  private static final Logger LOG = Logger.getLogger(Scheduler.class.getName());

  private static final Duration DEPLOYED_AT_THE_LATEST = Duration.ofSeconds(20);

  private static final Duration RETRY_WITHIN = Duration.ofSeconds(2);
  private static final int FAILURES_BEFORE_ALARM = 3;

  private final Database database;
  private final List<Alarm> alarms = new CopyOnWriteArrayList<>();
  private final CountDownLatch deployed = new CountDownLatch(1);
  private final CountDownLatch stopping = new CountDownLatch(1);

  private final ThreadFactory threads;
  private final ExecutorService pool;
  private volatile boolean requested;

  @Inject
  public Scheduler(Database database, Threads threads) {
    this(database, threads.factory);
  }

  public Scheduler(Database database, ThreadFactory threads) {
    this.database = database;
    this.threads = threads;
    this.pool = Executors.newCachedThreadPool(task -> newThread("batches", task));
  }

  /** The server's threads, which it injects only into a field. */
  @Dependent
  static class Threads {
    @Resource ManagedThreadFactory factory;
  }

  /** Runs the job until shutdown, with that pause before each run. No failure ends it. */
  public void every(Duration pause, String name, Runnable job) {
    every(pause, name, Alarm.Kind.JOBS, job);
  }

  /** {@code failing} is the alarm to raise while the job keeps failing. */
  public void every(Duration pause, String name, Alarm.Kind failing, Runnable job) {
    var alarm = new Alarm(failing);
    alarms.add(alarm);
    once(name, () -> repeat(pause, name, alarm, job));
  }

  /** One for each job that keeps failing. */
  public List<Alarm> raised() {
    return alarms.stream().filter(Alarm::isOn).toList();
  }

  public void once(String name, Runnable job) {
    newThread(name, job).start();
  }

  /** Threads for the batches that requests wait for. They work until the last request has ended. */
  public Executor forBatches() {
    return pool;
  }

  private Thread newThread(String name, Runnable job) {
    Thread thread = threads.newThread(job);
    thread.setName("shortlink-" + name);
    thread.setDaemon(true);
    return thread;
  }

  @PreDestroy
  void close() {
    pool.shutdown();
  }

  /**
   * Lets the jobs begin. As it ends a deployment Payara closes the WAR's libraries, and a class
   * that a job loads at that moment stays broken for good. Only a request shows that the moment has
   * passed.
   */
  public void requestArrived() {
    if (!requested) {
      requested = true;
      deployed.countDown();
    }
  }

  public boolean hasSeenARequest() {
    return requested;
  }

  /** A long job checks this between its steps, and ends if it is true. */
  public boolean isStopping() {
    return stopping.getCount() == 0;
  }

  public void stop(@Observes @Priority(0) Shutdown shutdown) {
    stopping.countDown();
  }

  private void repeat(Duration pause, String name, Alarm alarm, Runnable job) {
    int failures = 0;
    try {
      if (!deployed.await(DEPLOYED_AT_THE_LATEST.toNanos(), TimeUnit.NANOSECONDS)) {
        deployed.countDown();
      }
      long retry = Math.min(pause.toNanos(), RETRY_WITHIN.toNanos());
      while (!stopping.await(failures == 0 ? pause.toNanos() : retry, TimeUnit.NANOSECONDS)) {
        try {
          job.run();
          failures = 0;
          alarm.clear();
        } catch (RuntimeException | Error failure) {
          failures = isExplained(failure, alarm) ? 0 : report(failure, name, alarm, failures + 1);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /**
   * A job that fails because a store is down raises no alarm, since the store has its own. Only
   * unwritten clicks get a second alarm.
   */
  private boolean isExplained(Throwable failure, Alarm alarm) {
    if (isStopping() || failure instanceof Redis.Unavailable) {
      return true;
    }
    return failure instanceof Problem problem
        && problem.isUnavailable()
        && (alarm.kind() == Alarm.Kind.CLICKS
            ? database.outage().isOn()
            : !database.alarms().raised().isEmpty());
  }

  private static int report(Throwable failure, String name, Alarm alarm, int failures) {
    String cause =
        switch (failure) {
          case DatabaseProblem problem -> problem.reason;
          case Problem problem -> problem.detail();
          default -> Objects.requireNonNullElse(failure.getCause(), failure).toString();
        };
    boolean inOurCode = !(failure instanceof Problem || failure.getCause() instanceof SQLException);
    if (failures == 1 && inOurCode && !alarm.isOn()) {
      LOG.log(Level.SEVERE, "The job " + name + " failed and will be tried again.", failure);
    }
    if (failures >= FAILURES_BEFORE_ALARM) {
      alarm.raise(name + ": " + cause);
    }
    return Math.min(failures, FAILURES_BEFORE_ALARM);
  }
}
