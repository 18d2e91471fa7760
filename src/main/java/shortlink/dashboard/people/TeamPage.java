package shortlink.dashboard.people;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.access.TeamRole;
import shortlink.account.ApiKeys;
import shortlink.dashboard.web.Notice;
import shortlink.dashboard.web.Page;
import shortlink.platform.problem.Problem;
import shortlink.team.TeamMembers;
import shortlink.team.Teams;

/** One team: its members, for its managers its keys, and for admins its group. */
@Named
@RequestScoped
public class TeamPage extends Page {
  @Inject Teams teams;
  @Inject TeamMembers memberships;
  @Inject ApiKeys apiKeys;
  @Inject KeyForms keyForms;

  private Teams.@Nullable Details team;
  private List<TeamMembers.Member> members = List.of();
  private List<ApiKeys.Key> keys = List.of();

  @Override
  protected void admit() {
    team = teams.get(viewer.actor(), viewer.query().get("name"));
  }

  @Override
  protected void submit(String action) {
    switch (action) {
      case "add-member" -> addMember();
      case "set-role" ->
          done(
              memberships.setRole(
                  viewer.actor(),
                  team().name(),
                  form.typed("member"),
                  TeamRole.named(form.typed("memberRole"))));
      case "remove-member" -> removeMember(form.typed("member"));
      case "create-key" -> keyForms.create(team().name());
      case "revoke-key" -> keyForms.revoke();
      case "group" -> {
        teams.setGroup(viewer.actor(), team().name(), form.typed("group"));
        viewer.done("Saved. It applies to each person at their next sign-in.");
      }
      case "remove" -> {
        teams.remove(viewer.actor(), team().name());
        viewer.redirect(viewer.url("teams"), Notice.of("Removed the team " + team().name() + "."));
      }
      default -> throw unknown();
    }
  }

  @Override
  protected void load() {
    members = memberships.list(viewer.actor(), team().name());
    keys = manages() ? apiKeys.ofTeam(viewer.actor(), team().name()) : List.of();
    form.fill("group", team().group());
    if (!form.has("role")) {
      form.replace("role", TeamRole.EDITOR);
    }
  }

  public Teams.Details team() {
    return Objects.requireNonNull(team);
  }

  public boolean manages() {
    return viewer.actor().has(TeamRole.MANAGER, team().id());
  }

  public List<TeamMembers.Member> members() {
    return members;
  }

  public List<String> roles() {
    return Stream.of(TeamRole.values()).map(TeamRole::toString).toList();
  }

  public List<ApiKeys.Key> keys() {
    return keys;
  }

  private void addMember() {
    try {
      done(
          memberships.add(
              viewer.actor(),
              team().name(),
              form.typed("user"),
              TeamRole.named(form.typed("role"))));
    } catch (Problem refusal) {
      throw refusal.status() == 404 ? Problem.invalid("user", refusal.detail()) : refusal;
    }
  }

  private void done(TeamMembers.Member member) {
    viewer.done(member.name() + " now has the role " + member.role() + ".");
  }

  private void removeMember(String user) {
    memberships.remove(viewer.actor(), team().name(), user);
    // A manager who has left can no longer open this page.
    viewer.redirect(
        user.equals(viewer.actor().name()) ? viewer.url("teams") : url(),
        Notice.of("The member is removed. Their links stay in the team."));
  }

  private String url() {
    return viewer.urlWith("team", "name", team().name());
  }
}
