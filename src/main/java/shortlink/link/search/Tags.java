package shortlink.link.search;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import shortlink.access.Actor;
import shortlink.access.TeamRole;
import shortlink.link.model.TagNames;
import shortlink.link.store.TextSearch;
import shortlink.platform.http.CursorPage;
import shortlink.platform.postgres.Condition;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;
import shortlink.platform.text.Text;

/**
 * The tags on the links that a user sees. A tag is only a word on a link, with no row of its own,
 * so there is nothing for two writers to race over.
 */
@Singleton
public class Tags {

  private static final int MAX_LISTED = 1_000;

  private final Database database;

  @Inject
  public Tags(Database database) {
    this.database = database;
  }

  /** A tag, and how many live links have it. */
  public record Counted(String name, long links) {}

  /** As {@link Counted}, and whether the user may edit some of those links. */
  public record Found(String name, long links, boolean editable) {}

  /** Those of the scope's workspaces, in order, and at most a thousand. */
  public List<String> list(Actor actor, Scope scope) {
    return database.transaction(
        sql -> list(sql, scope.resolve(sql, actor, TeamRole.VIEWER).workspaces(), ""));
  }

  public List<Counted> counted(Actor actor, Scope scope) {
    return database.transaction(
        sql -> {
          Optional<List<Long>> workspaces = scope.resolve(sql, actor, TeamRole.VIEWER).workspaces();
          return sql.list(
              "select name, (select count(*) %s) from unnest(?) as name"
                  .formatted(uses(workspaces)),
              row -> new Counted(row.getString(1), row.getLong(2)),
              (Object) list(sql, workspaces, "").toArray(String[]::new));
        });
  }

  /**
   * A page of the tags that hold all the typed words, compared as in a search for links.
   *
   * @param after the last tag of the page before, or empty
   */
  public CursorPage<Found> search(Actor actor, Scope scope, String typed, String after, int limit) {
    String cursor = Text.line("after", after, TagNames.MAX_LENGTH);
    return database.transaction(
        sql -> {
          Optional<List<Long>> seen = scope.resolve(sql, actor, TeamRole.VIEWER).workspaces();
          Optional<List<Long>> editable = scope.resolve(sql, actor, TeamRole.EDITOR).workspaces();
          List<String> names =
              Stream.iterate(
                      list(sql, seen, cursor),
                      batch -> !batch.isEmpty(),
                      batch -> list(sql, seen, batch.getLast()))
                  .flatMap(List::stream)
                  .filter(TextSearch.matcher(typed))
                  .limit(limit + 1L)
                  .toList();
          return new CursorPage<>(
              sql.list(
                  "select name, (select count(*) %s), exists (select %s) from unnest(?) as name"
                      .formatted(uses(seen), uses(editable)),
                  row -> new Found(row.getString(1), row.getLong(2), row.getBoolean(3)),
                  (Object) names.stream().limit(limit).toArray(String[]::new)),
              names.size() > limit ? names.get(limit - 1) : null);
        });
  }

  private static String uses(Optional<List<Long>> workspaces) {
    return "from link_tag where tag = name and "
        + Condition.among("workspace_id", workspaces).sql();
  }

  /** Each step of the query is one index probe. */
  private static List<String> list(Sql sql, Optional<List<Long>> workspaces, String after) {
    return sql.list(
        """
        select distinct tag from unnest(?) as w(id), lateral (
          with recursive found as (
            select min(tag) as tag from link_tag where tag > ? and %1$s
            union all select (select min(tag) from link_tag where tag > found.tag and %1$s) from found where tag is not null)
          select tag from found where tag is not null limit %2$s) listed
        order by tag limit %2$s
        """
            .formatted(workspaces.isPresent() ? "workspace_id = w.id" : "true", MAX_LISTED),
        row -> row.getString(1),
        workspaces.orElse(List.of(0L)).toArray(Long[]::new),
        after);
  }
}
