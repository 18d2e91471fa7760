package shortlink.job;

import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.access.Actors;
import shortlink.feed.ChangeScope;
import shortlink.platform.concurrent.Pause;
import shortlink.platform.json.Json;
import shortlink.platform.postgres.Condition;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Lease;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;

/**
 * A job on the node that runs it. While PostgreSQL stalls, each of its steps is tried again, and a
 * transaction still commits only once. A job that has lost its lease can commit nothing.
 */
public final class RunningJob implements ChangeScope.Runner {
  static final String LOST = "The server that ran this job has stopped, or lost its database.";

  private static final Duration LEASE = Duration.ofMinutes(1);
  private static final Duration LONGEST_STALL = Duration.ofSeconds(30);
  private static final Duration BETWEEN_TRIES = Duration.ofMillis(250);

  private final UUID id = UUID.randomUUID();
  private final Actor starter;
  private final JobLimits.Permit permit;
  private final Database database;
  private final BooleanSupplier stopping;

  /** Others have seen the job as failed once this has run out, so it cannot be renewed then. */
  private final Lease lease =
      new Lease("job", Condition.of("id = ? and not " + Lease.FREE, id), LEASE);

  private volatile boolean gaveUp;

  RunningJob(Actor starter, JobLimits.Permit permit, Database database, BooleanSupplier stopping) {
    this.starter = starter;
    this.permit = permit;
    this.database = database;
    this.stopping = stopping;
  }

  public UUID id() {
    return id;
  }

  /** The job's user, with the rights that they have by now. */
  public Actor actor(Sql sql) {
    return Actors.refreshed(sql, starter);
  }

  /** {@code progress} is stored as JSON. */
  public void saveProgress(Sql sql, Object progress) {
    lease.update(sql, "progress = ?", Json.text(progress));
  }

  public <T> T read(Function<Sql, T> query) {
    return tryUntilDone(() -> database.transaction(query));
  }

  /** Runs a step that does no harm if it is done twice. */
  @Override
  public void retrying(Runnable step) {
    tryUntilDone(
        () -> {
          step.run();
          return true;
        });
  }

  private <T> T tryUntilDone(Supplier<T> step) {
    long began = System.nanoTime();
    while (true) {
      try {
        return step.get();
      } catch (Problem failure) {
        if (!failure.isUnavailable()) {
          throw failure;
        }
        if (gaveUp
            || stopping.getAsBoolean()
            || System.nanoTime() - began > LONGEST_STALL.toNanos()) {
          gaveUp = true;
          throw failure;
        }
        Pause.of(BETWEEN_TRIES);
      }
    }
  }

  /** Runs one batch. The work may run again after a rollback. Call it on one thread at a time. */
  @Override
  public <T> T transaction(Function<Sql, T> work) {
    UUID commit = UUID.randomUUID();
    var inDoubt = new AtomicReference<T>();
    return tryUntilDone(
        () -> {
          T earlier = inDoubt.get();
          if (earlier != null && hasCommitted(commit)) {
            return earlier;
          }
          return permit.runBatch(
              () ->
                  database.transaction(
                      sql -> {
                        if (stopping.getAsBoolean()) {
                          throw new Problem(503, "unavailable", "The server was shut down.");
                        }
                        T result = work.apply(sql);
                        if (!lease.update(sql, "last_commit = ?", commit)) {
                          throw new Problem(500, "internal-error", LOST);
                        }
                        inDoubt.set(result);
                        return result;
                      }));
        });
  }

  /** The lock waits for a commit that is still under way. */
  private boolean hasCommitted(UUID commit) {
    return database
        .transaction(
            sql ->
                sql.one(
                    "select last_commit is not distinct from ? from job where id = ? for no key update",
                    row -> row.getBoolean(1),
                    commit,
                    id))
        .orElse(false);
  }

  void insert(Sql sql, String kind) {
    sql.update(
        "insert into job (id, kind, user_id, key_team_id, state, progress, lease, leased_until) values (?, ?, ?, ?::bigint, 'running', '', ?, 'infinity')",
        id,
        kind,
        starter.userId(),
        starter.keyTeamId(),
        lease.id());
    renewLease(sql);
  }

  void renewLease(Sql sql) {
    lease.renew(sql);
  }

  void end(@Nullable Problem failure) {
    tryUntilDone(
        () ->
            database.transaction(
                sql ->
                    failure == null
                        ? lease.update(sql, "state = 'done'")
                        : lease.update(sql, "state = 'failed', error = ?", failure.detail())));
  }
}
