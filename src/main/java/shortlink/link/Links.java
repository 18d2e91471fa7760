package shortlink.link;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import shortlink.account.Actor;
import shortlink.domain.Domain;
import shortlink.link.store.LinkBatches;
import shortlink.link.store.LinkRows;
import shortlink.link.store.SlugClaims;
import shortlink.platform.Problem;
import shortlink.platform.postgres.Sql;
import shortlink.url.Slug;

/**
 * Every write to a link, from the API, the dashboard, a bulk action or an import, so that none can
 * forget validation, permission, history or the announcement that evicts it. When a method returns,
 * no visitor to any node gets the old answer any more.
 */
@Singleton
public class Links {
  private static final int MAX_DRAWS = 10;

  /** One transaction's part of a bulk change. It gives back as it is a link that it passes over. */
  private interface BulkChange extends Function<Sql, UnaryOperator<Link>> {}

  /** How many links a bulk change has changed, and how many of those are not deleted. */
  record Changed(int all, int live) {
    Changed plus(Changed other) {
      return new Changed(all + other.all, live + other.live);
    }
  }

  /** A link before and after a change. */
  private record Step(Link old, Link next) {
    boolean changes() {
      return next.version() != old.version();
    }

    boolean restores() {
      return old.isDeleted() && !next.isDeleted();
    }

    boolean handsOver() {
      return !next.isDeleted() && !Objects.equals(old.ownerId(), next.ownerId());
    }

    static List<Link> results(List<Step> steps, Predicate<Step> wanted) {
      return steps.stream().filter(wanted).map(Step::next).toList();
    }
  }

  /**
   * A refusal that tells of an earlier change, perhaps this very request's first try. It is
   * answered as a change is, once that one is in force.
   */
  private static final class Outdated extends Problem {
    Outdated(int status, String code, String detail) {
      super(status, code, detail, null);
    }
  }

  private final LinkTransactions transactions;
  private final LinkRows rows;
  private final TargetPolicy targetPolicy;
  private final Clock clock;
  private final Supplier<Slug> codes;

  @Inject
  Links(LinkTransactions transactions, LinkRows rows, TargetPolicy targetPolicy, Clock clock) {
    this(transactions, rows, targetPolicy, clock, Slug::random);
  }

  Links(
      LinkTransactions transactions,
      LinkRows rows,
      TargetPolicy targetPolicy,
      Clock clock,
      Supplier<Slug> codes) {
    this.transactions = transactions;
    this.rows = rows;
    this.targetPolicy = targetPolicy;
    this.clock = clock;
    this.codes = codes;
  }

  public Link create(Actor actor, NewLink link) {
    actor.requireWrite();
    try {
      return createOne(actor, link);
    } finally {
      if (link.slug() != null) {
        // Also if it is taken, since this may be the retry of a create whose answer was lost.
        transactions.beforeAnswering();
      }
    }
  }

  /** Checks what can be checked without the database, so that no transaction has to wait for it. */
  public LinkCreator.Checked check(NewLink link) {
    try {
      return new LinkCreator.Checked(link, link.fields().applyTo(null, targetPolicy), null);
    } catch (Problem refusal) {
      return new LinkCreator.Checked(link, null, refusal);
    }
  }

  /**
   * Runs one transaction that may make links. Call {@link #awaitEveryNode} after the last of them.
   */
  public <T> T createMany(Actor actor, Function<LinkCreator, T> work) {
    actor.requireWrite();
    return creating(actor, work);
  }

  /** When this returns, the changes made so far are in force on every node. */
  public void awaitEveryNode() {
    transactions.beforeAnswering();
  }

  /** For someone who is not signed in: a generated slug, a target and no owner. */
  public Link createForPublic(Domain domain, String targetUrl) {
    return createOne(null, new NewLink(domain, null, new LinkEdit().targetUrl(targetUrl)));
  }

