package shortlink.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import jakarta.json.JsonObject;
import java.net.http.HttpRequest;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import shortlink.platform.http.OpenApi;

/** Holds every answer that a {@link Client} gets from the API against the OpenAPI document. */
public final class ApiContract {
  private static final String ROOT = "/api/v1";
  private static final JsonObject DOCUMENT = new OpenApi(Samples.SETTINGS).document();
  private static final JsonObject PROBLEM =
      DOCUMENT.getValue("/components/responses/Problem").asJsonObject();
  private static final SchemaRegistry REGISTRY =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);
  private static final Map<JsonObject, Schema> SCHEMAS = new ConcurrentHashMap<>();

  private ApiContract() {}

  static Reply checked(Reply reply) {
    HttpRequest request = reply.response().request();
    String path = request.uri().getRawPath();
    int root = path.indexOf(ROOT + "/");
    String type = Objects.toString(reply.header("Content-Type"), "").replaceFirst(";.*", "");
    // A refusal in HTML is a proxy's or the server's, and HEAD and OPTIONS have no body to
    // describe.
    boolean ours =
        root >= 0
            && !(reply.status() >= 400 && !type.endsWith("json"))
            && !List.of("HEAD", "OPTIONS").contains(request.method());
    if (ours) {
      assertThat(
              faults(
                  request.method(),
                  path.substring(root + ROOT.length()),
                  reply.status(),
                  type,
                  reply.text()))
          .as("%s against the OpenAPI document", request)
          .isEmpty();
    }
    return reply;
  }

  /** How that answer differs from the document. A field that the document lacks is a fault too. */
  public static List<String> faults(
      String method, String path, int status, String type, String body) {
    JsonObject response = status >= 400 ? PROBLEM : response(method, path, status);
    if (response == null) {
      return List.of("The status " + status + " is not documented.");
    }
    JsonObject content = response.getJsonObject("content");
    if (content == null) {
      return body.isEmpty() ? List.of() : List.of("No body is documented.");
    }
    if (!content.containsKey(type)) {
      return List.of("The type " + type + " is not documented.");
    }
    if (!type.endsWith("json")) {
      return List.of();
    }
    return SCHEMAS
        .computeIfAbsent(content.getJsonObject(type).getJsonObject("schema"), ApiContract::compile)
        .validate(body, InputFormat.JSON)
        .stream()
        .map(Object::toString)
        .limit(5)
        .toList();
  }

  private static @Nullable JsonObject response(String method, String path, int status) {
    JsonObject paths = DOCUMENT.getJsonObject("paths");
    return paths.keySet().stream()
        .filter(
            template ->
                path.matches(
                    template.replace("{tag}", ".+").replaceAll("\\{\\w+}", "[^/]+") + "/?"))
        .map(
            template ->
                paths.getJsonObject(template).getJsonObject(method.toLowerCase(Locale.ROOT)))
        .filter(Objects::nonNull)
        .map(
            operation -> operation.getJsonObject("responses").getJsonObject(String.valueOf(status)))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  private static Schema compile(JsonObject schema) {
    var whole =
        new JsonOutput()
            .put("allOf", List.of(schema))
            .put("unevaluatedProperties", false)
            .put("$defs", DOCUMENT.getValue("/components/schemas"));
    return REGISTRY.getSchema(
        whole.toString().replace("#/components/schemas/", "#/$defs/"), InputFormat.JSON);
  }
}
