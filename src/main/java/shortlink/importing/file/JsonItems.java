package shortlink.importing.file;

import jakarta.json.JsonArray;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import jakarta.json.stream.JsonParser;
import jakarta.json.stream.JsonParser.Event;
import jakarta.json.stream.JsonParserFactory;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import shortlink.platform.json.Json;
import shortlink.platform.problem.Problem;

/**
 * One pass over the items of a JSON file, of which only one is in memory at a time. They may stand
 * in an array, in an API's page, in phpMyAdmin's tables, or one a line.
 */
final class JsonItems {
  private static final Set<String> LISTS = Set.of("data", "links", "items", "redirects");

  /** Shlink has its list and its total one level down, and Firebase its redirects. */
  private static final Set<String> WRAPPERS =
      Set.of("shortUrls", "visits", "pagination", "hosting");

  private static final Set<String> TOTALS = Set.of("total", "totalItems");
  private static final Set<String> PHPMYADMIN_TYPES = Set.of("header", "database", "table", "view");
  private static final Set<String> PHPMYADMIN_KEYS =
      Set.of("type", "version", "comment", "name", "database");
  private static final int MAX_DEPTH = 2;

  /** The parser's own limit is lower than ours. */
  private static final JsonParserFactory PARSERS =
      Json.PROVIDER.createParserFactory(
          Map.of("org.eclipse.parsson.maxParsingLimit", Integer.MAX_VALUE));

  /** Takes each item. {@code table} is empty unless the file is phpMyAdmin's. */
  interface Visitor {
    void visit(String table, JsonValue item);
  }

  /**
   * What a pass found beside the items.
   *
   * @param total how many items a page says there are in all, or 0
   * @param unreadList the key of a list of objects that stands beside a page's items
   */
  record Rest(long total, @Nullable String unreadList) {}

  private final BoundedReader text;
  private final Visitor visitor;
  private long items;
  private long total;
  private @Nullable String unreadList;

  private JsonItems(Reader text, Visitor visitor) {
    this.text = new BoundedReader(text);
    this.visitor = visitor;
    this.text.beginRow(1);
  }

  static Rest read(FileText file, boolean lines, Visitor visitor) throws IOException {
    var pass = new JsonItems(file.open(), visitor);
    if (lines) {
      var reader = new BufferedReader(pass.text);
      for (String line = reader.readLine(); line != null; line = reader.readLine()) {
        if (!Cells.trim(line).isEmpty()) {
          pass.line(Cells.trim(line));
        }
      }
    } else {
      pass.document(pass.text, true);
    }
    return new Rest(pass.total, pass.unreadList);
  }

  /** An object that seemed to be a page and has no items may be a link, so it is a row. */
  private void line(String line) {
    long before = items;
    document(new StringReader(line), mayBePage(line));
    if (items == before && line.startsWith("{")) {
      document(new StringReader(line), false);
    }
  }

  /** A line that has a target of its own is a row, even if it has a list under a page's name. */
  private static boolean mayBePage(String line) {
    try {
      return LISTS.stream().anyMatch(line::contains)
          && !Columns.of(
                  List.copyOf(Json.object(line).keySet()),
                  ColumnChoices.NONE,
                  UnaryOperator.identity())
              .isUsable();
    } catch (Problem reportedByTheFullReading) {
      return true;
    }
  }

  private void document(Reader source, boolean mayBePage) {
    try (JsonParser parser = PARSERS.createParser(source)) {
      Event first = parsed(parser::next);
      if (first == Event.START_ARRAY) {
        for (Event event = parsed(parser::next);
            event != Event.END_ARRAY;
            event = parsed(parser::next)) {
          element(parser, event);
        }
      } else if (first == Event.START_OBJECT) {
        object(parser, mayBePage, 0).ifPresent(item -> visit("", item));
      } else {
        throw notJson("an object was expected.");
      }
      if (parsed(parser::hasNext)) {
        throw FileText.unreadable(
            "The file holds more than one JSON value. Import each by itself.");
      }
    }
  }

  private void element(JsonParser parser, Event first) {
    if (first != Event.START_OBJECT) {
      visit("", parsed(parser::getValue));
      return;
    }
    object(parser, false, 0)
        .filter(
            item ->
                !PHPMYADMIN_KEYS.containsAll(item.keySet())
                    || !PHPMYADMIN_TYPES.contains(item.getString("type", "")))
        .ifPresent(item -> visit("", item));
  }

  /** Reads an object to its end. Empty if it holds items, and so is not one itself. */
  private Optional<JsonObject> object(JsonParser parser, boolean mayBePage, int depth) {
    JsonObjectBuilder members = Json.PROVIDER.createObjectBuilder();
    var strings = new HashMap<String, String>();
    boolean holdsItems = false;
    String otherList = null;
    while (parsed(parser::next) == Event.KEY_NAME) {
      String key = parser.getString();
      Event event = parsed(parser::next);
      boolean table = "table".equals(strings.get("type"));
      if (event == Event.START_ARRAY && LISTS.contains(key) && (mayBePage || table)) {
        while (parsed(parser::next) != Event.END_ARRAY) {
          visit(table ? strings.getOrDefault("name", "") : "", parsed(parser::getValue));
        }
        holdsItems = true;
      } else if (event == Event.START_OBJECT
          && WRAPPERS.contains(key)
          && mayBePage
          && depth < MAX_DEPTH) {
        holdsItems |= object(parser, true, depth + 1).isEmpty();
      } else {
        JsonValue value = parsed(parser::getValue);
        if (value instanceof JsonArray list
            && list.stream().anyMatch(JsonObject.class::isInstance)) {
          otherList = key;
        }
        if (!holdsItems) {
          // Each item resets the limit on size, so the members between items must not pile up.
          members.add(key, value);
        }
        if (value instanceof JsonString string && (key.equals("type") || key.equals("name"))) {
          strings.put(key, string.getString());
        } else if (mayBePage && TOTALS.contains(key) && value.toString().matches("\\d{1,15}")) {
          total = Long.parseLong(value.toString());
        }
      }
    }
    if (holdsItems && otherList != null) {
      unreadList = otherList;
    }
    return holdsItems ? Optional.empty() : Optional.of(members.build());
  }

  private void visit(String table, JsonValue item) {
    Row.checkNumber(++items);
    visitor.visit(table, item);
    text.beginRow(items + 1);
  }

  private <T> T parsed(Supplier<T> step) {
    try {
      return step.get();
    } catch (Problem tooLarge) {
      throw tooLarge;
    } catch (RuntimeException e) {
      // Limits of nesting and of a number's length are plain RuntimeExceptions.
      throw notJson(String.valueOf(e.getMessage()));
    }
  }

  private Problem notJson(String cause) {
    return FileText.unreadable("The file is not valid JSON, at item " + (items + 1) + ": " + cause);
  }
}
