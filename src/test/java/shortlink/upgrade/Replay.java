package shortlink.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.json.JsonArray;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.Reply;

/**
 * Repeats recorded requests, and requires their answers. Fields, columns, totals and the clicks by
 * address and by hour may have been added.
 */
record Replay(String address, Map<String, String> keys) {
  void call(JsonObject recorded) {
    String path = recorded.getString("path");
    var client = new Client(address, keys.get(recorded.getString("key")));
    String method = recorded.getString("method");
    byte[] body = recorded.getString("body", "").getBytes(UTF_8);
    String[] headers = headers(recorded);
    Reply reply =
        List.of(headers).contains("Idempotency-Key")
            ? client.apiUnchecked(method, path, body, headers)
            : client.api(method, path, body, headers);
    reply.expect(recorded.getInt("status"));
    if (recorded.containsKey("etag")) {
      assertThat(reply.header("ETag")).as(path).isEqualTo(recorded.getString("etag"));
    }
    if (recorded.containsKey("csv")) {
      assertHasCells(path, rows(reply.text()), rows(recorded.getString("csv")));
    } else if (reply.status() != 204) {
      assertHasFields(path, reply.json(), recorded.getJsonObject("json"));
    }
  }

  void visit(JsonObject recorded) {
    byte[] body = recorded.getString("body", "").getBytes(UTF_8);
    Reply reply =
        new Client(address, null)
            .send(recorded.getString("method"), recorded.getString("path"), body, headers(recorded))
            .expect(recorded.getInt("status"));
    assertThat(Objects.toString(reply.location(), ""))
        .as("%s", recorded)
        .isIn(recorded.getJsonArray("locations").getValuesAs(JsonString::getString));
    assertThat(reply.header("Cache-Control"))
        .as("%s", recorded)
        .isEqualTo(recorded.getString("cacheControl"));
    if (recorded.containsKey("contains")) {
      assertThat(reply.text()).as("%s", recorded).contains(recorded.getString("contains"));
    }
  }

  private static String[] headers(JsonObject recorded) {
    JsonObject given = recorded.getOrDefault("headers", JsonValue.EMPTY_JSON_OBJECT).asJsonObject();
    return given.keySet().stream()
        .flatMap(name -> Stream.of(name, given.getString(name)))
        .toArray(String[]::new);
  }

  static void assertHasFields(String where, @Nullable JsonValue actual, JsonValue recorded) {
    if (recorded instanceof JsonObject fields && actual instanceof JsonObject object) {
      fields.forEach((name, value) -> assertHasFields(where + " " + name, object.get(name), value));
    } else if (recorded instanceof JsonArray items && actual instanceof JsonArray array) {
      assertThat((List<JsonValue>) array).as(where).hasSameSizeAs(items);
      for (int i = 0; i < items.size(); i++) {
        assertHasFields(where + "[" + i + "]", array.get(i), items.get(i));
      }
    } else {
      assertThat(actual).as(where).isEqualTo(recorded);
    }
  }

  private static void assertHasCells(
      String where, List<Map<String, String>> rows, List<Map<String, String>> recorded) {
    Set<String> totals = recorded.stream().map(Replay::total).collect(Collectors.toSet());
    List<Map<String, String>> actual =
        rows.stream()
            .filter(row -> total(row).isEmpty() || totals.contains(total(row)))
            .filter(row -> !Set.of("addresses", "hours").contains(row.getOrDefault("section", "")))
            .toList();
    assertThat(actual).as(where).hasSameSizeAs(recorded);
    for (int i = 0; i < recorded.size(); i++) {
      assertThat(actual.get(i)).as(where).containsAllEntriesOf(recorded.get(i));
    }
  }

  /** The name of a total in a file of statistics. Empty for any other row. */
  private static String total(Map<String, String> row) {
    String section = row.getOrDefault("section", "");
    return List.of("total", "previous").contains(section) ? section + " " + row.get("name") : "";
  }

  private static List<Map<String, String>> rows(String csv) {
    CSVFormat format = CSVFormat.DEFAULT.builder().setHeader().get();
    return Fixtures.io(
        () -> {
          try (CSVParser parser = CSVParser.parse(csv.replace("\uFEFF", ""), format)) {
            return parser.stream().map(CSVRecord::toMap).toList();
          }
        });
  }
}
