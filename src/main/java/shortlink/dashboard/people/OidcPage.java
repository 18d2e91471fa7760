package shortlink.dashboard.people;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.security.MessageDigest;
import java.time.Clock;
import shortlink.abuse.WriteLimiter;
import shortlink.account.Invitations;
import shortlink.account.ProviderSignIns;
import shortlink.account.oidc.Flow;
import shortlink.account.oidc.Identity;
import shortlink.account.oidc.Provider;
import shortlink.dashboard.web.Notice;
import shortlink.dashboard.web.Page;
import shortlink.platform.http.UrlEncoded;
import shortlink.platform.problem.Problem;

/**
 * Sends the browser to the OpenID Connect provider, and handles its callback. Its view is seen only
 * when that fails.
 */
@Named
@RequestScoped
public class OidcPage extends Page {
  @Inject Provider provider;
  @Inject ProviderSignIns signIns;
  @Inject Invitations invitations;
  @Inject SignInWays ways;
  @Inject WriteLimiter limiter;
  @Inject Clock clock;

  private String failure = "";
  private String retryUrl = "";

  @Override
  protected void admit() {
    if (!ways.provider() || viewer.isPost()) {
      throw Problem.notFound("There is no such page.");
    }
  }

  @Override
  protected void load() {
    retryUrl = viewer.url("sign-in");
    try {
      limiter.admitAnonymousRead(viewer.request());
      if (viewer.query().has("start")) {
        leave(viewer.query());
      } else {
        Flow.open(viewer.query().get("state"), viewer.token())
            .ifPresentOrElse(this::comeBack, this::outOfDate);
      }
    } catch (Problem problem) {
      failure = problem.detail();
      viewer.answerWith(problem);
    }
  }

  public String failure() {
    return failure;
  }

  /** The page on which the sign-in began. */
  public String retryUrl() {
    return retryUrl;
  }

  /**
   * Another site or domain may start a plain sign-in, which gives people only their own account. A
   * flow that links an account must begin on our own page.
   */
  private void leave(UrlEncoded query) {
    Flow flow =
        Flow.start(clock.instant(), query.get("next"), query.get("invitation"), query.has("link"));
    if (beganHere(query)
        || (flow.invitation().isEmpty() && !flow.linking() && !viewer.signedIn())) {
      check(flow);
      ways.ensureCookie();
      viewer.redirect(provider.authorization(flow, flow.seal(viewer.token())).toASCIIString());
    } else if (!flow.invitation().isEmpty()) {
      viewer.redirect(viewer.urlWith("join", "token", flow.invitation()));
    } else if (viewer.signedIn()) {
      viewer.redirect(ways.urlOf(flow.linking() ? "account" : flow.next()));
    } else {
      viewer.redirect(
          viewer.urlWith("sign-in", "next", "account"),
          Notice.of(
              "Your account is not linked yet.",
              "Sign in here with your password, and then link it."));
    }
  }

  private boolean beganHere(UrlEncoded query) {
    return !viewer.token().isEmpty()
        && MessageDigest.isEqual(
            query.get("start").getBytes(UTF_8), ways.startToken().getBytes(UTF_8));
  }

  private void comeBack(Flow flow) {
    check(flow);
    Identity person = identify(flow);
    if (flow.linking()) {
      viewer.keepToken(signIns.link(person, viewer.actor(), viewer.token(), ways.browser()));
      viewer.redirect(
          viewer.url("account"),
          Notice.of("Your account is linked. You can use single sign-on from now on."));
    } else {
      viewer.keepToken(
          flow.invitation().isEmpty()
              ? signIns.signIn(person, ways.browser())
              : signIns.accept(person, flow.invitation(), ways.browser()));
      viewer.redirect(ways.urlOf(flow.next()));
    }
  }

  /** Refuses a flow that can no longer succeed, before the provider is asked. */
  private void check(Flow flow) {
    retryUrl =
        flow.linking() ? viewer.url("account") : viewer.urlWith("sign-in", "next", flow.next());
    if (!flow.invitation().isEmpty()) {
      invitations.find(flow.invitation());
      retryUrl = viewer.urlWith("join", "token", flow.invitation());
    }
    if (flow.expiresAt().isBefore(clock.instant()) || (flow.linking() && !viewer.signedIn())) {
      throw new Problem(403, "stale-form", "That took too long, so nothing was done.");
    }
  }

  private Identity identify(Flow flow) {
    try {
      String code = viewer.query().get("code");
      if (code.isBlank()) {
        String error = viewer.query().get("error");
        throw Provider.refused(
            error.matches("[a-z_]{1,40}") ? "It answered " + error : "It sent no code");
      }
      return provider.identify(flow, code);
    } catch (Problem refusal) {
      signIns.failed();
      throw refusal;
    }
  }

  /**
   * Signing in replaces the cookie, so a flow from a second tab or from the Back button no longer
   * matches it.
   */
  private void outOfDate() {
    if (!viewer.signedIn()) {
      throw new Problem(
          403,
          "stale-form",
          "This sign-in did not begin in this browser, or its cookie is gone. Allow cookies for this site.");
    }
    viewer.redirect(viewer.url(""));
  }
}
