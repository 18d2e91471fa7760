package shortlink.platform.json;

import jakarta.json.JsonArray;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;
import jakarta.json.bind.JsonbConfig;
import jakarta.json.bind.serializer.DeserializationContext;
import jakarta.json.bind.serializer.JsonbDeserializer;
import jakarta.json.bind.serializer.JsonbSerializer;
import jakarta.json.bind.serializer.SerializationContext;
import jakarta.json.spi.JsonProvider;
import jakarta.json.stream.JsonGenerator;
import jakarta.json.stream.JsonParser;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringReader;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.commons.io.output.ProxyOutputStream;
import org.apache.commons.io.output.StringBuilderWriter;
import org.jspecify.annotations.Nullable;

/**
 * Stored and outgoing JSON, bound to public records by JSON-B. Reading ignores the names that a
 * record lacks. Requests are read by {@link JsonInput}.
 */
public final class Json {
  /** Held, because each static call of {@code jakarta.json.Json} searches the class path anew. */
  public static final JsonProvider PROVIDER = JsonProvider.provider();

  private static final Map<String, String> COLUMNS = new ConcurrentHashMap<>();
  private static final Jsonb JSONB =
      JsonbBuilder.newBuilder()
          .withProvider(PROVIDER)
          .withConfig(
              new JsonbConfig()
                  .withNullValues(true)
                  .withSerializers(new AsText(), new Flattened(), new Custom())
                  .withDeserializers(new AsText()))
          .build();

  private Json() {}

  public static String text(Object value) {
    return value instanceof Map
        ? generate(json -> write(value, json, Json::writeBound))
        : JSONB.toJson(value);
  }

  /** Writes the text as it is made, so that it is never in memory whole. */
  public static void write(Object value, OutputStream bytes) throws IOException {
    // JSON-B logs a stack trace if its stream fails, so the failure is kept from it until it is
    // done.
    var failures = new ArrayList<IOException>();
    JSONB.toJson(
        value,
        new ProxyOutputStream(CloseShieldOutputStream.wrap(bytes)) {
          @Override
          protected void handleIOException(IOException failure) {
            failures.add(failure);
            out = OutputStream.nullOutputStream();
          }
        });
    if (!failures.isEmpty()) {
      throw failures.getFirst();
    }
  }

  public static <T> T read(String text, Class<T> type) {
    return Flat.class.isAssignableFrom(type)
        ? read(object(text), type)
        : JSONB.fromJson(text, type);
  }

  /**
   * Reads a record from an object whose keys are its components' names, or their {@link #column}s.
   */
  public static <R> R read(JsonObject json, Class<R> record) {
    return Records.build(record, values(json));
  }

  private static Records.Source values(JsonObject json) {
    return (name, type) ->
        bind(json.getOrDefault(name, json.getOrDefault(column(name), JsonValue.NULL)), type);
  }

  /** Reads a JSON text of any type, such as a column's. */
  public static @Nullable Object value(String text, Type type) {
    return bind(parse(text), type);
  }

  public static <T> List<T> list(String text, Class<T> item) {
    return parse(text).asJsonArray().stream().map(value -> item.cast(bind(value, item))).toList();
  }

  /** Most links have no rules and no split, and a reader takes microseconds to set up. */
  private static JsonValue parse(String text) {
    return text.equals("[]")
        ? JsonValue.EMPTY_JSON_ARRAY
        : PROVIDER.createReader(new StringReader(text)).readValue();
  }

  /** JSON-B takes microseconds to set up each call, so the commonest values are spared it. */
  private static @Nullable Object bind(JsonValue value, Type type) {
    if (type instanceof Class<?> wanted) {
      if (wanted.isInstance(value)) {
        return value;
      }
      if (value instanceof JsonObject object && Flat.class.isAssignableFrom(wanted)) {
        return read(object, wanted);
      }
      if (value instanceof JsonObject object && CustomJson.class.isAssignableFrom(wanted)) {
        return Records.call(() -> wanted.getConstructor(JsonObject.class).newInstance(object));
      }
      if (value instanceof JsonString text && TextValue.isText(wanted)) {
        return TextValue.parse(wanted, text.getString());
      }
    }
    if (type instanceof ParameterizedType list
        && list.getRawType() == List.class
        && value instanceof JsonArray items) {
      return items.stream().map(item -> bind(item, list.getActualTypeArguments()[0])).toList();
    }
    return switch (value.getValueType()) {
      case NULL -> null;
      case TRUE -> true;
      case FALSE -> false;
      default -> JSONB.<Object>fromJson(value.toString(), type);
    };
  }

  public static JsonObject object(String text) {
    return JsonInput.parse(text).raw();
  }

  /** The column of a field, such as {@code target_url} for {@code targetUrl}. */
  public static String column(String field) {
    return COLUMNS.computeIfAbsent(
        field, name -> name.replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT));
  }

  /** Records as rows, for PostgreSQL's {@code json_populate_recordset}. */
  public static String rows(Stream<?> records) {
    return generate(
        json -> {
          json.writeStartArray();
          records.forEach(
              record -> {
                json.writeStartObject();
                Records.forEach(
                    record,
                    (name, value) -> {
                      if (value != null) {
                        write(value, json.writeKey(column(name)), Json::writeBound);
                      }
                    });
                json.writeEnd();
              });
          json.writeEnd();
        });
  }

  private static String generate(Consumer<JsonGenerator> content) {
    var text = new StringBuilderWriter();
    try (JsonGenerator json = PROVIDER.createGenerator(text)) {
      content.accept(json);
    }
    return text.toString();
  }

  private static void writeBound(Object value, JsonGenerator json) {
    json.write(parse(JSONB.toJson(value)));
  }

  /** JSON-B looks for a serializer for each value, so only the rarer ones go to {@code others}. */
  private static void write(
      @Nullable Object value, JsonGenerator json, BiConsumer<Object, JsonGenerator> others) {
    switch (value) {
      case null -> json.writeNull();
      case String text -> json.write(text);
      case Boolean flag -> json.write(flag);
      case Integer number -> json.write(number);
      case Long number -> json.write(number);
      case TextValue text -> json.write(text.toString());
      case Instant time -> json.write(time.toString());
      case JsonValue ready -> json.write(ready);
      case List<?> items -> {
        json.writeStartArray();
        items.forEach(item -> write(item, json, others));
        json.writeEnd();
      }
      case Map<?, ?> values -> {
        json.writeStartObject();
        values.forEach((name, inner) -> write(inner, json.writeKey(name.toString()), others));
        json.writeEnd();
      }
      default -> others.accept(value, json);
    }
  }

  private static final class AsText
      implements JsonbSerializer<TextValue>, JsonbDeserializer<TextValue> {
    @Override
    public void serialize(TextValue value, JsonGenerator json, SerializationContext context) {
      json.write(value.toString());
    }

    @Override
    public TextValue deserialize(JsonParser json, DeserializationContext context, Type type) {
      return (TextValue) TextValue.parse((Class<?>) type, json.getString());
    }
  }

  private static final class Flattened implements JsonbSerializer<Flat> {
    @Override
    public void serialize(Flat record, JsonGenerator json, SerializationContext context) {
      write(Records.values(record), json, context::serialize);
    }
  }

  private static final class Custom implements JsonbSerializer<CustomJson> {
    @Override
    public void serialize(CustomJson value, JsonGenerator json, SerializationContext context) {
      context.serialize(value.toJson(), json);
    }
  }
}
