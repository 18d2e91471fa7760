package shortlink.api.shlink;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IOConsumer;
import shortlink.access.Actor;
import shortlink.link.search.ClickSums;
import shortlink.platform.http.UrlEncoded;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Percent;

/** The operations that need a key, by method and path. */
@Singleton
class Routes {
  /** The path's group, if it has one, is the {@link Call#name}. */
  private record Route(Pattern path, Map<String, IOConsumer<Call>> byMethod) {
    Route(String path, Map<String, IOConsumer<Call>> byMethod) {
      this(Pattern.compile(path + "/?"), byMethod);
    }
  }

  private final ClickSums totals;
  private final List<Route> routes;

  /**
   * Shlink's SDK leaves a slash in a short code as it is, so a code may span segments, and the
   * first match wins.
   */
  @Inject
  Routes(
      ShortUrls shortUrls,
      ShortUrlList list,
      RedirectRules rules,
      ShlinkTags tags,
      ShlinkDomains domains,
      ClickSums totals) {
    this.totals = totals;
    this.routes =
        List.of(
            new Route("/short-urls", Map.of("GET", list::list, "POST", shortUrls::create)),
            new Route(
                "/short-urls/(.+)/redirect-rules", Map.of("GET", rules::get, "POST", rules::set)),
            new Route(
                "/(?:short-urls|tags|domains)/.+/visits|/visits/(?:non-)?orphan",
                Map.of("GET", Routes::singleVisits, "DELETE", Routes::singleVisits)),
            new Route(
                "/short-urls/(.+?)",
                Map.of(
                    "GET", shortUrls::get, "PATCH", shortUrls::edit, "DELETE", shortUrls::delete)),
            new Route(
                "/tags", Map.of("GET", tags::list, "PUT", tags::rename, "DELETE", tags::delete)),
            new Route("/tags/stats", Map.of("GET", tags::stats)),
            new Route("/visits", Map.of("GET", this::visits)),
            new Route("/domains", Map.of("GET", domains::list)),
            new Route("/domains/redirects", Map.of("PATCH", domains::setRedirects)),
            new Route("/mercure-info", Map.of("GET", Routes::mercure)));
  }

  /** {@code path} is raw, and follows the version. */
  void dispatch(
      Actor actor,
      String method,
      String path,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException {
    for (Route route : routes) {
      Matcher match = route.path().matcher(path);
      if (match.matches()) {
        IOConsumer<Call> operation = route.byMethod().get(method);
        if (operation == null) {
          response.setHeader("Allow", String.join(", ", new TreeSet<>(route.byMethod().keySet())));
          throw new Problem(405, "method-not-allowed", "Use a method from the Allow header.");
        }
        String name = match.groupCount() == 0 ? "" : Percent.decode(match.group(1));
        operation.accept(
            new Call(actor, name, UrlEncoded.parse(request.getQueryString()), request, response));
        return;
      }
    }
    throw Problem.notFound("There is no such route.");
  }

  /** A visit that reaches no link is not counted. */
  private void visits(Call call) throws IOException {
    call.answer(
        Map.of(
            "visits",
            Map.of(
                "nonOrphanVisits",
                VisitsSummary.of(totals.ofAll(call.actor())),
                "orphanVisits",
                new VisitsSummary(0, 0, 0))));
  }

  private static void singleVisits(Call call) {
    throw new Problem(
        501,
        "visits-not-kept",
        "ShortLink keeps totals and no single visits, so it can neither list nor delete them. Its dashboard has the statistics.");
  }

  private static void mercure(Call call) {
    throw new Problem(501, "mercure-not-configured", "ShortLink has no Mercure hub.");
  }
}
