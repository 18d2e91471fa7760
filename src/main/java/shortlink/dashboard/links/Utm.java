package shortlink.dashboard.links;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import shortlink.link.model.RedirectPolicy;
import shortlink.platform.http.UrlEncoded;
import shortlink.platform.text.Text;
import shortlink.url.TargetUrl;

/** Reads and writes a target's campaign parameters, leaving every other byte of it as it is. */
final class Utm {
  static final List<String> NAMES =
      List.of("utm_source", "utm_medium", "utm_campaign", "utm_term", "utm_content");

  /** No page is behind these, and a parameter would become part of the address or the number. */
  private static final Pattern NOT_A_PAGE = Pattern.compile("(?is)\\s*(?:(?:mailto|tel|sms):.*)?");

  private Utm() {}

  /** The value that all of the targets have, or empty. A field cannot hold a control character. */
  static String shared(Stream<String> targets, String name) {
    List<String> values =
        targets
            .filter(Utm::isPage)
            .map(
                target ->
                    find(target, name)
                        .map(pair -> UrlEncoded.parse(pair.group()).get(name))
                        .orElse(""))
            .distinct()
            .toList();
    return values.size() == 1 && !Text.hasControl(values.getFirst()) ? values.getFirst() : "";
  }

  /** As the other {@code shared}, for a link's targets. */
  static String shared(RedirectPolicy policy, String name) {
    return shared(policy.targets().map(TargetUrl::text), name);
  }

  static boolean has(String target, String name) {
    return find(target, name).isPresent();
  }

  /** Replaces the parameter where it stands, or adds it last. A blank value changes nothing. */
  static String with(String target, String name, String value) {
    if (value.isBlank() || !isPage(target)) {
      return target;
    }
    String pair = name + "=" + URLEncoder.encode(value.strip(), UTF_8).replace("+", "%20");
    String url = target.strip();
    MatchResult old = find(url, name).orElse(null);
    if (old != null) {
      return url.substring(0, old.start()) + pair + url.substring(old.end());
    }
    int end = endOfQuery(url);
    int query = url.substring(0, end).indexOf('?');
    boolean open = end == query + 1 || url.charAt(end - 1) == '&';
    return url.substring(0, end) + (query < 0 ? "?" : open ? "" : "&") + pair + url.substring(end);
  }

  /** Takes the parameter out, with one of the separators beside it. */
  static String without(String target, String name) {
    MatchResult old = find(target, name).orElse(null);
    if (old == null) {
      return target;
    }
    return without(
        target.startsWith("&", old.end())
            ? target.substring(0, old.start()) + target.substring(old.end() + 1)
            : target.substring(0, old.start() - 1) + target.substring(old.end()),
        name);
  }

  private static boolean isPage(String target) {
    return !NOT_A_PAGE.matcher(target).matches();
  }

  private static Optional<MatchResult> find(String url, String name) {
    int end = endOfQuery(url);
    int query = url.substring(0, end).indexOf('?');
    return query < 0
        ? Optional.empty()
        : Pattern.compile("(?:^|(?<=&))" + name + "(?:=[^&]*)?(?=&|$)")
            .matcher(url)
            .region(query + 1, end)
            .results()
            .findFirst();
  }

  private static int endOfQuery(String url) {
    return url.contains("#") ? url.indexOf('#') : url.length();
  }
}
