package shortlink.dashboard.web;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.access.TeamRole;
import shortlink.account.Cookies;
import shortlink.account.SignIns;
import shortlink.domain.Domain;
import shortlink.link.model.Link;
import shortlink.link.model.LinkName;
import shortlink.link.search.LinkSearch;
import shortlink.platform.http.Responses;
import shortlink.platform.http.UrlEncoded;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Secrets;

/**
 * The browser behind the current request: who is signed in there, what it asked for, and where it
 * goes next.
 */
@Named
@RequestScoped
public class Viewer {
  @Inject Cookies cookies;

  private final Map<Cookies.Name, String> newCookies = new EnumMap<>(Cookies.Name.class);
  private final String onceId = Secrets.base62(22);
  private @Nullable HttpServletRequest request;
  private @Nullable HttpServletResponse response;
  private String path = "";
  private UrlEncoded query = new UrlEncoded();
  private String token = "";
  private @Nullable String sentOnceId;
  private SignIns.@Nullable SignIn signIn;
  private @Nullable Notice notice;
  private @Nullable Problem failure;
  private @Nullable String nextUrl;
  private String made = "";

  void bind(HttpServletRequest newRequest, HttpServletResponse newResponse, String newPath) {
    request = newRequest;
    response = newResponse;
    path = newPath;
    query = UrlEncoded.parse(newRequest.getQueryString());
    token = Cookies.read(newRequest, Cookies.Name.TOKEN).orElse("");
  }

  public HttpServletRequest request() {
    return Objects.requireNonNull(request);
  }

  public HttpServletResponse response() {
    return Objects.requireNonNull(response);
  }

  public UrlEncoded query() {
    return query;
  }

  /** The query for an address that leads back here. An upload has its form's tokens in it. */
  String queryWithoutTokens() {
    return query.with("csrf", "").with(Submission.ID, "").toQuery();
  }

  /** For showing another page than the one that was asked for. */
  void replaceQuery(UrlEncoded other) {
    query = other;
  }

  /** What was asked for, without the context path. A forward to Faces changes the request's own. */
  String path() {
    return path;
  }

  public boolean isPost() {
    return request().getMethod().equals("POST");
  }

  void setSignIn(SignIns.SignIn found) {
    signIn = found;
  }

  public boolean signedIn() {
    return signIn != null;
  }

  public SignIns.SignIn signIn() {
    return Objects.requireNonNull(signIn);
  }

  public Actor actor() {
    return signIn().actor();
  }

  public boolean admin() {
    return signIn != null && signIn.actor().admin();
  }

  public boolean mustEnrol() {
    return signIn != null && signIn.mustEnrol();
  }

  public ZoneId zone() {
    return signIn().zone();
  }

  /** The sign-in's token. Before that, a random one that only protects the sign-in form. */
  public String token() {
    return token;
  }

  public void keepToken(String newToken) {
    token = newToken;
    setCookie(Cookies.Name.TOKEN, newToken);
  }

  /**
   * Derived from the cookie, which no other site can read, so it needs no storage and no shared
   * key.
   */
  public String csrf() {
    return DigestUtils.sha256Hex("csrf " + token);
  }

  /**
   * The one-time id that this page's forms carry. A form that failed may have been saved all the
   * same, so it keeps its id, and pressing its button again is a repeat.
   */
  public String onceId() {
    return sentOnceId != null && response().getStatus() >= 500 ? sentOnceId : onceId;
  }

  void sentOnceId(String id) {
    sentOnceId = id;
  }

  /** The address of a dashboard page; the list of links has the empty name. */
  public String url(String page) {
    return request().getContextPath() + "/admin/" + page;
  }

  /**
   * The workspace that the page shows: a team's name, {@link Team#OWN}, or empty for all. It is in
   * the address, so two tabs can differ.
   */
  public String workspace() {
    return query.get("team");
  }

  /** That page, in the same workspace. */
  public String inWorkspace(String page) {
    return urlWith(page, "team", workspace());
  }

  public String inWorkspaceWith(String page, String name, String value) {
    return url(page) + new UrlEncoded().with(name, value).with("team", workspace()).toQuery();
  }

  public boolean mayEdit(Link link) {
    return link.isEditableBy(actor());
  }

