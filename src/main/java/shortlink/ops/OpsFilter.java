package shortlink.ops;

import jakarta.inject.Inject;
import jakarta.servlet.FilterChain;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import shortlink.abuse.VerifiedSecrets;
import shortlink.account.ApiKeys;
import shortlink.account.RememberedKeys;
import shortlink.cache.NearCache;
import shortlink.click.Tally;
import shortlink.platform.http.OpenApi;
import shortlink.platform.http.Responses;
import shortlink.platform.problem.Problem;

/**
 * Serves {@code /health}, {@code /metrics} and {@code /openapi}. Nothing passes on to the server's
 * endpoints of those names.
 */
public class OpsFilter extends HttpFilter {
  private static final String JSON = "application/json";

  private final Health health;
  private final Metrics metrics;
  private final NearCache near;
  private final Tally tally;
  private final RememberedKeys keys;
  private final VerifiedSecrets verified;
  private final OpenApi openApi;

  @Inject
  OpsFilter(
      Health health,
      Metrics metrics,
      NearCache near,
      Tally tally,
      RememberedKeys keys,
      VerifiedSecrets verified,
      OpenApi openApi) {
    this.health = health;
    this.metrics = metrics;
    this.near = near;
    this.tally = tally;
    this.keys = keys;
    this.verified = verified;
    this.openApi = openApi;
  }

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException {
    response.setHeader("Cache-Control", "no-store");
    try {
      switch (request.getRequestURI().substring(request.getContextPath().length())) {
        case "/health/live" -> Responses.json(response, 200, JSON, Map.of("status", "UP"));
        case "/health/ready" -> ready(response);
        case "/metrics" -> metrics(request, response);
        case "/openapi" -> Responses.json(response, 200, JSON, openApi.document());
        default -> throw Problem.notFound("Use /health/live, /health/ready, /metrics or /openapi.");
      }
    } catch (Problem problem) {
      if (problem.status() == 401) {
        response.setHeader("WWW-Authenticate", "Bearer");
      }
      Responses.json(response, problem.status(), Responses.PROBLEM_JSON, problem.body());
    }
  }

  /** Up while any redirect can be served: taking a degraded node away would help no visitor. */
  private void ready(HttpServletResponse response) throws IOException {
    List<String> degraded = health.degraded();
    boolean bothDown = degraded.containsAll(List.of(Status.POSTGRESQL, Status.REDIS));
    boolean up = !tally.isClosed() && !health.refusesVisits() && !(bothDown && near.isEmpty());
    Responses.json(
        response, up ? 200 : 503, JSON, Map.of("status", up ? "UP" : "DOWN", "degraded", degraded));
  }

  private void metrics(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    ApiKeys.bearer(request.getHeader("Authorization"))
        .flatMap(key -> verified.note(key, keys.authenticate(key)))
        .orElseThrow(
            () ->
                new Problem(
                    401, "unauthorized", "Send an admin's API key: Authorization: Bearer <key>."))
        .requireAdmin();
    metrics.writeTo(response);
  }
}
