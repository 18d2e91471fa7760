package shortlink.link.model;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import shortlink.platform.json.Json;
import shortlink.platform.json.JsonInput;
import shortlink.platform.text.Resources;

/** Names each place that a new {@link RuleCondition} has not reached, where the compiler cannot. */
class EveryConditionTest {
  @Test
  void everyConditionHasItsOwnKind() {
    var made = new ArrayList<Class<?>>();
    for (RuleCondition.Kind kind : RuleCondition.Kind.values()) {
      Object value = kind == RuleCondition.Kind.QUERY ? Map.of("name", "a") : Instant.EPOCH;
      RuleCondition condition =
          kind.readFrom(JsonInput.of(Map.of(kind.key(), value))).orElseThrow();
      assertThat(condition.kind()).isEqualTo(kind);
      made.add(condition.getClass());
    }

    assertThat(made)
        .as("RuleCondition.Kind needs a constant for each condition")
        .containsExactlyInAnyOrder(RuleCondition.class.getPermittedSubclasses());
  }

  @ParameterizedTest
  @EnumSource
  void hasAnInputInTheForm(RuleCondition.Kind kind) throws IOException {
    String input = "name=\"#{row}." + kind.key() + "\"";
    assertThat(Files.readString(Path.of("webapp/WEB-INF/tags/options.xhtml")).contains(input))
        .as(
            "options.xhtml needs an input with %s, or saving a rule would drop that condition",
            input)
        .isTrue();
  }

  @ParameterizedTest
  @EnumSource
  void isInTheOpenApiDocument(RuleCondition.Kind kind) {
    JsonObject document = Json.object(Resources.text("openapi/links.json"));
    assertThat(document.getValue("/components/schemas/Rule/properties").asJsonObject().keySet())
        .as("The schema Rule in openapi/links.json")
        .contains(kind.key());
  }
}
