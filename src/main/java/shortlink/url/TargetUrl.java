package shortlink.url;

import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import shortlink.platform.json.TextValue;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Host;
import shortlink.platform.text.Percent;
import shortlink.platform.text.Text;

/**
 * Where a link leads: printable ASCII, ready for a {@code Location} header. It is never parsed and
 * rebuilt, because every URL library changes some URL that a server cares about. Only what a header
 * cannot carry is encoded, in the way a browser would encode it.
 */
public record TargetUrl(String text) implements TextValue {
  public static final int MAX_BYTES = 8_000;

  private static final Set<String> NEVER = Set.of("javascript", "data", "file", "blob", "vbscript");
  private static final Pattern SCHEME = Pattern.compile("([a-zA-Z][a-zA-Z0-9+.-]*+):");
  private static final Pattern PORT_FOLLOWS = Pattern.compile("\\d++(?:[/\\\\?#]|$)");

  /** Browsers take any number of slashes after the scheme, and backslashes for slashes. */
  private static final Pattern WEB = Pattern.compile("(?is)(https?):[/\\\\]*+([^/\\\\?#]*+)(.*)");

  /** Browsers read ftp, ws and wss as they read http. Any other scheme needs its two slashes. */
  private static final Pattern AUTHORITY =
      Pattern.compile("(?i)(?:https?|ftp|wss?):[/\\\\]*+([^/\\\\?#]*+)|[^:]*+://([^/?#]*+)");

  private static final Pattern HOST_AND_PORT = Pattern.compile("(?s)(\\[[^]]*+]|[^:]*+)(?::(.*))?");

  /** The parts of an http or https target. {@code port} is -1 when there is none. */
  public record Web(Host host, int port, String rest) {}

  /** What a user typed, or a {@link Problem} that says why no link can lead there. */
  public static TargetUrl parse(String typed, Set<String> extraSchemes) {
    String input = trim(typed);
    if (input.isEmpty()) {
      throw refuse("The target is empty. Give the URL that the link should lead to.");
    }
    if (input.length() > MAX_BYTES) {
      throw tooLong();
    }
    if (Text.hasControl(input)) {
      throw refuse("The target contains a control character, such as a line break. Remove it.");
    }
    String url = withScheme(input, extraSchemes);
    Matcher web = WEB.matcher(url);
    String text =
        web.matches()
            ? web.group(1) + "://" + authority(web.group(2)) + Percent.encode(web.group(3))
            : other(url, extraSchemes);
    if (text.length() > MAX_BYTES) {
      throw tooLong();
    }
    return new TargetUrl(text);
  }

  /** Empty for a target that names none, such as {@code mailto:} or {@code tel:}. */
  public Optional<Host> host() {
    return authorityOf(text).flatMap(authority -> Host.parse(hostAndPort(authority).group(1)));
  }

  /** Empty for a scheme other than http and https. */
  public Optional<Web> web() {
    Matcher web = WEB.matcher(text);
    if (!web.matches()) {
      return Optional.empty();
    }
    Matcher parts = hostAndPort(web.group(2));
    return Host.parse(parts.group(1)).map(host -> new Web(host, port(parts), web.group(3)));
  }

  /** Adds a raw query to the target's own, before the fragment. */
  public TargetUrl withQuery(String query) {
    int hash = text.indexOf('#');
    String head = hash < 0 ? text : text.substring(0, hash);
    int questionMark = head.indexOf('?');
    String joint =
        questionMark < 0 ? "?" : questionMark == head.length() - 1 || head.endsWith("&") ? "" : "&";
    return new TargetUrl(head + joint + query + text.substring(head.length()));
  }

  /**
   * Drops the target's own parameters whose names are in that raw query, however each is encoded.
   */
  public TargetUrl withoutParametersOf(String query) {
    int hash = text.indexOf('#');
    int end = hash < 0 ? text.length() : hash;
    int start = text.indexOf('?') + 1;
    if (start == 0 || start > end) {
      return this;
    }
    Set<String> given =
        Stream.of(query.split("&")).map(TargetUrl::nameOf).collect(Collectors.toSet());
    String kept =
        Stream.of(text.substring(start, end).split("&"))
            .filter(parameter -> !given.contains(nameOf(parameter)))
            .collect(Collectors.joining("&"));
    return new TargetUrl(text.substring(0, start) + kept + text.substring(end));
  }

