package shortlink.link.search;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.access.Team;
import shortlink.access.TeamRole;
import shortlink.domain.Domain;
import shortlink.domain.Domains;
import shortlink.link.model.TagNames;
import shortlink.platform.http.Query;
import shortlink.platform.postgres.Sql;
import shortlink.platform.text.Text;

/**
 * A set of links as a user names it, for a list or a report. A null part does not narrow it.
 *
 * @param team a team's name, or {@link Team#OWN} for the user's own workspace
 * @param owner a user's name
 */
public record Scope(
    @Nullable String tag, @Nullable String team, @Nullable String owner, @Nullable Domain domain) {
  public static final Scope ALL = new Scope(null, null, null, null);

  /**
   * A scope's team and owner as ids, narrowed to what an actor may reach.
   *
   * @param workspaces empty for all of them, the public's links included
   */
  public record Resolved(Optional<List<Long>> workspaces, @Nullable Long ownerId) {}

  public static Scope parse(Query query, Domains domains) {
    String domain = query.text("domain");
    return new Scope(
        query.parsed("tag", typed -> TagNames.check("tag", typed)),
        query.text("team"),
        query.text("owner"),
        domain == null ? null : domains.named(domain));
  }

  /** One workspace or, with null or a blank name, all. */
  public static Scope ofTeam(@Nullable String team) {
    return team == null || team.isBlank() ? ALL : new Scope(null, team, null, null);
  }

  /** An unknown team or owner has no links. */
  public Resolved resolve(Sql sql, Actor actor, TeamRole role) {
    Optional<List<Long>> workspaces = actor.workspaces(role);
    if (team != null) {
      Optional<Long> id =
          team.equals(Team.OWN)
              ? Optional.of(actor.userId())
              : Team.find(sql, actor, team).map(Team::id);
      workspaces = Optional.of(id.filter(found -> actor.has(role, found)).stream().toList());
    }
    if (owner == null) {
      return new Resolved(workspaces, null);
    }
    long ownerId = sql.number("select coalesce(user_named(?), 0)", Text.normal(owner));
    List<Long> theirs =
        new ArrayList<>(
            sql.list(
                "select ? union all select id from team t where exists (select from link where team_id = t.id and owner_id = ?)",
                row -> row.getLong(1),
                ownerId,
                ownerId));
    workspaces.ifPresent(theirs::retainAll);
    return new Resolved(Optional.of(theirs), ownerId);
  }
}
