package shortlink.dashboard.people;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import shortlink.abuse.CaptchaRequired;
import shortlink.abuse.WriteLimiter;
import shortlink.account.Passwords;
import shortlink.account.SignIns;
import shortlink.dashboard.web.Drafts;
import shortlink.dashboard.web.Page;
import shortlink.platform.json.Json;
import shortlink.platform.problem.Problem;

/**
 * Signing in with a password and any second factor, and returning to the page that was asked for.
 */
@Named
@RequestScoped
public class SignInPage extends Page {
  @Inject SignInWays ways;
  @Inject SignIns signIns;
  @Inject Passwords passwords;
  @Inject WriteLimiter limiter;
  @Inject Drafts drafts;

  private String challenge = "";
  private boolean awaitsCode;

  @Override
  protected void submit(String action) {
    switch (action) {
      // Once the other tab has signed in, this form is stale, and Access keeps its draft.
      case "resume" ->
          throw new Problem(
              403, "signed-out", "You are not signed in yet. Use single sign-on first.");
      case "enter-code" -> {
        limiter.admitAnonymousRead(viewer.request());
        viewer.keepToken(signIns.enterCode(viewer.token(), form.typed("code")));
        goOn();
      }
      case "cancel-sign-in" -> {
        limiter.admitAnonymousRead(viewer.request());
        signIns.cancel(viewer.token());
        goOn();
      }
      default -> checkPassword();
    }
  }

  @Override
  protected void load() {
    if (viewer.signedIn()) {
      leave();
      return;
    }
    // The password form shows its own refusal, even if another tab has got further.
    awaitsCode =
        !viewer.token().isEmpty() && !form.has("name") && signIns.awaitsCode(viewer.token());
    if (awaitsCode) {
      form.replace("code", "");
      return;
    }
    ways.ensureCookie();
    String name = form.has("name") ? form.typed("name") : null;
    challenge = limiter.challengeDue(viewer.request(), name).orElse(challenge);
  }

  /** Empty unless a captcha is due. */
  public String challenge() {
    return challenge;
  }

  public boolean awaitsCode() {
    return awaitsCode;
  }

  private void checkPassword() {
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
    viewer.keepToken(
        passwords
            .signIn(name, form.typed("password"), ways.browser())
            .orElseThrow(() -> Problem.invalid("password", "The name or password is wrong.")));
    limiter.signInSucceeded(name);
    goOn();
  }

  /** To the page that was asked for, or to this page's other form. */
  private void goOn() {
    signIns
        .find(viewer.token())
        .ifPresentOrElse(
            signIn -> {
              drafts.keep(signIn.actor().userId());
              leave();
            },
            () -> {
              drafts.passOn();
              viewer.redirect(viewer.url("sign-in") + viewer.query().toQuery());
            });
  }

  private void leave() {
    viewer.redirect(ways.urlOf(viewer.query().get("next")));
  }
}
