package shortlink.link.bulk;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import shortlink.access.Actor;
import shortlink.feed.ChangeScope;
import shortlink.job.Job;
import shortlink.job.JobLimits;
import shortlink.job.Jobs;
import shortlink.job.RunningJob;
import shortlink.job.StartedJob;
import shortlink.link.Halving;
import shortlink.link.LinkVersions;
import shortlink.link.store.LinkRows;
import shortlink.link.write.LinkWrites;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;

/**
 * Takes an operation through the links of a {@link LinkSelection}, in batches that each commit by
 * themselves.
 */
@Singleton
public class BulkJobs {
  private static final int PER_NODE = 8;

  /**
   * What a job does.
   *
   * @param select fixes the links and writes the audit entry, in the transaction that adds the job
   */
  record Operation(String kind, Function<Sql, LinkSelection> select, Consumer<Batch> apply) {}

  private final Jobs jobs;
  private final Database database;
  private final LinkWrites writes;
  private final LinkVersions versions;
  private final JobLimits limits = new JobLimits("rate-limited", "bulk changes", PER_NODE, 1);

  @Inject
  public BulkJobs(Jobs jobs, Database database, LinkWrites writes, LinkVersions versions) {
    this.jobs = jobs;
    this.database = database;
    this.writes = writes;
    this.versions = versions;
  }

  public BulkJob get(Actor actor, String id) {
    return BulkJob.of(find(actor, id));
  }

  Job find(Actor actor, String id) {
    return jobs.find(actor, id)
        .filter(job -> !job.kind().equals("import"))
        .orElseThrow(() -> Problem.notFound("There is no such job. Jobs are kept for a week."));
  }

  StartedJob start(Actor actor, Operation operation) {
    actor.requireWrite();
    return jobs.start(actor, operation.kind(), limits.admit(actor.userId()), new Run(operation));
  }

  /** For a request that always waits. It fails if the job does. */
  BulkJob runToTheEnd(Actor actor, Operation operation) {
    actor.requireWrite();
    StartedJob started =
        jobs.start(
            actor, operation.kind(), limits.admitUncounted(actor.userId()), new Run(operation));
    started
        .await()
        .ifPresent(
            failure -> {
              throw failure;
            });
    return get(actor, started.id().toString());
  }

  void schedule(@Observes NodeStarted started, Scheduler scheduler) {
    scheduler.every(
        Duration.ofHours(1), "selection-cleanup", () -> LinkSelection.dropUnused(database));
  }

  private final class Run implements Jobs.Work {
    private final Operation operation;
    private LinkSelection selection = new LinkSelection(UUID.randomUUID(), 0);
    private BulkJob.Progress progress = BulkJob.Progress.none(0);

    Run(Operation operation) {
      this.operation = operation;
    }

    @Override
    public void begin(Sql sql, RunningJob job) {
      selection = operation.select().apply(sql);
      progress = BulkJob.Progress.none(selection.size());
      sql.update("update job set selection_id = ? where id = ?", selection.id(), job.id());
      job.saveProgress(sql, progress);
    }

    @Override
    public void run(RunningJob job, ChangeScope scope) {
      for (long part = 0; part < selection.parts(); part++) {
        long number = part;
        List<Long> left = job.read(sql -> selection.part(sql, number));
        while (!left.isEmpty()) {
          List<Long> ids = left;
          int fit = job.read(sql -> LinkRows.countThatFit(sql, ids));
          applyAroundConflicts(job, scope, ids.subList(0, fit));
          left = ids.subList(fit, ids.size());
        }
      }
    }

    private void applyAroundConflicts(RunningJob job, ChangeScope scope, List<Long> ids) {
      Halving.apply(
          ids,
          some -> apply(job, scope, some, operation.apply()),
          (id, refusal) ->
              apply(
                  job,
                  scope,
                  List.of(id),
                  batch -> batch.lock().forEach(link -> batch.refuse(link, refusal))));
    }

    private void apply(RunningJob job, ChangeScope scope, List<Long> ids, Consumer<Batch> work) {
      progress =
          writes.transaction(
              scope,
              writer -> {
                var batch = new Batch(writer, versions, job, ids);
                work.accept(batch);
                BulkJob.Progress next = batch.addTo(progress);
                job.saveProgress(writer.sql(), next);
                return next;
              });
    }
  }
}
