package shortlink.platform.json;

import java.util.Arrays;

/**
 * A value that JSON and PostgreSQL hold as its {@code toString}. It is an enum, or has a
 * constructor for that text.
 */
public interface TextValue {
  /** The value of that type for a stored text. A plain {@code String} stays as it is. */
  static Object parse(Class<?> type, String text) {
    if (type.isEnum()) {
      return Arrays.stream(type.getEnumConstants())
          .filter(constant -> constant.toString().equals(text))
          .findFirst()
          .orElseThrow();
    }
    return type == String.class
        ? text
        : Records.call(() -> type.getConstructor(String.class).newInstance(text));
  }

  static boolean isText(Class<?> type) {
    return type == String.class || TextValue.class.isAssignableFrom(type);
  }
}
