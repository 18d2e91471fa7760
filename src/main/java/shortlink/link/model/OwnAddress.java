package shortlink.link.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import shortlink.domain.Domain;
import shortlink.platform.text.Percent;
import shortlink.url.Slug;
import shortlink.url.TargetUrl;

/**
 * A target that this service would answer as a visit.
 *
 * @param path raw, without its first slash and the context path; empty for the home page
 */
public record OwnAddress(Domain domain, String path) {
  /**
   * The default domain must come first. A domain's {@code www.} does not count, since an
   * organisation's own site is usually there.
   */
  public static Optional<OwnAddress> of(TargetUrl target, List<Domain> domains) {
    return target
        .web()
        .flatMap(
            web ->
                domains.stream()
                    .filter(
                        domain ->
                            domain.host().equals(web.host().name()) && hasPort(domain, web.port()))
                    .findFirst()
                    .flatMap(
                        domain ->
                            visitedPath(web.rest(), domain.baseUrl().path())
                                .map(path -> new OwnAddress(domain, path))));
  }

  /** An added domain may stand behind a proxy on the usual ports, whatever the base URL's port. */
  private static boolean hasPort(Domain domain, int port) {
    int own = domain.baseUrl().port();
    return port == own || (isUsual(port) && (isUsual(own) || !domain.isDefault()));
  }

  /** The two usual ports redirect to each other, so they count as one. */
  private static boolean isUsual(int port) {
    return port == -1 || port == 80 || port == 443;
  }

  /**
   * The path as a browser sends it, with dot segments resolved. Empty if the service's own pages
   * answer it.
   */
  private static Optional<String> visitedPath(String rest, String contextPath) {
    var segments = new ArrayList<String>();
    for (String raw : rest.split("[?#]", 2)[0].split("[/\\\\]")) {
      String segment = Percent.decode(raw);
      if (segment.equals("..") && !segments.isEmpty()) {
        segments.removeLast();
      } else if (!segment.matches("\\.{0,2}")) {
        segments.add(raw);
      }
    }
    for (String expected : contextPath.split("/")) {
      if (!expected.isEmpty()
          && (segments.isEmpty() || !Percent.decode(segments.removeFirst()).equals(expected))) {
        return Optional.empty();
      }
    }
    return Optional.of(String.join("/", segments)).filter(path -> !Slug.isReserved(path));
  }
}
