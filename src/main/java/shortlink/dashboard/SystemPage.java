package shortlink.dashboard;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.text.NumberFormat;
import java.time.Instant;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shortlink.dashboard.chart.Chart;
import shortlink.dashboard.web.AdminPage;
import shortlink.ops.LastBackup;
import shortlink.ops.RedisMemory;
import shortlink.ops.Status;

/** How the node that answers, and its stores, are doing. */
@Named
@RequestScoped
public class SystemPage extends AdminPage {
  private static final double TARGET_HIT_RATE = 0.9;
  private static final int ENOUGH_VISITS = 1_000;
  private static final double MEBIBYTE = 1024 * 1024;

  @Inject Status status;
  @Inject LastBackup backup;

  private Status.@Nullable Snapshot snapshot;

  @Override
  protected void load() {
    snapshot = status.snapshot();
  }

  public Status.Snapshot now() {
    return Objects.requireNonNull(snapshot);
  }

  /** Null if there has been none. */
  public @Nullable Instant lastBackup() {
    return backup.takenAt().orElse(null);
  }

  public boolean isBackupOverdue() {
    return backup.isOverdue();
  }

  /** Rounded down, so that a rate below the target never reads as the target. */
  public String hitRate() {
    return Math.floor(now().cache().hitRate() * 1_000) / 10 + "%";
  }

  /** Every link's first visit is a miss, so a young node's rate says little. */
  public boolean hasEnoughVisits() {
    return now().cache().requests() >= ENOUGH_VISITS;
  }

  public boolean onTarget() {
    return now().cache().hitRate() >= TARGET_HIT_RATE;
  }

  /** That many of the requests for existing links, as a bar's length. */
  public String share(long requests) {
    return Chart.percent(100.0 * requests / Math.max(1, now().cache().requests()));
  }

  /** Null while Redis does not answer. */
  public RedisMemory.@Nullable Reading redis() {
    return now().redis().orElse(null);
  }

  public String size(long bytes) {
    return String.format(Locale.ENGLISH, "%,.1f MB", bytes / MEBIBYTE);
  }

  public String latency(double share) {
    return now().latencies().visits() == 0
        ? "No visits yet"
        : NumberFormat.getInstance(Locale.ENGLISH).format(now().latencies().quantile(share) * 1_000)
            + " ms";
  }
}
