package shortlink.link;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import shortlink.domain.Domain;
import shortlink.url.Slug;

/**
 * A request for a link.
 *
 * @param slug null to have one generated
 * @param past set for a link that comes from another service
 */
public record NewLink(Domain domain, @Nullable Slug slug, LinkEdit fields, @Nullable Past past) {
  /** What a link brings along from another service. */
  public record Past(@Nullable Instant createdAt, long clicks, long botClicks) {}

  public NewLink(Domain domain, @Nullable Slug slug, LinkEdit fields) {
    this(domain, slug, fields, null);
  }
}
