package shortlink.platform.settings;

import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.postgresql.Driver;
import redis.clients.jedis.HostAndPort;
import shortlink.platform.problem.CannotStart;
import shortlink.platform.text.BaseUrl;

/**
 * Every setting, read and checked once at start-up. A message about a bad value names the setting
 * and never repeats the value, which may be a secret.
 */
public final class Settings {
  public static final int SHORTEST_SLUG = 5;
  public static final int LONGEST_SLUG = 32;

  public final String dbUrl;
  public final String dbUser;
  public final String dbPassword;
  public final URI redisUrl;
  public final List<HostAndPort> redisSentinels;
  public final boolean redisCluster;
  public final BaseUrl baseUrl;
  public final Optional<String> adminPassword;
  public final Optional<String> adminApiKey;
  public final boolean adminReset;
  public final Duration cacheTtl;

  /** Of generated slugs. */
  public final int slugLength;

  /** How long statistics keep their breakdowns by quarter hour; empty for ever. */
  public final Optional<Duration> statsDetail;

  public final boolean publicCreate;
  public final int postsPerMinute;
  public final int apiWritesPerMinute;
  public final List<IPAddress> trustedProxies;
  public final Optional<BaseUrl> cdnUrl;
  public final Optional<Path> geoipFile;
  public final Optional<String> countryHeader;
  public final Set<String> extraSchemes;
  public final boolean fetchTargets;

  /** What outbound requests may reach besides public addresses. */
  public final List<IPAddress> outboundAllow;

  /** The node runs on a copy of the data, and so sends no webhook and requests no target. */
  public final boolean rehearsal;

  public final Optional<Oidc> oidc;
  public final boolean passwordSignIn;
  public final SecondFactor secondFactor;
  public final Path stateDir;

  /** Who must have a second factor to sign in with a password. */
  public enum SecondFactor {
    OPTIONAL,
    ADMINS,
    EVERYONE
  }

  /**
   * The OpenID Connect provider. A client without a secret relies on PKCE alone.
   *
   * @param scopes empty to choose them by what the provider offers
   */
  public record Oidc(
      String issuer,
      String clientId,
      Optional<String> clientSecret,
      List<String> scopes,
      String groupsClaim,
      Optional<String> memberGroup,
      Optional<String> adminGroup,
      int graceDays) {
    @Override
    public String toString() {
      return "Oidc[" + issuer + "]";
    }
  }

  private final Function<String, Optional<String>> source;

