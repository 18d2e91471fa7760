package shortlink.link.search;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import shortlink.access.Actor;
import shortlink.access.TeamRole;
import shortlink.platform.postgres.Condition;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;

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

  /**
   * Those of the scope's workspaces, in order, and at most a thousand. Each step of the query is
   * one index probe.
   */
  public List<String> list(Actor actor, Scope scope) {
    return database.transaction(
        sql -> list(sql, scope.resolve(sql, actor, TeamRole.VIEWER).workspaces()));
  }

  public List<Counted> counted(Actor actor, Scope scope) {
    return database.transaction(
        sql -> {
          Optional<List<Long>> workspaces = scope.resolve(sql, actor, TeamRole.VIEWER).workspaces();
          return sql.list(
              "select name, (select count(*) from link_tag where tag = name and %s) from unnest(?) as name"
                  .formatted(Condition.among("workspace_id", workspaces).sql()),
              row -> new Counted(row.getString(1), row.getLong(2)),
              (Object) list(sql, workspaces).toArray(String[]::new));
        });
  }

  private static List<String> list(Sql sql, Optional<List<Long>> workspaces) {
    return sql.list(
        """
        select distinct tag from unnest(?) as w(id), lateral (
          with recursive found as (
            select min(tag) as tag from link_tag where %1$s
            union all select (select min(tag) from link_tag where tag > found.tag and %1$s) from found where tag is not null)
          select tag from found where tag is not null limit %2$s) listed
        order by tag limit %2$s
        """
            .formatted(workspaces.isPresent() ? "workspace_id = w.id" : "true", MAX_LISTED),
        row -> row.getString(1),
        (Object) workspaces.orElse(List.of(0L)).toArray(Long[]::new));
  }
}
