package shortlink.job;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import shortlink.access.Actor;
import shortlink.feed.ChangeScope;
import shortlink.feed.Changes;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Text;

/** Starts jobs, each on a thread of its own, and keeps them for a week. */
@Singleton
public class Jobs {
  private static final Logger LOG = Logger.getLogger(Jobs.class.getName());

  /** What one job does. */
  public interface Work {
    /**
     * Runs in the transaction that adds the job. It saves the first progress and writes the audit
     * entry.
     */
    void begin(Sql sql, RunningJob job);

    /**
     * Runs on the job's thread. The job ends once the scope's changes are in force on every node.
     */
    void run(RunningJob job, ChangeScope scope);
  }

  private final Database database;
  private final Changes changes;
  private final Scheduler scheduler;
  private final Set<RunningJob> running = ConcurrentHashMap.newKeySet();

  @Inject
  public Jobs(Database database, Changes changes, Scheduler scheduler) {
    this.database = database;
    this.changes = changes;
    this.scheduler = scheduler;
  }

  /** Closes the permit when the job has ended, or if it cannot start. */
  public StartedJob start(Actor actor, String kind, JobLimits.Permit permit, Work work) {
    var job = new RunningJob(actor, permit, database, scheduler::isStopping);
    try {
      database.write(
          sql -> {
            job.insert(sql, kind);
            work.begin(sql, job);
          });
    } catch (RuntimeException refusal) {
      permit.close();
      throw refusal;
    }
    var started = new StartedJob(job.id());
    running.add(job);
    scheduler.once(kind, () -> runToTheEnd(job, work, permit, started));
    return started;
  }

  /** Empty for another user's job, except to an admin. */
  public Optional<Job> find(Actor actor, String id) {
    return Text.uuid(id)
        .flatMap(uuid -> database.one(Job.SELECT + "where id = ?", Job::read, uuid))
        .filter(job -> job.isSeenBy(actor));
  }

  void schedule(@Observes NodeStarted started) {
    scheduler.every(
        Duration.ofSeconds(2),
        "job-leases",
        () -> running.forEach(job -> database.write(job::renewLease)));
    scheduler.every(Duration.ofHours(1), "job-cleanup", this::dropOld);
  }

  /** One at a time, since an import's report goes with it. */
  public void dropOld() {
    database.deleteInSteps("job", "leased_until < now() - interval '7 days'", 1);
  }

  private void runToTheEnd(RunningJob job, Work work, JobLimits.Permit permit, StartedJob started) {
    Problem failure = Problem.internal();
    try (permit) {
      changes.inForce(
          job,
          scope -> {
            work.run(job, scope);
            return true;
          });
      failure = null;
    } catch (Problem problem) {
      failure = problem;
    } catch (RuntimeException e) {
      LOG.log(Level.SEVERE, "A job failed.", e);
    } finally {
      try {
        job.end(failure);
      } catch (Problem postgresDown) {
        // The end could not be stored. The lease runs out, and the job then reads as failed.
      } finally {
        running.remove(job);
        started.end(failure);
      }
    }
  }
}