  public Settings(Function<String, Optional<String>> source) {
    this.source = source;
    dbUrl = required("DB_URL", "a URL such as jdbc:postgresql://host/shortlink", Settings::jdbcUrl);
    dbUser = required("DB_USER", "the database account's name", Optional::of);
    dbPassword =
        verbatim("DB_PASSWORD")
            .orElseThrow(() -> missing("DB_PASSWORD", "that account's password"));
    redisUrl =
        required("REDIS_URL", "a URL such as redis://:password@host:6379/0", Settings::redisUrl);
    redisSentinels = list("REDIS_SENTINELS", "a list of host:port", Settings::hostAndPort);
    redisCluster = flag("REDIS_CLUSTER");
    if (redisCluster && !(redisSentinels.isEmpty() && redisUrl.getPath().matches("/?0*"))) {
      throw bad("REDIS_CLUSTER", "false with Sentinels, or with a database other than 0");
    }
    // Payara reads this one itself, and would take a bad value for every interface.
    optional(
        "LISTEN_ADDRESS",
        "an IP address such as 0.0.0.0",
        v -> matching(v, "[^/]+").flatMap(Settings::range));
    baseUrl = required("BASE_URL", "an address such as https://sho.rt", BaseUrl::parse);
    adminPassword = verbatim("ADMIN_PASSWORD");
    adminApiKey = optional("ADMIN_API_KEY", "32 or more characters", v -> matching(v, ".{32,}"));
    cacheTtl = Duration.ofSeconds(number("CACHE_TTL_SECONDS", 1, 86_400, 300));
    slugLength = number("SLUG_LENGTH", SHORTEST_SLUG, LONGEST_SLUG, 8);
    statsDetail =
        Optional.of(number("STATS_DETAIL_DAYS", 1, 36_500, 0))
            .filter(days -> days > 0)
            .map(Duration::ofDays);
    stateDir =
        optional("STATE_DIR", "a folder's path", value -> Optional.of(Path.of(value)))
            .orElse(Path.of(System.getProperty("user.home"), ".local/state/shortlink"));
    adminReset = flag("ADMIN_RESET");
    publicCreate = flag("PUBLIC_CREATE");
    postsPerMinute = number("POSTS_PER_MINUTE", 1, 100_000_000, 60);
    apiWritesPerMinute = number("API_WRITES_PER_MINUTE", 0, 100_000_000, 600);
    trustedProxies =
        list("TRUSTED_PROXIES", "a list of ranges such as 10.0.0.0/8", Settings::range);
    rehearsal = flag("REHEARSAL");
    fetchTargets = flag("FETCH_TARGETS") && !rehearsal;
    outboundAllow = list("OUTBOUND_ALLOW", "a list of ranges such as 10.0.0.0/8", Settings::range);
    cdnUrl = optional("CDN_URL", "an address such as https://cdn.sho.rt", BaseUrl::parse);
    geoipFile = optional("GEOIP_FILE", "the path of a readable MMDB file", Settings::readable);
    countryHeader = optional("COUNTRY_HEADER", "a header's name", v -> matching(v, "[\\w-]+"));
    extraSchemes =
        Set.copyOf(
            list(
                "EXTRA_SCHEMES",
                "a list of schemes such as mailto,tel",
                v -> matching(v.toLowerCase(Locale.ROOT), "[a-z][a-z0-9+.-]*")));
    passwordSignIn = flag("PASSWORD_SIGN_IN", true);
    secondFactor =
        optional(
                "SECOND_FACTOR",
                "optional, admins or everyone",
                v -> matching(v.toUpperCase(Locale.ROOT), "OPTIONAL|ADMINS|EVERYONE"))
            .map(SecondFactor::valueOf)
            .orElse(SecondFactor.OPTIONAL);
    oidc =
        !passwordSignIn || verbatim("OIDC_ISSUER").or(() -> verbatim("OIDC_CLIENT_ID")).isPresent()
            ? Optional.of(oidc())
            : Optional.empty();
  }

  private Oidc oidc() {
    String issuer =
        "the OpenID Connect provider's https address, such as https://id.example.org/realms/staff";
    return new Oidc(
        required(
            "OIDC_ISSUER",
            passwordSignIn ? issuer : issuer + ", since SHORTLINK_PASSWORD_SIGN_IN is false",
            Settings::issuer),
        required("OIDC_CLIENT_ID", "this service's client id at the provider", Optional::of),
        verbatim("OIDC_CLIENT_SECRET"),
        optional("OIDC_SCOPES", "a list of scopes such as openid,profile,email", Settings::scopes)
            .orElse(List.of()),
        verbatim("OIDC_GROUPS_CLAIM").map(String::strip).orElse("groups"),
        verbatim("OIDC_MEMBER_GROUP").map(String::strip),
        verbatim("OIDC_ADMIN_GROUP").map(String::strip),
        number("OIDC_GRACE_DAYS", 1, 36_500, 30));
  }

  /** The value as it was given, or as the file of the setting with _FILE after it holds it. */
  private Optional<String> verbatim(String name) {
    Optional<String> file = given(name + "_FILE");
    if (file.isEmpty()) {
      return given(name);
    }
    if (given(name).isPresent()) {
      throw bad(name, "unset while SHORTLINK_" + name + "_FILE is set");
    }
    try {
      // Editors and "echo" end a file with a line break.
      return Optional.of(Files.readString(Path.of(file.get().strip())).replaceFirst("\\R+\\z", ""))
          .filter(value -> !value.isBlank());
    } catch (IOException | InvalidPathException e) {
      throw bad(name + "_FILE", "the path of a readable text file");
    }
  }

