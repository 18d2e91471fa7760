package shortlink.link;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.access.Actors;
import shortlink.access.TeamRole;
import shortlink.audit.Audit;
import shortlink.link.model.LinkName;
import shortlink.platform.http.CursorPage;
import shortlink.platform.jobs.JobLimits;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.json.Json;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Rows;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Text;

/**
 * Applies one action to every link that a filter finds, as a job that any node can show. The job
 * walks from the newest link to the oldest and remembers only where it is. Every action leaves a
 * link alone that has it already, so the way to finish a job that was cut short is to start it
 * again.
 */
@Singleton
public class BulkJobs {
  private static final Logger LOG = Logger.getLogger(BulkJobs.class.getName());
  private static final int LINKS_PER_BATCH = 500;
  private static final int PER_NODE = 8;

  private static final int REFUSALS_LISTED = 20;
  private static final String STORED =
      "select *, seen_at < now() - interval '2 minutes' as silent from bulk_job where id = ?";
  private static final String RUN_AGAIN =
      " The links changed so far stay changed. Start it again to finish.";

  /**
   * How far a job has come.
   *
   * @param id null for a dry run
   * @param state {@code running}, {@code done} or {@code failed}
   * @param checked how many of the {@code matched} links have been looked at
   * @param refusals the first of the {@code refused} links, which could not take the change
   */
  public record Job(
      @Nullable UUID id,
      String state,
      long matched,
      long checked,
      long changed,
      long refused,
      List<Refusal> refusals,
      @Nullable String error) {
    static Job begun(@Nullable UUID id, long matched) {
      return new Job(id, "running", matched, 0, 0, 0, List.of(), null);
    }

    Job after(int moreChecked, int moreChanged, List<Refusal> more) {
      return new Job(
          id,
          state,
          matched,
          checked + moreChecked,
          changed + moreChanged,
          refused + more.size(),
          Stream.concat(refusals.stream(), more.stream()).limit(REFUSALS_LISTED).toList(),
          null);
    }

    Job ended(@Nullable String cause) {
      return new Job(
          id,
          cause == null ? "done" : "failed",
          matched,
          checked,
          changed,
          refused,
          refusals,
          cause == null ? null : cause + RUN_AGAIN);
    }
  }

  public record Refusal(String slug, String domain, String reason) {
    static Refusal of(LinkName name, Problem cause) {
      return new Refusal(name.slug().text(), name.domain().host(), cause.detail());
    }
  }

  private record Stored(Job progress, boolean silent, long userId, @Nullable Long keyTeamId) {
    Job job() {
      return silent && progress.state().equals("running")
          ? progress.ended("The server that ran this job has stopped.")
          : progress;
    }
  }

  /** {@code ended} completes when the job has, however it went. */
  public record Started(Job job, CompletableFuture<Job> ended) {}

  private final Database database;
  private final LinkTransactions transactions;
  private final LinkSearch search;
  private final BulkChanges changes;
  private final TargetPolicy targetPolicy;
  private final Scheduler scheduler;
  private final JobLimits limits;

  @Inject
  BulkJobs(
      Database database,
      LinkTransactions transactions,
      LinkSearch search,
      BulkChanges changes,
      TargetPolicy targetPolicy,
      Scheduler scheduler) {
    this.database = database;
    this.transactions = transactions;
    this.search = search;
    this.changes = changes;
    this.targetPolicy = targetPolicy;
    this.scheduler = scheduler;
    limits = new JobLimits(scheduler::isStopping, "rate-limited", "bulk changes", PER_NODE, 1);
  }

  /** Checks the action and counts the links, as a job would before its first batch. */
  public Job dryRun(Actor actor, LinkFilter filter, BulkChanges.Action action) {
    actor.requireWrite();
    action.edit().check(targetPolicy);
    database.write(sql -> new Owners(sql, actor).check(action.edit()));
    return Job.begun(null, search.count(actor, TeamRole.EDITOR, filter, Long.MAX_VALUE))
        .ended(null);
  }

