package shortlink.dashboard.people;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.time.ZoneId;
import shortlink.abuse.CaptchaRequired;
import shortlink.abuse.WriteLimiter;
import shortlink.account.SignIns;
import shortlink.dashboard.web.Drafts;
import shortlink.dashboard.web.Formats;
import shortlink.dashboard.web.Page;
import shortlink.platform.json.Json;
import shortlink.platform.problem.Problem;

/** Signing in, and returning to the page that was asked for. */
@Named
@RequestScoped
public class SignInPage extends Page {
  @Inject SignInWays ways;
  @Inject SignIns signIns;
  @Inject WriteLimiter limiter;
  @Inject Drafts drafts;

  private String challenge = "";

  @Override
  protected void submit(String action) {
    if (action.equals("resume")) {
      // Once the other tab has signed in, this form is stale, and Access keeps its draft.
      throw new Problem(403, "signed-out", "You are not signed in yet. Use single sign-on first.");
    }
    String name = form.typed("name");
    try {
      limiter.admitSignIn(viewer.request(), name, form.typed(WriteLimiter.CAPTCHA_FIELD));
    } catch (CaptchaRequired required) {
      challenge = Json.text(required.challenge());
      throw new Problem(
          required.status(),
          required.code(),
          "After so many attempts, your browser is checked first, which needs nothing from you. Type your password again and sign in.");
    }
    ZoneId zone = Formats.zone(form.typed("zone")).orElse(ZoneId.of("UTC"));
    viewer.keepToken(
        signIns
            .begin(name, form.typed("password"), zone)
            .orElseThrow(() -> Problem.invalid("password", "The name or password is wrong.")));
    limiter.signInSucceeded(name);
    signIns.find(viewer.token()).ifPresent(signIn -> drafts.keep(signIn.actor().userId()));
    leave();
  }

  @Override
  protected void load() {
    if (viewer.signedIn()) {
      leave();
      return;
    }
    ways.greet();
    String name = form.has("name") ? form.typed("name") : null;
    challenge = limiter.challengeDue(viewer.request(), name).orElse(challenge);
  }

  /** Empty unless a captcha is due. */
  public String challenge() {
    return challenge;
  }

  private void leave() {
    viewer.redirect(ways.urlOf(viewer.query().get("next")));
  }
}
