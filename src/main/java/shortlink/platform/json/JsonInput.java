package shortlink.platform.json;

import jakarta.json.JsonArray;
import jakarta.json.JsonNumber;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import jakarta.json.stream.JsonParser;
import java.io.StringReader;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Text;

/**
 * A JSON object read field by field. A field of the wrong type is a {@link Problem} that names it.
 */
public final class JsonInput {
  private final JsonObject object;
  private final String path;

  private JsonInput(JsonObject object, String path) {
    this.object = object;
    this.path = path;
  }

  /** Refuses a text with more names and values than that, before any of them is kept. */
  public static JsonInput parse(String text, int mostValues) {
    int values = 0;
    try (JsonParser parser = Json.PROVIDER.createParser(new StringReader(text))) {
      for (; values <= mostValues && parser.hasNext(); values++) {
        parser.next();
      }
    } catch (RuntimeException malformed) {
      // The second reading stops at the same place, and says why.
    }
    if (values > mostValues) {
      throw Problem.tooLarge("A JSON body may have at most " + mostValues + " names and values.");
    }
    return parse(text);
  }

  public static JsonInput parse(String text) {
    try (JsonParser parser = Json.PROVIDER.createParser(new StringReader(text))) {
      if (parser.next() == JsonParser.Event.START_OBJECT) {
        JsonObject object = parser.getObject();
        if (!parser.hasNext()) {
          return new JsonInput(object, "");
        }
      }
    } catch (RuntimeException e) {
      // Limits of nesting and of a number's length are plain RuntimeExceptions.
      throw malformed("The body is not valid JSON: " + e.getMessage());
    }
    throw malformed("The body must be one JSON object.");
  }

  public static JsonInput of(JsonObject object) {
    return new JsonInput(object, "");
  }

  /** For a form that goes through the same service as a request's body. */
  public static JsonInput of(Map<String, ?> fields) {
    return parse(Json.text(fields));
  }

  /** Refuses every field but these, so that a misspelt one is not silently dropped. */
  public JsonInput only(List<String> known) {
    for (String name : object.keySet()) {
      if (!known.contains(name)) {
        throw Problem.unknownField(path + name, "This field cannot be set here.", known);
      }
    }
    return this;
  }

  public JsonObject raw() {
    return object;
  }

  /** Also true for a field that is {@code null}. */
  public boolean has(String name) {
    return object.containsKey(name);
  }

  public @Nullable String string(String name) {
    JsonValue value = value(name);
    return value == null ? null : text(value, path + name);
  }

  /** As {@link #string}, for a field that narrows something, which a blank value would widen. */
  public @Nullable String filter(String name) {
    String value = string(name);
    if (value != null && Text.looksBlank(value)) {
      throw Problem.invalid(name, "Give this field a value, or leave it out.");
    }
    return value;
  }

  public String requiredString(String name) {
    String value = string(name);
    if (value == null) {
      throw Problem.invalid(path + name, "This field is required.");
    }
    return value;
  }

  public boolean bool(String name, boolean fallback) {
    return Objects.requireNonNullElse(flag(name), fallback);
  }

  public @Nullable Boolean flag(String name) {
    JsonValue value = value(name);
    if (value == null) {
      return null;
    }
    return switch (value.getValueType()) {
      case TRUE -> true;
      case FALSE -> false;
      default -> throw Problem.invalid(path + name, "Use true or false.");
    };
  }

  public @Nullable Long number(String name) {
    JsonValue value = value(name);
    if (value == null) {
      return null;
    }
    try {
      if (value instanceof JsonNumber number) {
        return number.bigDecimalValue().longValueExact();
      }
    } catch (ArithmeticException fractionOrTooLarge) {
      // Refused below.
    }
    throw Problem.invalid(path + name, "Use a whole number.");
  }

  public long requiredNumber(String name) {
    Long value = number(name);
    if (value == null) {
      throw Problem.invalid(path + name, "This field is required.");
    }
    return value;
  }

  public @Nullable Instant time(String name) {
    String text = string(name);
    return text == null ? null : Text.time(path + name, text);
  }

  public List<String> strings(String name) {
    return items(name, JsonInput::text);
  }

  public List<JsonInput> objects(String name) {
    return items(name, (value, at) -> asObject(value, at, at + "."));
  }

  /** An absent object is an empty one. */
  public JsonInput object(String name) {
    JsonValue value = value(name);
    return value == null
        ? new JsonInput(JsonValue.EMPTY_JSON_OBJECT, "")
        : asObject(value, path + name, path + name + ".");
  }

  /** Items that are each judged alone, so that one of the wrong type fails only when it is read. */
  public List<Supplier<JsonInput>> separateObjects(String name) {
    return items(name, (value, at) -> () -> asObject(value, at, ""));
  }

  private static JsonInput asObject(JsonValue value, String field, String path) {
    if (value instanceof JsonObject item) {
      return new JsonInput(item, path);
    }
    throw Problem.invalid(field, "Use an object.");
  }

  private <T> List<T> items(String name, BiFunction<JsonValue, String, T> reader) {
    JsonValue value = value(name);
    if (value == null) {
      return List.of();
    }
    if (!(value instanceof JsonArray array)) {
      throw Problem.invalid(path + name, "Use an array.");
    }
    var items = new ArrayList<T>();
    for (JsonValue item : array) {
      items.add(reader.apply(item, path + name + "[" + items.size() + "]"));
    }
    return items;
  }

  private @Nullable JsonValue value(String name) {
    JsonValue value = object.get(name);
    return JsonValue.NULL.equals(value) ? null : value;
  }

  private static String text(JsonValue value, String field) {
    if (value instanceof JsonString string) {
      return string.getString();
    }
    throw Problem.invalid(field, "Use a string.");
  }

  private static Problem malformed(String detail) {
    return new Problem(400, "malformed-json", detail);
  }
}
