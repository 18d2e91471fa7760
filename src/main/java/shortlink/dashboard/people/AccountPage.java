package shortlink.dashboard.people;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shortlink.abuse.WriteLimiter;
import shortlink.account.ApiKeys;
import shortlink.account.OwnSignIns;
import shortlink.account.Passwords;
import shortlink.account.SignIns;
import shortlink.account.User;
import shortlink.account.Users;
import shortlink.dashboard.web.Formats;
import shortlink.dashboard.web.Page;
import shortlink.platform.problem.Problem;

/** The viewer's own password, single sign-on, sign-ins, API keys and time zone, and signing out. */
@Named
@RequestScoped
public class AccountPage extends Page {
  @Inject SignIns signIns;
  @Inject Passwords passwords;
  @Inject OwnSignIns ownSignIns;
  @Inject ApiKeys apiKeys;
  @Inject Users users;
  @Inject KeyForms keyForms;
  @Inject WriteLimiter limiter;

  private List<ApiKeys.Key> keys = List.of();
  private List<OwnSignIns.Entry> browsers = List.of();
  private @Nullable User user;

  @Override
  protected void submit(String action) {
    switch (action) {
      case "password" -> {
        limiter.admitPasswordChange(viewer.actor().userId());
        viewer.keepToken(
            passwords.change(viewer.signIn(), form.typed("current"), form.typed("password")));
        viewer.done("Password changed. Your other browsers are signed out.");
      }
      case "create-key" -> keyForms.create(null);
      case "revoke-key" -> keyForms.revoke();
      case "zone" -> {
        signIns.setZone(
            viewer.token(),
            Formats.zone(form.typed("zone").strip())
                .orElseThrow(
                    () -> Problem.invalid("zone", "Use a time zone such as Europe/Vienna.")));
        viewer.redirect(viewer.url("account"));
      }
      case "end-sign-in" -> {
        ownSignIns.end(viewer.actor(), form.number("signIn"));
        viewer.done("That browser is signed out.");
      }
      case "end-other-sign-ins" -> {
        ownSignIns.endOthers(viewer.signIn());
        viewer.done("Your other browsers are signed out.");
      }
      case "sign-out" -> {
        ownSignIns.end(viewer.actor(), viewer.signIn().id());
        viewer.keepToken("");
        viewer.redirect(viewer.url("sign-in"));
      }
      default -> throw unknown();
    }
  }

  @Override
  protected void load() {
    keys = apiKeys.list(viewer.actor(), null);
    browsers = ownSignIns.list(viewer.signIn());
    user = users.self(viewer.actor());
    form.fill("zone", viewer.zone());
  }

  public User user() {
    return Objects.requireNonNull(user);
  }

  public List<ApiKeys.Key> keys() {
    return keys;
  }

  public List<OwnSignIns.Entry> browsers() {
    return browsers;
  }
}
