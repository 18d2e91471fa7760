package shortlink.export;

import org.jspecify.annotations.Nullable;
import shortlink.link.model.LinkName;
import shortlink.platform.text.Secrets;
import shortlink.url.Slug;
import shortlink.url.TargetUrl;

/**
 * What a static site answers at one address.
 *
 * @param below whether it is for the paths below the address, instead of the address itself
 * @param exactCase whether the slug is also in use in another case
 * @param yields whether it yields to any other route for the same paths
 * @param redirect null to answer as for an unknown slug, so that no other link answers instead
 */
record StaticRoute(
    LinkName address,
    boolean below,
    boolean exactCase,
    boolean yields,
    @Nullable Redirect redirect) {
  /** Stands in a target for the visitor's path. It is random, so that no user's text has it. */
  static final String REST = Secrets.base62(20);

  record Redirect(int status, TargetUrl target, boolean forwardQuery) {
    /** The service then escapes the visitor's path, which a static site cannot. */
    boolean hasRestInParameters() {
      return target.text().split("[?#]", 2)[0].length() < target.text().lastIndexOf(REST);
    }
  }

  /** As a browser asks for it. */
  String path() {
    return address.domain().baseUrl().path() + "/" + address.slug().encoded();
  }

  /**
   * Routes are tried in this order, as the service tries them: exact ones, and then the longer
   * slugs first.
   */
  int rank() {
    int parts = address.slug().text().split("/", -1).length;
    return 2 * (below ? Slug.MAX_LENGTH - parts : 0) + (yields ? 1 : 0);
  }
}
