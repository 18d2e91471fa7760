package shortlink.team;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import shortlink.access.Actor;
import shortlink.access.Team;
import shortlink.access.TeamRole;
import shortlink.account.User;
import shortlink.account.Users;
import shortlink.audit.Audit;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Rows;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;

/**
 * Who is in a team. Every request reads its roles anew, so a change holds at once on every node.
 */
@Singleton
public class TeamMembers {
  /** {@code byGroup} is true if the team's group gave the membership, and so can take it away. */
  public record Member(String name, TeamRole role, boolean byGroup) {}

  private final Database database;

  @Inject
  public TeamMembers(Database database) {
    this.database = database;
  }

  public List<Member> list(Actor actor, String team) {
    return database.transaction(
        sql ->
            sql.list(
                "select u.name, m.role, m.by_group from team_member m join app_user u on u.id = m.user_id where m.team_id = ? order by folded_name(u.name), u.id",
                Rows.as(Member.class),
                Teams.find(sql, actor, team).id()));
  }

  /** Adds the user, or changes their role. Whoever came with the group still leaves with it. */
  public Member put(Actor actor, String teamName, String userName, TeamRole role) {
    return put(actor, teamName, userName, role, isMember -> {});
  }

  /** Changes nobody's role. */
  public Member add(Actor actor, String teamName, String userName, TeamRole role) {
    return put(
        actor,
        teamName,
        userName,
        role,
        isMember -> {
          if (isMember) {
            throw Problem.conflict(
                "conflict", "user", "Already a member. Change their role in the list.");
          }
        });
  }

  /** Adds nobody. */
  public Member setRole(Actor actor, String teamName, String userName, TeamRole role) {
    return put(
        actor,
        teamName,
        userName,
        role,
        isMember -> {
          if (!isMember) {
            throw notAMember();
          }
        });
  }

  private Member put(
      Actor actor,
      String teamName,
      String userName,
      TeamRole role,
      Consumer<Boolean> checkMembership) {
    actor.requireMayGrantAccess();
    return database.transaction(
        sql -> {
          Team team = managed(sql, actor, teamName);
          User user = Users.find(sql, userName);
          checkMembership.accept(
              sql.exists(
                  "select from team_member where team_id = ? and user_id = ? for update",
                  team.id(),
                  user.id()));
          boolean byGroup =
              sql.number(
                      "insert into team_member (team_id, user_id, role) values (?, ?, ?) on conflict (team_id, user_id) do update set role = excluded.role returning by_group::int",
                      team.id(),
                      user.id(),
                      role.toString())
                  == 1;
          Audit.record(
              sql,
              actor,
              "team.member-set",
              team.name(),
              Map.of("user", user.name(), "role", role));
          return new Member(user.name(), role, byGroup);
        });
  }

  /** The user's links stay in the team. */
  public void remove(Actor actor, String teamName, String userName) {
    database.write(
        sql -> {
          Team team = managed(sql, actor, teamName);
          User user = Users.find(sql, userName);
          if (sql.update(
                  "delete from team_member where team_id = ? and user_id = ?", team.id(), user.id())
              == 0) {
            throw notAMember();
          }
          Audit.record(sql, actor, "team.member-removed", team.name(), Map.of("user", user.name()));
        });
  }

  private static Problem notAMember() {
    return Problem.notFound("This user is not in the team.");
  }

  private static Team managed(Sql sql, Actor actor, String name) {
    actor.requireWrite();
    Team team = Teams.find(sql, actor, name);
    actor.require(TeamRole.MANAGER, team.id());
    return team;
  }
}
