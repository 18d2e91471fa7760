package shortlink.admission;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shortlink.abuse.ClientAddress;
import shortlink.abuse.VerifiedSecrets;
import shortlink.account.ApiKeys;
import shortlink.account.Cookies;
import shortlink.feed.ChangeFeed;
import shortlink.platform.concurrent.Bulkheads;
import shortlink.platform.concurrent.Workload;
import shortlink.platform.http.Responses;
import shortlink.platform.problem.Problem;

/**
 * Admits a request that is not a plain visit to the bulkhead of its {@code Workload}, before any of
 * its body is read. It also keeps a client that stalls or goes away out of the log.
 */
@Singleton
public class Admission {
  /** What to do with the request once it is admitted. */
  public interface Handler {
    void handle(HttpServletRequest request, HttpServletResponse response)
        throws IOException, ServletException;
  }

  /** The dashboard's pages that need no sign-in, and so must not fill its bulkhead. */
  private static final Set<String> FOR_STRANGERS = Set.of("admin/oidc", "admin/join");

  private final Bulkheads bulkheads;
  private final ClientAddress addresses;
  private final VerifiedSecrets verified;
  private final ChangeFeed feed;

  @Inject
  Admission(
      Bulkheads bulkheads, ClientAddress addresses, VerifiedSecrets verified, ChangeFeed feed) {
    this.bulkheads = bulkheads;
    this.addresses = addresses;
    this.verified = verified;
    this.feed = feed;
  }

  /** {@code path} is without the context path and its first slash. */
  public void admit(
      HttpServletRequest request, HttpServletResponse response, String path, Handler handler)
      throws IOException, ServletException {
    if (isForPrograms(path)) {
      Cors.allow(response);
      if (Cors.answerPreflight(request, response)) {
        return;
      }
    }
    var watched = new ClientResponse(response);
    try {
      handleInBulkhead(new ClientRequest(request), watched, path, handler);
    } catch (IOException | ServletException | RuntimeException failure) {
      if (!watched.isClientGone()) {
        throw failure;
      }
    }
  }

  private void handleInBulkhead(
      HttpServletRequest request, HttpServletResponse response, String path, Handler handler)
      throws IOException, ServletException {
    Workload workload = workloadOf(request, path);
    try {
      Bulkheads.Permit permit =
          workload == null
              ? () -> {}
              : bulkheads.enter(workload, callerOf(request, path, workload));
      try (permit) {
        if (workload != null && workload != Workload.MONITORING) {
          // Domains and blocked hosts are read from memory, so wait until they are current. If
          // PostgreSQL is down, the request fails later by itself.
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
      return secretOf(request, path).isEmpty() ? Workload.VISITOR_POSTS : Workload.API;
    }
    if (path.equals("admin/shared")) {
      return Workload.GUESTS;
    }
    if (path.startsWith("admin/")
        && !FOR_STRANGERS.contains(path)
        && !(post && path.equals("admin/sign-in"))) {
      return Workload.DASHBOARD;
    }
    if (path.startsWith("health")
        || path.startsWith("assets/")
        || path.equals(".well-known/shortlink")) {
      return null;
    }
    return Workload.VISITOR_POSTS;
  }

  /** Anyone can make up keys and cookies, so only one that has been verified names a caller. */
  private Object callerOf(HttpServletRequest request, String path, Workload workload) {
    if (workload == Workload.VISITOR_POSTS || workload == Workload.GUESTS) {
      return addresses.network(request);
    }
    return secretOf(request, path)
        .<Object>map(secret -> verified.contains(secret) ? secret : null)
        .orElseGet(() -> new Bulkheads.Stranger(addresses.network(request)));
  }

  /** The key or the sign-in's token that will be checked for that path. */
  private static Optional<String> secretOf(HttpServletRequest request, String path) {
    if (path.startsWith("rest/")) {
      return Optional.ofNullable(request.getHeader("X-Api-Key")).map(String::strip);
    }
    return path.startsWith("admin/")
        ? Cookies.read(request, Cookies.Name.TOKEN)
        : ApiKeys.bearer(request.getHeader("Authorization"));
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