  private static String nameOf(String parameter) {
    return Percent.decode(parameter.split("=", 2)[0].replace('+', ' '));
  }

  @Override
  public String toString() {
    return text;
  }

  private static String withScheme(String input, Set<String> extraSchemes) {
    Matcher scheme = SCHEME.matcher(input);
    if (scheme.lookingAt()) {
      String name = scheme.group(1).toLowerCase(Locale.ROOT);
      boolean hostWithPort =
          looksLikeHost(name)
              && !extraSchemes.contains(name)
              && PORT_FOLLOWS.matcher(input.substring(scheme.end())).lookingAt();
      if (!hostWithPort) {
        return input;
      }
    }
    String authority = input.split("[/\\\\?#]", 2)[0];
    if (authority.replace(".", "").isEmpty()) {
      throw noHost();
    }
    if (!looksLikeHost(authority) || authority.startsWith(".") || authority.contains(" ")) {
      throw refuse("The target is not a URL. Give a full one, such as https://example.com/page.");
    }
    return "https://" + input;
  }

  private static boolean looksLikeHost(String text) {
    return text.contains(".") || text.startsWith("[") || text.matches("localhost(:\\d+)?");
  }

  private static String authority(String authority) {
    if (authority.contains("@")) {
      throw userName();
    }
    Matcher parts = hostAndPort(authority);
    String typedHost = parts.group(1);
    if (typedHost.isEmpty()) {
      throw noHost();
    }
    Host host =
        Host.parse(typedHost)
            .orElseThrow(
                () -> refuse("A browser would refuse the target's host. Check its spelling."));
    if (port(parts) > 65_535) {
      throw refuse("The target's port must be a number from 0 to 65535.");
    }
    boolean ascii = typedHost.chars().allMatch(c -> c < 0x80);
    return ascii ? authority : host.ascii() + authority.substring(typedHost.length());
  }

  private static Optional<String> authorityOf(String url) {
    Matcher found = AUTHORITY.matcher(url);
    return found.lookingAt()
        ? Optional.of(found.group(found.group(1) != null ? 1 : 2))
        : Optional.empty();
  }

  private static Matcher hostAndPort(String authority) {
    Matcher parts = HOST_AND_PORT.matcher(authority);
    if (!parts.matches()) {
      throw refuse("A browser would refuse the target's host. Check its spelling.");
    }
    return parts;
  }

  private static int port(Matcher hostAndPort) {
    String port = hostAndPort.group(2);
    if (port == null || port.isEmpty()) {
      return -1;
    }
    return port.matches("0*+\\d{0,5}") ? Integer.parseInt(port) : Integer.MAX_VALUE;
  }

  private static String other(String url, Set<String> extraSchemes) {
    String scheme = url.substring(0, url.indexOf(':')).toLowerCase(Locale.ROOT);
    if (NEVER.contains(scheme)) {
      throw refuse("The scheme " + scheme + ": is never allowed. Use http or https.");
    }
    if (!extraSchemes.contains(scheme)) {
      throw refuse(
          "The scheme "
              + scheme
              + ": is not allowed. Use http or https, or ask an admin to add it to"
              + " SHORTLINK_EXTRA_SCHEMES.");
    }
    if (authorityOf(url).filter(authority -> authority.contains("@")).isPresent()) {
      throw userName();
    }
    return Percent.encode(url);
  }

  /** Copying from a page or a document often brings a no-break space along. */
  private static String trim(String text) {
    return Text.trim(text, c -> Character.isWhitespace(c) || Character.isSpaceChar(c));
  }

  private static Problem userName() {
    return refuse(
        "The target has a user name before the host, which can disguise it. Remove that part.");
  }

  private static Problem noHost() {
    return refuse("The target has no host. Give a full URL, such as https://example.com/page.");
  }

  private static Problem tooLong() {
    return refuse(
        "The target is longer than " + MAX_BYTES + " bytes once encoded. Use a shorter one.");
  }

  public static Problem refuse(String reason) {
    return new Problem(400, "invalid-target", reason, "targetUrl");
  }
}
