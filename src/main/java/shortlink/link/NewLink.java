package shortlink.link;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shortlink.domain.Domain;
import shortlink.link.model.Alias;
import shortlink.url.Slug;

/**
 * A request for a link.
 *
 * @param slug null to have one generated
 * @param slugLength of a generated slug; null for the usual one
 * @param aliases numbered from 1
 * @param past set for a link that comes from another service
 */
public record NewLink(
    Domain domain,
    @Nullable Slug slug,
    @Nullable Integer slugLength,
    LinkEdit fields,
    List<Alias> aliases,
    @Nullable Past past) {
  /** What a link brings along from another service. */
  public record Past(@Nullable Instant createdAt, long clicks, long botClicks) {}

  public NewLink(Domain domain, @Nullable Slug slug, LinkEdit fields) {
    this(domain, slug, fields, null);
  }

  public NewLink(Domain domain, @Nullable Slug slug, LinkEdit fields, @Nullable Past past) {
    this(domain, slug, null, fields, List.of(), past);
  }

  public NewLink withSlugLength(int length) {
    return new NewLink(domain, slug, length, fields, aliases, past);
  }

  public NewLink withAliases(List<Alias> wanted) {
    return new NewLink(domain, slug, slugLength, fields, wanted, past);
  }

  SlugClaims.Origin origin() {
    if (slug == null) {
      return SlugClaims.Origin.GENERATED;
    }
    return past == null ? SlugClaims.Origin.CHOSEN : SlugClaims.Origin.IMPORTED;
  }
}
