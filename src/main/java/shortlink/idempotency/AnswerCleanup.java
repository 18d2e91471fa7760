package shortlink.idempotency;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.postgres.Database;

/**
 * Drops the requests that have expired, and the oldest answers of a user who is over the storage
 * quota. The row of such an answer stays, so that its work is not done again.
 */
@Singleton
class AnswerCleanup {
  private static final long BYTES_PER_USER = 128L * 1024 * 1024;
  private static final int ROWS_PER_STEP = 2_000;

  /** A row and its index entries take about 200 bytes besides the answer. */
  private static final String SIZE = "octet_length(answer) + 200";

  private final Database database;

  @Inject
  AnswerCleanup(Database database) {
    this.database = database;
  }

  void watch(@Observes NodeStarted started, Scheduler scheduler) {
    scheduler.every(Duration.ofMinutes(1), "idempotency-cleanup", () -> run(BYTES_PER_USER));
  }

  void run(long bytesPerUser) {
    database.deleteInSteps("idempotent_request", IdempotentRequests.FREE, ROWS_PER_STEP);
    List<Long> overQuota =
        database.list(
            "select user_id from idempotent_request group by user_id having sum(%s) > ?"
                .formatted(SIZE),
            row -> row.getLong(1),
            bytesPerUser);
    for (long userId : overQuota) {
      database.repeat(
          sql ->
              sql.update(
                      """
                      update idempotent_request set answer = null, subjects = null where id in (
                        select id from (
                          select id, sum(%s) over (order by expires_at desc, id) as bytes
                          from idempotent_request where user_id = ? and answer is not null) newest_first
                        where bytes > ? limit ?)
                      """
                          .formatted(SIZE),
                      userId,
                      bytesPerUser,
                      ROWS_PER_STEP)
                  == ROWS_PER_STEP);
    }
  }
}
