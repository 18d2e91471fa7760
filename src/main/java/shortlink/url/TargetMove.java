package shortlink.url;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import shortlink.platform.problem.Problem;

/**
 * Gives the URLs that begin in one way another beginning, as when a website moves. The old one must
 * end where a host, a part of the path or a parameter does, so {@code example.com/art} takes {@code
 * example.com/art/1} along, but not {@code example.com/artists}.
 *
 * @param from begins with {@code ://} if it stands for both http and https
 */
public record TargetMove(String from, TargetUrl to) {
  private static final Pattern ORIGIN = Pattern.compile("[^:]*+://[^/?#]*+");
  private static final String STARTS_A_PART = "/?#&";
  private static final String ENDS_A_PART = "/?#&=";

  /** A refusal names the field {@code from} or {@code to}, after that prefix. */
  public static TargetMove parse(String fieldPrefix, String typedFrom, String typedTo) {
    String from = beginning(fieldPrefix + "from", typedFrom).text();
    TargetUrl to = beginning(fieldPrefix + "to", typedTo);
    boolean hasScheme = typedFrom.matches("(?isU)\\s*https?:.*");
    return new TargetMove(hasScheme ? from : from.substring("https".length()), to);
  }

  private static TargetUrl beginning(String field, String typed) {
    if (typed.isBlank()) {
      throw Problem.invalid(
          field, "Give the beginning of a URL, such as https://example.com/shop.");
    }
    try {
      return TargetUrl.parse(typed, Set.of());
    } catch (Problem refusal) {
      throw refusal.at(field);
    }
  }

  /**
   * The URL itself if it does not move. In a move from {@code /shop} to {@code /shop/old}, what is
   * there already stays, so that a move which was cut short can be run again.
   */
  public TargetUrl apply(TargetUrl url) {
    String rest = after(from, url.text());
    boolean arrived = after(from, to.text()) != null && after(to.text(), url.text()) != null;
    return rest == null || arrived ? url : new TargetUrl(joined(rest));
  }

  /** Null unless the URL has that beginning. Only the scheme and the host may differ in case. */
  private static @Nullable String after(String beginning, String whole) {
    String url = beginning.startsWith(":") ? whole.replaceFirst("(?i)^https?", "") : whole;
    if (!withLowerOrigin(url).startsWith(withLowerOrigin(beginning))) {
      return null;
    }
    String rest = url.substring(beginning.length());
    return isSeparated(beginning, rest) ? rest : null;
  }

  private static String withLowerOrigin(String url) {
    Matcher origin = ORIGIN.matcher(url);
    return origin.lookingAt()
        ? origin.group().toLowerCase(Locale.ROOT) + url.substring(origin.end())
        : url;
  }

  private static boolean isSeparated(String beginning, String rest) {
    return rest.isEmpty()
        || ENDS_A_PART.indexOf(beginning.charAt(beginning.length() - 1)) >= 0
        || (STARTS_A_PART.indexOf(rest.charAt(0)) >= 0
            && (rest.charAt(0) != '&' || beginning.contains("?")));
  }

  /** A query stays a query. If {@code to} ends in {@code =}, the rest of the path is that value. */
  private String joined(String rest) {
    String start = to.text();
    int query = start.indexOf('?');
    if (query < 0) {
      return withPath(start, from.contains("?") ? rest.replaceFirst("^&", "?") : rest);
    }
    if (from.contains("?")) {
      return withPath(start, rest);
    }
    String path = rest.split("[?#]", 2)[0];
    String end = rest.substring(path.length()).replaceFirst("^\\?", "&");
    return start.endsWith("=")
        ? start + path + end
        : withPath(start.substring(0, query), path) + start.substring(query) + end;
  }

  /** With one slash between the two, whichever of {@code from} and {@code to} ends in one. */
  private String withPath(String start, String rest) {
    if (rest.startsWith("/") && start.endsWith("/") && !from.endsWith("/")) {
      return start + rest.substring(1);
    }
    return start + (isSeparated(start, rest) ? "" : "/") + rest;
  }
}
