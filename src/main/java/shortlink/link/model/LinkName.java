package shortlink.link.model;

import org.jspecify.annotations.Nullable;
import shortlink.domain.Domain;
import shortlink.platform.text.BaseUrl;
import shortlink.url.Slug;

/**
 * What tells one live link from another: its slug on its domain. Deleted links may share both.
 *
 * @param deletedId picks one of the deleted links. Without it the name means the live link, or else
 *     the one deleted last.
 */
public record LinkName(Domain domain, Slug slug, @Nullable Long deletedId) implements CacheName {
  public LinkName(Domain domain, Slug slug) {
    this(domain, slug, null);
  }

  /** The name that visitors use, which is all that a cache knows. */
  public LinkName asVisited() {
    return new LinkName(domain, slug);
  }

  @Override
  public String text() {
    return slug.text();
  }

  public boolean isSameAddress(LinkName other) {
    return domain.id() == other.domain.id() && slug.equals(other.slug);
  }

  public String shortUrl() {
    return domain.baseUrl() + "/" + slug.encoded();
  }

  /** As someone would type it from paper: without a scheme, and in its own script. */
  public String readable() {
    BaseUrl base = domain.baseUrl();
    return base.toString()
            .replaceFirst("^https?://", "")
            .replace(base.host().name(), base.host().inUnicode())
        + "/"
        + slug.text();
  }
}
