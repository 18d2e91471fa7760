package shortlink.api.http;

import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.core.UriInfo;
import org.jspecify.annotations.Nullable;
import shortlink.domain.Domains;
import shortlink.link.LinkFilter;
import shortlink.link.LinkSearch;
import shortlink.link.model.LinkName;
import shortlink.platform.Problem;
import shortlink.platform.Text;

/** Query parameters and headers, read so that a bad one is a 400 that names it. */
public final class Parameters {
  private Parameters() {}

  public static int number(String name, @Nullable String text, int least, int most, int fallback) {
    if (text == null || text.isEmpty()) {
      return fallback;
    }
    if (!text.matches("\\d{1,10}") || Long.parseLong(text) < least || Long.parseLong(text) > most) {
      throw Problem.invalid(name, "Use a whole number from " + least + " to " + most + ".");
    }
    return Integer.parseInt(text);
  }

  public static boolean flag(UriInfo uri, String name) {
    String value = uri.getQueryParameters().getFirst(name);
    return value != null && Text.flag(name, value);
  }

  /**
   * The link that a call means by the slug in its path, with {@code domain} and {@code deletedId}.
   */
  public static LinkName link(String slug, UriInfo uri, LinkSearch search) {
    MultivaluedMap<String, String> query = uri.getQueryParameters();
    return search.name(query.getFirst("domain"), slug, query.getFirst("deletedId"));
  }

  public static LinkFilter filter(UriInfo uri, Domains domains) {
    return LinkFilter.parse(uri.getQueryParameters()::getFirst, domains);
  }

  /** A proxy that compresses makes the tag weak, so that form counts too. */
  public static @Nullable Integer expectedVersion(@Nullable String ifMatch) {
    if (ifMatch == null || ifMatch.strip().equals("*")) {
      return null;
    }
    String version = ifMatch.strip().replaceFirst("^(?:W/)?\"(.*)\"$", "$1");
    if (!version.matches("\\d{1,9}")) {
      throw new Problem(
          412, "version-conflict", "If-Match must be the link's ETag, such as \"3\".");
    }
    return Integer.valueOf(version);
  }
}
