package shortlink.link.bulk;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import shortlink.access.Actor;
import shortlink.access.TeamRole;
import shortlink.account.User;
import shortlink.account.Users;
import shortlink.audit.Audit;
import shortlink.domain.Domain;
import shortlink.job.Job;
import shortlink.job.JobState;
import shortlink.job.StartedJob;
import shortlink.link.LinkEdit;
import shortlink.link.Owners;
import shortlink.link.Takedowns;
import shortlink.link.TargetPolicy;
import shortlink.link.model.Link;
import shortlink.link.search.LinkFilter;
import shortlink.link.search.LinkSearch;
import shortlink.link.store.LinkRows;
import shortlink.platform.postgres.Condition;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;

/**
 * The changes to many links that users can ask for. Each is a job, and one entry in the audit log.
 */
@Singleton
public class BulkChanges {
  private static final int SAMPLED_LINKS = 100;

  private final BulkJobs jobs;
  private final Database database;
  private final LinkSearch search;
  private final TargetPolicy targetPolicy;

  @Inject
  public BulkChanges(
      BulkJobs jobs, Database database, LinkSearch search, TargetPolicy targetPolicy) {
    this.jobs = jobs;
    this.database = database;
    this.search = search;
    this.targetPolicy = targetPolicy;
  }

  /** Checks the action and counts the links, as a job would before its first batch. */
  public BulkJob dryRun(Actor actor, LinkFilter filter, BulkAction action) {
    actor.requireWrite();
    database.write(sql -> check(sql, actor, action));
    long matched = search.count(actor, TeamRole.EDITOR, action.narrow(filter), Long.MAX_VALUE);
    return new BulkJob(null, JobState.DONE, BulkJob.Progress.none(matched), null, false);
  }

  /** What the action's move would do to the first links that the filter finds. */
  public List<MovedUrl> sample(Actor actor, LinkFilter filter, BulkAction action) {
    List<Long> ids =
        database.transaction(
            sql -> {
              Condition found = search.editable(sql, actor, action.narrow(filter));
              return sql.list(
                  found.sql() + " limit " + SAMPLED_LINKS,
                  row -> row.getLong("id"),
                  found.parameters());
            });
    return action
        .edit
        .move()
        .map(move -> MovedUrl.sample(search.withIds(actor, ids), move))
        .orElse(List.of());
  }

  /** On the links that the filter finds now and that the actor may edit. */
  public StartedJob start(Actor actor, LinkFilter filter, BulkAction action) {
    return jobs.start(
        actor,
        operation(
            actor, action, filter.names(), sql -> matches(sql, actor, action.narrow(filter))));
  }

  /** Fixes the links that a question is about, for {@link #startConfirmed}. */
  public LinkSelection select(Actor actor, LinkFilter filter, BulkAction action) {
    actor.requireWrite();
    return database.transaction(
        sql -> {
          check(sql, actor, action);
          return matches(sql, actor, action.narrow(filter));
        });
  }

  /** Empty unless the actor has selected some links under that id in the last day. */
  public Optional<LinkSelection> selection(Actor actor, String id) {
    return database.transaction(sql -> LinkSelection.find(sql, actor, id));
  }

  /** The first links of that selection which have a note. */
  public List<Link> noted(Actor actor, String selectionId, int most) {
    return search.withIds(
        actor,
        database.transaction(
            sql ->
                LinkSelection.find(sql, actor, selectionId)
                    .map(found -> found.noted(sql, most))
                    .orElse(List.of())));
  }

  /** {@code filter} is the one that the links were selected by. */
  public StartedJob startConfirmed(
      Actor actor, LinkSelection selection, LinkFilter filter, BulkAction action) {
    return jobs.start(actor, operation(actor, action, filter.names(), sql -> selection));
  }

  /** On those of the links that the actor may see. Returns when the job has ended. */
  public BulkJob apply(Actor actor, List<Long> ids, BulkAction action) {
    Condition visible =
        Condition.of(
                "select id, slug_fold from link where id = any(?)",
                (Object) ids.toArray(Long[]::new))
            .and(LinkRows.visibleTo(actor));
    return jobs.runToTheEnd(
        actor, operation(actor, action, List.of(), sql -> LinkSelection.of(sql, actor, visible)));
  }

