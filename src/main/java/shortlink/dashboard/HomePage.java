package shortlink.dashboard;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.Objects;
import shortlink.abuse.CaptchaRequired;
import shortlink.abuse.WriteLimiter;
import shortlink.dashboard.web.Page;
import shortlink.domain.Branding;
import shortlink.domain.Domain;
import shortlink.domain.Domains;
import shortlink.link.Links;
import shortlink.platform.problem.Problem;
import shortlink.platform.settings.Settings;

/** {@code /}: the same for everyone and without a cookie, so that a CDN may keep it. */
@Named
@RequestScoped
public class HomePage extends Page {
  private static final String POLICY = "Content-Security-Policy";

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
    viewer.show(links.createForPublic(domain(), form.typed("targetUrl")).name().shortUrl());
    form.clear();
  }

  @Override
  protected void load() {
    if (domain().branding().logo() != null) {
      // The logo has no public address, so it is embedded, as in the other pages for visitors.
      String policy = viewer.response().getHeader(POLICY);
      viewer.response().setHeader(POLICY, policy.replace("img-src ", "img-src data: "));
    }
    if (!viewer.isPost()) {
      viewer.response().setHeader("Cache-Control", "public, max-age=300");
    } else if (settings.publicCreate) {
      challenge = limiter.challengeDue(viewer.request(), null).orElse("");
    }
  }

  public Domain domain() {
    return domains.forRequest(viewer.request().getServerName());
  }

  /** Whoever runs the domain, or else its host. */
  public String name() {
    return Objects.requireNonNullElse(
        domain().branding().name(), domain().baseUrl().host().inUnicode());
  }

  public String contactUrl() {
    return Branding.contactUrl(Objects.requireNonNull(domain().branding().contact()));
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
