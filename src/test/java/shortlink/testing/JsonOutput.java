package shortlink.testing;

import jakarta.json.JsonValue;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shortlink.platform.json.Json;

/** A JSON object that a test builds, for a request's body. */
public final class JsonOutput {
  private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

  public JsonOutput put(String name, @Nullable Object value) {
    fields.put(name, plain(value));
    return this;
  }

  /** Leaves the field out if it is null. */
  public JsonOutput putIfSet(String name, @Nullable Object value) {
    return value == null ? this : put(name, value);
  }

  public static String text(Object value) {
    return Json.text(plain(value));
  }

  @Override
  public String toString() {
    return text(this);
  }

  private static @Nullable Object plain(@Nullable Object value) {
    return switch (value) {
      case null -> null;
      case JsonOutput object -> object.fields;
      case JsonValue parsed -> parsed;
      case Collection<?> items -> items.stream().map(JsonOutput::plain).toList();
      case Number number -> number;
      case Boolean flag -> flag;
      default -> value.toString();
    };
  }
}
