package shortlink.link.bulk;

import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.job.Job;
import shortlink.job.JobState;
import shortlink.link.model.Link;
import shortlink.platform.json.Flat;
import shortlink.platform.json.Json;
import shortlink.platform.problem.Problem;

/**
 * A change to many links, as the API and the dashboard show it.
 *
 * @param id null for a dry run
 * @param undoable whether it has ended, and has changes that an undo would take back
 */
public record BulkJob(
    @Nullable UUID id,
    JobState state,
    @Inline Progress progress,
    @Nullable String error,
    boolean undoable)
    implements Flat {
  private static final String RUN_AGAIN =
      " The links changed so far stay changed. Start it again to finish.";

  private static final int REFUSALS_LISTED = 20;

  /**
   * How far a job has come.
   *
   * @param checked how many of the {@code matched} links have been looked at
   * @param refusals the first of the {@code refused} links, which could not take the change
   */
  public record Progress(
      long matched, long checked, long changed, long refused, List<Refusal> refusals) {
    static Progress none(long matched) {
      return new Progress(matched, 0, 0, 0, List.of());
    }

    Progress after(int moreChecked, int moreChanged, List<Refusal> more) {
      return new Progress(
          matched,
          checked + moreChecked,
          changed + moreChanged,
          refused + more.size(),
          Stream.concat(refusals.stream(), more.stream()).limit(REFUSALS_LISTED).toList());
    }
  }

  public record Refusal(String slug, String domain, String reason) {
    static Refusal of(Link link, Problem cause) {
      return new Refusal(link.name().slug().text(), link.name().domain().host(), cause.detail());
    }
  }

  static BulkJob of(Job job) {
    Progress progress = Json.read(job.progress(), Progress.class);
    return new BulkJob(
        job.id(),
        job.state(),
        progress,
        job.error() == null ? null : job.error() + RUN_AGAIN,
        job.state() != JobState.RUNNING
            && progress.changed() > 0
            && Undo.KINDS.contains(job.kind()));
  }
}
