package shortlink.importing.file;

import jakarta.json.JsonArray;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import shortlink.platform.problem.Problem;

/**
 * JSON objects as rows. Their keys are the columns.
 *
 * @param lines whether each line is a JSON value of its own
 * @param table the one of phpMyAdmin's tables that is read, or empty
 */
record JsonTable(FileText text, boolean lines, String table, Columns columns, List<String> warnings)
    implements Table {
  private static final int MAX_KEYS = 200;
  private static final int MAX_TABLES = 200;
  private static final Pattern START =
      Pattern.compile("\\s*+(?:(?://|```)[^\n]*+\\s*+)?(?:\\{\\s*+[\"}]|\\[\\s*+[{\\]])");
  private static final Pattern LINES = Pattern.compile("\\s*+\\{[^\r\n]*+(?<=}|} )\\s++\\{");

  /** Each member of these objects is a column, such as {@code meta.validUntil}. */
  private static final Set<String> NESTED =
      Set.of("meta", "visitsSummary", "visitLocation", "deviceLongUrls", "domain", "creator");

  static boolean isJson(FileText text) throws IOException {
    return START.matcher(text.start()).lookingAt();
  }

  static JsonTable of(FileText text, @Nullable String wanted, ColumnChoices choices)
      throws IOException {
    boolean lines = LINES.matcher(text.start()).lookingAt();
    var keys = new LinkedHashMap<String, Set<String>>();
    long[] rows = {0};
    JsonItems.Rest rest =
        JsonItems.read(
            text,
            lines,
            (table, item) -> {
              rows[0]++;
              Set<String> known =
                  keys.computeIfAbsent(Cells.excerpt(table), name -> new LinkedHashSet<>());
              boolean grew = known.addAll(members(item).keySet());
              if (keys.size() > MAX_TABLES
                  || (grew
                      && (known.size() > MAX_KEYS
                          || known.stream().anyMatch(key -> key.length() > MAX_KEYS)))) {
                throw FileText.unreadable(
                    "The JSON may have at most 200 tables, each with 200 different keys of 200 characters.");
              }
            });
    if (keys.isEmpty()) {
      throw FileText.unreadable(
          "The JSON holds no links. They must be an array, alone or under the key data.");
    }
    var tables = new LinkedHashMap<String, Columns>();
    keys.forEach(
        (table, names) ->
            tables.put(table, Columns.of(List.copyOf(names), choices, UnaryOperator.identity())));
    String chosen = choose(tables, wanted);
    var warnings = new ArrayList<String>();
    tables.forEach(
        (table, columns) -> {
          if (!table.equals(chosen) && columns.isUsable()) {
            warnings.add(
                "Only the table "
                    + chosen
                    + " is read. For the "
                    + (columns.isVisitLog() ? "visits" : "links")
                    + " in "
                    + table
                    + ", import the file again with that name in the option table.");
          }
        });
    if (rest.unreadList() != null) {
      warnings.add(
          "The list "
              + Cells.quoted(rest.unreadList())
              + " is not read. If it holds links, import it as a file of its own.");
    }
    long missing = rest.total() - rows[0];
    if (missing > 0) {
      warnings.add(
          "The file holds "
              + rows[0]
              + " of "
              + rest.total()
              + " items, so "
              + missing
              + (missing == 1 ? " is" : " are")
              + " missing. Fetch the other pages, and import them too.");
    }
    return new JsonTable(text, lines, chosen, Objects.requireNonNull(tables.get(chosen)), warnings);
  }

  /** The table that is asked for, or else the only one of links. */
  private static String choose(Map<String, Columns> tables, @Nullable String wanted) {
    List<String> fitting =
        tables.entrySet().stream()
            .filter(
                table ->
                    wanted != null
                        ? table.getKey().equals(wanted)
                        : tables.size() == 1
                            || table.getValue().indexes().containsKey(Field.TARGET))
            .map(Map.Entry::getKey)
            .toList();
    if (fitting.size() == 1 || tables.keySet().equals(Set.of(""))) {
      return fitting.isEmpty() ? "" : fitting.getFirst();
    }
    throw new Problem(
        400,
        "ambiguous-file",
        "The file has the tables "
            + String.join(", ", tables.keySet())
            + ". Name one of them in the option table.",
        "table");
  }

  @Override
  public String format() {
    return lines
        ? "JSON Lines"
        : table.isEmpty() ? "JSON" : "the table " + table + " of phpMyAdmin's JSON";
  }

  @Override
  public void forEachRow(Consumer<Row> action) throws IOException {
    long[] number = {0};
    JsonItems.read(
        text,
        lines,
        (name, item) -> {
          if (Cells.excerpt(name).equals(table)) {
            action.accept(row(item, ++number[0]));
          }
        });
  }

  private Row row(JsonValue item, long number) {
    if (!(item instanceof JsonObject)) {
      return new Row(number, List.of(), "This item is not a JSON object.");
    }
    Map<String, JsonValue> members = members(item);
    return Row.of(number, columns.names().stream().map(key -> cell(members.get(key))).toList());
  }

  private static Map<String, JsonValue> members(JsonValue item) {
    var members = new LinkedHashMap<String, JsonValue>();
    if (item instanceof JsonObject object) {
      object.forEach(
          (key, value) -> {
            if (value instanceof JsonObject inner && NESTED.contains(key)) {
              inner.forEach(
                  (innerKey, innerValue) -> members.put(key + "." + innerKey, innerValue));
            } else {
              members.put(key, value);
            }
          });
    }
    return members;
  }

  private static String cell(@Nullable JsonValue value) {
    return switch (value) {
      case null -> "";
      case JsonString string -> string.getString();
      case JsonArray words when words.stream().allMatch(word -> word(word) != null) ->
          words.stream().map(JsonTable::word).collect(Collectors.joining("|"));
      case JsonObject object when object.isEmpty() -> "";
      default -> value.getValueType() == JsonValue.ValueType.NULL ? "" : value.toString();
    };
  }

  /** A tag is a string, or an object with a name. */
  private static @Nullable String word(JsonValue item) {
    JsonValue word = item instanceof JsonObject object ? object.get("name") : item;
    return word instanceof JsonString string ? string.getString() : null;
  }
}
