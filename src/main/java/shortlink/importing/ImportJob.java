package shortlink.importing;

import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import shortlink.importing.file.ImportOptions;
import shortlink.platform.json.Flat;
import shortlink.platform.json.TextValue;
import shortlink.platform.text.Text;

/**
 * An import or a preview, as any node can read it.
 *
 * @param file set if it came from a file that the dashboard keeps
 * @param options as {@link ImportOptions#parse} reads them
 */
public record ImportJob(
    UUID id,
    boolean dryRun,
    State state,
    @Nullable StoredUpload file,
    Map<String, String> options,
    Instant createdAt,
    ImportSummary summary) {

  public enum State implements TextValue {
    RUNNING,
    DONE,
    FAILED;

    @Override
    public String toString() {
      return Text.word(this);
    }
  }

  /** A job as the API shows it. */
  public record View(
      UUID id, State state, boolean dryRun, Instant createdAt, @Inline ImportSummary summary)
      implements Flat {}

  public View view() {
    return new View(id, state, dryRun, createdAt, summary);
  }
}
