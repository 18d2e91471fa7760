package shortlink.url;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Percent;

/**
 * Puts a visitor's path into a target, where it can change neither the host nor the folders above
 * it.
 */
public final class PathForwarding {
  private static final String PLACEHOLDER = "{path}";

  /** The origin, the path, the query and the fragment. */
  private static final Pattern PARTS =
      Pattern.compile("(?is)(https?://[^/\\\\?#]*+)([^?#]*+)([^#]*+)(.*)");

  /** Some servers drop what follows a semicolon before they resolve the dots. */
  private static final Pattern DOT_SEGMENT = Pattern.compile("(?:^|[/\\\\])\\.{1,2}(?=$|[/\\\\;])");

  private PathForwarding() {}

  /** Refuses a target that cannot take a path. */
  public static void check(String field, TargetUrl target) {
    Matcher parts = PARTS.matcher(target.text());
    if (!parts.matches()) {
      throw new Problem(
          400,
          "invalid-target",
          "Only an http or https target can take the visitor's path.",
          field);
    }
    if (parts.group(1).contains(PLACEHOLDER)
        || (parts.group(2).isEmpty() && hasPlaceholder(target))) {
      throw new Problem(
          400,
          "invalid-target",
          "{path} may stand only after the slash that follows the host.",
          field);
    }
  }

  public static boolean hasPlaceholder(TargetUrl target) {
    return target.text().contains(PLACEHOLDER);
  }

  /**
   * Puts the raw {@code rest} in place of {@code {path}}, or appends it to the path. Empty if that
   * would add a backslash or a segment of dots.
   */
  public static Optional<TargetUrl> apply(TargetUrl target, String rest) {
    Matcher parts = PARTS.matcher(target.text());
    String decoded = Percent.decode(rest);
    if (!parts.matches() || decoded.contains("\\") || dotSegments(rest) > 0) {
      return Optional.empty();
    }
    String safe = Percent.encode(rest).replace("#", "%23").replace("?", "%3F");
    String own = parts.group(2);
    String path =
        hasPlaceholder(target)
            ? own.replace(PLACEHOLDER, safe)
            : safe.isEmpty() || own.endsWith("/") ? own + safe : own + "/" + safe;
    // The target's own text beside the placeholder could complete a dot segment.
    return dotSegments(path) > dotSegments(own)
        ? Optional.empty()
        : Optional.of(
            new TargetUrl(
                parts.group(1) + path + fill(parts.group(3), safe) + fill(parts.group(4), safe)));
  }

  /**
   * A domain's {@code notFoundUrl} with the missed slug, encoded so that it is one value in a query
   * too.
   */
  public static TargetUrl withMissedSlug(TargetUrl target, String slug) {
    String encoded = URLEncoder.encode(slug, UTF_8).replace("+", "%20").replace("%2F", "/");
    return hasPlaceholder(target)
        ? apply(target, encoded).or(() -> apply(target, "")).orElse(target)
        : target;
  }

  /**
   * Among parameters the rest is one value, so that it cannot start another or turn into a space. A
   * fragment can be a path of its own, and has parameters only from its first {@code ?} or {@code
   * =}.
   */
  private static String fill(String queryOrFragment, String rest) {
    if (!queryOrFragment.contains(PLACEHOLDER)) {
      return queryOrFragment;
    }
    String path = queryOrFragment.split("[?=]", 2)[0];
    String value =
        rest.replace("&", "%26").replace("+", "%2B").replace("=", "%3D").replace(";", "%3B");
    return path.replace(PLACEHOLDER, rest)
        + queryOrFragment.substring(path.length()).replace(PLACEHOLDER, value);
  }

  private static long dotSegments(String raw) {
    return DOT_SEGMENT.matcher(Percent.decode(raw)).results().count();
  }
}
