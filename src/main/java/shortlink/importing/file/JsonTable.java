package shortlink.importing.file;

import jakarta.json.JsonArray;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import jakarta.json.stream.JsonParser;
import jakarta.json.stream.JsonParser.Event;
import jakarta.json.stream.JsonParserFactory;
import java.io.IOException;
import java.io.Reader;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.commons.io.input.ProxyReader;
import org.jspecify.annotations.Nullable;
import shortlink.platform.Json;
import shortlink.platform.Problem;

/** Kutt's page of links, or a bare array of such objects. Their keys are the columns. */
record JsonTable(FileText text, Columns columns, List<String> warnings) implements Table {
  private static final int MAX_KEYS = 200;
  private static final Set<String> LISTS = Set.of("data", "links", "items");

  /** The parser's own limit is lower than ours. */
  private static final JsonParserFactory PARSERS =
      Json.PROVIDER.createParserFactory(
          Map.of("org.eclipse.parsson.maxParsingLimit", Integer.MAX_VALUE));

  static boolean isJson(FileText text) throws IOException {
    char[] start = new char[1_000];
    int length = Math.max(0, text.open().read(start));
    return new String(start, 0, length)
        .matches("(?s)\\s*+(?:(?://|```)[^\n]*+\\s*+)?(?:\\{\\s*+[\"}]|\\[\\s*+[{\\]]).*");
  }

  static JsonTable of(FileText text) throws IOException {
    var keys = new LinkedHashSet<String>();
    var scan = new Scan(text.open());
    scan.run(
        (item, number) -> {
          if (item instanceof JsonObject link
              && keys.addAll(link.keySet())
              && keys.size() > MAX_KEYS) {
            throw FileText.unreadable("The links have more than " + MAX_KEYS + " different keys.");
          }
        });
    if (scan.rows == 0) {
      throw FileText.unreadable(
          "The JSON holds no links. They must be an array, alone or under the key data.");
    }
    long missing = scan.total - scan.rows;
    return new JsonTable(
        text,
        Columns.ofJson(List.copyOf(keys)),
        missing <= 0
            ? List.of()
            : List.of(
                "The file holds "
                    + scan.rows
                    + " of "
                    + scan.total
                    + " links, so "
                    + missing
                    + (missing == 1 ? " is" : " are")
                    + " missing. Fetch the other pages with skip, and import them too."));
  }

  @Override
  public String format() {
    return "JSON";
  }

  @Override
  public void forEachRow(Consumer<Row> action) throws IOException {
    new Scan(text.open()).run((item, number) -> action.accept(row(item, number)));
  }

  private Row row(JsonValue item, long number) {
    if (!(item instanceof JsonObject link)) {
      return new Row(number, List.of(), "This item is not a JSON object.");
    }
    var row =
        new Row(number, columns.names().stream().map(key -> cell(link.get(key))).toList(), null);
    if (row.length() > Row.MAX_BYTES) {
      throw Row.tooLarge(number);
    }
    return row;
  }

  private static String cell(@Nullable JsonValue value) {
    return switch (value) {
      case null -> "";
      case JsonString string -> string.getString();
      case JsonArray words when words.stream().allMatch(JsonString.class::isInstance) ->
          words.stream().map(JsonTable::cell).collect(Collectors.joining("|"));
      default -> value.getValueType() == JsonValue.ValueType.NULL ? "" : value.toString();
    };
  }

  /**
   * One pass over the file. It counts what the parser reads, so that no value can fill the heap.
   */
  private static final class Scan extends ProxyReader {
    /** The parser reads ahead, so the exact limit is applied to the row afterwards. */
    private static final int MAX_READ = 3 * Row.MAX_BYTES;

    private long rows;
    private long total;
    private long readForValue;

    Scan(Reader text) {
      super(text);
    }

    void run(ObjLongConsumer<JsonValue> action) {
      try (JsonParser parser = PARSERS.createParser(this)) {
        if (next(parser) == Event.START_ARRAY) {
          items(parser, action);
        } else {
          while (next(parser) == Event.KEY_NAME) {
            String key = parser.getString();
            if (next(parser) == Event.START_ARRAY && LISTS.contains(key)) {
              items(parser, action);
            } else {
              String value = cell(parsed(parser::getValue));
              total =
                  key.equals("total") && value.matches("\\d{1,15}") ? Long.parseLong(value) : total;
            }
          }
        }
        if (parsed(parser::hasNext)) {
          throw FileText.unreadable(
              "The file holds more than one JSON value. Import each by itself.");
        }
      }
    }

    private void items(JsonParser parser, ObjLongConsumer<JsonValue> action) {
      while (next(parser) != Event.END_ARRAY) {
        JsonValue item = parsed(parser::getValue);
        Row.checkNumber(++rows);
        action.accept(item, rows);
      }
    }

    private Event next(JsonParser parser) {
      readForValue = 0;
      return parsed(parser::next);
    }

    private static <T> T parsed(Supplier<T> step) {
      try {
        return step.get();
      } catch (Problem tooLarge) {
        throw tooLarge;
      } catch (RuntimeException e) {
        // Limits of nesting and of a number's length are plain RuntimeExceptions.
        throw FileText.unreadable("The file is not valid JSON: " + e.getMessage());
      }
    }

    @Override
    protected void afterRead(int count) {
      readForValue += count;
      if (readForValue > MAX_READ) {
        throw Row.tooLarge(rows + 1);
      }
    }
  }
}
