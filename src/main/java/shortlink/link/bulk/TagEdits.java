package shortlink.link.bulk;

import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.access.TeamRole;
import shortlink.audit.Audit;
import shortlink.link.LinkEdit;
import shortlink.link.model.TagNames;
import shortlink.link.search.Scope;
import shortlink.platform.postgres.Condition;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;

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

  /** How much the user has agreed to. A rename that would do more is refused, and says what. */
  public enum Consent {
    PLAIN_RENAME,
    /** Also a merge with a tag that exists. */
    MERGE,
    /** Also that a follower loses or gains links. */
    ANYTHING
  }

  private final Database database;
  private final BulkJobs jobs;
  private final List<TagFollower.Source> sources;

  @Inject
  TagEdits(Database database, BulkJobs jobs, Instance<TagFollower.Source> sources) {
    this(database, jobs, sources.stream().toList());
  }

  public TagEdits(Database database, BulkJobs jobs, List<TagFollower.Source> sources) {
    this.database = database;
    this.jobs = jobs;
    this.sources = sources;
  }

  /** Renaming to a tag that exists merges the two. */
  public BulkJob rename(Actor actor, Scope scope, String tag, String newName, Consent consent) {
    String to = TagNames.check("name", newName);
    String from = TagNames.check("tag", tag);
    Optional<List<Long>> editable = editable(actor, scope);
    BulkJob changed =
        change(
            actor,
            editable,
            from,
            tags -> tags.stream().map(t -> t.equals(from) ? to : t).toList(),
            sql -> {
              if (!to.equals(from)) {
                moveFollowers(sql, actor, editable, from, to, consent);
              }
              Audit.record(sql, actor, "tag.renamed", "links");
            });
    database.write(sql -> sources.forEach(source -> source.renamed(sql, from, to)));
    return changed;
  }

  /** Takes the tag off its links. */
  public BulkJob delete(Actor actor, Scope scope, String tag) {
    String gone = TagNames.check("tag", tag);
    Optional<List<Long>> editable = editable(actor, scope);
    return change(
        actor,
        editable,
        gone,
        tags -> tags.stream().filter(t -> !t.equals(gone)).toList(),
        sql -> {
          List<TagFollower> followers = followersOf(sql, actor, gone);
          Tagged tagged = followers.isEmpty() ? Tagged.NONE : Tagged.find(sql, gone, editable);
          for (TagFollower follower : followers) {
            if (tagged.allChangeFor(follower)) {
              follower.end();
            } else if (tagged.someChangeFor(follower)) {
              follower.lose(tagged.changingIds());
            }
          }
          Audit.record(sql, actor, "tag.removed", "links");
        });
  }

  /**
   * The workspaces that have a tag. Null stands for the public's links.
   *
   * @param changing those in which it is about to change
   */
  private record Tagged(List<@Nullable Long> changing, List<@Nullable Long> staying) {
    static final Tagged NONE = new Tagged(List.of(), List.of());

    static Tagged find(Sql sql, String tag, Optional<List<Long>> editable) {
      var tagged = new Tagged(new ArrayList<>(), new ArrayList<>());
      sql.forEach(
          "select workspace_id " + LIVE + " union select coalesce(team_id, owner_id) " + DELETED,
          row -> {
            Long id = row.getObject(1, Long.class);
            boolean changes = editable.isEmpty() || (id != null && editable.get().contains(id));
            (changes ? tagged.changing : tagged.staying).add(id);
          },
          tag,
          tag);
      return tagged;
    }

    boolean someChangeFor(TagFollower follower) {
      return changing.stream().anyMatch(follower::covers);
    }

    boolean allChangeFor(TagFollower follower) {
      return someChangeFor(follower)
          && follower.isUpToTheActor()
          && staying.stream().noneMatch(follower::covers);
    }

    List<Long> changingIds() {
      return changing.stream().filter(Objects::nonNull).toList();
    }
  }

  private List<TagFollower> followersOf(Sql sql, Actor actor, String tag) {
    return sources.stream().flatMap(source -> source.of(sql, actor, tag).stream()).toList();
  }

  /**
   * After a merge a follower would cover the other tag's links too, so it ends with its old tag.
   */
  private void moveFollowers(
      Sql sql,
      Actor actor,
      Optional<List<Long>> editable,
      String from,
      String to,
      Consent consent) {
    List<TagFollower> ofOldName = followersOf(sql, actor, from);
    List<TagFollower> ofNewName = followersOf(sql, actor, to);
    if (ofOldName.isEmpty() && ofNewName.isEmpty() && consent != Consent.PLAIN_RENAME) {
      return;
    }
    Tagged renamed = Tagged.find(sql, from, editable);
    Tagged merged = Tagged.find(sql, to, Optional.empty());
    var effects = new ArrayList<String>();
    if (consent == Consent.PLAIN_RENAME && !Tagged.find(sql, to, editable).changing().isEmpty()) {
      effects.add("“" + to + "” is on other links already, and the two tags would become one");
    }
    for (TagFollower follower : ofOldName.stream().filter(renamed::someChangeFor).toList()) {
      if (!renamed.allChangeFor(follower)) {
        effects.add(
            follower.name()
                + " would lose these links, because it keeps the old tag for other workspaces");
        follower.lose(renamed.changingIds());
      } else if (merged.someChangeFor(follower)) {
        effects.add(follower.name() + " would end, because the new tag is on other links already");
        follower.end();
      } else {
        follower.follow(to);
      }
    }
    ofNewName.stream()
        .filter(renamed::someChangeFor)
        .forEach(
            follower ->
                effects.add(
                    follower.name() + " would gain these links, because it has the new tag"));
    if (!effects.isEmpty() && consent != Consent.ANYTHING) {
      String more =
          effects.size() > FOLLOWERS_NAMED
              ? "; and " + (effects.size() - FOLLOWERS_NAMED) + " more"
              : "";
      throw new Problem(
          409,
          "tag-in-use",
          effects.stream()
              .limit(FOLLOWERS_NAMED)
              .collect(
                  Collectors.joining(
                      "; ", "Nothing was renamed: ", more + ". Confirm the rename to go on.")));
    }
  }

  private Optional<List<Long>> editable(Actor actor, Scope scope) {
    actor.requireWrite();
    return database.transaction(sql -> scope.resolve(sql, actor, TeamRole.EDITOR).workspaces());
  }

  private BulkJob change(
      Actor actor,
      Optional<List<Long>> editable,
      String tag,
      UnaryOperator<List<String>> change,
      Consumer<Sql> atTheStart) {
    String tagged =
        "select id, slug_fold from link where id in (select link_id %s and %s) union all select id, slug_fold %s and %s"
            .formatted(
                LIVE,
                Condition.among("workspace_id", editable).sql(),
                DELETED,
                Condition.among("coalesce(team_id, owner_id)", editable).sql());
    LinkEdit edit = new LinkEdit().changeTags(change);
    return jobs.runToTheEnd(
        actor,
        new BulkJobs.Operation(
            "retag",
            sql -> {
              LinkSelection links = LinkSelection.of(sql, actor, Condition.of(tagged, tag, tag));
              if (links.size() == 0) {
                throw Problem.notFound("No link that you may edit has this tag.");
              }
              atTheStart.accept(sql);
              return links;
            },
            batch -> batch.change(batch.lock(), link -> batch.edited(link, edit))));
  }
}
