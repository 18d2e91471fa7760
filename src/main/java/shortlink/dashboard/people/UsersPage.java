package shortlink.dashboard.people;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.time.Instant;
import java.util.List;
import shortlink.account.Invitations;
import shortlink.account.User;
import shortlink.account.Users;
import shortlink.audit.AuditLog;
import shortlink.dashboard.web.AdminPage;
import shortlink.dashboard.web.Formats;
import shortlink.platform.problem.Problem;

/** Every user and open invitation, and the forms that add one. */
@Named
@RequestScoped
public class UsersPage extends AdminPage {
  @Inject Users users;
  @Inject Invitations invitations;
  @Inject AuditLog log;
  @Inject Formats show;

  private List<User> all = List.of();
  private List<String> banned = List.of();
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
    banned = log.bannedUsers(viewer.actor());
    invited = invitations.list(viewer.actor());
  }

  public List<User> all() {
    return all;
  }

  public List<Invitations.Invitation> invited() {
    return invited;
  }

  /** Why the user has no access, or empty. */
  public String state(User user) {
    if (!user.enabled()) {
      return banned.contains(user.name()) ? "Banned" : "Disabled";
    }
    return user.lapsed() ? "Lapsed" : "";
  }

  /** How the user signs in, or why they cannot, and when they last did. */
  public String inWords(User user) {
    String access =
        switch (state(user)) {
          case "Banned" -> "Cannot sign in, and their links were taken down.";
          case "Disabled" -> "Cannot sign in, but their links still work.";
          case "Lapsed" -> "Their keys are stopped until they use single sign-on again.";
          default -> ways(user.methods());
        };
    Instant last = user.lastSignInAt();
    return access
        + (last == null
            ? " No sign-in is on record."
            : " Last signed in on " + show.time(last) + ".");
  }

  private static String ways(User.Methods methods) {
    String password = methods.secondFactor() ? "a password and a second factor" : "a password";
    if (methods.singleSignOn()) {
      return "Has single sign-on" + (methods.hasPassword() ? ", and also " + password : "") + ".";
    }
    return methods.hasPassword() ? "Has " + password + "." : "Needs a reset link to sign in.";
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
