package shortlink.dashboard.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import shortlink.abuse.VerifiedSecrets;
import shortlink.abuse.WriteLimiter;
import shortlink.account.RememberedKeys;
import shortlink.platform.http.UrlEncoded;
import shortlink.platform.problem.Problem;

/**
 * Decides what a request may do: who is signed in, whether a form is from our own page, whether it
 * is a repeat, and whether it is within the rate limit.
 *
 * <p>A plain form carries its CSRF token in the field {@code csrf}. Any other body is never read
 * here, and has the token in the query parameter {@code csrf}.
 */
@RequestScoped
public class Access {
  private static final String SIGN_IN = "sign-in";

  /** The pages that need no sign-in. Each limits the rate of its own forms. */
  private static final Set<String> OPEN = Set.of(SIGN_IN, "join", "oidc", "shared");

  private static final String SECOND_FACTOR = "second-factor";

  /** What a user who must enrol may open. Not {@code oidc}, which could link their account. */
  private static final Set<String> BEFORE_ENROLMENT = Set.of(SECOND_FACTOR, "join");

  @Inject Viewer viewer;
  @Inject Form form;
  @Inject Submission submission;
  @Inject Drafts drafts;
  @Inject RememberedKeys remembered;
  @Inject VerifiedSecrets verified;
  @Inject WriteLimiter limiter;

  /**
   * The cached home page gives everyone the same one-time id, so the client's address is part of
   * the form's key.
   */
  void admitHome() throws IOException {
    readForm();
    if (form.has(Submission.ID)) {
      submission.repeats(limiter.network(viewer.request()) + " " + form.body());
    }
  }

  /** Returns the page to show, unless the viewer has been redirected. */
  String admit(String page, boolean isView) throws IOException {
    identify(page);
    if (!viewer.signedIn() && !OPEN.contains(page)) {
      askToSignIn(page);
      return SIGN_IN;
    }
    readForm();
    if (viewer.mustEnrol() && !BEFORE_ENROLMENT.contains(page) && !signsOut(page)) {
      viewer.redirect(viewer.url(SECOND_FACTOR));
    } else if (form.isPending()) {
      admitPost(page, isView);
    } else if (isView) {
      viewer.takeNotice();
      drafts.resume();
    }
    return page;
  }

  /** The System page is wanted most when PostgreSQL is down, and needs nothing else from it. */
  private void identify(String page) {
    // A shared report is the same for everyone, and has its own page for an outage.
    if (viewer.token().isEmpty() || page.equals("shared")) {
      return;
    }
    try {
      verified
          .note(viewer.token(), remembered.findSignIn(viewer.token()))
          .ifPresent(viewer::setSignIn);
    } catch (Problem unavailable) {
      remembered.recallSignIn(viewer.token()).ifPresent(viewer::setSignIn);
      if (!viewer.signedIn() || !page.equals("system") || viewer.isPost()) {
        throw unavailable;
      }
    }
  }

  private void readForm() throws IOException {
    if (viewer.isPost()) {
      form.read(viewer.request(), viewer.signedIn() ? Form.MAX_BYTES : Form.MAX_ANONYMOUS_BYTES);
    }
  }

  private void askToSignIn(String page) throws IOException {
    if (viewer.request().getContentLengthLong() <= Drafts.MAX_BYTES) {
      readForm();
    }
    if (repeatsWhatEndedItsSignIn()) {
      return;
    }
    // An upload's own address shows no form.
    String next =
        (viewer.isPost() && page.equals("domain-logo") ? "domains" : page)
            + viewer.queryWithoutTokens();
    if (isWorthKeeping()) {
      drafts.setAside();
      viewer.response().setStatus(403);
      viewer.replaceQuery(new UrlEncoded().with("next", next));
    } else {
      viewer.redirect(viewer.urlWith(SIGN_IN, "next", next));
    }
  }

  private void admitPost(String page, boolean isView) {
    if (!isFromOurPage()) {
      if (!repeatsWhatEndedItsSignIn()) {
        refuseAsStale(page, isView);
      }
      return;
    }
    try {
      boolean repeat = form.has(Submission.ID) && submission.repeats(form.body());
      if (!repeat && !OPEN.contains(page) && !signsOut(page)) {
        limiter.admitWrite(viewer.actor().userId(), null, WriteLimiter.NO_HEADERS);
      }
    } catch (Problem notNow) {
      refuse(notNow, isView);
    }
  }

  /**
   * Signing in on another tab makes this tab's forms stale, the sign-in form with its draft too.
   */
  private void refuseAsStale(String page, boolean isView) {
    boolean keep = isWorthKeeping();
    if (!keep) {
      form.clear();
    } else if (viewer.signedIn()) {
      drafts.keep(viewer.actor().userId());
    }
    refuse(stale(), page.equals(SIGN_IN) || (isView && keep));
  }

  private boolean repeatsWhatEndedItsSignIn() {
    return form.has(Submission.ID) && submission.repeatsWhatEndedItsSignIn(isFromOurPage());
  }

  private boolean signsOut(String page) {
    return page.equals("account") && isSignOut();
  }

  private boolean isSignOut() {
    return form.action().equals("sign-out");
  }

  /** Another site must not be able to fill in one of our forms, even if it cannot send it. */
  private boolean isWorthKeeping() {
    return form.has(Submission.ID) && !isSignOut() && (isFromOurPage() || isFromOurOrigin());
  }

  private boolean isFromOurPage() {
    String given = form.has("csrf") ? form.typed("csrf") : viewer.query().get("csrf");
    // A sibling subdomain can plant a cookie whose token it knows, but cannot forge this header.
    return !List.of("same-site", "cross-site").contains(header("Sec-Fetch-Site"))
        && !viewer.token().isEmpty()
        && MessageDigest.isEqual(given.getBytes(UTF_8), viewer.csrf().getBytes(UTF_8));
  }

  /** Over plain http a browser sends only {@code Origin}. */
  private boolean isFromOurOrigin() {
    HttpServletRequest request = viewer.request();
    return header("Sec-Fetch-Site").isEmpty()
        ? header("Origin")
            .matches("https?://" + Pattern.quote(request.getServerName()) + "(:\\d+)?")
        : header("Sec-Fetch-Site").equals("same-origin");
  }

  private String header(String name) {
    return Objects.toString(viewer.request().getHeader(name), "");
  }

  private Problem stale() {
    String advice =
        viewer.token().isEmpty()
            ? "Your browser sent no cookie. Allow cookies, use https if the service has it, and try again."
            : "That page was out of date, so nothing was done. Please try again.";
    return new Problem(403, "stale-form", advice);
  }

  private void refuse(Problem problem, boolean showFormAgain) {
    if (!showFormAgain) {
      throw problem;
    }
    form.refuse(problem);
    viewer.answerWith(problem);
  }
}
