package shortlink.job;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.platform.postgres.Lease;
import shortlink.platform.postgres.Rows;

/**
 * A job as any node can read it.
 *
 * @param keyTeamId the team that the starting key was limited to
 * @param progress JSON, in the form that its kind writes
 * @param error why it failed
 */
public record Job(
    UUID id,
    String kind,
    long userId,
    @Nullable Long keyTeamId,
    JobState state,
    String progress,
    @Nullable String error,
    Instant createdAt) {
  /** Reads a row of the table {@code job}. */
  public static final String SELECT =
      "select *, state = 'running' and " + Lease.FREE + " as abandoned from job ";

  /** A job whose lease has run out has failed. */
  public static Job read(ResultSet row) throws SQLException {
    Job job = Rows.read(row, Job.class);
    return row.getBoolean("abandoned")
        ? new Job(
            job.id,
            job.kind,
            job.userId,
            job.keyTeamId,
            JobState.FAILED,
            job.progress,
            RunningJob.LOST,
            job.createdAt)
        : job;
  }

  /** A job is for its user and for admins. */
  public boolean isSeenBy(Actor actor) {
    return actor.seesWorkOf(userId, keyTeamId);
  }
}
