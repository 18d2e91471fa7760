package shortlink.link;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import shortlink.access.Actor;
import shortlink.access.TeamRole;
import shortlink.audit.Audit;
import shortlink.link.model.Link;
import shortlink.link.model.LinkName;
import shortlink.link.store.LinkBatches;
import shortlink.link.store.LinkRows;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;

/**
 * Changes any number of links, in batches that each commit by themselves. Links that the actor may
 * not edit are passed over. Each change is one entry in the audit log, written with its first
 * batch.
 */
@Singleton
public class BulkChanges {
  /**
   * What to do to each link.
   *
   * @param kind {@code edit}, {@code delete} or {@code restore}
   * @param edit empty unless this is an edit
   */
  public record Action(String kind, LinkEdit edit) {
    public static final Action DELETE = new Action("delete", new LinkEdit());
    public static final Action RESTORE = new Action("restore", new LinkEdit());

    public static Action edit(LinkEdit edit) {
      return new Action("edit", edit);
    }

    String inHistory() {
      return kind.equals("edit") ? "edited" : kind + "d";
    }

    boolean appliesTo(Link link) {
      return link.isDeleted() == kind.equals("restore");
    }
  }

  private final LinkTransactions transactions;
  private final LinkRows rows;
  private final LinkVersions versions;

  @Inject
  BulkChanges(LinkTransactions transactions, LinkRows rows, LinkVersions versions) {
    this.transactions = transactions;
    this.rows = rows;
    this.versions = versions;
  }

  /**
   * Returns the number of links changed. A link that cannot take the change refuses its whole
   * batch.
   */
  public int apply(Actor actor, List<Long> ids, Action action) {
    LinkBatches links = LinkBatches.where("id = any(?)", (Object) ids.toArray(Long[]::new));
    return changeAll(
        actor,
        List.of(links),
        action,
        action::appliesTo,
        sql ->
            Audit.record(
                sql,
                actor,
                "bulk." + action.kind(),
                "links",
                Map.of(
                    "links",
                    rows.countEditable(sql, actor, ids),
                    "fields",
                    action.edit().fieldNames())),
        true);
  }

  /**
   * Gives all of a user's links to another, deleted ones too, so that the user can be removed.
   * Returns the number of live ones.
   */
  public int handOver(Actor actor, long fromUserId, String toName) {
    actor.requireAdminWrite();
    Link.Owner to = transactions.run((sql, touched) -> new Owners(sql, actor).named(toName));
    // A link may have gone to someone else by the time it is locked.
    int changed =
        changeAll(
            actor,
            List.of(LinkBatches.where("owner_id = ?", fromUserId)),
            Action.edit(new LinkEdit().owner(toName)),
            link -> Objects.equals(link.ownerId(), fromUserId),
            sql ->
                Audit.record(
                    sql,
                    actor,
                    "bulk.hand-over",
                    sql.one(
                            "select name from app_user where id = ?",
                            row -> row.getString(1),
                            fromUserId)
                        .orElse(""),
                    Map.of("to", to.name())),
            false);
    LinkBatches erased = LinkBatches.where("owner_id = ?", fromUserId);
    while (erased.hasMore()) {
      transactions.run(
          (sql, touched) -> rows.handOverErased(sql, erased.next(sql), fromUserId, to.id()));
    }
    return changed;
  }

  /** Edits deleted links too, which stay deleted. Returns the number of live ones. */
  int retag(Actor actor, List<LinkBatches> links, LinkEdit edit, Consumer<Sql> withFirstBatch) {
    return changeAll(
        actor, links, Action.edit(edit), link -> link.isEditableBy(actor), withFirstBatch, false);
  }

  /**
   * One batch of a job. A link that cannot take the change goes to {@code refused}, and stops no
   * other.
   */
  int applyToBatch(
      Sql sql,
      List<LinkName> touched,
      Actor actor,
      List<Long> ids,
      Action action,
      BiConsumer<Link, Problem> refused) {
    return versions
        .save(
            sql,
            steps(sql, touched, actor, ids, action, action::appliesTo, refused),
            action.inHistory(),
            actor,
            rivals -> false)
        .size();
  }

  List<LinkName> names(List<Long> ids) {
    return transactions.run(
        (sql, touched) -> rows.withIds(sql, ids).stream().map(Link::name).toList());
  }

  /**
   * Earlier batches stay if a later one fails, so this waits for every node even after a failure.
   */
  private int changeAll(
      Actor actor,
      List<LinkBatches> links,
      Action action,
      Predicate<Link> wanted,
      Consumer<Sql> audit,
      boolean countDeleted) {
    actor.requireWrite();
    int changed = 0;
    boolean first = true;
    try {
      for (LinkBatches batches : links) {
        for (; batches.hasMore(); first = false) {
          List<Link> saved = changeBatch(actor, batches, action, wanted, first ? audit : sql -> {});
          changed += (int) saved.stream().filter(link -> countDeleted || !link.isDeleted()).count();
        }
      }
    } finally {
      transactions.beforeAnswering();
    }
    return changed;
  }

  private List<Link> changeBatch(
      Actor actor,
      LinkBatches batches,
      Action action,
      Predicate<Link> wanted,
      Consumer<Sql> audit) {
    return transactions.run(
        (sql, touched) -> {
          audit.accept(sql);
          List<LinkVersions.Step> steps =
              steps(
                  sql,
                  touched,
                  actor,
                  batches.next(sql),
                  action,
                  wanted,
                  (link, refusal) -> {
                    throw refusal;
                  });
          boolean moves = steps.stream().anyMatch(LinkVersions.Step::moves);
          return versions.save(
              sql,
              steps,
              action.inHistory(),
              actor,
              rivals -> moves && batches.willReach(sql, rivals));
        });
  }

  private List<LinkVersions.Step> steps(
      Sql sql,
      List<LinkName> touched,
      Actor actor,
      List<Long> ids,
      Action action,
      Predicate<Link> wanted,
      BiConsumer<Link, Problem> refused) {
    var owners = new Owners(sql, actor);
    var steps = new ArrayList<LinkVersions.Step>();
    for (Link old : rows.lock(sql, actor, ids)) {
      touched.add(old.name().asVisited());
      try {
        if (actor.has(TeamRole.EDITOR, old.workspaceId()) && wanted.test(old)) {
          steps.add(new LinkVersions.Step(old, next(actor, old, action, owners)));
        }
      } catch (Problem refusal) {
        if (refusal.isUnavailable()) {
          throw refusal;
        }
        refused.accept(old, refusal);
      }
    }
    return steps;
  }

  private Link next(Actor actor, Link link, Action action, Owners owners) {
    if (action.kind().equals("delete")) {
      return link.deleted(versions.now());
    }
    link.requireNotBanned(actor);
    return action.kind().equals("restore")
        ? link.restored(link.fields(), versions.now())
        : versions.edited(link, action.edit(), owners);
  }
}
