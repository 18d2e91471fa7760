package shortlink.watch;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shortlink.abuse.BlockedHosts;
import shortlink.link.model.Link;
import shortlink.link.model.LinkState;
import shortlink.platform.outbound.Endpoint;
import shortlink.platform.outbound.Exchange;
import shortlink.platform.outbound.Outbound;
import shortlink.platform.problem.Problem;
import shortlink.platform.settings.Settings;
import shortlink.url.PathForwarding;
import shortlink.url.TargetUrl;

/**
 * Requests a link's target as a browser would, through its redirects, and says when that may be
 * done.
 */
@Singleton
class Pages {
  private static final int MOST_REDIRECTS = 6;
  private static final Set<Integer> PERMANENT = Set.of(301, 308);
  private static final Set<Integer> TEMPORARY = Set.of(302, 303, 307);

  /**
   * How the last request ended. That is a redirect if it could not be followed.
   *
   * @param redirectedTo where it went, if that is not the target itself
   * @param permanent whether only permanent redirects led there
   */
  record Arrival(Exchange exchange, @Nullable Endpoint redirectedTo, boolean permanent) {
    @Nullable Endpoint movedTo() {
      return permanent ? redirectedTo : null;
    }
  }

  private final Outbound outbound;
  private final Hosts hosts;
  private final BlockedHosts blockedHosts;
  private final Clock clock;
  private final boolean allowed;

  @Inject
  Pages(Outbound outbound, Hosts hosts, BlockedHosts blockedHosts, Clock clock, Settings settings) {
    this.outbound = outbound;
    this.hosts = hosts;
    this.blockedHosts = blockedHosts;
    this.clock = clock;
    this.allowed = settings.fetchTargets;
  }

  boolean allowed() {
    return allowed;
  }

  void requireAllowed() {
    if (!allowed) {
      throw new Problem(
          400,
          "fetching-off",
          "This service does not request targets. An admin can allow that with SHORTLINK_FETCH_TARGETS.");
    }
  }

  /**
   * A password or a click limit suggests a private or one-time address, which a request could use
   * up.
   */
  boolean mayFetchUnasked(Link link) {
    return link.limits().maxClicks() == null
        && link.limits().passwordHash() == null
        && !hasEnded(link)
        && link.policy()
            .targets()
            .flatMap(target -> target.host().stream())
            .noneMatch(blockedHosts::blocks);
  }

  boolean hasEnded(Link link) {
    LinkState state = link.stateAt(clock.instant());
    return state != LinkState.ACTIVE && state != LinkState.SCHEDULED;
  }

  /**
   * Empty for a target that is no web page, or is on a blocked host.
   *
   * @throws Hosts.Busy if a host on the way cannot be requested now
   */
  Optional<Arrival> fetch(Link link, TargetUrl target, int mostBytes) {
    TargetUrl visited =
        link.policy().forwardPath() ? PathForwarding.apply(target, "").orElse(target) : target;
    return Endpoint.parse(visited.text())
        .filter(this::isOpen)
        .map(start -> follow(start, mostBytes));
  }

  private Arrival follow(Endpoint start, int mostBytes) {
    Endpoint current = start;
    boolean permanent = true;
    for (int redirects = 0; ; redirects++) {
      Endpoint asked = current;
      Exchange exchange = hosts.underLease(asked.host(), () -> outbound.get(asked, mostBytes));
      Optional<Endpoint> next = redirect(asked, exchange).filter(this::isOpen);
      if (next.isEmpty() || redirects == MOST_REDIRECTS) {
        return new Arrival(exchange, asked.equals(start) ? null : asked, permanent);
      }
      permanent &=
          exchange instanceof Exchange.Answer answer && PERMANENT.contains(answer.status());
      current = next.get();
    }
  }

  private static Optional<Endpoint> redirect(Endpoint from, Exchange exchange) {
    return exchange instanceof Exchange.Answer answer
            && (PERMANENT.contains(answer.status()) || TEMPORARY.contains(answer.status()))
        ? Optional.ofNullable(answer.location()).flatMap(from::resolve)
        : Optional.empty();
  }

  private boolean isOpen(Endpoint endpoint) {
    return !blockedHosts.blocks(endpoint.host());
  }
}
