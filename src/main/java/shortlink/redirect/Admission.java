package shortlink.redirect;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shortlink.abuse.ClientAddress;
import shortlink.feed.ChangeFeed;
import shortlink.platform.Bulkheads;
import shortlink.platform.Problem;
import shortlink.platform.Responses;
import shortlink.platform.Workload;

/**
 * Admits a request that is not a plain visit to its {@link Workload}'s share of the threads, before
 * any of its body is read. It also keeps a client that stalls or goes away out of the log.
 */
@Singleton
class Admission {
  /** What to do with the request once it is admitted. */
  interface Handler {
    void handle(HttpServletRequest request, HttpServletResponse response)
        throws IOException, ServletException;
  }

  /** The dashboard's pages that need no sign-in, and so must not use up its share. */
  private static final Set<String> FOR_STRANGERS =
      Set.of("admin/oidc", "admin/join", "admin/shared");

  private final Bulkheads bulkheads;
  private final ClientAddress addresses;
  private final ChangeFeed feed;

  @Inject
  Admission(Bulkheads bulkheads, ClientAddress addresses, ChangeFeed feed) {
    this.bulkheads = bulkheads;
    this.addresses = addresses;
    this.feed = feed;
  }

  /** {@code path} is without the context path and its first slash. */
  void admit(HttpServletRequest request, HttpServletResponse response, String path, Handler handler)
      throws IOException, ServletException {
    if (isForPrograms(path)) {
      Cors.allow(response);
      if (Cors.answerPreflight(request, response)) {
        return;
      }
    }
    var watched = new ClientResponse(response);
    try {
      handleInTurn(new ClientRequest(request), watched, path, handler);
    } catch (IOException | ServletException | RuntimeException failure) {
      if (!watched.isClientGone()) {
        throw failure;
      }
    }
  }

  private void handleInTurn(
      HttpServletRequest request, HttpServletResponse response, String path, Handler handler)
      throws IOException, ServletException {
    Workload workload = workloadOf(request, path);
    try {
      Bulkheads.Turn turn =
          workload == null ? () -> {} : bulkheads.enter(workload, callerOf(request, workload));
      try (turn) {
        if (workload != null && workload != Workload.MONITORING) {
          // Domains and blocked hosts are read from memory. Without the feed, the request meets the
          // outage itself.
          feed.awaitCurrent(System.nanoTime());
        }
        handler.handle(request, response);
      }
    } catch (Problem refusal) {
      refuse(response, path, refusal);
    }
  }

  /** Null for what is answered from memory, and so never waits. */
  private static @Nullable Workload workloadOf(HttpServletRequest request, String path) {
    boolean post = request.getMethod().equals("POST");
    if (path.equals("api/v1/status") || path.equals("metrics") || path.equals("admin/system")) {
      return Workload.MONITORING;
    }
    if (path.startsWith("api/") || path.startsWith("rest/")) {
      return keyOf(request) == null ? Workload.VISITOR_POSTS : Workload.API;
    }
    if (path.startsWith("admin/")
        && !FOR_STRANGERS.contains(path)
        && !(post && path.equals("admin/sign-in"))) {
      return Workload.DASHBOARD;
    }
    if (path.startsWith("health") || path.startsWith("assets/")) {
      return null;
    }
    return Workload.VISITOR_POSTS;
  }

  /** Nobody is authenticated yet, so a caller is whoever sends the same credentials. */
  private String callerOf(HttpServletRequest request, Workload workload) {
    String credentials = Objects.toString(keyOf(request), request.getHeader("Cookie"));
    return credentials == null || workload == Workload.VISITOR_POSTS
        ? addresses.network(request)
        : credentials;
  }

  private static @Nullable String keyOf(HttpServletRequest request) {
    return Objects.toString(request.getHeader("Authorization"), request.getHeader("X-Api-Key"));
  }

  private static boolean isForPrograms(String path) {
    return path.startsWith("api/") || path.startsWith("rest/") || path.equals("openapi");
  }

  private static void refuse(HttpServletResponse response, String path, Problem refusal)
      throws IOException {
    if (response.isCommitted()) {
      throw new IOException(refusal.detail());
    }
    response.reset();
    Responses.retryAfter(response, refusal);
    if (isForPrograms(path)) {
      Cors.allow(response);
    }
    if (isForPrograms(path) || path.equals("metrics")) {
      response.setHeader("Cache-Control", "no-store");
      Responses.json(response, refusal.status(), Responses.PROBLEM_JSON, refusal.body());
    } else {
      // A person gets a page, which RedirectFilter sends.
      throw refusal;
    }
  }
}
