package shortlink.dashboard;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.text.NumberFormat;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.dashboard.web.AdminPage;
import shortlink.dashboard.web.Formats;
import shortlink.ops.DiskSpace;
import shortlink.ops.LastBackup;
import shortlink.ops.RedisMemory;
import shortlink.ops.Status;

/** How the node that answers, and its stores, are doing. What needs attention comes first. */
@Named
@RequestScoped
public class SystemPage extends AdminPage {
  private static final double MEBIBYTE = 1024 * 1024;
  private static final double GIBIBYTE = 1024 * MEBIBYTE;

  /** One thing that an admin should know, with advice or further facts as its {@code detail}. */
  public record Finding(boolean fine, String headline, String detail) {}

  @Inject Status status;
  @Inject LastBackup backup;
  @Inject DiskSpace disk;
  @Inject Formats show;

  private Status.@Nullable Snapshot snapshot;
  private List<Finding> findings = List.of();

  @Override
  protected void load() {
    snapshot = status.snapshot();
    findings =
        Stream.concat(faults(), Stream.of(lastBackup(), room()))
            .sorted(Comparator.comparing(Finding::fine))
            .toList();
  }

  public List<Finding> findings() {
    return findings;
  }

  public String verdict() {
    long open = findings.stream().filter(finding -> !finding.fine()).count();
    return open == 0
        ? "Nothing needs attention"
        : open == 1 ? "One thing needs attention" : open + " things need attention";
  }

  public Status.Snapshot now() {
    return Objects.requireNonNull(snapshot);
  }

  /** Null while Redis does not answer. */
  public RedisMemory.@Nullable Reading redis() {
    return now().redis().orElse(null);
  }

  /** Rounded down, so that only a node without a miss reads 100%. */
  public String hitRate() {
    return (int) (now().cache().hitRate() * 100) + "%";
  }

  public String latency(double share) {
    return NumberFormat.getInstance(Locale.ENGLISH)
            .format(now().latencies().quantile(share) * 1_000)
        + " ms";
  }

  public String size(long bytes) {
    return bytes < GIBIBYTE
        ? String.format(Locale.ENGLISH, "%,.1f MB", bytes / MEBIBYTE)
        : String.format(Locale.ENGLISH, "%,.1f GB", bytes / GIBIBYTE);
  }

  private Stream<Finding> faults() {
    List<String> warnings = now().warnings();
    return warnings.isEmpty()
        ? Stream.of(
            new Finding(
                true,
                "This node has no fault.",
                "It reaches PostgreSQL and Redis, and its background jobs work."))
        : warnings.stream().map(warning -> new Finding(false, warning, ""));
  }

  private Finding lastBackup() {
    String advice = "On the server, run “shortlink backup”.";
    return backup
        .takenAt()
        .map(
            time -> {
              String taken = "The last good one is from " + show.time(time) + ".";
              return backup.isOverdue()
                  ? new Finding(false, "A backup is overdue.", taken + " " + advice)
                  : new Finding(true, "A backup was taken " + show.ago(time) + ".", taken);
            })
        .orElse(new Finding(false, "No checked backup is on record.", advice));
  }

  private Finding room() {
    String database =
        "The database takes "
            + size(disk.databaseBytes())
            + ". If it is on another disk, this node cannot see the room there.";
    return disk.ofStateFolder()
        .map(
            room ->
                new Finding(
                    !room.isLow(),
                    "The disk of this node’s state folder has %s%s of %s free."
                        .formatted(
                            room.isLow() ? "only " : "", size(room.free()), size(room.total())),
                    database))
        .orElse(
            new Finding(
                false,
                "This node cannot read its state folder, where clicks wait during an outage.",
                database));
  }
}
