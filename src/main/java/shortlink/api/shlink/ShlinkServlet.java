package shortlink.api.shlink;

import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.logging.Level;
import java.util.logging.Logger;
import shortlink.abuse.VerifiedSecrets;
import shortlink.abuse.WriteLimiter;
import shortlink.access.Actor;
import shortlink.account.ApiKeys;
import shortlink.platform.http.Responses;
import shortlink.platform.postgres.Database;
import shortlink.platform.problem.Problem;
import shortlink.platform.settings.Settings;

/**
 * The servlet for Shlink's API. It checks a request's key and rate before any route is matched, and
 * turns every failure into a problem.
 */
@WebServlet("/rest/*")
public class ShlinkServlet extends HttpServlet {
  private static final Logger LOG = Logger.getLogger(ShlinkServlet.class.getName());
  private static final String KEY_HEADER = "X-Api-Key";

  /**
   * Clients switch features on by Shlink's version. This one has every filter of the list, and the
   * later ones add only rules that we lack.
   */
  private static final String SHLINK_VERSION = "4.6.0";

  private final ApiKeys keys;
  private final VerifiedSecrets verified;
  private final WriteLimiter limiter;
  private final Routes routes;
  private final Database database;
  private final Settings settings;

  @Inject
  ShlinkServlet(
      ApiKeys keys,
      VerifiedSecrets verified,
      WriteLimiter limiter,
      Routes routes,
      Database database,
      Settings settings) {
    this.keys = keys;
    this.verified = verified;
    this.limiter = limiter;
    this.routes = routes;
    this.database = database;
    this.settings = settings;
  }

  @Override
  protected void service(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    String id = Objects.toString(request.getHeader("X-Request-Id"), "");
    response.setHeader(
        "X-Request-Id", id.matches("[\\w.:-]{1,200}") ? id : UUID.randomUUID().toString());
    response.setHeader("Cache-Control", "no-store");
    response.setHeader("X-Content-Type-Options", "nosniff");
    String path =
        request
            .getRequestURI()
            .substring(request.getContextPath().length())
            .replaceFirst("^/rest(/v[123])?", "");
    String method = request.getMethod().equals("HEAD") ? "GET" : request.getMethod();
    try {
      if (path.equals("/health") && method.equals("GET")) {
        health(response);
      } else {
        routes.dispatch(
            admit(request, response, !method.equals("GET")), method, path, request, response);
      }
    } catch (Problem refusal) {
      refuse(response, refusal);
    } catch (RuntimeException failure) {
      LOG.log(Level.SEVERE, "A request to Shlink's API failed.", failure);
      refuse(response, Problem.internal());
    }
  }

  private Actor admit(HttpServletRequest request, HttpServletResponse response, boolean writes) {
    String key = Objects.toString(request.getHeader(KEY_HEADER), "").strip();
    Actor actor = key.isEmpty() ? null : verified.note(key, keys.authenticate(key)).orElse(null);
    if (actor == null) {
      if (writes) {
        limiter.admitAnonymous(request, null, response::setHeader);
      }
      throw key.isEmpty()
          ? new ShlinkProblem(
              401,
              "missing-authentication",
              "Send an API key in the header " + KEY_HEADER + ".",
              Map.of("expectedHeaders", List.of(KEY_HEADER)))
          : new ShlinkProblem(
              401, "invalid-api-key", "This API key is wrong or revoked.", Map.of());
    }
    if (writes) {
      actor.requireWrite();
      limiter.admitWrite(actor.userId(), actor.keyId(), response::setHeader);
    }
    return actor;
  }

  private void health(HttpServletResponse response) throws IOException {
    boolean down = database.outage().isOn();
    String home = settings.baseUrl + "/";
    Responses.json(
        response,
        down ? 503 : 200,
        "application/health+json",
        Map.of(
            "status",
            down ? "fail" : "pass",
            "version",
            SHLINK_VERSION,
            "links",
            Map.of("about", home, "project", home)));
  }

  private static void refuse(HttpServletResponse response, Problem refusal) throws IOException {
    if (response.isCommitted()) {
      // Breaks the connection, so that half a list does not pass for a whole one.
      throw new IOException(refusal.detail());
    }
    response.resetBuffer();
    Responses.retryAfter(response, refusal);
    Responses.json(
        response, refusal.status(), Responses.PROBLEM_JSON, ShlinkProblem.bodyOf(refusal));
  }
}