  public Started start(Actor actor, LinkFilter filter, BulkChanges.Action action) {
    Job job = Job.begun(UUID.randomUUID(), dryRun(actor, filter, action).matched());
    limits.admit(actor.userId());
    try {
      database.write(
          sql -> {
            sql.update(
                "insert into bulk_job (id, user_id, key_team_id, progress) values (?, ?, ?::bigint, ?)",
                job.id(),
                actor.userId(),
                actor.keyTeamId(),
                Json.text(job));
            Audit.record(
                sql,
                actor,
                "bulk." + action.kind(),
                "links",
                Map.of(
                    "links",
                    job.matched(),
                    "filters",
                    filter.names(),
                    "fields",
                    action.edit().fieldNames()));
          });
      return new Started(
          job,
          CompletableFuture.supplyAsync(
              () -> run(job, actor, filter, action), work -> scheduler.once("bulk", work)));
    } catch (RuntimeException failure) {
      limits.release(actor.userId());
      throw failure;
    }
  }

  /**
   * For its user and for admins, for a week. A job whose node has been silent for two minutes has
   * failed.
   */
  public Job get(Actor actor, String id) {
    return Text.uuid(id)
        .flatMap(uuid -> database.one(STORED, Rows.as(Stored.class), uuid))
        .filter(stored -> actor.seesWorkOf(stored.userId(), stored.keyTeamId()))
        .map(Stored::job)
        .orElseThrow(() -> Problem.notFound("There is no such job. Jobs are kept for a week."));
  }

  void schedule(@Observes NodeStarted started) {
    scheduler.every(
        Duration.ofHours(1),
        "bulk-cleanup",
        () -> database.deleteInSteps("bulk_job", "seen_at < now() - interval '7 days'", 1_000));
  }

  private Job run(Job begun, Actor actor, LinkFilter filter, BulkChanges.Action action) {
    Job job = begun;
    String error = null;
    try {
      String cursor = "";
      while (cursor != null) {
        String from = cursor;
        CursorPage<Long> batch =
            limits.runBatch(() -> search.editable(actor, filter, from, LINKS_PER_BATCH));
        Job before = job;
        job = limits.runBatch(() -> stepAroundConflicts(before, actor, batch.items(), action));
        cursor = batch.nextCursor();
      }
    } catch (Problem problem) {
      error = problem.detail();
    } catch (RuntimeException e) {
      LOG.log(Level.SEVERE, "A bulk change failed.", e);
      error = Problem.internal().detail();
    } finally {
      limits.release(actor.userId());
    }
    return end(job.ended(error));
  }

  /**
   * A link that clashes with another fails its whole batch, so the batch is halved until that link
   * is found.
   */
  private Job stepAroundConflicts(Job job, Actor actor, List<Long> ids, BulkChanges.Action action) {
    try {
      return step(job, actor, ids, action);
    } catch (Problem refusal) {
      if (refusal.status() != 400 && refusal.status() != 409) {
        throw refusal;
      }
      int half = ids.size() / 2;
      if (half == 0) {
        List<Refusal> refusals =
            changes.names(ids).stream().map(name -> Refusal.of(name, refusal)).toList();
        return database.transaction(sql -> save(sql, job.after(ids.size(), 0, refusals)));
      }
      Job halfway = stepAroundConflicts(job, actor, ids.subList(0, half), action);
      return stepAroundConflicts(halfway, actor, ids.subList(half, ids.size()), action);
    }
  }

  private Job step(Job job, Actor actor, List<Long> ids, BulkChanges.Action action) {

    return transactions.run(
        (sql, touched) -> {
          var refusals = new ArrayList<Refusal>();
          int changed =
              changes.applyToBatch(
                  sql,
                  touched,
                  Actors.refreshed(sql, actor),
                  ids,
                  action,
                  (link, refusal) -> refusals.add(Refusal.of(link.name(), refusal)));
          return save(sql, job.after(ids.size(), changed, refusals));
        });
  }

  /** A job is done only once every node has its changes. */
  private Job end(Job job) {
    try {
      transactions.beforeAnswering();
      return database.transaction(sql -> save(sql, job));
    } catch (Problem postgresDown) {
      return job.ended(postgresDown.detail());
    }
  }

  private static Job save(Sql sql, Job job) {
    sql.update(
        "update bulk_job set progress = ?, seen_at = now() where id = ?", Json.text(job), job.id());
    return job;
  }
}
