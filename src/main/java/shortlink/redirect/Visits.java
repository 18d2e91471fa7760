package shortlink.redirect;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import shortlink.click.Agent;
import shortlink.click.ClickDetails;
import shortlink.click.Countries;
import shortlink.click.Referrer;
import shortlink.click.Tally;
import shortlink.domain.Domain;
import shortlink.link.ClickLimits;
import shortlink.link.lookup.CachedLink;
import shortlink.link.model.LinkName;
import shortlink.link.model.RedirectPolicy;
import shortlink.missed.MissedSlugs;
import shortlink.platform.concurrent.Pause;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Percent;
import shortlink.qr.ScanMarker;
import shortlink.url.PathForwarding;
import shortlink.url.TargetUrl;

/** Answers a visit as the {@link Decision} says, with a page or a redirect, and counts it. */
@Singleton
class Visits {
  /**
   * What proxies in front are set up to carry, with room for a visitor's query after the longest
   * target.
   */
  private static final int MAX_LOCATION_LENGTH = 12_000;

  private static final Duration UNTIL_THE_PORT_CLOSES = Duration.ofSeconds(2);

  private final PasswordPage passwordPage;
  private final VisitorPages pages;
  private final BlockedTargets blocked;
  private final ClickLimits limits;
  private final Countries countries;
  private final Tally tally;
  private final MissedSlugs missed;
  private final Clock clock;

  @Inject
  Visits(
      PasswordPage passwordPage,
      VisitorPages pages,
      BlockedTargets blocked,
      ClickLimits limits,
      Countries countries,
      Tally tally,
      MissedSlugs missed,
      Clock clock) {
    this.missed = missed;
    this.passwordPage = passwordPage;
    this.pages = pages;
    this.blocked = blocked;
    this.limits = limits;
    this.countries = countries;
    this.tally = tally;
    this.clock = clock;
  }

  /**
   * The link that a path has reached, and the raw {@code rest} of that path, which may be empty.
   */
  record Found(LinkName name, CachedLink link, String rest) {}

  void answer(HttpServletRequest request, HttpServletResponse response, Found found)
      throws IOException {
    LinkName name = found.name();
    CachedLink link = found.link();
    if (isStopped(link)) {
      pages.send(request, response, VisitorPage.GONE);
    } else if (request.getMethod().equals("POST")) {
      answerForm(request, response, found);
    } else {
      Instant now = clock.instant();
      Visit visit = visit(request, found);
      String referrer = referrer(request, request.getHeader("Referer"));
      switch (Decision.of(link, visit, now, Visits::roll)) {
        case Decision.Stop stop -> stop(request, response, found, stop);
        case Decision.Redirect to ->
            redirect(request, response, name, link, new Click(visit, referrer, now, null), to);
      }
    }
  }

  /** Whether an admin has banned the link, or blocked one of its hosts. */
  boolean isStopped(CachedLink link) {
    return link.banned() || blocked.anyOf(link.policy());
  }

  /** A visit that is about to be redirected. {@code ticket} is that of the page it submitted. */
  private record Click(Visit visit, String referrer, Instant time, @Nullable UUID ticket) {}

  private void answerForm(HttpServletRequest request, HttpServletResponse response, Found found)
      throws IOException {
    LinkName name = found.name();
    CachedLink link = found.link();
    RedirectPolicy policy = link.policy();
    PasswordPage.Form form = PasswordPage.Form.read(request);
    UUID ticket = form.ticket();
    if (policy.limits().password() == null
        && policy.limits().maxClicks() == null
        && ticket == null
        && !form.fields().has("password")) {
      response.setHeader("Allow", "GET, HEAD");
      pages.send(request, response, VisitorPage.WRONG_METHOD);
      return;
    }
    var click =
        new Click(
            visit(request, found).confirmed(),
            referrer(request, form.referrer()),
            clock.instant(),
            ticket);
    // A double submit must work even if the first took the last use. So this ignores usedUp, and
    // picks a split's target by the ticket.
    Decision decision =
        ticket == null
            ? Decision.of(link, click.visit(), click.time(), Visits::roll)
            : Decision.of(
                new CachedLink(
                    link.linkId(), link.address(), link.version(), false, false, false, policy),
                click.visit(),
                click.time(),
                bound -> Math.floorMod(ticket.hashCode(), bound));
    switch (decision) {
      case Decision.Stop stop -> stop(request, response, found, stop);
      case Decision.Redirect to -> {
        if (passwordPage.pass(request, response, policy, form)) {
          redirect(request, response, name, link, click, to);
        }
      }
    }
  }

  private void stop(
      HttpServletRequest request, HttpServletResponse response, Found found, Decision.Stop stop)
      throws IOException {
    switch (stop) {
      case NOT_YET -> {
        if (!sendToNotFoundUrl(response, found.name().domain(), found.name().slug().text())) {
          pages.send(request, response, VisitorPage.NOT_YET);
        }
      }
      case GONE -> gone(request, response, found.name(), found.link());
      case BAD_PATH -> pages.send(request, response, VisitorPage.BAD_PATH);
      case ASK_PASSWORD ->
          passwordPage.askPassword(request, response, request.getHeader("Referer"), null);
      case ASK_TO_CONTINUE ->
          passwordPage.askToContinue(request, response, request.getHeader("Referer"));
    }
  }

