package shortlink.dashboard;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import jakarta.json.JsonArray;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import shortlink.dashboard.web.Page;
import shortlink.platform.http.OpenApi;

/** The API reference, drawn from the OpenAPI document so that the two cannot differ. */
@Named
@RequestScoped
public class ReferencePage extends Page {
  /** The calls that share a tag. */
  public record Group(String name, List<Call> calls) {}

  /** {@code tables} has those of its parameters, body and answer that are not empty. */
  public record Call(
      String method,
      String path,
      String summary,
      String description,
      List<Table> tables,
      List<String> answers,
      List<String> examples) {}

  public record Table(String title, List<Field> fields) {}

  public record Field(String name, String type, boolean required, String description) {}

  @Inject OpenApi openApi;

  private List<Group> groups = List.of();

  @Override
  protected void load() {
    var byTag = new LinkedHashMap<String, List<Call>>();
    object(openApi.document(), "paths")
        .forEach(
            (path, methods) ->
                methods
                    .asJsonObject()
                    .forEach(
                        (method, value) -> {
                          JsonObject operation = value.asJsonObject();
                          byTag
                              .computeIfAbsent(
                                  operation.getJsonArray("tags").getString(0),
                                  tag -> new ArrayList<>())
                              .add(call(method, path, operation));
                        }));
    groups = byTag.entrySet().stream().map(tag -> new Group(tag.getKey(), tag.getValue())).toList();
  }

  public List<Group> groups() {
    return groups;
  }

  public String server() {
    return openApi.document().getJsonArray("servers").getJsonObject(0).getString("url");
  }

  public String description() {
    return object(openApi.document(), "info").getString("description");
  }

  public List<Field> problem() {
    return fields(
        object(object(object(openApi.document(), "components"), "schemas"), "Problem"), "");
  }

  private Call call(String method, String path, JsonObject operation) {
    var tables = new ArrayList<Table>();
    tables.add(
        new Table(
            "Parameters",
            array(operation, "parameters").stream()
                .map(openApi::resolved)
                .map(
                    given ->
                        new Field(
                            given.getString("name"),
                            type(object(given, "schema")) + ", in the " + given.getString("in"),
                            given.getBoolean("required", false),
                            given.getString("description", "")))
                .toList()));
    tables.add(new Table("Body", content(object(operation, "requestBody"))));
    var answers = new ArrayList<String>();
    object(operation, "responses")
        .forEach(
            (status, value) -> {
              JsonObject response = openApi.resolved(value);
              answers.add(
                  (status.equals("default") ? "" : status + ": ")
                      + response.getString("description"));
              if (status.startsWith("2")) {
                tables.add(new Table("Answer " + status, content(response)));
              }
            });
    tables.removeIf(table -> table.fields().isEmpty());
    return new Call(
        method.toUpperCase(Locale.ROOT),
        path,
        operation.getString("summary", ""),
        operation.getString("description", ""),
        tables,
        answers,
        texts(
                array(
                    object(
                        object(
                            object(object(operation, "requestBody"), "content"),
                            "application/json"),
                        "schema"),
                    "examples"))
            .toList());
  }

  private List<Field> content(JsonObject message) {
    var fields = new ArrayList<Field>();
    object(message, "content")
        .forEach(
            (mediaType, value) ->
                fields.addAll(
                    mediaType.endsWith("json")
                        ? fields(object(value.asJsonObject(), "schema"), "")
                        : List.of(new Field(mediaType, "file", false, ""))));
    return fields;
  }

  /** Flattened, so that a nested field reads {@code rules[].device}. */
  private List<Field> fields(JsonObject schema, String prefix) {
    List<JsonObject> parts = parts(schema).toList();
    List<String> required = parts.stream().flatMap(part -> texts(array(part, "required"))).toList();
    var fields = new ArrayList<Field>();
    for (JsonObject part : parts) {
      object(part, "properties")
          .forEach(
              (name, value) -> {
                JsonObject property = openApi.resolved(value);
                fields.add(
                    new Field(
                        prefix + name,
                        type(property),
                        required.contains(name),
                        value
                            .asJsonObject()
                            .getString("description", property.getString("description", ""))));
                fields.addAll(fields(property, prefix + name + "."));
                fields.addAll(fields(object(property, "items"), prefix + name + "[]."));
              });
    }
    return fields;
  }

  /** The schema, and all that it is made of. */
  private Stream<JsonObject> parts(JsonObject schema) {
    return Stream.concat(
        Stream.of(schema),
        array(schema, "allOf").stream().map(openApi::resolved).flatMap(this::parts));
  }

  private static String type(JsonObject schema) {
    return schema.getOrDefault("enum", schema.get("type")) instanceof JsonArray choices
        ? texts(choices).collect(Collectors.joining(" | "))
        : schema.getString("format", schema.getString("type", "object"));
  }

  private JsonObject object(JsonObject parent, String name) {
    return openApi.resolved(parent.getOrDefault(name, JsonValue.EMPTY_JSON_OBJECT));
  }

  private static JsonArray array(JsonObject parent, String name) {
    return parent.getOrDefault(name, JsonValue.EMPTY_JSON_ARRAY).asJsonArray();
  }

  private static Stream<String> texts(JsonArray values) {
    return values.stream()
        .map(value -> value instanceof JsonString string ? string.getString() : value.toString());
  }
}
