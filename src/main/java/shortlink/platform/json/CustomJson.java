package shortlink.platform.json;

import java.util.Map;

/**
 * A value that writes its own JSON object. It has a constructor for that {@code JsonObject}, and
 * names this interface directly, since JSON-B does not look for an inherited one.
 */
public interface CustomJson {
  Map<String, Object> toJson();
}