  private void redirect(
      HttpServletRequest request,
      HttpServletResponse response,
      LinkName name,
      CachedLink link,
      Click click,
      Decision.Redirect to)
      throws IOException {
    if (to.location().text().length() > MAX_LOCATION_LENGTH) {
      pages.send(request, response, VisitorPage.TOO_LONG);
    } else if (take(
        name, link, click, details(click.visit(), click.referrer(), to, link.address()))) {
      send(response, to.status(), to.location());
    } else {
      gone(request, response, name, link);
    }
  }

  private void gone(
      HttpServletRequest request, HttpServletResponse response, LinkName name, CachedLink link) {
    if (!sendTo(response, link.policy().goneUrl())
        && !sendTo(response, name.domain().settings().goneUrl())) {
      pages.send(request, response, VisitorPage.GONE);
    }
  }

  /** For a path that no link has ever had. */
  void countMiss(HttpServletRequest request, Domain domain, String path) {
    if (request.getMethod().equals("GET") && !Agent.of(request.getHeader("User-Agent")).bot()) {
      missed.count(domain, path);
    }
  }

  void notFound(
      HttpServletRequest request, HttpServletResponse response, Domain domain, String path) {
    String slug = Percent.decode(path);
    if (!sendToNotFoundUrl(response, domain, slug)) {
      pages.sendNotFound(request, response, domain, slug);
    }
  }

  private boolean sendToNotFoundUrl(HttpServletResponse response, Domain domain, String slug) {
    TargetUrl target = domain.notFoundUrl();
    if (target == null || blocked.contains(target)) {
      return false;
    }
    TargetUrl filled = PathForwarding.withMissedSlug(target, slug);
    send(
        response,
        HttpServletResponse.SC_FOUND,
        filled.text().length() > MAX_LOCATION_LENGTH
            ? PathForwarding.withMissedSlug(target, "")
            : filled);
    return true;
  }

  /** For a domain's own URLs. False if there is none, or it is blocked. */
  boolean sendTo(HttpServletResponse response, @Nullable TargetUrl target) {
    if (target == null || blocked.contains(target)) {
      return false;
    }
    send(response, HttpServletResponse.SC_FOUND, target);
    return true;
  }

  /** Each header costs a scan of the request, so one is read only if this link can depend on it. */
  Visit visit(HttpServletRequest request, Found found) {
    RedirectPolicy policy = found.link().policy();
    boolean peek =
        request.getMethod().equals("HEAD")
            || (policy.limits().maxClicks() != null && request.getHeader("Sec-Purpose") != null);
    return new Visit(
        peek ? Visit.Kind.PEEK : Visit.Kind.OPEN,
        Agent.of(request.getHeader("User-Agent")),
        policy.rules().isEmpty() ? null : request.getHeader("Accept-Language"),
        countries.of(request),
        policy.forwardQuery() || !policy.rules().isEmpty()
            ? Percent.encodeBytes(request.getQueryString())
            : null,
        found.rest());
  }

  /**
   * The name that the click is counted under. A page's form posts to its own address, so it keeps a
   * scan's marker.
   */
  private static String referrer(HttpServletRequest request, @Nullable String referringUrl) {
    return ScanMarker.isIn(request.getQueryString())
        ? ClickDetails.QR_SCAN
        : Referrer.host(referringUrl);
  }

  /** Counts the click. False if the link has a limit and no use is left. */
  private boolean take(LinkName name, CachedLink link, Click click, ClickDetails details) {
    if (link.policy().limits().maxClicks() != null && !tally.isClosed()) {
      // Once a use is spent the visitor gets the redirect, even if the node stops meanwhile.
      Runnable count = () -> tally.add(link.linkId(), click.time(), details);
      return limits.use(name, link.linkId(), click.ticket(), count) != ClickLimits.Use.NONE_LEFT;
    }
    if (click.visit().kind() != Visit.Kind.PEEK
        && !tally.add(link.linkId(), click.time(), details)) {
      // The port is about to close, and a proxy takes a dropped connection to another node.
      Pause.of(UNTIL_THE_PORT_CLOSES);
      throw Problem.unavailable();
    }
    return true;
  }

  /**
   * Whoever got past the password or the button is a person, whatever their browser calls itself.
   */
  private static ClickDetails details(
      Visit visit, String referrer, Decision.Redirect redirect, int address) {
    return visit.agent().bot() && visit.kind() != Visit.Kind.CONFIRMED
        ? new ClickDetails.Bot()
        : ClickDetails.Person.of(
            referrer, visit.country(), visit.agent(), redirect.destination(), address);
  }

  private static void send(HttpServletResponse response, int status, TargetUrl location) {
    response.setStatus(status);
    response.setHeader("Location", location.text());
    response.setHeader(
        "Cache-Control",
        status == HttpServletResponse.SC_MOVED_PERMANENTLY ? "public, max-age=300" : "no-store");
  }

  private static int roll(int bound) {
    return ThreadLocalRandom.current().nextInt(bound);
  }
}
