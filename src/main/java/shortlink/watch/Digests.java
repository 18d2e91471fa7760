package shortlink.watch;

import static java.util.stream.Collectors.joining;

import org.apache.commons.codec.digest.DigestUtils;
import shortlink.link.model.Link;
import shortlink.platform.text.Host;
import shortlink.url.TargetUrl;

/** What this package's tables hold in place of hosts and targets. */
final class Digests {
  private Digests() {}

  static String of(String text) {
    return DigestUtils.sha256Hex(text).substring(0, 32);
  }

  static String of(Host host) {
    return of(host.name());
  }

  static String ofMainHost(Link link) {
    return link.policy().targetUrl().host().map(Digests::of).orElse("");
  }

  static String ofTargets(Link link) {
    return of(link.policy().targets().map(TargetUrl::text).collect(joining(" ")));
  }
}
