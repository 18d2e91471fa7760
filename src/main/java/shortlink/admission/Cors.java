package shortlink.admission;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;

/**
 * Lets a page on any origin call the two APIs. That is safe because they take only keys, which a
 * browser never adds by itself, and because credentials are never allowed.
 */
final class Cors {
  private static final String EXPOSED =
      "ETag, Location, Retry-After, Content-Disposition, X-Request-Id,"
          + " RateLimit, RateLimit-Policy, RateLimit-Limit, RateLimit-Remaining, RateLimit-Reset";

  private Cors() {}

  static void allow(HttpServletResponse response) {
    response.setHeader("Access-Control-Allow-Origin", "*");
    response.setHeader("Access-Control-Expose-Headers", EXPOSED);
  }

  /** False if the request is no preflight. One comes without a key. */
  static boolean answerPreflight(HttpServletRequest request, HttpServletResponse response) {
    if (!request.getMethod().equals("OPTIONS")
        || request.getHeader("Access-Control-Request-Method") == null) {
      return false;
    }
    response.setStatus(HttpServletResponse.SC_NO_CONTENT);
    response.setHeader("Access-Control-Allow-Methods", "GET, POST, PUT, PATCH, DELETE");
    // The wildcard does not cover Authorization.
    response.setHeader(
        "Access-Control-Allow-Headers",
        "Authorization, X-Api-Key, Content-Type, If-Match, Idempotency-Key, Captcha-Solution, *");
    response.setHeader("Access-Control-Max-Age", "3600");
    return true;
  }
}
