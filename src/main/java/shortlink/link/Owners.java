package shortlink.link;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.access.Actors;
import shortlink.access.Team;
import shortlink.access.TeamRole;
import shortlink.domain.Domain;
import shortlink.link.model.Link;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Text;

/**
 * Whose a link is after an edit, and whether the actor may make it so. It serves one transaction.
 */
public final class Owners {
  private final Sql sql;
  private final @Nullable Actor actor;
  private final Map<String, Optional<Link.Owner>> users = new HashMap<>();
  private final Map<String, Optional<Team>> teams = new HashMap<>();
  private final Map<Link.Ownership, Boolean> stillMembers = new HashMap<>();

  /** {@code actor} is null for the public. */
  public Owners(Sql sql, @Nullable Actor actor) {
    this.sql = sql;
    this.actor = actor;
  }

  /** A key that is limited to a team makes its links there. */
  Link.Ownership ofNew(LinkEdit edit, Domain domain) {
    if (actor == null) {
      return open(domain, new Link.Ownership(null, null));
    }
    Long keyTeam = actor.keyTeamId();
    Team team =
        edit.teamName() != null
            ? team(actor, edit.teamName())
            : keyTeam == null ? null : keyTeam(keyTeam);
    if (team == null) {
      requireNoTeamKey(actor);
    } else {
      actor.require(TeamRole.EDITOR, team.id());
    }
    return open(domain, new Link.Ownership(owner(actor, edit, self(actor)), team));
  }

  /** Moving a link takes a manager where it is, and an editor where it goes. */
  Link.Ownership after(LinkEdit edit, Link link) {
    Actor editor = Objects.requireNonNull(actor);
    Team team = edit.teamName() == null ? link.team() : team(editor, edit.teamName());
    if (Objects.equals(team, link.team())) {
      return new Link.Ownership(owner(editor, edit, link.owner()), team);
    }
    editor.require(TeamRole.MANAGER, link.workspaceId());
    if (team == null) {
      requireNoTeamKey(editor);
    } else {
      editor.require(TeamRole.EDITOR, team.id());
    }
    // Someone who has left the team must not get its link as their own.
    Link.Owner kept =
        team == null && !isStillMember(link.ownership()) ? self(editor) : link.owner();
    var moved = new Link.Ownership(owner(editor, edit, kept), team);
    link.addresses().forEach(address -> open(address.domain(), moved));
    return moved;
  }

  /** Refuses an edit whose owner or team could be given to no link. */
  public void check(LinkEdit edit) {
    Actor editor = Objects.requireNonNull(actor);
    owner(editor, edit, self(editor));
    Team team = edit.teamName() == null ? null : team(editor, edit.teamName());
    if (team != null) {
      editor.require(TeamRole.EDITOR, team.id());
    }
  }

  public Link.Owner named(String name) {
    return users
        .computeIfAbsent(
            Text.line("owner", name, 200),
            typed ->
                sql.one(
                    "select id, name from app_user where id = (select user_named(?))",
                    row -> new Link.Owner(row.getLong(1), row.getString(2)),
                    Text.normal(typed)))
        .orElseThrow(() -> Problem.invalid("owner", "There is no user of this name."));
  }

  private Link.@Nullable Owner owner(Actor editor, LinkEdit edit, Link.@Nullable Owner current) {
    String name = edit.ownerName();
    if (edit.disowns()) {
      editor.requireAdmin();
      return null;
    }
    if (name == null || editor.admin()) {
      return name == null ? current : named(name);
    }
    if (current != null && Text.foldedName(current.name()).equals(Text.foldedName(name))) {
      return current;
    }
    throw Problem.forbidden("Only an admin can hand a link to another user.").at("owner");
  }

  private @Nullable Team team(Actor editor, String name) {
    return name.equals(Team.OWN)
        ? null
        : teams
            .computeIfAbsent(name, typed -> Team.find(sql, editor, typed))
            .orElseThrow(Team::unknown);
  }

  private Team keyTeam(long id) {
    return teams
        .computeIfAbsent(Team.OWN, none -> Team.withIds(sql, List.of(id)).stream().findFirst())
        .orElseThrow(Team::unknown);
  }

  private boolean isStillMember(Link.Ownership ownership) {
    Link.Owner owner = ownership.owner();
    return owner != null
        && stillMembers.computeIfAbsent(
            ownership,
            any ->
                Actors.ofUser(sql, owner.id())
                    .filter(user -> user.sees(ownership.teamId()))
                    .isPresent());
  }

  /** Refuses an address on a domain that is reserved for others. */
  Link.Ownership open(Domain domain, Link.Ownership ownership) {
    if ((actor == null || !actor.admin()) && !domain.isOpenTo(ownership.teamId())) {
      throw Problem.forbidden(
              "An admin has reserved " + domain.host() + " for the links of certain teams.")
          .at("domain");
    }
    return ownership;
  }

  private static void requireNoTeamKey(Actor editor) {
    if (editor.keyTeamId() != null) {
      throw Problem.forbidden("This API key is limited to its team's links.").at("team");
    }
  }

  private static Link.Owner self(Actor editor) {
    return new Link.Owner(editor.userId(), editor.name());
  }
}
