package shortlink.dashboard.links;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.json.JsonArray;
import jakarta.json.JsonNumber;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import shortlink.dashboard.web.Formats;
import shortlink.dashboard.web.Viewer;
import shortlink.link.History;
import shortlink.link.LinkEdit;
import shortlink.link.model.Link;
import shortlink.platform.problem.Problem;

/** A link's versions, told as what each changed. */
@RequestScoped
public class HistoryEntries {
  private static final int PAGE_SIZE = 50;

  /** The labels that are not a field's name in words. */
  private static final Map<String, String> LABELS =
      Map.of(
          "targetUrl",
          "Target",
          "startsAt",
          "Starts",
          "expiresAt",
          "Expires",
          "maxClicks",
          "Click limit",
          "goneUrl",
          "Afterwards");

  /** One version. */
  public record Entry(int version, String action, String by, Instant at, List<Change> changes) {}

  /** Either side is empty where the field had no value. */
  public record Change(String label, String before, String after) {}

  @Inject History history;
  @Inject Viewer viewer;
  @Inject Formats show;

  /** Newest first, all older than that version. */
  List<Entry> of(Link link, int beforeVersion) {
    List<History.Version> versions = history.of(viewer.actor(), link.name(), beforeVersion);
    if (versions.size() == 1 && !History.isFirst(versions.getFirst().action())) {
      versions = List.of(versions.getFirst(), version(link, versions.getFirst().version() - 1));
    }
    // A page may end before the first version, and its last one then only serves for comparison.
    boolean complete = versions.isEmpty() || History.isFirst(versions.getLast().action());
    int count = Math.min(PAGE_SIZE, versions.size() - (complete ? 0 : 1));
    var entries = new ArrayList<Entry>();
    for (int i = 0; i < count; i++) {
      History.Version version = versions.get(i);
      List<Change> changes =
          changes(
              i + 1 < versions.size() ? versions.get(i + 1).fields() : JsonValue.EMPTY_JSON_OBJECT,
              version.fields());
      if (version.passwordReplaced()) {
        changes.add(new Change("Password", "", "changed"));
      }
      entries.add(
          new Entry(
              version.version(),
              version.action(),
              Objects.toString(version.changedBy(), "the public"),
              version.changedAt(),
              changes));
    }
    return entries;
  }

  History.Version version(Link link, int number) {
    return history.of(viewer.actor(), link.name(), number + 1).stream()
        .findFirst()
        .filter(version -> version.version() == number)
        .orElseThrow(() -> Problem.notFound("This link has no such version. See its history."));
  }

  List<Change> changes(JsonObject before, JsonObject after) {
    var changes = new ArrayList<Change>();
    for (String name : LinkEdit.FIELDS) {
      String field = name.equals("password") ? "hasPassword" : name;
      JsonValue old = before.getOrDefault(field, JsonValue.NULL);
      JsonValue now = after.getOrDefault(field, JsonValue.NULL);
      boolean usual =
          text(field, now).isEmpty()
              || now.equals(field.equals("enabled") ? JsonValue.TRUE : JsonValue.FALSE);
      // The version before may be older than this field.
      if (!before.containsKey(field) ? !usual : !old.equals(now)) {
        changes.add(
            new Change(
                LABELS.getOrDefault(name, Formats.inWords(name)),
                text(field, old),
                text(field, now)));
      }
    }
    return changes;
  }

  private String text(String field, JsonValue value) {
    return switch (value) {
      case JsonString string ->
          field.endsWith("At") ? show.time(Instant.parse(string.getString())) : string.getString();
      case JsonNumber number -> number.toString();
      case JsonArray items ->
          items.stream()
              .map(item -> text(field, item))
              .collect(Collectors.joining(field.equals("tags") ? ", " : "\n"));
      case JsonObject branch ->
          branch.entrySet().stream()
              .filter(part -> !part.getKey().equals("targetUrl"))
              .map(part -> part.getKey() + " " + text(part.getKey(), part.getValue()))
              .collect(Collectors.joining(", ", "", " → " + branch.getString("targetUrl")));
      default -> value.equals(JsonValue.NULL) ? "" : value.equals(JsonValue.TRUE) ? "yes" : "no";
    };
  }
}
