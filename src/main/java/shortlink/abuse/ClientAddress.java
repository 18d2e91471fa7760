package shortlink.abuse;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import shortlink.platform.settings.Settings;

/**
 * Finds the client's address. Anyone can write {@code X-Forwarded-For}, so only trusted proxies'
 * entries count.
 */
@Singleton
public class ClientAddress {
  private static final Logger LOG = Logger.getLogger(ClientAddress.class.getName());
  private static final String FORWARDED_FOR = "X-Forwarded-For";

  /** Some proxies add the port, and a link-local peer has a zone. */
  private static final Pattern HOP =
      Pattern.compile(
          "(\\d{1,3}(?:\\.\\d{1,3}){3})(?::\\d+)?|\\[?([\\p{XDigit}.]*+:[\\p{XDigit}:.]{1,45})(?:%[\\w.-]+)?(?:](?::\\d+)?)?");

  private final List<IPAddress> trusted;
  private final AtomicBoolean warned = new AtomicBoolean();

  /**
   * A cache of parsed peer addresses. There are few, and parsing one costs more than a redirect.
   */
  private final LoadingCache<String, Boolean> trustedPeers =
      Caffeine.newBuilder()
          .maximumSize(1_000)
          .executor(Runnable::run)
          .build(peer -> parse(peer).filter(this::isTrusted).isPresent());

  @Inject
  public ClientAddress(Settings settings) {
    trusted = settings.trustedProxies;
  }

  /** The first address from the right of {@code X-Forwarded-For} that is not a trusted proxy's. */
  public IPAddress of(HttpServletRequest request) {
    String forwarded =
        isFromTrustedProxy(request)
            ? String.join(",", Collections.list(request.getHeaders(FORWARDED_FOR)))
            : "";
    return resolve(request.getRemoteAddr(), forwarded);
  }

  /** What counts as one client. An IPv6 subscriber has a whole /64 to pick addresses from. */
  public String network(HttpServletRequest request) {
    IPAddress address = of(request);
    return (address.isIPv6() ? address.toPrefixBlock(64) : address).toCanonicalString();
  }

  /** Whether the request's forwarded and country headers can be believed. */
  public boolean isFromTrustedProxy(HttpServletRequest request) {
    if (!trusted.isEmpty() && trustedPeers.get(request.getRemoteAddr())) {
      return true;
    }
    if (!warned.get() && request.getHeader(FORWARDED_FOR) != null && !warned.getAndSet(true)) {
      LOG.warning(
          "Ignoring X-Forwarded-For from "
              + request.getRemoteAddr()
              + ". If that is your proxy, add it to SHORTLINK_TRUSTED_PROXIES; until then all its"
              + " visitors count as one address.");
    }
    return false;
  }

  IPAddress resolve(String peer, String forwarded) {
    IPAddress client = parse(peer).orElseThrow();
    String[] hops = forwarded.split(",");
    for (int i = hops.length - 1; i >= 0 && isTrusted(client); i--) {
      Optional<IPAddress> hop = parse(hops[i].strip());
      if (hop.isEmpty()) {
        break;
      }
      client = hop.get();
    }
    return client;
  }

  private boolean isTrusted(IPAddress address) {
    return trusted.stream().anyMatch(range -> range.contains(address));
  }

  private static Optional<IPAddress> parse(String text) {
    Matcher hop = HOP.matcher(text);
    if (!hop.matches()) {
      return Optional.empty();
    }
    return Optional.ofNullable(
            new IPAddressString(hop.group(hop.group(1) != null ? 1 : 2)).getAddress())
        .map(
            a -> a.isIPv6() && a.toIPv6().isIPv4Mapped() ? a.toIPv6().getEmbeddedIPv4Address() : a);
  }
}