  private Optional<String> given(String name) {
    return source.apply("SHORTLINK_" + name).filter(value -> !value.isBlank());
  }

  private <T> Optional<T> optional(
      String name, String expected, Function<String, Optional<T>> parser) {
    return verbatim(name)
        .map(value -> parser.apply(value.strip()).orElseThrow(() -> bad(name, expected)));
  }

  private <T> T required(String name, String expected, Function<String, Optional<T>> parser) {
    return optional(name, expected, parser).orElseThrow(() -> missing(name, expected));
  }

  private <T> List<T> list(String name, String expected, Function<String, Optional<T>> parser) {
    return verbatim(name).stream()
        .flatMap(value -> Arrays.stream(value.split(",")))
        .filter(item -> !item.isBlank())
        .map(item -> parser.apply(item.strip()).orElseThrow(() -> bad(name, expected)))
        .toList();
  }

  private boolean flag(String name) {
    return flag(name, false);
  }

  private boolean flag(String name, boolean fallback) {
    return optional(name, "true or false", v -> matching(v, "(?i)true|false"))
        .map(Boolean::parseBoolean)
        .orElse(fallback);
  }

  private int number(String name, int least, int most, int fallback) {
    return optional(
            name,
            "a whole number from " + least + " to " + most,
            v -> matching(v, "\\d{1,9}").map(Integer::valueOf).filter(n -> n >= least && n <= most))
        .orElse(fallback);
  }

  private static CannotStart missing(String name, String expected) {
    return new CannotStart("SHORTLINK_" + name + " is not set. It must be " + expected + ".");
  }

  private static CannotStart bad(String name, String expected) {
    return new CannotStart("SHORTLINK_" + name + " must be " + expected + ".");
  }

  private static Optional<String> matching(String value, String pattern) {
    return Optional.of(value).filter(v -> v.matches(pattern));
  }

  private static Optional<String> jdbcUrl(String value) {
    // The driver logs a URL that it cannot parse, so it sees none of the part with the password.
    return matching(value, "jdbc:postgresql:[^@?]*(\\?([^%]++|%\\p{XDigit}{2})*+)?")
        .filter(url -> Driver.parseURL(url.replaceFirst("\\?.*", ""), null) != null);
  }

  private static Optional<URI> redisUrl(String value) {
    try {
      return matching(
                  value,
                  "rediss?://([^/@]*:[^/@]*@)?([\\w.-]+|\\[[\\w:]+])(:\\d{1,5})?(/\\d{0,4})?")
              .isPresent()
          ? Optional.of(new URI(value))
          : Optional.empty();
    } catch (URISyntaxException e) {
      return Optional.empty();
    }
  }

  /**
   * Tokens are trusted because of where the keys come from, so only this machine may use plain
   * http.
   */
  private static Optional<String> issuer(String value) {
    return matching(
        value,
        "(https://([a-zA-Z0-9.-]+|\\[[\\p{XDigit}:]+])|http://(localhost|127\\.0\\.0\\.1|\\[::1]))(:\\d{1,5})?(/([\\w./~:@-]|%\\p{XDigit}{2})*+)?");
  }

  /** Providers' manuals put spaces between scopes, and our other lists have commas. */
  private static Optional<List<String>> scopes(String value) {
    return matching(value, "\\w[ -~&&[^\"\\\\]]*").map(v -> List.of(v.split("[ ,]+")));
  }

  private static Optional<HostAndPort> hostAndPort(String value) {
    return matching(value, "\\S+:\\d{1,5}").map(HostAndPort::from);
  }

  private static Optional<IPAddress> range(String value) {
    return matching(value, "(\\d+(\\.\\d+){3}|[\\p{XDigit}.]*:[\\p{XDigit}:.]*)(/\\d+)?")
        .map(v -> new IPAddressString(v).getAddress())
        .map(address -> address.isPrefixed() ? address.toPrefixBlock() : address);
  }

  private static Optional<Path> readable(String value) {
    return Optional.of(Path.of(value)).filter(p -> Files.isRegularFile(p) && Files.isReadable(p));
  }
}