  public StartedJob undo(Actor actor, String jobId) {
    actor.requireWrite();
    Job done = jobs.find(actor, jobId);
    if (done.state() == JobState.RUNNING) {
      throw new Problem(
          409, "job-running", "This job is still running. Undo it when it has ended.");
    }
    if (!Undo.KINDS.contains(done.kind())) {
      throw new Problem(
          409,
          "not-undoable",
          "Only a bulk edit, delete or restore that this release has run can be undone.");
    }
    BulkJob.Progress made = BulkJob.of(done).progress();
    Function<Sql, LinkSelection> sameLinks =
        sql -> {
          Audit.record(
              sql, actor, "bulk.undo", "links", Map.of("links", made.changed(), "job", done.id()));
          return sql.one(
                  "select selection_id from job where id = ?",
                  row -> new LinkSelection(row.getObject(1, UUID.class), made.matched()),
                  done.id())
              .orElseThrow();
        };
    return jobs.start(
        actor, new BulkJobs.Operation(Undo.KIND, sameLinks, batch -> Undo.apply(batch, done)));
  }

  /** Gives all of a user's links to another, deleted ones too, so that the user can be removed. */
  public BulkJob handOver(Actor actor, User from, String toName) {
    actor.requireAdminWrite();
    Link.Owner to = database.transaction(sql -> new Owners(sql, actor).named(toName));
    LinkEdit edit = new LinkEdit().owner(toName);
    return jobs.runToTheEnd(
        actor,
        new BulkJobs.Operation(
            "hand-over",
            sql -> {
              Audit.record(sql, actor, "bulk.hand-over", from.name(), Map.of("to", to.name()));
              return where(sql, actor, "owner_id = ?", from.id());
            },
            batch -> {
              batch.change(stillOwned(batch, from), link -> batch.edited(link, edit));
              batch.writer().handOverEmptied(batch.ids(), from.id(), to.id());
            }));
  }

  /**
   * Disables the user and bans every link that they own, in teams too. Returns how many that newly
   * banned.
   */
  public long banUser(Actor actor, String userName, String typedReason) {
    actor.requireAdminWrite();
    String reason = Takedowns.checkedReason(typedReason);
    User user =
        database.transaction(
            sql -> {
              User disabled = Users.disable(sql, userName);
              if (disabled.id() == actor.userId()) {
                throw Problem.forbidden("You cannot ban yourself. Ask another admin.");
              }
              Audit.record(sql, actor, "user.banned", disabled.name());
              return disabled;
            });
    var ban =
        new BulkJobs.Operation(
            "ban",
            sql -> where(sql, actor, "owner_id = ? and ban_reason is null", user.id()),
            batch ->
                batch.countChanged(batch.writer().setBan(stillOwned(batch, user), reason).size()));
    // The second job finds the links that requests under way have made during the first.
    return jobs.runToTheEnd(actor, ban).progress().changed()
        + jobs.runToTheEnd(actor, ban).progress().changed();
  }

  /** Empties a domain's deleted links without waiting for their 30 days. */
  public void emptyDeletedOn(Actor actor, Domain domain) {
    actor.requireAdminWrite();
    jobs.runToTheEnd(
        actor,
        new BulkJobs.Operation(
            "empty",
            sql ->
                where(
                    sql,
                    actor,
                    "domain_id = ? and deleted_at is not null and target_url <> ''",
                    domain.id()),
            batch ->
                batch
                    .writer()
                    .empty(batch.lock().stream().filter(Link::isDeleted).map(Link::id).toList())));
  }

  private BulkJobs.Operation operation(
      Actor actor, BulkAction action, List<String> filters, Function<Sql, LinkSelection> links) {
    return new BulkJobs.Operation(
        action.kind,
        sql -> {
          check(sql, actor, action);
          LinkSelection selection = links.apply(sql);
          Audit.record(
              sql,
              actor,
              "bulk." + action.kind,
              "links",
              Map.of(
                  "links",
                  selection.size(),
                  "filters",
                  filters,
                  "fields",
                  action.edit.fieldNames()));
          return selection;
        },
        action::apply);
  }

  /** Refuses an edit that no link could take. */
  private void check(Sql sql, Actor actor, BulkAction action) {
    action.edit.check(targetPolicy);
    new Owners(sql, actor).check(action.edit);
  }

  private LinkSelection matches(Sql sql, Actor actor, LinkFilter filter) {
    return LinkSelection.of(sql, actor, search.editable(sql, actor, filter));
  }

  private static LinkSelection where(Sql sql, Actor actor, String condition, Object value) {
    return LinkSelection.of(
        sql, actor, Condition.of("select id, slug_fold from link where " + condition, value));
  }

  /** A link may have gone to someone else since it was selected. */
  private static List<Link> stillOwned(Batch batch, User user) {
    return batch.lock().stream().filter(link -> Objects.equals(link.ownerId(), user.id())).toList();
  }
}
