package shortlink.platform.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import shortlink.platform.text.Percent;

/**
 * A query string or a form's body. The container would merge the two, and a list's filter has the
 * same names as the form above it.
 */
public final class UrlEncoded implements Query {
  private final Map<String, List<String>> values = new LinkedHashMap<>();

  public static UrlEncoded parse(@Nullable String text) {
    var parsed = new UrlEncoded();
    for (String pair : Objects.toString(text, "").replace('+', ' ').split("&")) {
      String[] parts = pair.split("=", 2);
      if (parts.length == 2) {
        parsed
            .values
            .computeIfAbsent(Percent.decode(parts[0]), name -> new ArrayList<>())
            .add(Percent.decode(parts[1]));
      }
    }
    return parsed;
  }

  /** Empty if absent. */
  @Override
  public String get(String name) {
    return all(name).stream().findFirst().orElse("");
  }

  public List<String> all(String name) {
    return values.getOrDefault(name, List.of());
  }

  public boolean has(String name) {
    return values.containsKey(name);
  }

  /** A copy with that value. */
  public UrlEncoded with(String name, String value) {
    UrlEncoded copy = with(new UrlEncoded());
    copy.values.put(name, List.of(value));
    return copy;
  }

  /** A copy without any other name. */
  public UrlEncoded only(List<String> names) {
    UrlEncoded copy = with(new UrlEncoded());
    copy.values.keySet().retainAll(names);
    return copy;
  }

  /** A copy with the other's values. */
  public UrlEncoded with(UrlEncoded other) {
    var copy = new UrlEncoded();
    copy.values.putAll(values);
    copy.values.putAll(other.values);
    return copy;
  }

  public List<String> names() {
    return List.copyOf(values.keySet());
  }

  /** With its question mark, or empty. A name whose value is empty is left out. */
  public String toQuery() {
    var query = new StringJoiner("&", "?", "").setEmptyValue("");
    for (String name : values.keySet()) {
      if (!get(name).isEmpty()) {
        query.add(URLEncoder.encode(name, UTF_8) + "=" + URLEncoder.encode(get(name), UTF_8));
      }
    }
    return query.toString();
  }
}
