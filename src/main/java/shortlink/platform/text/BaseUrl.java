package shortlink.platform.text;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An http or https address that paths are appended to.
 *
 * @param port -1 for the scheme's own
 * @param path empty, or a path without a final slash
 */
public record BaseUrl(String scheme, Host host, int port, String path) {
  private static final Pattern FORM =
      Pattern.compile("(?i)(https?)://(\\[[^]]+]|[^/:?#@]+)(?::(\\d{1,5}))?((?:/[\\w.~-]+)*)/?");

  public static Optional<BaseUrl> parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      return Optional.empty();
    }
    String scheme = parts.group(1).toLowerCase(Locale.ROOT);
    int given = parts.group(3) == null ? -1 : Integer.parseInt(parts.group(3));
    int port = given == (scheme.equals("https") ? 443 : 80) ? -1 : given;
    return Host.parse(parts.group(2))
        .filter(host -> port <= 65535)
        .map(host -> new BaseUrl(scheme, host, port, parts.group(4)));
  }

  public boolean isHttps() {
    return scheme.equals("https");
  }

  /** The same scheme, port and path on another host. */
  public BaseUrl on(String otherHost) {
    return new BaseUrl(scheme, new Host(otherHost), port, path);
  }

  public String origin() {
    return scheme + "://" + host.ascii() + (port < 0 ? "" : ":" + port);
  }

  @Override
  public String toString() {
    return origin() + path;
  }
}
