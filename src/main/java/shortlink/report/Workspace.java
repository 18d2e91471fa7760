package shortlink.report;

import java.util.List;
import shortlink.access.Actor;
import shortlink.access.TeamRole;
import shortlink.domain.Domain;
import shortlink.link.search.Scope;
import shortlink.platform.postgres.Condition;
import shortlink.platform.postgres.Rows;
import shortlink.platform.postgres.Sql;

/** A team's links, or a user's own, as a shared report names them. */
public record Workspace(long id, String name, boolean team) {
  /** The workspaces that a report on this scope would show now, teams first. */
  static List<Workspace> of(Sql sql, Actor actor, Scope scope) {
    Scope.Resolved resolved = scope.resolve(sql, actor, TeamRole.VIEWER);
    Domain domain = scope.domain();
    String visible = "from workspace where " + Condition.among("id", resolved.workspaces()).sql();
    String order = " order by team desc, folded_name(name)";
    List<Workspace> withLinks =
        sql.list(
            "select * from workspace where id in (select workspaces_with_links(array(select id "
                + visible
                + "), ?, ?::bigint, ?::int))"
                + order,
            Rows.as(Workspace.class),
            scope.tag(),
            resolved.ownerId(),
            domain == null ? null : domain.id());
    // A report may be shared before its first link is made. An admin then means their own and their
    // teams'.
    return withLinks.isEmpty()
        ? sql.list(
            "select * " + visible + " and (? or id = any(?))" + order,
            Rows.as(Workspace.class),
            resolved.workspaces().isPresent(),
            actor.roles().keySet().toArray(Long[]::new))
        : withLinks;
  }
}
