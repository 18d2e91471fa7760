package shortlink.dashboard.links;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.access.Team;
import shortlink.access.TeamRole;
import shortlink.dashboard.web.Viewer;
import shortlink.platform.postgres.Database;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Text;

/** The viewer's teams, for the switcher in the frame and for the forms that put a link into one. */
@Named
@RequestScoped
public class Workspaces {
  @Inject Viewer viewer;
  @Inject Database database;

  private @Nullable List<Team> teams;

  /** Empty while PostgreSQL is down, since the frame also stands around the page that says so. */
  public List<Team> all() {
    if (teams == null) {
      try {
        boolean inNone = !viewer.admin() && viewer.actor().roles().size() == 1;
        teams =
            inNone
                ? List.of()
                : database.transaction(sql -> Team.of(sql, viewer.actor(), TeamRole.VIEWER));
      } catch (Problem unavailable) {
        teams = List.of();
      }
    }
    return teams;
  }

  public List<Team> editable() {
    return all().stream().filter(team -> viewer.actor().has(TeamRole.EDITOR, team.id())).toList();
  }

  /** The viewer's own workspace comes first. */
  public List<String> editableNames() {
    return Stream.concat(Stream.of(Team.OWN), editable().stream().map(Team::name)).toList();
  }

  /** False in a team where the viewer may only look. */
  public boolean mayEditHere() {
    return current().map(editable()::contains).orElse(true);
  }

  public boolean isCurrent(Team team) {
    return current().filter(team::equals).isPresent();
  }

  /** What the list of links is called. */
  public String heading() {
    return current()
        .map(Team::name)
        .orElse(viewer.workspace().equals(Team.OWN) ? "My links" : "Links");
  }

  /** The workspace that a new link goes to unless the user picks another. */
  String forNewLinks() {
    return current().map(Team::name).orElse(Team.OWN);
  }

  private Optional<Team> current() {
    String wanted = Text.foldedName(viewer.workspace());
    return all().stream().filter(team -> Text.foldedName(team.name()).equals(wanted)).findFirst();
  }
}
