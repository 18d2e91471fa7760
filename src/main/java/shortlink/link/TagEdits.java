package shortlink.link;

import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.access.TeamRole;
import shortlink.audit.Audit;
import shortlink.link.store.LinkBatches;
import shortlink.platform.Problem;
import shortlink.platform.postgres.Condition;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;

/**
 * Renames or removes a tag on every link that the actor may edit, deleted ones too, or restoring
 * one would bring the old tag back. Whatever {@linkplain TagFollower follows} the tag keeps its
 * meaning.
 */
@Singleton
public class TagEdits {
  private static final int FOLLOWERS_NAMED = 10;

  private static final String LIVE = "from link_tag where tag = ?";
  private static final String DELETED =
      "from link where deleted_at is not null and target_url <> '' and ? = any(tags)";

  private final Database database;
  private final BulkChanges bulk;
  private final Iterable<TagFollower.Source> sources;

  @Inject
  TagEdits(Database database, BulkChanges bulk, Instance<TagFollower.Source> sources) {
    this(database, bulk, sources.stream().toList());
  }

  TagEdits(Database database, BulkChanges bulk, List<TagFollower.Source> sources) {
    this.database = database;
    this.bulk = bulk;
    this.sources = sources;
  }

  /**
   * Renaming to a tag that exists merges the two. Returns the number of live links changed.
   *
   * @param confirmed whether to go on although something cannot follow the rename
   */
  public int rename(Actor actor, Scope scope, String tag, String newName, boolean confirmed) {
    String to = Tags.check("name", newName);
    String from = Tags.check("tag", tag);
    Optional<List<Long>> editable = editable(actor, scope);
    int changed =
        change(
            actor,
            editable,
            from,
            tags -> tags.stream().map(t -> t.equals(from) ? to : t).toList(),
            sql -> {
              if (!to.equals(from)) {
                moveFollowers(sql, concerned(sql, actor, from, editable), to, confirmed);
              }
              Audit.record(sql, actor, "tag.renamed", "links");
            });
    database.write(sql -> sources.forEach(source -> source.renamed(sql, from, to)));
    return changed;
  }

  /** Takes the tag off its links and returns the number of live ones. */
  public int delete(Actor actor, Scope scope, String tag) {
    String gone = Tags.check("tag", tag);
    Optional<List<Long>> editable = editable(actor, scope);
    return change(
        actor,
        editable,
        gone,
        tags -> tags.stream().filter(t -> !t.equals(gone)).toList(),
        sql -> {
          concerned(sql, actor, gone, editable).stream()
              .filter(Concerned::wholly)
              .forEach(each -> each.follower().end());
          Audit.record(sql, actor, "tag.removed", "links");
        });
  }

  /**
   * A follower of links that are about to change. It is not concerned {@code wholly} if others of
   * its links keep the tag.
   */
  private record Concerned(TagFollower follower, boolean wholly) {}

  private List<Concerned> concerned(
      Sql sql, Actor actor, String tag, Optional<List<Long>> editable) {
    var followers = new ArrayList<TagFollower>();
    sources.forEach(source -> followers.addAll(source.of(sql, actor, tag)));
    if (followers.isEmpty()) {
      return List.of();
    }
    List<@Nullable Long> tagged = workspacesWith(sql, tag);
    Predicate<@Nullable Long> changes =
        id -> editable.isEmpty() || (id != null && editable.get().contains(id));
    return followers.stream()
        .filter(follower -> tagged.stream().filter(follower::covers).anyMatch(changes))
        .map(
            follower ->
                new Concerned(follower, tagged.stream().filter(follower::covers).allMatch(changes)))
        .toList();
  }

  /**
   * Following a merge would show the other tag's links too, so such a follower ends with its tag.
   */
  private static void moveFollowers(
      Sql sql, List<Concerned> concerned, String to, boolean confirmed) {
    List<@Nullable Long> merged = concerned.isEmpty() ? List.of() : workspacesWith(sql, to);
    var losses = new ArrayList<String>();
    for (Concerned each : concerned) {
      TagFollower follower = each.follower();
      if (!each.wholly()) {
        losses.add(
            follower.name()
                + " would lose these links, because others that it covers keep the old tag");
      } else if (merged.stream().anyMatch(follower::covers)) {
        losses.add(follower.name() + " would end, because the new tag is on other links already");
        follower.end();
      } else {
        follower.follow(to);
      }
    }
    if (!losses.isEmpty() && !confirmed) {
      String more =
          losses.size() > FOLLOWERS_NAMED
              ? "; and " + (losses.size() - FOLLOWERS_NAMED) + " more"
              : "";
      throw new Problem(
          409,
          "tag-in-use",
          losses.stream()
              .limit(FOLLOWERS_NAMED)
              .collect(
                  Collectors.joining(
                      "; ", "Nothing was renamed: ", more + ". Confirm the rename to go on.")));
    }
  }

  private static List<@Nullable Long> workspacesWith(Sql sql, String tag) {
    var ids = new ArrayList<@Nullable Long>();
    sql.forEach(
        "select workspace_id " + LIVE + " union select coalesce(team_id, owner_id) " + DELETED,
        row -> ids.add(row.getObject(1, Long.class)),
        tag,
        tag);
    return ids;
  }

  private Optional<List<Long>> editable(Actor actor, Scope scope) {
    actor.requireWrite();
    return database.read(sql -> scope.resolve(sql, actor, TeamRole.EDITOR).workspaces());
  }

  private int change(
      Actor actor,
      Optional<List<Long>> editable,
      String tag,
      UnaryOperator<List<String>> change,
      Consumer<Sql> withFirstBatch) {
    String live =
        "select link_id as id, created_at "
            + LIVE
            + " and "
            + Condition.among("workspace_id", editable).sql();
    String deleted =
        "select id, created_at "
            + DELETED
            + " and "
            + Condition.among("coalesce(team_id, owner_id)", editable).sql();
    if (!database.read(sql -> sql.exists(live, tag) || sql.exists(deleted, tag))) {
      throw Problem.notFound("No link that you may edit has this tag.");
    }
    List<LinkBatches> tagged = List.of(new LinkBatches(live, tag), new LinkBatches(deleted, tag));
    return bulk.retag(actor, tagged, new LinkEdit().changeTags(change), withFirstBatch);
  }
}
