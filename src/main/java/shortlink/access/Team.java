package shortlink.access;

import java.util.List;
import java.util.Optional;
import shortlink.platform.json.TextValue;
import shortlink.platform.postgres.Rows;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Text;

/** A team as a workspace. Its JSON is its name. */
public record Team(long id, String name) implements TextValue {
  /**
   * Stands for the user's own workspace where a team's name is asked for, so no team may have this
   * name.
   */
  public static final String OWN = "-";

  /** Empty also for a team that the actor is not in. */
  public static Optional<Team> find(Sql sql, Actor actor, String typed) {
    return Optional.of(Text.normal(typed))
        .filter(name -> !Text.hasControl(name))
        .flatMap(
            name ->
                sql.one(
                    "select id, name from team where folded_name(name) = folded_name(?)",
                    Rows.as(Team.class),
                    name))
        .filter(team -> actor.sees(team.id()));
  }

  /** The team that a request names in its field {@code team}. */
  public static Team named(Sql sql, Actor actor, String typed) {
    return find(sql, actor, typed).orElseThrow(Team::unknown);
  }

  public static Problem unknown() {
    return Problem.invalid("team", "You are in no team of this name.");
  }

  /** The teams in which the actor has that role, by name. */
  public static List<Team> of(Sql sql, Actor actor, TeamRole role) {
    return sql.list(
        "select id, name from team where ? or id = any(?) order by folded_name(name)",
        Rows.as(Team.class),
        actor.admin(),
        actor.workspaces(role).orElse(List.of()).toArray(Long[]::new));
  }

  public static List<Team> withIds(Sql sql, List<Long> ids) {
    return sql.list(
        "select id, name from team where id = any(?) order by folded_name(name)",
        Rows.as(Team.class),
        (Object) ids.toArray(Long[]::new));
  }

  @Override
  public String toString() {
    return name;
  }
}
