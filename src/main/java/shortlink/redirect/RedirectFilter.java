package shortlink.redirect;

import jakarta.inject.Inject;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import shortlink.admission.Admission;
import shortlink.domain.Domain;
import shortlink.domain.Domains;
import shortlink.feed.ChangeFeed;
import shortlink.platform.http.Responses;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.payara.RequestListeners;
import shortlink.platform.problem.Problem;
import shortlink.url.Slug;
import shortlink.url.VisitedPath;

/** Answers {@code /:slug}. The service's own paths go on down the chain. */
public class RedirectFilter extends HttpFilter {

  private final LinkFinder finder;
  private final Domains domains;
  private final Visits visits;
  private final Previews previews;
  private final VisitorPages pages;
  private final Latencies latencies;
  private final Scheduler scheduler;
  private final Admission admission;
  private final ChangeFeed feed;
  private RequestListeners listeners = RequestListeners.NONE;

  @Inject
  RedirectFilter(
      LinkFinder finder,
      Domains domains,
      Visits visits,
      Previews previews,
      VisitorPages pages,
      Latencies latencies,
      Scheduler scheduler,
      Admission admission,
      ChangeFeed feed) {
    this.finder = finder;
    this.domains = domains;
    this.visits = visits;
    this.previews = previews;
    this.pages = pages;
    this.latencies = latencies;
    this.scheduler = scheduler;
    this.admission = admission;
    this.feed = feed;
  }

  @Override
  public void init() {
    listeners = RequestListeners.takeOver(getServletContext());
  }

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    long arrived = System.nanoTime();
    scheduler.requestArrived();
    String uri = request.getRequestURI();
    String path = uri.substring(Math.min(uri.length(), request.getContextPath().length() + 1));
    if (Slug.isReserved(path)) {
      passOn(request, response, path, chain);
      return;
    }
    if (!feed.awaitCurrent(arrived)) {
      unavailable(request, response);
      return;
    }
    if (path.isEmpty()) {
      if (!visits.sendTo(response, domains.forRequest(request.getServerName()).rootUrl())) {
        passOn(request, response, path, chain);
      }
    } else if (request.getMethod().equals("POST")) {
      admit(request, response, "", (admitted, answer) -> visit(admitted, answer, path, arrived));
    } else if (request.getMethod().equals("GET") || request.getMethod().equals("HEAD")) {
      visit(request, response, path, arrived);
    } else {
      response.setHeader("Allow", "GET, HEAD, POST");
      pages.send(request, response, VisitorPage.WRONG_METHOD);
    }
  }

  private void passOn(
      HttpServletRequest request, HttpServletResponse response, String path, FilterChain chain)
      throws IOException, ServletException {
    admit(request, response, path, (admitted, answer) -> listeners.around(admitted, answer, chain));
  }

  private void admit(
      HttpServletRequest request,
      HttpServletResponse response,
      String path,
      Admission.Handler handler)
      throws IOException, ServletException {
    try {
      admission.admit(request, response, path, handler);
    } catch (Problem refusal) {
      pages.send(
          request,
          response,
          refusal.retryAfterSeconds() > 0 ? VisitorPage.BUSY : VisitorPage.INCOMPLETE,
          refusal.status());
    }
  }

  private void visit(
      HttpServletRequest request, HttpServletResponse response, String path, long arrived)
      throws IOException {

    try {
      List<Domain> order = domains.searchOrder(request.getServerName());
      String previewed =
          VisitedPath.previewed(path)
              .filter(
                  shorter ->
                      !finder.isAddress(order, path, arrived)
                          && finder.find(order, shorter, arrived) != null)
              .orElse(null);
      Visits.Found found = finder.find(order, previewed == null ? path : previewed, arrived);
      if (found != null && !found.link().deleted()) {
        if (previewed == null) {
          visits.answer(request, response, found);
        } else {
          previews.send(request, response, found, previewed);
        }
      } else if (found != null && found.name().domain().settings().removed()) {
        pages.send(request, response, VisitorPage.NOT_FOUND);
      } else {
        Domain domain = domains.forRequest(request.getServerName());
        if (found == null) {
          visits.countMiss(request, domain, path);
        }
        visits.notFound(request, response, domain, path);
      }
    } catch (Problem problem) {
      if (!problem.isUnavailable()) {
        throw problem;
      }
      unavailable(request, response);
    }
    latencies.record(System.nanoTime() - arrived);
  }

  private void unavailable(HttpServletRequest request, HttpServletResponse response) {
    Responses.retryAfter(response, Problem.unavailable());
    pages.send(request, response, VisitorPage.UNAVAILABLE);
  }
}
