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
import shortlink.link.model.LinkName;
import shortlink.link.store.ExternalIds;
import shortlink.link.write.Author;
import shortlink.link.write.LinkChange;
import shortlink.link.write.LinkWriter;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;

/**
 * Makes and stores the next version of links. Single and bulk changes share it, and so its checks.
 */
@Singleton
public class LinkVersions {
  /** A link before and after a change. */
  public record Step(Link old, Link next) {
    public boolean changes() {
      return next.version() != old.version();
    }

    public LinkChange.Action action() {
      if (old.isDeleted() == next.isDeleted()) {
        return LinkChange.Action.EDITED;
      }
      return next.isDeleted() ? LinkChange.Action.DELETED : LinkChange.Action.RESTORED;
    }

    boolean restores() {
      return old.isDeleted() && !next.isDeleted();
    }

    public boolean moves() {
      return !next.isDeleted() && !Objects.equals(old.workspaceId(), next.workspaceId());
    }

    /** Whether visits that went to a link with a shorter slug may now come to this one. */
    boolean gainsPaths() {
      return restores()
          || (next.policy().forwardPath()
              && !old.policy().forwardPath()
              && next.addresses().stream().anyMatch(name -> name.text().contains("/")));
    }

    boolean reroutes() {
      return !next.isDeleted()
          && (restores()
              || old.policy().forwardPath() != next.policy().forwardPath()
              || !old.fields().urls().equals(next.fields().urls()));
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

  private final TargetPolicy targetPolicy;
  private final Domains domains;
  private final Clock clock;

  @Inject
  LinkVersions(TargetPolicy targetPolicy, Domains domains, Clock clock) {
    this.targetPolicy = targetPolicy;
    this.domains = domains;
    this.clock = clock;
  }

  /** An edit that changes nothing makes no version. */
  public Link edited(Link link, LinkEdit edit, Owners owners) {
    LinkFields fields = edit.applyTo(link.fields(), targetPolicy);
    Link.Ownership ownership = owners.after(edit, link);
    return fields.equals(link.fields()) && ownership.equals(link.ownership())
        ? link
        : link.edited(fields, ownership, now());
  }

  /** A link that is not deleted stays as it is. */
  public Link undeleted(Link link, Actor actor) {
    link.requireNotBanned(actor);
    return link.isDeleted() ? link.restored(link.fields(), now()) : link;
  }

  /** Stores the steps that change their link, and returns those links. */
  public List<Link> save(
      LinkWriter writer, List<Step> steps, LinkChange.Action action, Author author) {
    List<Link> changed = Step.results(steps, Step::changes);
    if (changed.isEmpty()) {
      return changed;
    }
    Sql sql = writer.sql();
    List<Link> gained = Step.results(steps, step -> step.restores() || step.moves());
    if (!gained.isEmpty()) {
      SlugConflicts.lockForChange(sql);
      SlugConflicts.requireFree(sql, Step.results(steps, Step::restores));
    }
    requireOwnPaths(sql, Step.results(steps, Step::gainsPaths), author.actor());
    ExternalIds.requireFree(sql, Step.results(steps, Step::claimsExternalId));
    writer.update(changed, action, author);
    if (!gained.isEmpty()) {
      SlugConflicts.requireCaseVariantsInOneWorkspace(sql, gained);
    }

    Step.results(steps, Step::reroutes).forEach(chains(sql)::check);
    return changed;
  }

  Chains chains(Sql sql) {
    return new Chains(sql, domains);
  }

  public Instant now() {
    return clock.instant().truncatedTo(ChronoUnit.MICROS);
  }

  private static void requireOwnPaths(Sql sql, List<Link> links, @Nullable Actor actor) {
    if (links.isEmpty()) {
      return;
    }
    var claims = new SlugClaims();
    claims.load(sql, links.stream().flatMap(link -> link.addresses().stream()).toList());
    for (Link link : links) {
      for (LinkName name : link.addresses()) {
        if (claims.takesVisitors(name, link, actor)) {
          throw new Problem(
              409,
              "slug-taken",
              "/"
                  + name.slug()
                  + " and the paths below it lead to someone else's link now, or to a banned one.");
        }
      }
    }
  }
}
