package shortlink.platform.problem;

import jakarta.json.bind.annotation.JsonbNillable;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A refusal that the user can act on. The API sends it as a problem response and the dashboard
 * shows it beside its field. It is expected, so it carries no stack trace.
 */
public class Problem extends RuntimeException {
  private final int status;
  private final String code;
  private final String detail;
  private final @Nullable String field;

  public Problem(int status, String code, String detail) {
    this(status, code, detail, null);
  }

  public Problem(int status, String code, String detail, @Nullable String field) {
    super(detail, null, false, false);
    this.status = status;
    this.code = code;
    this.detail = detail;
    this.field = field;
  }

  public static Problem invalid(String field, String detail) {
    return new Problem(400, "invalid-field", detail, field);
  }

  public static Problem unknownField(String field, String detail, List<String> known) {
    return new Problem(
        400, "unknown-field", detail + " Use: " + String.join(", ", known) + ".", field);
  }

  public static Problem forbidden(String detail) {
    return new Problem(403, "forbidden", detail);
  }

  public static Problem notFound(String detail) {
    return new Problem(404, "not-found", detail);
  }

  public static Problem conflict(String code, String field, String detail) {
    return new Problem(409, code, detail, field);
  }

  public static Problem tooLarge(String detail) {
    return new Problem(413, "too-large", detail);
  }

  public static Problem unavailable() {
    return new Problem(503, "unavailable", "The database is not answering. Try again in a moment.");
  }

  /** A fault of the service's own, which the caller has logged. */
  public static Problem internal() {
    return new Problem(500, "internal-error", "The service failed. Its log has the cause.");
  }

  /** The node has no room for more requests of this kind. */
  public static Problem busy() {
    return new Problem(503, "unavailable", "The service is busy. Try again in a moment.");
  }

  /** The same refusal, for another field. */
  public Problem at(String otherField) {
    return new Problem(status, code, detail, otherField);
  }

  public int status() {
    return status;
  }

  /** Stable, so that programs can branch on it. */
  public String code() {
    return code;
  }

  public String detail() {
    return detail;
  }

  public @Nullable String field() {
    return field;
  }

  /** The answer's body, as RFC 9457 has it. */
  @JsonbNillable(false)
  public record Body(
      String type,
      String title,
      int status,
      String code,
      String detail,
      @Nullable String field,
      @Nullable Object challenge) {}

  public Body body() {
    String title = Objects.toString(Response.Status.fromStatusCode(status), "Error");
    return new Body("about:blank", title, status, code, detail, field, challenge());
  }

  /** A captcha to solve, if the request needs one. */
  public @Nullable Object challenge() {
    return null;
  }

  public boolean isUnavailable() {
    return status == 503;
  }

  /** Seconds after which the same request may succeed, or 0 if waiting will not help. */
  public long retryAfterSeconds() {
    return isUnavailable() ? 2 : 0;
  }
}
