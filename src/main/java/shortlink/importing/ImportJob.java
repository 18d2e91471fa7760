package shortlink.importing;

import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import shortlink.importing.file.ImportOptions;
import shortlink.job.JobState;
import shortlink.platform.json.Flat;

/**
 * An import or a preview, as any node can read it.
 *
 * @param file set if it came from a file that the dashboard keeps
 * @param options as {@link ImportOptions#parse} reads them
 */
public record ImportJob(
    UUID id,
    boolean dryRun,
    JobState state,
    @Nullable StoredUpload file,
    Map<String, String> options,
    Instant createdAt,
    ImportSummary summary) {

  /** A job as the API shows it. */
  public record View(
      UUID id, JobState state, boolean dryRun, Instant createdAt, @Inline ImportSummary summary)
      implements Flat {}

  public View view() {
    return new View(id, state, dryRun, createdAt, summary);
  }
}
