package shortlink.platform.outbound;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import shortlink.platform.text.Host;
import shortlink.platform.text.Percent;

/**
 * Where an outbound request goes.
 *
 * @param port -1 for the scheme's own
 * @param path with the query, exactly as the request line has it
 */
public record Endpoint(String scheme, Host host, int port, String path) {
  private static final Pattern URL =
      Pattern.compile(
          "(?i)(https?)://(\\[[^]]*+]|[^/\\\\?#:@]*+)(?::(\\d{0,5}+))?((?:[/\\\\][^?#]*+)?)(\\?[^#]*+)?(?:#.*)?");

  /**
   * What browsers leave in a URL, and {@link URI} refuses. A bracket is right only around a host.
   */
  private static final Pattern NOT_IN_A_URI =
      Pattern.compile(
          "[\"<>\\\\^`{|}]|%(?!\\p{XDigit}{2})|(?<!//)\\[|](?<!//\\[[\\p{XDigit}:.]{2,45}])");

  /** Empty unless that is an http or https URL without a user name. */
  public static Optional<Endpoint> parse(String url) {
    Matcher parts = URL.matcher(Percent.encode(url));
    if (!parts.matches()) {
      return Optional.empty();
    }
    String scheme = parts.group(1).toLowerCase(Locale.ROOT);
    int port =
        parts.group(3) == null || parts.group(3).isEmpty() ? -1 : Integer.parseInt(parts.group(3));
    String path =
        (parts.group(4).isEmpty() ? "/" : parts.group(4).replace('\\', '/'))
            + Objects.toString(parts.group(5), "");
    return Host.parse(parts.group(2))
        .filter(host -> port <= 65_535)
        .map(host -> new Endpoint(scheme, host, port, path));
  }

  /** Where a {@code Location} header in this endpoint's answer leads, if a request can go there. */
  public Optional<Endpoint> resolve(String location) {
    if (location.matches("(?is)[a-z][a-z0-9+.-]*+:.*")) {
      return parse(location);
    }
    if (location.startsWith("?")) {
      // URI follows an older standard here, which drops the path's last segment.
      return parse(toString().replaceFirst("\\?.*", "") + location);
    }
    try {
      return parse(asUri(toString()).resolve(asUri(location)).toString());
    } catch (URISyntaxException e) {
      return Optional.empty();
    }
  }

  @Override
  public String toString() {
    return scheme + "://" + host.ascii() + (port < 0 ? "" : ":" + port) + path;
  }

  /** The host as a resolver takes it. */
  String hostName() {
    return host.ascii().replaceAll("[\\[\\]]", "");
  }

  private static URI asUri(String url) throws URISyntaxException {
    return new URI(
        NOT_IN_A_URI
            .matcher(Percent.encode(url))
            .replaceAll(found -> "%%%02X".formatted((int) found.group().charAt(0))));
  }
}
