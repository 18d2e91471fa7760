package shortlink.stats;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.access.TeamRole;
import shortlink.domain.Domain;
import shortlink.link.search.Scope;
import shortlink.platform.postgres.Condition;
import shortlink.platform.postgres.Sql;

/**
 * The links of a report as SQL, in two forms that hold the same clicks: their groups, and the links
 * themselves.
 *
 * @param workspaces empty for all of them
 * @param tag empty for any
 */
record Selection(
    Optional<List<Long>> workspaces, @Nullable Long ownerId, String tag, @Nullable Domain domain) {
  static Selection of(Sql sql, Actor actor, Scope scope) {
    Scope.Resolved resolved = scope.resolve(sql, actor, TeamRole.VIEWER);
    return new Selection(
        // An unknown owner resolves to the id that stands for all workspaces here.
        resolved.workspaces().map(ids -> ids.stream().filter(id -> id != Group.ANY).toList()),
        resolved.ownerId(),
        Objects.toString(scope.tag(), ""),
        scope.domain());
  }

  Selection withTag(String other) {
    return new Selection(workspaces, ownerId, other, domain);
  }

  /** Visits {@code start} and that column of the groups' rows for those whole days. */
  void forEachGroupDay(Sql sql, String column, Span days, Sql.Visitor visitor) {
    long[] ids = workspaces.orElse(List.of(Group.ANY)).stream().mapToLong(id -> id).toArray();
    long[] owners = new long[ids.length];
    for (int i = 0; i < ids.length; i++) {
      owners[i] = ownerId == null || ownerId == ids[i] ? Group.ANY : ownerId;
    }
    sql.forEach(
        """
        select d.* from unnest(?, ?) as g(workspace, owner), lateral (
          select start, %s from click_group_day
          where workspace_id = workspace and owner_id = owner and tag = ? and start >= ? and start < ? and %s offset 0) d
        """
            .formatted(column, onTheDomain()),
        visitor,
        ids,
        owners,
        tag,
        days.first(),
        days.last());
  }

  /** Lets the query read the links' ids from {@code member}. It takes {@link #parameters}. */
  String withMembers(String query) {
    return "with member as not materialized (select link_id from click_membership where %s and %s and %s and %s) %s"
        .formatted(
            inTheWorkspaces("workspace_id"),
            ownerId == null ? "true" : "owner_id = " + ownerId,
            onTheDomain(),
            tag.isEmpty() ? "true" : "tags @> array[?::text]",
            query);
  }

  /** Those of {@link #withMembers}, followed by the query's own. */
  Object[] parameters(Object... own) {
    return Stream.concat(tag.isEmpty() ? Stream.of() : Stream.of(tag), Stream.of(own)).toArray();
  }

  String inTheWorkspaces(String column) {
    return Condition.among(column, workspaces).sql();
  }

  private String onTheDomain() {
    return domain == null ? "true" : "domain_id = " + domain.id();
  }
}
