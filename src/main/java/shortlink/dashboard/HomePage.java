package shortlink.dashboard;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import shortlink.abuse.CaptchaRequired;
import shortlink.abuse.WriteLimiter;
import shortlink.dashboard.web.Page;
import shortlink.domain.Domain;
import shortlink.domain.Domains;
import shortlink.link.Links;
import shortlink.platform.problem.Problem;
import shortlink.platform.settings.Settings;

/** {@code /}: the same for everyone and without a cookie, so that a CDN may keep it. */
@Named
@RequestScoped
public class HomePage extends Page {
  @Inject Settings settings;
  @Inject Links links;
  @Inject Domains domains;
  @Inject WriteLimiter limiter;

  private String challenge = "";
  private boolean held;

  /**
   * There is no CSRF token, because the form acts for nobody: any site may shorten as the public.
   */
  @Override
  protected void submit(String action) {
    if (!settings.publicCreate) {
      throw Problem.forbidden("Sign in to shorten a link.");
    }
    try {
      limiter.admitAnonymous(viewer.request(), form.typed(WriteLimiter.CAPTCHA_FIELD));
    } catch (CaptchaRequired required) {
      held = true;
      viewer.answerWith(required);
      return;
    }
    Domain domain = domains.forRequest(viewer.request().getServerName());
    viewer.show(links.createForPublic(domain, form.typed("targetUrl")).name().shortUrl());
    form.clear();
  }

  @Override
  protected void load() {
    if (!viewer.isPost()) {
      viewer.response().setHeader("Cache-Control", "public, max-age=300");
    } else if (settings.publicCreate) {
      challenge = limiter.challengeDue(viewer.request(), null).orElse("");
    }
  }

  public boolean publicCreate() {
    return settings.publicCreate;
  }

  public String challenge() {
    return challenge;
  }

  /** Whether the form waits only for its captcha, and so should send itself again. */
  public boolean held() {
    return held;
  }
}
