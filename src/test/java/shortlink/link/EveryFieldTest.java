package shortlink.link;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import shortlink.importing.file.Field;
import shortlink.platform.Json;
import shortlink.testing.Fixtures;

/** Names each place that a new field of {@link LinkFields} has not reached yet. */
class EveryFieldTest {
  static List<String> fields() {
    return LinkEdit.FIELDS;
  }

  @ParameterizedTest
  @MethodSource("fields")
  void hasAColumn(String field) throws IOException {
    String column =
        Map.of("password", "password_hash", "owner", "owner_id", "team", "team_id")
            .getOrDefault(field, Json.column(field));
    assertThat(mentions("sql", "(?m)(^ +|add (column )?)" + column + " "))
        .as("A migration in sql/ must add link.%s", column)
        .isTrue();
  }

  @ParameterizedTest
  @MethodSource("fields")
  void hasAnInputInTheForm(String field) throws IOException {
    assertThat(
            mentions("webapp", "name=\"" + field + "\"|" + field.replaceFirst("s$", "") + "Rows"))
        .as("webapp/WEB-INF/tags/options.xhtml needs an input named %s", field)
        .isTrue();
  }

  @ParameterizedTest
  @MethodSource("fields")
  void isInTheOpenApiDocument(String field) throws IOException {
    assertThat(mentions("src/main/resources/openapi/links.json", "\"" + field + "\": \\{"))
        .as("openapi/links.json must describe %s", field)
        .isTrue();
  }

  @ParameterizedTest
  @MethodSource("fields")
  void isReadBackFromAnExport(String field) {
    assertThat(Arrays.stream(Field.values()).map(known -> known.apiName))
        .as("importing.file.Field needs a line for %s", field)
        .contains(field.equals("password") ? "hasPassword" : field);
  }

  private static boolean mentions(String place, String pattern) throws IOException {
    try (Stream<Path> files = Files.walk(Path.of(place))) {
      return files
          .filter(file -> file.toString().matches(".*\\.(sql|xhtml|json)"))
          .anyMatch(
              file ->
                  Pattern.compile(pattern)
                      .matcher(Fixtures.io(() -> Files.readString(file)))
                      .find());
    }
  }
}
