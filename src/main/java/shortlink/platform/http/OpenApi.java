package shortlink.platform.http;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.json.JsonObject;
import jakarta.json.JsonPatchBuilder;
import jakarta.json.JsonValue;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import shortlink.platform.json.Json;
import shortlink.platform.settings.Settings;
import shortlink.platform.text.Resources;

/** The OpenAPI document, merged from one file for each part of the API. */
@Singleton
public class OpenApi {
  private static final List<String> PARTS =
      List.of(
          "base",
          "links",
          "addresses",
          "bulk",
          "stats",
          "reports",
          "qr",
          "watch",
          "events",
          "transfer",
          "domains",
          "teams",
          "accounts",
          "audit",
          "takedowns",
          "abuse",
          "status");

  /** What one call takes. */
  public record Operation(List<String> queryParameters, boolean takesBody) {}

  private final JsonObject document;

  @Inject
  public OpenApi(Settings settings) {
    JsonValue merged =
        Json.object(
            Json.text(Map.of("servers", List.of(Map.of("url", settings.baseUrl + "/api/v1")))));
    for (String part : PARTS) {
      JsonObject json = Json.object(Resources.text("openapi/" + part + ".json"));
      merged = Json.PROVIDER.createMergePatch(json).apply(merged);
    }
    document = withIdempotencyKey(merged.asJsonObject());
  }

  /** Every POST takes the header, so no part has to remember it. */
  private static JsonObject withIdempotencyKey(JsonObject document) {
    JsonObject header =
        document
            .getJsonObject("components")
            .getJsonObject("parameters")
            .getJsonObject("IdempotencyKey");
    JsonPatchBuilder patch = Json.PROVIDER.createPatchBuilder();
    document
        .getJsonObject("paths")
        .forEach(
            (path, operations) -> {
              JsonObject post = operations.asJsonObject().getJsonObject("post");
              if (post != null) {
                String parameters = "/paths/" + path.replace("/", "~1") + "/post/parameters";
                if (!post.containsKey("parameters")) {
                  patch.add(parameters, JsonValue.EMPTY_JSON_ARRAY);
                }
                patch.add(parameters + "/-", header);
              }
            });
    return patch.build().apply(document);
  }

  public JsonObject document() {
    return document;
  }

  /**
   * Fails if the document lacks the call. {@code path} is a template, such as {@code /tags/{tag}}.
   */
  public Operation operation(String verb, String path) {
    JsonObject operation =
        document
            .getValue("/paths/" + path.replace("/", "~1") + "/" + verb.toLowerCase(Locale.ROOT))
            .asJsonObject();
    return new Operation(
        operation.getOrDefault("parameters", JsonValue.EMPTY_JSON_ARRAY).asJsonArray().stream()
            .map(JsonValue::asJsonObject)
            .map(this::resolved)
            .filter(parameter -> parameter.getString("in").equals("query"))
            .map(parameter -> parameter.getString("name"))
            .toList(),
        operation.containsKey("requestBody"));
  }

  /** What that part of the document refers to, or the part itself. */
  public JsonObject resolved(JsonValue part) {
    String reference = part.asJsonObject().getString("$ref", "");
    return reference.isEmpty()
        ? part.asJsonObject()
        : resolved(document.getValue(reference.substring(1)));
  }
}
