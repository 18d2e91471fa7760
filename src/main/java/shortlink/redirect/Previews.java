package shortlink.redirect;

import static java.util.stream.Collectors.joining;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntUnaryOperator;
import shortlink.link.model.RedirectPolicy;
import shortlink.link.model.SplitTarget;
import shortlink.platform.text.Html;
import shortlink.url.TargetUrl;

/**
 * The page at {@code /slug+}, which says where the link would lead this visitor now. It is no
 * click.
 */
@Singleton
class Previews {
  private final VisitorPages pages;
  private final Visits visits;
  private final Clock clock;

  @Inject
  Previews(VisitorPages pages, Visits visits, Clock clock) {
    this.pages = pages;
    this.visits = visits;
    this.clock = clock;
  }

  /** {@code path} is the raw one that found the link. */
  void send(
      HttpServletRequest request, HttpServletResponse response, Visits.Found found, String path) {
    RedirectPolicy policy = found.link().policy();
    var drawn = new AtomicBoolean();
    IntUnaryOperator dice =
        bound -> {
          drawn.set(true);
          return 0;
        };
    Decision decision =
        visits.isStopped(found.link())
            ? Decision.Stop.GONE
            : Decision.of(found.link(), visits.visit(request, found), clock.instant(), dice);
    if (decision == Decision.Stop.GONE || decision == Decision.Stop.NOT_YET) {
      pages.send(
          request,
          response,
          decision == Decision.Stop.GONE ? VisitorPage.GONE : VisitorPage.NOT_YET);
    } else if (decision == Decision.Stop.BAD_PATH) {
      pages.send(request, response, VisitorPage.BAD_PATH);
    } else if (decision instanceof Decision.Redirect to && policy.limits().maxClicks() == null) {
      List<TargetUrl> split = policy.split().stream().map(SplitTarget::targetUrl).toList();
      send(
          request,
          response,
          VisitorPage.PREVIEW,
          drawn.get() ? split : List.of(to.location()),
          path);
    } else {
      send(request, response, VisitorPage.PROTECTED, List.of(), path);
    }
  }

  private void send(
      HttpServletRequest request,
      HttpServletResponse response,
      VisitorPage page,
      List<TargetUrl> targets,
      String path) {
    String query = request.getQueryString();
    String link = request.getContextPath() + "/" + path + (query == null ? "" : "?" + query);
    String listed =
        targets.stream()
            .map(target -> "<p class=\"target\">" + Html.escape(target.text()) + "</p>")
            .collect(joining());
    pages.send(
        request,
        response,
        page,
        page.status,
        language ->
            listed
                + "<p class=\"more\"><a href=\"%s\">%s</a></p>"
                    .formatted(Html.escape(link), language.html("open")),
        VisitorPages.NO_SCRIPTS);
  }
}
