package shortlink.importing;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.access.Team;
import shortlink.access.TeamRole;
import shortlink.importing.file.Cells;
import shortlink.link.LinkEdit;
import shortlink.platform.postgres.Sql;
import shortlink.platform.text.Text;

/**
 * The owners and teams that one import can give links to. A row that names another still becomes a
 * link, with a note.
 *
 * @param owners folded names: the importer's and, for an admin, everyone's
 * @param teams the folded names of those in which the importer may make links
 * @param team takes the rows that name none; null for the importer's own workspace
 */
record ImportOwnership(Actor actor, Set<String> owners, Set<String> teams, @Nullable Team team) {
  /** Refuses a team in which the actor may not make links. */
  static ImportOwnership of(Sql sql, Actor actor, @Nullable String teamName) {
    List<Team> editable = Team.of(sql, actor, TeamRole.EDITOR);
    Long keyTeam = actor.keyTeamId();
    Team team =
        teamName == null
            ? Team.withIds(sql, keyTeam == null ? List.of() : List.of(keyTeam)).stream()
                .findFirst()
                .orElse(null)
            : teamName.equals(Team.OWN) ? null : Team.named(sql, actor, teamName);
    actor.require(TeamRole.EDITOR, team == null ? actor.userId() : team.id());
    List<String> owners =
        actor.admin()
            ? sql.list("select name from app_user", row -> row.getString(1))
            : List.of(actor.name());
    return new ImportOwnership(
        actor, folded(owners.stream()), folded(editable.stream().map(Team::name)), team);
  }

  /** Sets whose the link is, from two cells that may be empty. */
  void assign(LinkEdit edit, String owner, String teamCell, List<String> notes) {
    if (!owner.isEmpty() && owners.contains(Text.foldedName(owner))) {
      edit.owner(actor.admin() ? owner : null);
    } else if (!owner.isEmpty()) {
      notes.add(
          actor.admin()
              ? "The owner " + Cells.quoted(owner) + " is no user here, so the link is yours."
              : "Only an admin can give links to "
                  + Cells.quoted(owner)
                  + ", so the link is yours.");
    }
    edit.team(team == null ? null : team.name());
    if (!teamCell.isEmpty() && teams.contains(Text.foldedName(teamCell))) {
      edit.team(teamCell);
    } else if (!teamCell.isEmpty() && !teamCell.equals(Team.OWN)) {
      notes.add(
          "You can make links in no team called "
              + Cells.quoted(teamCell)
              + ", so the link is in "
              + (team == null ? "no team" : team.name())
              + ".");
    }
  }

  /** For a link that exists. An empty cell, or a name that cannot be used, changes nothing. */
  void reassign(LinkEdit edit, String owner, String teamCell, List<String> notes) {
    if (owners.contains(Text.foldedName(owner))) {
      edit.owner(actor.admin() ? owner : null);
    } else if (!owner.isEmpty()) {
      notes.add("The owner stays, since only an admin can change it, and only to a user here.");
    }
    if (teamCell.equals(Team.OWN) || teams.contains(Text.foldedName(teamCell))) {
      edit.team(teamCell);
    } else if (!teamCell.isEmpty()) {
      notes.add(
          "The team stays, since you can make links in none called "
              + Cells.quoted(teamCell)
              + ".");
    }
  }

  private static Set<String> folded(Stream<String> names) {
    return names.map(Text::foldedName).collect(Collectors.toUnmodifiableSet());
  }
}
