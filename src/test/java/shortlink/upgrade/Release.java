package shortlink.upgrade;

import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import shortlink.platform.json.JsonInput;
import shortlink.testing.Fixtures;
import shortlink.testing.Node;
import shortlink.testing.Stores;

/** What an earlier release stored and answered. The README beside its folder has the format. */
record Release(Path folder) {
  private static final Set<String> TIMES_THAT_RUN_OUT =
      Set.of(
          "link.deleted_at",
          "sign_in.expires_at",
          "import_job.seen_at",
          "bulk_job.seen_at",
          "invitation.expires_at",
          "idempotent_request.expires_at",
          "event_chunk.at",
          "subscription.old_secret_until");

  static List<Release> all() throws IOException {
    try (Stream<Path> entries = Files.list(Node.PROJECT.resolve("src/test/resources/upgrade"))) {
      return entries.filter(Files::isDirectory).sorted().map(Release::new).toList();
    }
  }

  /** Loads the dump as if it had been taken just now, so that nothing in it has run out since. */
  void restoreInto(Stores empty) {
    empty.sql(read("dump.sql"));
    String age = "(now() - timestamptz '%s')".formatted(answers().getString("dumpedAt"));
    empty
        .sql(
            "select table_name || '.' || column_name from information_schema.columns where table_schema = 'public'")
        .stream()
        .filter(TIMES_THAT_RUN_OUT::contains)
        .map(column -> column.split("\\."))
        .forEach(
            name ->
                empty.sql(
                    "update public.%1$s set %2$s = %2$s + %3$s".formatted(name[0], name[1], age)));
  }

  String baseUrl() {
    return answers().getString("baseUrl");
  }

  String export() {
    return read("export.csv");
  }

  List<JsonObject> exchanges(String section) {
    return answers().getJsonArray(section).getValuesAs(JsonObject.class);
  }

  Map<String, String> secrets(String section) {
    return answers().getJsonObject(section).entrySet().stream()
        .collect(
            Collectors.toMap(
                Map.Entry::getKey, each -> ((JsonString) each.getValue()).getString()));
  }

  /** The items that the release gave for that path of the API. None if it had no such call. */
  List<JsonObject> items(String path) {
    return exchanges("reads").stream()
        .filter(read -> read.getString("path").equals(path))
        .limit(1)
        .flatMap(
            read ->
                read
                    .getJsonObject("json")
                    .getJsonArray("items")
                    .getValuesAs(JsonObject.class)
                    .stream())
        .toList();
  }

  @Override
  public String toString() {
    return folder.getFileName().toString();
  }

  private JsonObject answers() {
    return JsonInput.parse(read("answers.json")).raw();
  }

  private String read(String file) {
    return Fixtures.io(() -> Files.readString(folder.resolve(file)));
  }
}
