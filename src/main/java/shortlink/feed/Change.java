package shortlink.feed;

import java.util.List;
import java.util.Optional;
import shortlink.platform.json.JsonInput;

/** One row of the change feed. */
public record Change(Position position, Kind kind, List<String> keys) {
  /** What has changed. */
  public enum Kind {
    /** The links with these cache keys. */
    LINK,
    /** Links were made with these keys, which can make only "no such link" wrong. */
    NEW_LINK,
    DOMAIN,
    BLOCKED_HOST,
    /** A node has become a member, or has ceased to be one. */
    NODE,
    /** Nothing older is to be trusted. An operator adds this row to clear the cache. */
    ALL
  }

  /** For a domain or a blocked host: its row before the change, unless it is new. */
  public Optional<JsonInput> oldRow() {
    return row(keys.get(0));
  }

  /** For a domain or a blocked host: its row now, unless it is gone. */
  public Optional<JsonInput> newRow() {
    return row(keys.get(1));
  }

  private static Optional<JsonInput> row(String json) {
    return json.isEmpty() ? Optional.empty() : Optional.of(JsonInput.parse(json));
  }
}
