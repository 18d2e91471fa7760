package shortlink.api;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.json.JsonArray;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import shortlink.platform.json.Json;
import shortlink.testing.ApiContract;
import shortlink.testing.ServiceTest;

/** Holds the document to what generators of clients need. */
class OpenApiSchemasIT extends ServiceTest {
  @Test
  void noFieldHasADefault() {
    // A generator takes such a field for a required one, in an edit too.
    assertThat(fields(admin.visit("openapi").json()))
        .isNotEmpty()
        .filteredOn(field -> field.getValue().asJsonObject().containsKey("default"))
        .isEmpty();
  }

  @Test
  void theExampleOfALinkIsAWholeAnswerAndLessIsNone() {
    JsonObject example =
        admin
            .visit("openapi")
            .json()
            .getValue("/components/schemas/Link/examples/0")
            .asJsonObject();

    assertThat(faults(example)).isEmpty();
    for (String field : example.keySet()) {
      assertThat(faults(Json.PROVIDER.createObjectBuilder(example).remove(field).build()))
          .as(field)
          .isNotEmpty();
    }
  }

  private static List<String> faults(JsonObject link) {
    return ApiContract.faults("GET", "/links/a", 200, "application/json", link.toString());
  }

  /** The properties of every schema within that value. */
  private static Stream<Map.Entry<String, JsonValue>> fields(JsonValue value) {
    return switch (value) {
      case JsonArray array -> array.stream().flatMap(OpenApiSchemasIT::fields);
      case JsonObject object ->
          Stream.concat(
              object
                  .getOrDefault("properties", JsonValue.EMPTY_JSON_OBJECT)
                  .asJsonObject()
                  .entrySet()
                  .stream(),
              object.values().stream().flatMap(OpenApiSchemasIT::fields));
      default -> Stream.empty();
    };
  }
}
