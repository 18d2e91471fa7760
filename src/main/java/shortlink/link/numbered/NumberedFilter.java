package shortlink.link.numbered;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shortlink.domain.Domain;

/**
 * Which live links a {@link NumberedSearch} finds. A null part does not filter.
 *
 * @param text as in {@link LinkFilter}
 * @param createdFrom included, as {@code createdTo} is
 */
public record NumberedFilter(
    @Nullable String text,
    @Nullable Domain domain,
    TagSet with,
    TagSet without,
    @Nullable Instant createdFrom,
    @Nullable Instant createdTo,
    boolean withoutUsedUp,
    boolean withoutExpired) {
  /**
   * Stands for the links that have any of these tags, or all of them. An empty set does not filter.
   */
  public record TagSet(List<String> tags, boolean all) {}

  /** What links can be sorted by. */
  public enum Order {
    TARGET,
    SLUG,
    CREATED,
    TITLE,
    ALL_CLICKS,
    PEOPLES_CLICKS
  }
}
