package shortlink.api.shlink;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import shortlink.platform.problem.Problem;

/** A refusal in Shlink's terms, whose clients branch on the type and read some further fields. */
final class ShlinkProblem extends Problem {
  /** Shlink's names for the services' fields. */
  private static final Map<String, String> FIELDS =
      Map.of(
          "targetUrl",
          "longUrl",
          "slug",
          "customSlug",
          "startsAt",
          "validSince",
          "expiresAt",
          "validUntil",
          "maxClicks",
          "maxVisits",
          "rules",
          "redirectRules",
          "q",
          "searchTerm",
          "rootUrl",
          "baseUrlRedirect",
          "notFoundUrl",
          "invalidShortUrlRedirect");

  private final Map<String, ?> more;

  ShlinkProblem(int status, String code, String detail, Map<String, ?> more) {
    super(status, code, detail);
    this.more = more;
  }

  /** A refusal that Shlink has no name for keeps its own code. */
  static Map<String, Object> bodyOf(Problem refusal) {
    Problem problem = translated(refusal);
    var body = new LinkedHashMap<String, Object>();
    body.put("type", "https://shlink.io/api/error/" + problem.code());
    body.put("title", problem.body().title());
    body.put("detail", problem.detail());
    body.put("status", problem.status());
    if (problem instanceof ShlinkProblem own) {
      body.putAll(own.more);
    }
    return body;
  }

  private static Problem translated(Problem problem) {
    String field = problem.field();
    if (problem.code().equals("malformed-json")) {
      return new ShlinkProblem(400, "malformed-request-body", problem.detail(), Map.of());
    }
    if (problem.code().equals("unauthorized")) {
      return new ShlinkProblem(401, "invalid-api-key", problem.detail(), Map.of());
    }
    if (problem.status() == 400 && field != null) {
      String outermost = field.replaceFirst("[.\\[].*", "");
      return new ShlinkProblem(
          400,
          "invalid-data",
          problem.detail(),
          Map.of("invalidElements", List.of(FIELDS.getOrDefault(outermost, outermost))));
    }
    return problem;
  }
}
