package shortlink.dashboard.people;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import shortlink.account.Invitations;
import shortlink.account.User;
import shortlink.account.Users;
import shortlink.dashboard.web.AdminPage;
import shortlink.platform.problem.Problem;

/** Every user and open invitation, and the forms that add one. */
@Named
@RequestScoped
public class UsersPage extends AdminPage {
  @Inject Users users;
  @Inject Invitations invitations;

  private List<User> all = List.of();
  private List<Invitations.Invitation> invited = List.of();

  @Override
  protected void submit(String action) {
    switch (action) {
      case "invite" -> invite();
      case "revoke-invitation" ->
          viewer.done(
              "Revoked the link for "
                  + invitations.revoke(viewer.actor(), form.number("invitation")).name()
                  + ".");
      case "add" ->
          viewer.done(
              "Added "
                  + users
                      .add(
                          viewer.actor(),
                          form.typed("name"),
                          User.Role.named(form.typed("role")),
                          form.typed("password"))
                      .name()
                  + ".");
      default -> throw unknown();
    }
  }

  @Override
  protected void load() {
    all = users.list(viewer.actor());
    invited = invitations.list(viewer.actor());
  }

  public List<User> all() {
    return all;
  }

  public List<Invitations.Invitation> invited() {
    return invited;
  }

  private void invite() {
    try {
      viewer.show(
          invitations
              .invite(
                  viewer.actor(), form.typed("invitee"), User.Role.named(form.typed("invitedAs")))
              .url());
      form.clear();
    } catch (Problem refusal) {
      throw "name".equals(refusal.field()) ? refusal.at("invitee") : refusal;
    }
  }
}