  public boolean mayDelete(Link link) {
    return actor().has(TeamRole.EDITOR, link.workspaceId());
  }

  public boolean mayErase(Link link) {
    return mayEdit(link) && actor().has(TeamRole.MANAGER, link.workspaceId());
  }

  public String urlWith(String page, String name, String value) {
    return url(page) + new UrlEncoded().with(name, value).toQuery();
  }

  /** The slug is in the query, because a slug may look like any page's name. */
  public String linkUrl(String page, Link link) {
    return url(page) + queryFor(link).with("team", workspace()).toQuery();
  }

  /** The link that {@link #linkUrl} named. */
  public LinkName linkAskedFor(LinkSearch search) {
    return search.name(query.get("domain"), query.get("slug"), query.get("deletedId"));
  }

  /** A deleted link goes by its id too, since its slug may be in use again. */
  public static UrlEncoded queryFor(Link link) {
    return queryFor(link.name())
        .with("deletedId", link.isDeleted() ? String.valueOf(link.id()) : "");
  }

  public static UrlEncoded queryFor(LinkName address) {
    Domain domain = address.domain();
    return new UrlEncoded()
        .with("slug", address.slug().text())
        .with("domain", domain.isDefault() ? "" : domain.host());
  }

  public String addressUrl(String page, LinkName address) {
    return url(page) + queryFor(address).with("team", workspace()).toQuery();
  }

  /** The address stays relative, so it is right behind any proxy. */
  public void redirect(String url) {
    nextUrl = url;
    response().setStatus(HttpServletResponse.SC_SEE_OTHER);
    response().setHeader("Location", url);
  }

  boolean isRedirected() {
    return nextUrl != null;
  }

  public void redirect(String url, Notice next) {
    setCookie(Cookies.Name.NOTICE, next.toCookie());
    redirect(url);
  }

  /** Ends a form with a redirect to the page that it is on. */
  public void done(Notice next) {
    redirect(request().getContextPath() + path + queryWithoutTokens(), next);
  }

  public void done(String text) {
    done(Notice.of(text));
  }

  /** Ends a form without a redirect, for what must be in no cookie: the page itself shows it. */
  public void show(String justMade) {
    made = justMade;
  }

  /** The key or the public's link that the form has just made, or empty. */
  public String made() {
    return made;
  }

  /** Empty unless a form has worked. */
  Optional<Outcome> outcome() {
    String page = nextUrl == null ? null : nextUrl.substring(url("").length());
    return page == null && made.isEmpty()
        ? Optional.empty()
        : Optional.of(new Outcome(page, made, newCookies));
  }

  void replay(Outcome outcome) {
    outcome
        .cookies()
        .forEach(
            (name, value) -> {
              // A form from another site comes without the cookie, and must not be able to clear
              // it.
              if (name != Cookies.Name.TOKEN || !value.equals(token)) {
                setCookie(name, value);
              }
            });
    made = outcome.made();
    if (outcome.page() != null) {
      redirect(url(outcome.page()));
    }
  }

  void takeNotice() {
    notice = takeCookie(Cookies.Name.NOTICE).map(Notice::fromCookie).orElse(null);
  }

  /** Reads a cookie that is meant for one page, and removes it. */
  Optional<String> takeCookie(Cookies.Name name) {
    Optional<String> value = Cookies.read(request(), name);
    if (value.isPresent()) {
      setCookie(name, "");
    }
    return value;
  }

  public @Nullable Notice notice() {
    return notice;
  }

  /** The template then shows the problem in place of the page's content. */
  void fail(Problem problem) {
    failure = problem;
    answerWith(problem);
  }

  public @Nullable Problem failure() {
    return failure;
  }

  public void answerWith(Problem problem) {
    response().setStatus(problem.status());
    response().setHeader("Cache-Control", "no-store");
    Responses.retryAfter(response(), problem);
  }

  public void setCookie(Cookies.Name name, String value) {
    newCookies.put(name, value);
    response().addHeader("Set-Cookie", cookies.header(request().getContextPath(), name, value));
  }

  /** Answers with the Faces view at that path in the WAR. */
  public void render(String view) throws IOException, ServletException {
    request()
        .getRequestDispatcher("/WEB-INF/faces" + view)
        .forward(new PlainRequest(request()), response());
  }
}
