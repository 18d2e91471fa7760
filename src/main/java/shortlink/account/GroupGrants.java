package shortlink.account;

import java.util.List;
import java.util.Map;
import java.util.Set;
import shortlink.access.TeamRole;
import shortlink.audit.Audit;
import shortlink.platform.postgres.Sql;

/**
 * What the provider's groups give: the admin role, and membership of teams. Each grant is marked as
 * a group's, so that losing the group takes it away and leaves what a person gave.
 */
final class GroupGrants {
  private GroupGrants() {}

  static boolean includeATeam(Sql sql, Set<String> groups) {
    return sql.exists(
        "select from team where group_name = any(?)", (Object) groups.toArray(String[]::new));
  }

  /** Even the last admin loses the role with the group, since a leaver must not keep it. */
  static void apply(Sql sql, User user, Set<String> groups, boolean inAdminGroup) {
    String change =
        inAdminGroup
            ? "update app_user set role = 'admin', admin_by_group = true where id = ? and role = 'member' returning role"
            : "update app_user set role = 'member', admin_by_group = false where id = ? and admin_by_group returning role";
    sql.one(change, row -> row.getString(1), user.id())
        .ifPresent(
            role ->
                Audit.record(
                    sql, null, "user.changed", user.name(), Map.of("role", role, "via", "group")));
    Invitations.endIfMakerIsNoAdmin(sql, user.id());

    String[] names = groups.toArray(String[]::new);
    List<String> left =
        sql.list(
            """
        delete from team_member m using team t
        where t.id = m.team_id and m.user_id = ? and m.by_group and not coalesce(t.group_name = any(?), false)
        returning t.name
        """,
            row -> row.getString(1),
            user.id(),
            names);
    List<String> joined =
        sql.list(
            """
        insert into team_member (team_id, user_id, role, by_group) select id, ?, 'editor', true from team where group_name = any(?)
        on conflict do nothing returning (select name from team where id = team_id)
        """,
            row -> row.getString(1),
            user.id(),
            names);
    for (String team : left) {
      Audit.record(
          sql, null, "team.member-removed", team, Map.of("user", user.name(), "via", "group"));
    }
    for (String team : joined) {
      Audit.record(
          sql,
          null,
          "team.member-set",
          team,
          Map.of("user", user.name(), "role", TeamRole.EDITOR, "via", "group"));
    }
  }
}
