package shortlink.link.model;

import java.util.List;
import org.jspecify.annotations.Nullable;
import shortlink.domain.Domain;
import shortlink.url.Slug;

/**
 * What tells one live link from another: its slug on its domain. Deleted links may share both.
 *
 * @param deletedId picks one of the deleted links. Without it the name means the live link, or else
 *     the one deleted last.
 */
public record LinkName(Domain domain, Slug slug, @Nullable Long deletedId) {
  public LinkName(Domain domain, Slug slug) {
    this(domain, slug, null);
  }

  /** The name that visitors use, which is all that a cache knows. */
  public LinkName asVisited() {
    return new LinkName(domain, slug);
  }

  /**
   * Unique across domains: the slug alone on the default one, else {@code host/slug}. A slash
   * within the slug is escaped, so that it cannot pass for the one after a host.
   */
  public String key() {
    String escaped = slug.text().replace("/", "%2F");
    return domain.isDefault() ? escaped : domain.host() + "/" + escaped;
  }

  /** The slug in a {@link #key}. */
  public static String slugOf(String key) {
    return key.substring(key.indexOf('/') + 1).replace("%2F", "/");
  }

  public static List<String> keys(List<LinkName> names) {
    return names.stream().map(LinkName::key).toList();
  }

  public String shortUrl() {
    return domain.baseUrl() + "/" + slug.encoded();
  }
}
