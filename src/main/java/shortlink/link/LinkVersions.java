package shortlink.link;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.domain.Domains;
import shortlink.link.model.Link;
import shortlink.link.model.LinkFields;
import shortlink.link.store.ExternalIds;
import shortlink.link.store.LinkRows;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;

/**
 * Makes and stores the next version of links. Single and bulk changes share it, and so its checks.
 */
@Singleton
class LinkVersions {
  /** A link before and after a change. */
  record Step(Link old, Link next) {
    boolean changes() {
      return next.version() != old.version();
    }

    boolean restores() {
      return old.isDeleted() && !next.isDeleted();
    }

    boolean moves() {
      return !next.isDeleted() && !Objects.equals(old.workspaceId(), next.workspaceId());
    }

    /** Whether visits that went to a link with a shorter slug may now come to this one. */
    boolean gainsPaths() {
      return restores()
          || (next.policy().forwardPath()
              && !old.policy().forwardPath()
              && next.name().slug().text().contains("/"));
    }

    boolean reroutes() {
      return !next.isDeleted()
          && (restores()
              || old.policy().forwardPath() != next.policy().forwardPath()
              || !old.policy().allUrls().toList().equals(next.policy().allUrls().toList()));
    }

    boolean claimsExternalId() {
      return !next.isDeleted()
          && (restores()
              || moves()
              || !Objects.equals(old.fields().externalId(), next.fields().externalId()));
    }

    static List<Link> results(List<Step> steps, Predicate<Step> wanted) {
      return steps.stream().filter(wanted).map(Step::next).toList();
    }
  }

  private final LinkTransactions transactions;
  private final LinkRows rows;
  private final TargetPolicy targetPolicy;
  private final Domains domains;
  private final Clock clock;

  @Inject
  LinkVersions(
      LinkTransactions transactions,
      LinkRows rows,
      TargetPolicy targetPolicy,
      Domains domains,
      Clock clock) {
    this.transactions = transactions;
    this.rows = rows;
    this.targetPolicy = targetPolicy;
    this.domains = domains;
    this.clock = clock;
  }

  /** An edit that changes nothing makes no version. */
  Link edited(Link link, LinkEdit edit, Owners owners) {
    LinkFields fields = edit.applyTo(link.fields(), targetPolicy);
    Link.Ownership ownership = owners.after(edit, link);
    return fields.equals(link.fields()) && ownership.equals(link.ownership())
        ? link
        : link.edited(fields, ownership, now());
  }

  void insert(Sql sql, List<Link> links, @Nullable Actor actor) {
    rows.insert(sql, links);
    History.append(sql, links, History.CREATED, actor);
    transactions.announce(new LinkChange.Saved(links, History.CREATED, sql));
  }

  /**
   * Stores the steps that change their link, and returns those links.
   *
   * @param aboutToFollow whether later steps of the same change will move these links too
   */
  List<Link> save(
      Sql sql, List<Step> steps, String action, Actor actor, Predicate<List<Long>> aboutToFollow) {
    List<Link> changed = Step.results(steps, Step::changes);
    if (changed.isEmpty()) {
      return changed;
    }
    List<Link> gained = Step.results(steps, step -> step.restores() || step.moves());
    if (!gained.isEmpty()) {
      SlugClaims.lockForChange(sql);
      SlugClaims.requireFree(sql, Step.results(steps, Step::restores));
    }
    requireOwnPaths(sql, Step.results(steps, Step::gainsPaths), actor);
    ExternalIds.requireFree(sql, Step.results(steps, Step::claimsExternalId));
    rows.update(sql, changed);
    History.append(sql, changed, action, actor);
    if (!gained.isEmpty()) {
      SlugClaims.keepCasesTogether(sql, gained, aboutToFollow);
    }
    transactions.announce(new LinkChange.Saved(changed, action, sql));
    Step.results(steps, Step::reroutes).forEach(chains(sql)::check);
    return changed;
  }

  Chains chains(Sql sql) {
    return new Chains(sql, domains);
  }

  Instant now() {
    return clock.instant().truncatedTo(ChronoUnit.MICROS);
  }

  private static void requireOwnPaths(Sql sql, List<Link> links, Actor actor) {
    if (links.isEmpty()) {
      return;
    }
    var claims = new SlugClaims();
    claims.load(sql, links.stream().map(Link::name).toList());
    for (Link link : links) {
      if (claims.takesVisitors(link, actor)) {
        throw new Problem(
            409,
            "slug-taken",
            "/"
                + link.name().slug()
                + " and the paths below it lead to someone else's link now, or to a banned one.");
      }
    }
  }
}
