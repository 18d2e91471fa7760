package shortlink.cache;

import jakarta.json.JsonObject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import shortlink.feed.Position;
import shortlink.link.lookup.Cached;
import shortlink.link.lookup.CachedKey;
import shortlink.link.lookup.CachedLink;
import shortlink.link.model.Rule;
import shortlink.link.model.SplitTarget;
import shortlink.platform.json.Json;
import shortlink.platform.json.Records;

/**
 * The value under {@code sl:<slug>}. It is JSON with the target as {@code u}, the version as {@code
 * v}, whichever other fields are set, and the feed's position and stamp as {@code p} and {@code s}.
 * With the last two alone, it says that there is no such link. A forgiving key, under {@code
 * sl:?<key>}, has {@code slugs}.
 */
record RedisEntry(Optional<Cached> content, Position position) {
  private static final Map<String, String> SHORT_NAMES =
      Map.of("targetUrl", "u", "version", "v", "linkId", "id", "address", "a");

  /**
   * Follows the fields' names, so that after an upgrade the entries of the release before are
   * misses.
   */
  private static final String FORMAT =
      Integer.toUnsignedString(
              List.of(Records.types(CachedLink.class).keySet(), Rule.FIELDS, SplitTarget.FIELDS)
                  .hashCode(),
              36)
          + ".";

  String encode() {
    var json = new LinkedHashMap<String, @Nullable Object>();
    content.ifPresent(
        found ->
            Records.forEach(
                found,
                (name, value) -> {
                  if (value != null && !value.equals(false) && !value.equals(List.of())) {
                    json.put(SHORT_NAMES.getOrDefault(name, name), value);
                  }
                }));
    json.put("p", position.number());
    json.put("s", FORMAT + position.stamp());
    return Json.text(json);
  }

  /** Empty, which is a miss, for a value that this release did not write. */
  static Optional<RedisEntry> decode(String value) {
    try {
      JsonObject json = Json.object(value);
      if (!json.getString("s").startsWith(FORMAT)) {
        return Optional.empty();
      }
      var position =
          new Position(
              json.getJsonNumber("p").longValueExact(),
              Long.parseLong(json.getString("s").substring(FORMAT.length())));
      return Optional.of(
          new RedisEntry(json.size() == 2 ? Optional.empty() : Optional.of(read(json)), position));
    } catch (RuntimeException unreadable) {
      return Optional.empty();
    }
  }

  private static Cached read(JsonObject json) {
    if (json.containsKey("slugs")) {
      return Json.read(json, CachedKey.class);
    }
    var fields = Json.PROVIDER.createObjectBuilder(json);
    SHORT_NAMES.forEach((name, shortName) -> fields.add(name, json.get(shortName)));
    return Json.read(fields.build(), CachedLink.class);
  }
}
