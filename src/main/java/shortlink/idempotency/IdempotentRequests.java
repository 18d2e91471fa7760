package shortlink.idempotency;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import shortlink.platform.concurrent.Pause;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.postgres.Condition;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Lease;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;

/**
 * Lets the first of several equal requests run, and gives the others its answer.
 *
 * <p>The first inserts a row, which is its claim, does its work and then writes its answer into the
 * row. A repeat polls the row, so it holds no connection while it waits. A claim is a lease that
 * its node renews: a long import keeps it, and a node that dies loses it.
 *
 * <p>Each transaction in which the claim's thread writes anything also marks the row as committed,
 * or rolls back if the claim has gone to a repeat. So when a lease ends without an answer, the row
 * tells what happened: unmarked, the repeat does the work, and marked, it hears that the answer is
 * lost.
 */
@Singleton
public class IdempotentRequests {
  /** The user id under which answers to people who are not signed in are stored. */
  public static final long PUBLIC = 0;

  private static final Duration KEPT_FOR = Duration.ofDays(1);
  private static final Duration LEASE = Duration.ofSeconds(20);

  /** Longer than the lease, so that one repeat is enough to take over from a dead node. */
  private static final Duration LONGEST_WAIT = LEASE.plusSeconds(5);

  private static final Duration POLL = Duration.ofMillis(100);

  /**
   * The rows that have expired or were abandoned before any commit, so that their request may run
   * again.
   */
  static final String FREE =
      "(idempotent_request.expires_at <= now() or (idempotent_request.answer is null and not idempotent_request.committed and idempotent_request.leased_until <= now()))";

  /** A row that is not free. Its answer is null while the request runs. */
  private record Row(@Nullable String answer) {}

  private final Database database;

  /** Each claim, with the thread that does its work. */
  private final Map<Attempt.First, Thread> running = new ConcurrentHashMap<>();

  /** The last write of each claim that PostgreSQL has not taken yet. */
  private final Map<Attempt.First, Runnable> unsettled = new ConcurrentHashMap<>();

  @Inject
  public IdempotentRequests(Database database) {
    this.database = database;
    database.beforeEachCommit(this::markCommitted);
  }

  /** Claims the request for this thread, or waits for the answer of the one that has. */
  public Attempt begin(long userId, RequestKey key) {
    var first =
        new Attempt.First(
            key, new Lease("idempotent_request", Condition.of("id = ?", (Object) key.id()), LEASE));
    return await(
        () -> {
          if (database.transaction(sql -> claim(sql, userId, first))) {
            running.put(first, Thread.currentThread());
            return Optional.of(first);
          }
          return row(key).map(Row::answer).<Attempt>map(Attempt.Repeat::new);
        });
  }

  /** The answer of a request that has run or is running. This claims nothing. */
  public Optional<String> answer(RequestKey key) {
    Row settled =
        await(
            () -> {
              Optional<Row> row = row(key);
              return row.isEmpty()
                  ? Optional.of(new Row(null))
                  : row.filter(found -> found.answer() != null);
            });
    return Optional.ofNullable(settled.answer());
  }

  /** Keeps the answer for the repeats. */
  public void finish(Attempt.First first, String answer) {
    finish(first, answer, List.of());
  }

  /** {@code subjects} are the things that the answer shows, for {@link #withdraw}. */
  public void finish(Attempt.First first, String answer, List<String> subjects) {
    byte[] sealed = first.key().seal(answer);
    settle(
        first,
        sql ->
            first
                .lease()
                .update(
                    sql,
                    "answer = ?, subjects = ?, expires_at = now() + ? * interval '1 second'",
                    sealed,
                    subjects.stream().mapToLong(IdempotentRequests::hash).toArray(),
                    KEPT_FOR.toSeconds()));
  }

  /**
   * Empties the answers that show any of those subjects. Their rows stay, so that a repeat does not
   * do the work again.
   */
  public static void withdraw(Sql sql, List<String> subjects) {
    sql.update(
        "update idempotent_request set answer = '', subjects = null where subjects && ?",
        subjects.stream().mapToLong(IdempotentRequests::hash).toArray());
  }

  private static long hash(String subject) {
    return ByteBuffer.wrap(DigestUtils.sha256(subject)).getLong();
  }

  /** For a request that failed. A repeat runs only if none of the work has committed. */
  public void abandon(Attempt.First first) {
    settle(first, first.lease()::release);
  }

  /**
   * For a request that was refused, so that a repeat runs as if it were the first. All that a
   * refusal commits is a record of the attempt, such as a failed sign-in or a spent captcha.
   */
  public void release(Attempt.First first) {
    settle(first, first.lease()::delete);
  }

  private void markCommitted(Sql sql) {
    running.forEach(
        (first, thread) -> {
          if (thread.equals(Thread.currentThread())
              && sql.hasWritten()
              && !first.lease().update(sql, "committed = true")) {
            throw inProgress();
          }
        });
  }

  private static boolean claim(Sql sql, long userId, Attempt.First first) {
    int claimed =
        sql.update(
            """
            insert into idempotent_request (id, user_id, expires_at) values (?, ?, now() + ? * interval '1 second')
            on conflict (id) do update
            set answer = null, subjects = null, committed = false, leased_until = now(), expires_at = excluded.expires_at
            where %s
            """
                .formatted(FREE),
            first.key().id(),
            userId,
            KEPT_FOR.toSeconds());
    return claimed == 1 && first.lease().take(sql);
  }

  private Optional<Row> row(RequestKey key) {
    return database.one(
        "select answer, %s from idempotent_request where id = ? and not %s"
            .formatted(Lease.FREE, FREE),
        row -> {
          byte[] sealed = row.getBytes(1);
          if (sealed == null && row.getBoolean(2)) {
            throw new Problem(
                409,
                "answer-lost",
                "This was already carried out, wholly or in part, but its answer was lost. It has not been done again. Check the result before you ask for it anew.");
          }
          if (sealed != null && sealed.length == 0) {
            throw Problem.notFound(
                "This request was done, but its answer showed a link that has been erased since.");
          }
          return new Row(sealed == null ? null : key.open(sealed));
        },
        (Object) key.id());
  }

  private static <T> T await(Supplier<Optional<T>> look) {
    long start = System.nanoTime();
    while (true) {
      Optional<T> found = look.get();
      if (found.isPresent()) {
        return found.get();
      }
      if (System.nanoTime() - start > LONGEST_WAIT.toNanos()) {
        throw inProgress();
      }
      Pause.of(POLL);
    }
  }

  private static Problem inProgress() {
    return new Problem(
        409,
        "request-in-progress",
        "The same request is still being worked on. Send it again later to get its result.");
  }

  /** The work is done by now, so a failed write must not fail the request. A job tries it again. */
  private void settle(Attempt.First first, Consumer<Sql> lastWrite) {
    running.remove(first);
    Runnable write = () -> database.write(lastWrite);
    try {
      write.run();
    } catch (Problem unavailable) {
      unsettled.put(first, write);
    }
  }

  void watch(@Observes NodeStarted started, Scheduler scheduler) {
    scheduler.every(Duration.ofSeconds(1), "idempotency-leases", this::renew);
  }

  void renew() {
    unsettled.forEach(
        (first, write) -> {
          write.run();
          unsettled.remove(first);
        });
    running.keySet().forEach(first -> database.write(first.lease()::renew));
  }
}