  private Link createOne(@Nullable Actor actor, NewLink link) {
    LinkCreator.Checked checked = check(link);
    return creating(
            actor,
            creator -> {
              creator.claim(List.of(checked), List.of());
              Creation result = creator.decide(0);
              creator.save();
              return result;
            })
        .orThrow();
  }

  private <T> T creating(@Nullable Actor actor, Function<LinkCreator, T> work) {
    var drawn = new HashMap<Integer, Slug>();
    for (int draw = 0; draw < MAX_DRAWS; draw++) {
      try {
        return transactions.create(
            (sql, touched) -> {
              var creator = new LinkCreator(sql, rows, actor, now(), codes, drawn);
              T result = work.apply(creator);
              touched.addAll(creator.finish());
              return result;
            });
      } catch (LinkCreator.Collision collision) {
        // The next round draws those slugs again.
      }
    }
    throw new IllegalStateException("No free code after " + MAX_DRAWS + " draws.");
  }

  /** With {@code expectedVersion}, fails unless the link is still at that version. */
  public Link update(Actor actor, LinkName name, LinkEdit edit, @Nullable Integer expectedVersion) {
    return change(
        actor,
        name,
        "edited",
        (sql, link) -> edited(live(link, expectedVersion), edit, new Owners(sql, actor)));
  }

  public void delete(Actor actor, LinkName name, @Nullable Integer expectedVersion) {
    change(actor, name, "deleted", (sql, link) -> live(link, expectedVersion).deleted(now()));
  }

  /** Makes a new version with the fields of an old one. This also brings back a deleted link. */
  public Link restore(Actor actor, LinkName name, int version, @Nullable Integer expectedVersion) {
    return change(
        actor,
        name,
        "restored",
        (sql, link) -> {
          expect(link, expectedVersion);
          LinkFields old =
              History.editBackTo(sql, link, version).applyTo(link.fields(), targetPolicy);
          return link.restored(old, now());
        });
  }

  /** Passes over links that are deleted or not the actor's, and returns the number changed. */
  public int updateAll(Actor actor, List<Long> ids, LinkEdit edit) {
    return editAll(actor, List.of(withIds(ids)), edit, link -> !link.isDeleted()).live();
  }

  /**
   * Gives all of a user's links to another, deleted and erased ones too, so that the user can be
   * removed. Returns the number of live ones.
   */
  public int handOver(Actor actor, long fromUserId, String toName) {
    actor.requireAdmin();
    actor.requireWrite();
    long to = transactions.run((sql, touched) -> new Owners(sql, actor).named(toName).id());
    // A link may have gone to someone else by the time it is locked.
    Changed changed =
        editAll(
            actor,
            List.of(LinkBatches.where("owner_id = ?", fromUserId)),
            new LinkEdit().owner(toName),
            link -> Objects.equals(link.ownerId(), fromUserId));
    LinkBatches erased = LinkBatches.where("owner_id = ?", fromUserId);
    while (erased.hasMore()) {
      transactions.run(
          (sql, touched) -> rows.handOverErased(sql, erased.next(sql), fromUserId, to));
    }
    return changed.live();
  }

  /** Edits those of the links that are still {@code wanted} once locked. A deleted one stays so. */
  Changed editAll(Actor actor, List<LinkBatches> links, LinkEdit edit, Predicate<Link> wanted) {
    return changeAll(
        actor,
        links,
        "edited",
        sql -> {
          var owners = new Owners(sql, actor);
          return link -> wanted.test(link) ? edited(link, edit, owners) : link;
        });
  }

  public int deleteAll(Actor actor, List<Long> ids) {
    return changeAll(
            actor,
            List.of(withIds(ids)),
            "deleted",
            sql -> link -> link.isDeleted() ? link : link.deleted(now()))
        .all();
  }

  public int undeleteAll(Actor actor, List<Long> ids) {
    return changeAll(
            actor,
            List.of(withIds(ids)),
            "restored",
            sql -> link -> link.isDeleted() ? link.restored(link.fields(), now()) : link)
        .all();
  }

