package shortlink.link;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import shortlink.importing.file.Field;
import shortlink.link.model.FieldInput;
import shortlink.link.model.LinkField;
import shortlink.link.model.LinkFields;
import shortlink.link.model.RedirectPolicy;
import shortlink.platform.json.Json;
import shortlink.platform.json.JsonInput;
import shortlink.platform.json.Records;
import shortlink.platform.postgres.Rows;
import shortlink.platform.text.Resources;
import shortlink.testing.Fixtures;
import shortlink.testing.Samples;
import shortlink.url.TargetUrl;

/** Names each place that a new {@link LinkField} has not reached yet. */
class EveryFieldTest {
  private static final Path OPTIONS = Path.of("webapp/WEB-INF/tags/options.xhtml");

  static List<String> fields() {
    return LinkEdit.FIELDS;
  }

  @ParameterizedTest
  @MethodSource("fields")
  void hasAColumn(String field) throws IOException {
    String column =
        Map.of("password", "password_hash", "owner", "owner_id", "team", "team_id")
            .getOrDefault(field, Json.column(field));
    assertThat(statementsOnTheTable())
        .as("A migration in sql/ must add link.%s", column)
        .anyMatch(Pattern.compile("(?m)(^ +|add (column )?)" + column + " ").asPredicate());
  }

  @ParameterizedTest
  @MethodSource("fields")
  void hasAnInputInTheForm(String field) throws IOException {
    String form =
        Files.readString(OPTIONS)
            + Files.readString(OPTIONS.resolveSibling("workspace.xhtml"))
            + Files.readString(OPTIONS.resolveSibling("tagField.xhtml"))
            + Files.readString(Path.of("webapp/pages/edit.xhtml"));
    Pattern input =
        Pattern.compile("name=\"" + field + "\"|" + field.replaceFirst("s$", "") + "Rows");
    assertThat(input.matcher(form).find())
        .as("%s needs an input named %s", OPTIONS, field)
        .isTrue();
  }

  @Test
  void everyInputUnfoldsItsSection() throws IOException {
    String options = Files.readString(OPTIONS);
    List<MatchResult> sections =
        Pattern.compile("(?s)<s:section [^>]*fields=\"([^\"]*)\"(.*?)</s:section>")
            .matcher(options)
            .results()
            .toList();
    assertThat(sections).isNotEmpty();
    for (MatchResult section : sections) {
      assertThat(section.group(1).split(" "))
          .as("The fields of a section in options.xhtml")
          .containsAll(
              fields().stream()
                  .filter(field -> section.group(2).contains("name=\"" + field + "\""))
                  .toList());
    }
  }

  @ParameterizedTest
  @MethodSource("fields")
  void isInTheOpenApiDocument(String field) {
    JsonObject schemas =
        Json.object(Resources.text("openapi/links.json"))
            .getJsonObject("components")
            .getJsonObject("schemas");

    assertThat(schemas.getJsonObject("LinkEdit").getJsonObject("properties").keySet())
        .as("The schema LinkEdit in openapi/links.json")
        .contains(field);
    if (!field.equals("password")) {
      assertThat(schemas.getJsonObject("LinkFields").getJsonObject("properties").keySet())
          .as("The schema LinkFields in openapi/links.json")
          .contains(field);
      assertThat(
              schemas
                  .getJsonObject("Link")
                  .getJsonArray("required")
                  .getValuesAs(JsonString::getString))
          .as("The required fields of Link in openapi/links.json")
          .contains(field);
      assertThat(schemas.getValue("/Link/examples/0").asJsonObject().keySet())
          .as("The example of Link in openapi/links.json")
          .contains(field);
    }
  }

  @ParameterizedTest
  @MethodSource("fields")
  void isReadBackFromAnExport(String field) {
    assertThat(Field.of(false).stream().map(known -> known.apiName))
        .as("importing.file.Field needs a line for %s between TARGET and OWNER", field)
        .contains(field.equals("password") ? "hasPassword" : field);
  }

  @Test
  void everyComponentHasAConstantThatReadsItBack() {
    assertThat(LinkField.ALL.stream().map(LinkField::name))
        .as("LinkField needs a constant for each component of LinkFields, under its name")
        .containsExactlyInAnyOrderElementsOf(Records.types(LinkFields.class).keySet());
    for (LinkField<?> field : LinkField.ALL) {
      requireOwnComponent(field);
    }
  }

  private static <T> void requireOwnComponent(LinkField<T> field) {
    T value = field.read(new OtherThanInitial(field));
    LinkFields fields =
        Samples.to(new TargetUrl("https://example.com/")).set(field, value).toFields();
    assertThat(Records.values(fields).get(field.name()))
        .as("FieldValues.toFields must pass on %s", field)
        .isEqualTo(value);
    assertThat(field.valueIn(fields)).as("The getter of %s in LinkField", field).isEqualTo(value);
  }

  private record OtherThanInitial(LinkField<?> field) implements FieldInput {
    @Override
    public Boolean flag(String name) {
      return Boolean.FALSE.equals(field.initial());
    }

    @Override
    public Long number(String name) {
      return 7L;
    }

    @Override
    public Instant time(String name) {
      return Instant.EPOCH;
    }

    @Override
    public String text(String name) {
      return name;
    }

    @Override
    public List<String> strings(String name) {
      return List.of(name);
    }

    @Override
    public List<JsonInput> objects(String name) {
      return List.of(
          JsonInput.of(
              name.equals("split")
                  ? Map.of("targetUrl", name, "weight", 1)
                  : Map.of("targetUrl", name)));
    }
  }

  private static List<String> statementsOnTheTable() throws IOException {
    Pattern statement = Pattern.compile("(create|alter) table link\\s[^;]*");
    try (Stream<Path> files = Files.list(Path.of("sql"))) {
      return files
          .map(file -> Fixtures.io(() -> Files.readString(file)).replaceAll("--.*", ""))
          .flatMap(text -> statement.matcher(text).results().map(MatchResult::group))
          .toList();
    }
  }

  @Test
  void lookupsViewHasEveryFieldThatAVisitNeeds() throws IOException {
    String schema = Files.readString(Path.of("docs/developing/schema.sql"));
    String view = schema.substring(schema.indexOf("CREATE VIEW link_lookup")).split(";", 2)[0];
    assertThat(Rows.columns(RedirectPolicy.class).split(", ", -1))
        .allSatisfy(
            column ->
                assertThat(view)
                    .as("A migration must add it to the view link_lookup")
                    .contains(" " + column + " "));
  }
}
