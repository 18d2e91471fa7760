package shortlink.team;

import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.json.bind.annotation.JsonbTransient;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.access.Team;
import shortlink.access.TeamRole;
import shortlink.access.WorkspaceRemoval;
import shortlink.account.Users;
import shortlink.audit.Audit;
import shortlink.platform.postgres.AdvisoryLock;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Rows;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Text;

/** Teams. Admins make, change and delete them, and members see their own. */
@Singleton
public class Teams {
  public static final int MAX_NAME_LENGTH = 60;
  public static final int MAX_GROUP_LENGTH = 200;

  private static final String SELECT =
      "select t.*, t.group_name as \"group\", (select count(*) from team_member where team_id = t.id) as member_count,"
          + " (select role from team_member where team_id = t.id and user_id = ?) as role from team t ";

  /**
   * A team as one user sees it.
   *
   * @param group the group at the OpenID Connect provider whose people are members
   * @param role null for an admin who is not a member
   */
  public record Details(
      @JsonbTransient long id,
      String name,
      @Nullable String group,
      @Nullable TeamRole role,
      long memberCount,
      Instant createdAt) {}

  private final Database database;
  private final Event<WorkspaceRemoval> removals;

  @Inject
  Teams(Database database, Event<WorkspaceRemoval> removals) {
    this.database = database;
    this.removals = removals;
  }

  public List<Details> list(Actor actor) {
    return database.transaction(sql -> details(sql, actor, Team.of(sql, actor, TeamRole.VIEWER)));
  }

  public Details get(Actor actor, String name) {
    return database.transaction(sql -> details(sql, actor, find(sql, actor, name)));
  }

  public Details add(Actor actor, String typedName, @Nullable String typedGroup) {
    actor.requireAdminWrite();
    String name = Text.line("name", Text.normal(typedName), MAX_NAME_LENGTH);
    if (Users.isNoName(name)) {
      throw Problem.invalid("name", "Give the team a name.");
    }
    if (name.equals(Team.OWN)) {
      throw Problem.invalid(
          "name", "In a filter, - stands for your own links. Choose another name.");
    }
    String group = checkedGroup(actor, typedGroup);
    return database.transaction(
        sql -> {
          Team team =
              sql.one(
                      "insert into team (name, group_name) values (?, ?) on conflict do nothing returning id",
                      row -> new Team(row.getLong(1), name),
                      name,
                      group)
                  .orElseThrow(
                      () ->
                          Problem.conflict(
                              "name-taken",
                              "name",
                              "A team has this name already. Choose another."));
          Audit.record(sql, actor, "team.added", name, Collections.singletonMap("group", group));
          return details(sql, actor, team);
        });
  }

  /** Each member whom the old group brought in is judged anew at their next sign-in. */
  public Details setGroup(Actor actor, String name, @Nullable String typedGroup) {
    actor.requireAdminWrite();
    String group = checkedGroup(actor, typedGroup);
    return database.transaction(
        sql -> {
          Team team = find(sql, actor, name);
          sql.update("update team set group_name = ? where id = ?", group, team.id());
          Audit.record(
              sql, actor, "team.changed", team.name(), Collections.singletonMap("group", group));
          return details(sql, actor, team);
        });
  }

  /** The team's memberships and keys go with it. */
  public void remove(Actor actor, String name) {
    actor.requireAdminWrite();
    database.write(
        sql -> {
          // The first lock holds off a domain's reservation, and the second a link that is on its
          // way in.
          AdvisoryLock.TEAMS.take(sql);
          Team team = find(sql, actor, name);
          sql.update("select from team where id = ? for update", team.id());
          if (sql.exists("select from link where team_id = ? and target_url <> ''", team.id())) {
            throw inUse(
                "This team has links, or deleted ones that can still be restored. Move or erase them first.");
          }
          if (sql.exists("select from domain where ? = any(team_ids)", team.id())) {
            throw inUse("A domain is reserved for this team. Change the domain first.");
          }
          removals.fire(new WorkspaceRemoval(team.id(), sql));
          sql.update("delete from team where id = ?", team.id());
          Audit.record(sql, actor, "team.removed", team.name());
        });
  }

  static Team find(Sql sql, Actor actor, String name) {
    return Team.find(sql, actor, name).orElseThrow(Teams::missing);
  }

  private static Details details(Sql sql, Actor actor, Team team) {
    return details(sql, actor, List.of(team)).stream().findFirst().orElseThrow(Teams::missing);
  }

  private static List<Details> details(Sql sql, Actor actor, List<Team> teams) {
    return sql.list(
        SELECT + "where id = any(?) order by folded_name(name)",
        Rows.as(Details.class),
        actor.userId(),
        teams.stream().map(Team::id).toArray(Long[]::new));
  }

  private static @Nullable String checkedGroup(Actor actor, @Nullable String typed) {
    if (typed == null || typed.isBlank()) {
      return null;
    }
    actor.requireMayGrantAccess();
    return Text.line("group", typed, MAX_GROUP_LENGTH);
  }

  private static Problem missing() {
    return Problem.notFound("You are in no team of this name.");
  }

  private static Problem inUse(String detail) {
    return new Problem(409, "team-in-use", detail);
  }
}
