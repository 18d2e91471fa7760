package shortlink.dashboard.people;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shortlink.account.ApiKeys;
import shortlink.account.Invitations;
import shortlink.account.User;
import shortlink.account.Users;
import shortlink.audit.AuditLog;
import shortlink.dashboard.web.AdminPage;
import shortlink.dashboard.web.Formats;
import shortlink.dashboard.web.JobResults;
import shortlink.dashboard.web.LinkCount;
import shortlink.dashboard.web.Notice;
import shortlink.domain.Domains;
import shortlink.link.bulk.BulkChanges;
import shortlink.link.search.LinkSearch;
import shortlink.platform.http.UrlEncoded;
import shortlink.platform.problem.Problem;

/**
 * One user, for an admin: role, access, password, keys, a ban, and handing their links to another.
 */
@Named
@RequestScoped
public class UserPage extends AdminPage {

  @Inject Users users;
  @Inject ApiKeys apiKeys;
  @Inject KeyForms keyForms;
  @Inject Invitations invitations;
  @Inject JobResults results;
  @Inject BulkChanges bulk;
  @Inject Domains domains;
  @Inject LinkSearch search;
  @Inject AuditLog log;

  private String linkCount = "";
  private boolean banned;
  private @Nullable User user;
  private List<User> others = List.of();
  private List<ApiKeys.Key> keys = List.of();

  @Override
  protected void admit() {
    user = users.get(viewer.actor(), viewer.query().get("name"));
  }

  @Override
  protected void submit(String action) {
    switch (action) {
      case "save" ->
          change(
              new Users.Change(
                  form.changed("role") ? User.Role.named(form.typed("role")) : null,
                  form.changed("enabled") ? form.checked("enabled") : null,
                  null,
                  false,
                  false),
              "Saved.");
      case "password" ->
          change(
              new Users.Change(null, null, form.typed("password"), false, false),
              "Password reset. The user is signed out everywhere.");
      case "hand-over" -> handOver(form.typed("owner"));
      case "reset-link" ->
          viewer.show(invitations.resetPassword(viewer.actor(), user().name()).url());
      case "unlink" ->
          change(
              new Users.Change(null, null, null, true, false),
              "Unlinked. The user is signed out everywhere.");
      case "clear-second-factor" ->
          change(
              new Users.Change(null, null, null, false, true),
              "Second factor cleared. The user is signed out everywhere.");
      case "ban" -> {
        long banned = bulk.banUser(viewer.actor(), user().name(), form.typed("reason"));
        viewer.done("Disabled the user and banned " + Formats.count(banned, "link") + ".");
      }
      case "revoke-key" -> keyForms.revoke();
      case "remove" -> {
        users.remove(viewer.actor(), user().name());
        viewer.redirect(viewer.url("users"), Notice.of("Removed " + user().name() + "."));
      }
      default -> throw unknown();
    }
  }

  @Override
  protected void load() {
    form.fill("role", user().role());
    form.fill("enabled", user().enabled());
    others =
        users.list(viewer.actor()).stream().filter(other -> other.id() != user().id()).toList();

    keys = apiKeys.list(viewer.actor(), user().name());
    linkCount = count().toString();
    banned = !user().enabled() && log.bannedUsers(viewer.actor()).contains(user().name());
  }

  public User user() {
    return Objects.requireNonNull(user);
  }

  public boolean banned() {
    return banned;
  }

  /** The links that the user owns, in words. */
  public String linkCount() {
    return linkCount;
  }

  public List<User> others() {
    return others;
  }

  public List<ApiKeys.Key> keys() {
    return keys;
  }

  private LinkCount count() {
    return LinkCount.of(search, viewer.actor(), domains, "owner", user().name());
  }

  private void handOver(String owner) {
    if (owner.isEmpty()) {
      throw Problem.invalid("owner", "Choose the new owner.");
    }
    LinkCount owned = count();
    results.show(
        bulk.handOver(viewer.actor(), user(), owner),
        viewer.urlWith("user", "name", user().name()),
        new UrlEncoded(),
        live -> "Handed over " + owned.after(live) + ".");
  }

  private void change(Users.Change change, String text) {
    users.change(viewer.actor(), user().name(), change);
    viewer.done(text);
  }
}
