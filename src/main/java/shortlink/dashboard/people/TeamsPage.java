package shortlink.dashboard.people;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import shortlink.dashboard.web.Notice;
import shortlink.dashboard.web.Page;
import shortlink.team.Teams;

/** The viewer's teams. An admin sees all of them, and can add one. */
@Named
@RequestScoped
public class TeamsPage extends Page {
  @Inject Teams teams;

  private List<Teams.Details> all = List.of();

  @Override
  protected void submit(String action) {
    String name = teams.add(viewer.actor(), form.typed("name"), form.typed("group")).name();
    viewer.redirect(
        viewer.urlWith("team", "name", name), Notice.of("Added the team " + name + "."));
  }

  @Override
  protected void load() {
    all = teams.list(viewer.actor());
  }

  public List<Teams.Details> all() {
    return all;
  }
}
