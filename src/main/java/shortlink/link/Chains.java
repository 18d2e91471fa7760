package shortlink.link;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import shortlink.domain.Domain;
import shortlink.domain.Domains;
import shortlink.link.model.Link;
import shortlink.link.model.LinkFields;
import shortlink.link.model.LinkName;
import shortlink.link.model.OwnAddress;
import shortlink.link.model.RedirectPolicy;
import shortlink.platform.postgres.AdvisoryLock;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;
import shortlink.url.PathForwarding;
import shortlink.url.Slug;
import shortlink.url.TargetUrl;
import shortlink.url.VisitedPath;

/**
 * Refuses a write that would let the service's own links lead to each other in a loop, or for more
 * than five steps. It serves one transaction. Writes that could do either take turns on one lock
 * before they look, so that two of them cannot each add half of a loop.
 */
final class Chains {
  static final int MAX_STEPS = 5;

  /** Bounds the work of one check, whatever the links look like. */
  private static final int MAX_VISITS = 5_000;

  private static final int MAX_SOURCES = 200;

  private record Node(LinkName name, RedirectPolicy policy) {}

  private final Sql sql;
  private final Domains domains;

  /** Links by key, as read or as this transaction is about to store them. */
  private final Map<String, Optional<Node>> nodes = new HashMap<>();

  /** The links that are about to be stored, by the marks of where they lead. */
  private final Map<String, List<Node>> unsavedSources = new HashMap<>();

  private final Map<OwnAddress, Integer> stepsFrom = new HashMap<>();
  private boolean locked;

  Chains(Sql sql, Domains domains) {
    this.sql = sql;
    this.domains = domains;
  }

  /** For a link that is not stored yet. One without a target of ours can only end a chain. */
  void checkNew(Link link) {
    var node = new Node(link.name(), link.policy());
    List<String> marks = OwnAddress.marks(link.policy(), domains.all());
    nodes.put(link.name().key(), Optional.of(node));
    try {
      if (!marks.isEmpty()) {
        check(List.of(node), List.of(link.name()));
      }
    } catch (Problem refusal) {
      nodes.put(link.name().key(), Optional.empty());
      throw refusal;
    }
    marks.forEach(
        mark -> unsavedSources.computeIfAbsent(mark, none -> new ArrayList<>()).add(node));
  }

  /**
   * For changes that are stored already. A link that stops taking a path passes its visitors to
   * another.
   */
  void checkChanged(List<LinkVersions.Step> steps) {
    List<Link> changed =
        steps.stream().filter(this::reroutes).map(LinkVersions.Step::next).toList();
    if (!changed.isEmpty()) {
      check(
          changed.stream()
              .filter(link -> !link.isDeleted())
              .map(link -> new Node(link.name(), link.policy()))
              .toList(),
          changed.stream().map(Link::name).toList());
    }
  }

  private boolean reroutes(LinkVersions.Step step) {
    RedirectPolicy old = step.old().policy();
    RedirectPolicy next = step.next().policy();
    return step.old().isDeleted() != step.next().isDeleted()
        || old.forwardPath() != next.forwardPath()
        || (!old.allUrls().toList().equals(next.allUrls().toList())
            && !OwnAddress.marks(next, domains.all()).isEmpty());
  }

  /** Follows the chains that begin at those links, and those that pass through these names. */
  private void check(List<Node> starts, List<LinkName> through) {
    if (!locked) {
      AdvisoryLock.CHAINS.take(sql);
      locked = true;
    }
    stepsFrom.clear();
    starts.forEach(this::follow);
    List<LinkName> level = through;
    for (int step = 0; step < MAX_STEPS && !level.isEmpty(); step++) {
      List<Node> sources = sourcesOf(level);
      sources.forEach(this::follow);
      level = sources.stream().map(Node::name).toList();
    }
  }

  private void follow(Node start) {
    steps(start, "", new ArrayList<>(List.of(start.name())));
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

  private int stepsFromTheLinkAt(OwnAddress address, List<LinkName> trail) {
    for (Domain domain : domains.searchOrder(address.domain().host())) {
      for (VisitedPath.Candidate candidate : VisitedPath.candidates(address.path())) {
        Node next = find(new LinkName(domain, candidate.slug())).orElse(null);
        if (next != null && (candidate.rest() == null || next.policy().forwardPath())) {
          trail.add(next.name());
          int steps = steps(next, Objects.toString(candidate.rest(), ""), trail);
          trail.removeLast();
          return steps;
        }
      }
      if (domain.settings().fallback() && wasDeleted(domain, address)) {
        break;
      }
    }
    return 0;
  }

  /** A deleted link keeps its visitors from the domain's fallback. */
  private boolean wasDeleted(Domain domain, OwnAddress address) {
    return VisitedPath.candidates(address.path()).stream()
        .anyMatch(
            candidate ->
                sql.exists(
                    "select from link where domain_id = ? and slug_fold = ? and slug = ? and deleted_at is not null and (? or forward_path)",
                    domain.id(),
                    candidate.slug().lowerCase().text(),
                    candidate.slug().text(),
                    candidate.rest() == null));
  }

  /** It names no link, since the chain may run through other people's. */
  private static Problem refusal(List<LinkName> trail) {
    return TargetUrl.refuse(
        Set.copyOf(LinkName.keys(trail)).size() < trail.size()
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
                "select link_json(l) from link l where domain_id = ? and slug = ? and deleted_at is null",
                row -> new Node(name, LinkFields.stored(row.getString(1)).policy()),
                name.domain().id(),
                name.slug().text()));
  }

  /** Links that are themselves targets come first, because they form the longer chains. */
  private List<Node> sourcesOf(List<LinkName> names) {
    String[] marks =
        names.stream()
            .map(name -> OwnAddress.mark(name.domain().id(), name.slug()))
            .distinct()
            .toArray(String[]::new);
    List<Node> stored =
        sql.list(
            """
        select l.domain_id, d.host, l.slug, link_json(l) from link l join domain d on d.id = l.domain_id where l.id in (
          select id from link s where leads_to && ?::text[] and deleted_at is null
          order by exists (select from link where leads_to && array[s.domain_id || '/' || s.slug_fold collate "default"]) desc limit ?)
        """,
            row ->
                new Node(
                    new LinkName(
                        domains.of(row.getInt(1), row.getString(2)), new Slug(row.getString(3))),
                    LinkFields.stored(row.getString(4)).policy()),
            marks,
            MAX_SOURCES);
    return Stream.concat(
            stored.stream(),
            Arrays.stream(marks)
                .flatMap(mark -> unsavedSources.getOrDefault(mark, List.of()).stream()))
        .distinct()
        .toList();
  }
}
