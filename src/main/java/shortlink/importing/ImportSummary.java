package shortlink.importing;

import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shortlink.importing.file.Column;
import shortlink.link.FieldChange;
import shortlink.platform.json.Flat;

/**
 * How a file was understood, and what has come of its rows so far. The lists hold only their first
 * entries, while the report has all.
 *
 * @param error why the job failed
 */
public record ImportSummary(
    @Inline Reading reading,
    @Inline Counts counts,
    List<Rejection> rejected,
    List<Note> notes,
    List<Sample> sample,
    List<Change> changes,
    @Nullable String error)
    implements Flat {
  /**
   * How the file was understood.
   *
   * @param source the service that wrote it, if that is known
   * @param visitLog whether its rows, and so the counts, are visits
   * @param domain takes the rows that name none of ours
   */
  public record Reading(
      String format,
      @Nullable String source,
      boolean visitLog,
      String encoding,
      String domain,
      List<Column> columns,
      List<String> warnings,
      List<ForeignDomain> foreignDomains) {}

  /** A row may hold two links. {@code disabled} counts among those {@code created}. */
  public record Counts(
      long rows,
      long rowsDone,
      long created,
      long updated,
      long disabled,
      long unchanged,
      long rejectedCount) {}

  /** {@code service} is set for the host of a shortening service, such as bit.ly. */
  public record ForeignDomain(String host, long rows, boolean service, String advice) {
    public static ForeignDomain of(String host, long rows, boolean service) {
      return new ForeignDomain(
          host,
          rows,
          service,
          service
              ? "Addresses on "
                  + host
                  + " stay with that service. The same slugs will work on your domain."
              : "If "
                  + host
                  + " is yours, add it as a domain before importing, and its old addresses will work here."
                  + " If not, they stay with the service that owns it.");
    }
  }

  public record Rejection(long row, String reason) {}

  public record Note(long row, String note) {}

  /** What a row changes in a link that exists. */
  public record Change(long row, String shortUrl, List<FieldChange> fields) {}

  /** One of the first links. {@code shortUrl} is null for a slug that is yet to be generated. */
  public record Sample(
      long row,
      @Nullable String shortUrl,
      String targetUrl,
      @Nullable String title,
      List<String> tags,
      @Nullable Instant createdAt,
      long clicks,
      @Inline Availability availability)
      implements Flat {}

  public record Availability(
      boolean enabled, @Nullable String state, @Nullable Instant expiresAt) {}

  /** Without the rows of an erased link. Any column's example may have come from one of them. */
  ImportSummary without(Set<Long> rows) {
    return new ImportSummary(
        new Reading(
            reading.format,
            reading.source,
            reading.visitLog,
            reading.encoding,
            reading.domain,
            reading.columns.stream().map(Column::withoutExample).toList(),
            reading.warnings,
            reading.foreignDomains),
        counts,
        rejected.stream().filter(entry -> !rows.contains(entry.row)).toList(),
        notes.stream().filter(entry -> !rows.contains(entry.row)).toList(),
        sample.stream().filter(entry -> !rows.contains(entry.row)).toList(),
        changes.stream().filter(entry -> !rows.contains(entry.row)).toList(),
        error);
  }

  ImportSummary failed(String cause) {
    return new ImportSummary(reading, counts, rejected, notes, sample, changes, cause);
  }
}