  private static LinkBatches withIds(List<Long> ids) {
    return LinkBatches.where("id = any(?)", (Object) ids.toArray(Long[]::new));
  }

  private Link change(
      Actor actor, LinkName name, String action, BiFunction<Sql, Link, Link> change) {
    actor.requireWrite();
    Supplier<Link> answer =
        transactions.run(
            (sql, touched) -> {
              Link old = rows.lock(sql, actor, name);
              // Even if nothing changes: this may be the retry of a change whose answer was lost.
              touched.add(old.name().asVisited());
              try {
                Link next = change.apply(sql, old);
                save(sql, List.of(new Step(old, next)), action, actor, rivals -> false);
                return () -> next;
              } catch (Outdated refusal) {
                return () -> {
                  throw refusal;
                };
              }
            });
    transactions.beforeAnswering();
    return answer.get();
  }

  /** Each batch commits by itself, so those before a failure stay, and must be in force too. */
  private Changed changeAll(
      Actor actor, List<LinkBatches> links, String action, BulkChange change) {
    actor.requireWrite();
    var changed = new Changed(0, 0);
    try {
      for (LinkBatches batches : links) {
        while (batches.hasMore()) {
          changed = changed.plus(changeBatch(actor, batches, action, change));
        }
      }
    } finally {
      transactions.beforeAnswering();
    }
    return changed;
  }

  private Changed changeBatch(Actor actor, LinkBatches batches, String action, BulkChange change) {
    return transactions.run(
        (sql, touched) -> {
          UnaryOperator<Link> next = change.apply(sql);
          List<Step> steps =
              rows.lock(sql, actor, batches.next(sql)).stream()
                  .map(old -> new Step(old, next.apply(old)))
                  .toList();
          steps.forEach(step -> touched.add(step.old().name().asVisited()));
          boolean handsOver = steps.stream().anyMatch(Step::handsOver);
          return save(
              sql, steps, action, actor, rivals -> handsOver && batches.willReach(sql, rivals));
        });
  }

  private Changed save(
      Sql sql, List<Step> steps, String action, Actor actor, Predicate<List<Long>> aboutToFollow) {
    List<Link> changed = Step.results(steps, Step::changes);
    List<Link> gained = Step.results(steps, step -> step.restores() || step.handsOver());
    if (!gained.isEmpty()) {
      SlugClaims.lockForChange(sql);
      SlugClaims.requireFree(sql, Step.results(steps, Step::restores));
    }
    if (!changed.isEmpty()) {
      rows.update(sql, changed);
      History.append(sql, changed, action, actor);
    }
    if (!gained.isEmpty()) {
      SlugClaims.keepCasesTogether(sql, gained, aboutToFollow);
    }
    return new Changed(
        changed.size(), (int) changed.stream().filter(link -> !link.isDeleted()).count());
  }

  /** An edit that changes nothing makes no version. */
  private Link edited(Link link, LinkEdit edit, Owners owners) {
    LinkFields fields = edit.applyTo(link.fields(), targetPolicy);
    Link.Owner owner = owners.after(edit, link.owner());
    boolean same = fields.equals(link.fields()) && Objects.equals(owner, link.owner());
    return same ? link : link.edited(fields, owner, now());
  }

  private static Link live(Link link, @Nullable Integer expectedVersion) {
    if (link.isDeleted()) {
      throw new Outdated(
          404, "not-found", "This link is deleted. Restore it from its history first.");
    }
    expect(link, expectedVersion);
    return link;
  }

  private static void expect(Link link, @Nullable Integer version) {
    if (version != null && version != link.version()) {
      throw new Outdated(
          412,
          "version-conflict",
          "The link has changed since you read it and is now at version "
              + link.version()
              + ". Read it again.");
    }
  }

  private Instant now() {
    return clock.instant().truncatedTo(ChronoUnit.MICROS);
  }
}
