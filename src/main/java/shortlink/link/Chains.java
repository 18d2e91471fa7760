package shortlink.link;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import shortlink.domain.Domain;
import shortlink.domain.Domains;
import shortlink.link.lookup.CachedKey;
import shortlink.link.model.CacheName;
import shortlink.link.model.KeyName;
import shortlink.link.model.Link;
import shortlink.link.model.LinkFields;
import shortlink.link.model.LinkName;
import shortlink.link.model.OwnAddress;
import shortlink.link.model.RedirectPolicy;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;
import shortlink.url.PathForwarding;
import shortlink.url.TargetUrl;
import shortlink.url.VisitedPath;

/**
 * Refuses a target that leads through the service's own links in a loop, or for more than five
 * steps. It follows the chain forward from the link that is written, as far as one transaction sees
 * it. A loop that this misses, such as one that a delete closes, is left for the browser to end.
 */
final class Chains {
  static final int MAX_STEPS = 5;

  /** Bounds the work of one check, whatever the links look like. */
  private static final int MAX_VISITS = 5_000;

  private record Node(LinkName name, RedirectPolicy policy) {}

  private final Sql sql;
  private final Domains domains;

  /** Links by key, as read or as this transaction is about to store them. */
  private final Map<String, Optional<Node>> nodes = new HashMap<>();

  /** The addresses that this transaction is about to store, by forgiving key. */
  private final Map<String, LinkName> newByKey = new HashMap<>();

  private final Map<OwnAddress, Integer> stepsFrom = new HashMap<>();

  Chains(Sql sql, Domains domains) {
    this.sql = sql;
    this.domains = domains;
  }

  /** For a link that is not stored yet. Later checks see it, unless this one refuses it. */
  void checkNew(Link link) {
    link.addresses()
        .forEach(name -> nodes.put(name.key(), Optional.of(new Node(name, link.policy()))));
    link.addresses().forEach(name -> newByKey.putIfAbsent(KeyName.of(name).key(), name));
    try {
      check(link);
    } catch (Problem refusal) {
      link.addresses().forEach(name -> nodes.put(name.key(), Optional.empty()));
      throw refusal;
    }
  }

  /** For a link that is stored already. */
  void check(Link link) {
    stepsFrom.clear();
    steps(new Node(link.name(), link.policy()), "", new ArrayList<>(List.of(link.name())));
  }

  /**
   * The most steps from that link on. {@code trail} holds the links that have led here, and this
   * one.
   */
  private int steps(Node node, String rest, List<LinkName> trail) {
    RedirectPolicy policy = node.policy();
    Stream<TargetUrl> targets =
        policy
            .targets()
            .flatMap(
                target ->
                    policy.forwardPath()
                        ? PathForwarding.apply(target, rest).stream()
                        : Stream.of(target));
    int most =
        Stream.concat(targets, Stream.ofNullable(policy.goneUrl()))
            .flatMap(target -> OwnAddress.of(target, domains.all()).stream())
            .filter(address -> !address.path().isEmpty())
            .mapToInt(address -> 1 + steps(address, trail))
            .max()
            .orElse(0);
    if (trail.size() - 1 + most > MAX_STEPS) {
      throw refusal(trail);
    }
    return most;
  }

  private int steps(OwnAddress address, List<LinkName> trail) {
    Integer known = stepsFrom.get(address);
    if (known != null) {
      return known;
    }
    if (trail.size() > MAX_STEPS) {
      throw refusal(trail);
    }
    if (stepsFrom.size() > MAX_VISITS) {
      throw TargetUrl.refuse(
          "The target leads on through too many of this service's links. Use the address it leads to.");
    }
    int steps = stepsFromTheLinkAt(address, trail);
    stepsFrom.put(address, steps);
    return steps;
  }

  /**
   * As for a visit: exact addresses first, then forgiving keys, and a deleted link ends the search.
   */
  private int stepsFromTheLinkAt(OwnAddress address, List<LinkName> trail) {
    for (boolean forgiving : List.of(false, true)) {
      for (Domain domain : domains.searchOrder(address.domain().host())) {
        for (VisitedPath.Candidate candidate : VisitedPath.candidates(address.path())) {
          var typed = new LinkName(domain, candidate.slug());
          Node next = (forgiving ? meantBy(typed).flatMap(this::find) : find(typed)).orElse(null);
          if (next != null && (candidate.rest() == null || next.policy().forwardPath())) {
            trail.add(next.name());
            int steps = steps(next, Objects.toString(candidate.rest(), ""), trail);
            trail.removeLast();
            return steps;
          }
        }
        if (!forgiving && wasDeleted(domain, address)) {
          return 0;
        }
      }
    }
    return 0;
  }

  private Optional<LinkName> meantBy(LinkName typed) {
    KeyName key = KeyName.of(typed);
    return sql.one(
            "select slugs from key_lookup where domain_id = ? and key = ?",
            row ->
                new LinkName(
                    typed.domain(), CachedKey.parse(row.getString(1)).meantBy(typed.slug())),
            typed.domain().id(),
            key.text())
        .or(() -> Optional.ofNullable(newByKey.get(key.key())));
  }

  private boolean wasDeleted(Domain domain, OwnAddress address) {
    return VisitedPath.candidates(address.path()).stream()
        .anyMatch(
            candidate ->
                sql.exists(
                    "select from address where domain_id = ? and slug_fold = ? and slug = ? and deleted_at is not null and (? or forward_path)",
                    domain.id(),
                    candidate.slug().lowerCase().text(),
                    candidate.slug().text(),
                    candidate.rest() == null));
  }

  /** It names no link, since the chain may run through other people's. */
  private static Problem refusal(List<LinkName> trail) {
    return TargetUrl.refuse(
        Set.copyOf(CacheName.keys(trail)).size() < trail.size()
            ? "This would make the service's links lead to each other in a loop, so that a visitor never arrives."
            : "A visitor would be sent through more than "
                + MAX_STEPS
                + " of this service's links. Use the address that they lead to.");
  }

  private Optional<Node> find(LinkName name) {
    return nodes.computeIfAbsent(
        name.key(),
        key ->
            sql.one(
                "select link_json(l) from link l where id = (select id from address where domain_id = ? and slug = ? and deleted_at is null limit 1)",
                row -> new Node(name, LinkFields.stored(row.getString(1)).policy()),
                name.domain().id(),
                name.slug().text()));
  }
}
