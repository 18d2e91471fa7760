package shortlink.platform.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import shortlink.platform.json.Json;
import shortlink.platform.problem.Problem;

/** What the servlets and filters write by hand, outside Jakarta REST. */
public final class Responses {
  public static final String PROBLEM_JSON = "application/problem+json";

  private Responses() {}

  public static void json(HttpServletResponse response, int status, String type, Object body)
      throws IOException {
    response.setStatus(status);
    response.setContentType(type);
    response.getOutputStream().write(Json.text(body).getBytes(UTF_8));
  }

  /** Sets {@code Retry-After}, if waiting will help. */
  public static void retryAfter(HttpServletResponse response, Problem refusal) {
    if (refusal.retryAfterSeconds() > 0) {
      response.setHeader("Retry-After", Long.toString(refusal.retryAfterSeconds()));
    }
  }
}
