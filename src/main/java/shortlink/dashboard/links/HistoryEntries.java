package shortlink.dashboard.links;

import static java.util.stream.Collectors.joining;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.dashboard.web.Formats;
import shortlink.dashboard.web.Viewer;
import shortlink.link.History;
import shortlink.link.model.JsonFields;
import shortlink.link.model.Link;
import shortlink.link.model.LinkField;
import shortlink.platform.json.JsonInput;
import shortlink.platform.problem.Problem;

/** A link's versions, told as what each changed. */
@RequestScoped
public class HistoryEntries {
  private static final int PAGE_SIZE = 50;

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
      JsonObject before =
          i + 1 < versions.size() ? versions.get(i + 1).fields() : JsonValue.EMPTY_JSON_OBJECT;
      List<Change> changes = changes(before, version.fields());
      if (!addresses(before).equals(addresses(version.fields()))) {
        changes.add(new Change("Addresses", addresses(before), addresses(version.fields())));
      }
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

  /** {@code before} may lack fields, if it is empty or older than they are. */
  List<Change> changes(JsonObject before, JsonObject after) {
    var changes = new ArrayList<Change>();
    LinkField.SHOWN.forEach(field -> change(field, before, after).ifPresent(changes::add));
    boolean hasPassword = after.getBoolean("hasPassword", false);
    if (hasPassword != before.getBoolean("hasPassword", false)) {
      String old = hasPassword ? "no" : "yes";
      changes.add(new Change("Password", before.isEmpty() ? "" : old, hasPassword ? "yes" : "no"));
    }
    for (String name : List.of("owner", "team")) {
      if (!before.getString(name, "").equals(after.getString(name, ""))) {
        changes.add(
            new Change(
                Formats.inWords(name), before.getString(name, ""), after.getString(name, "")));
      }
    }
    return changes;
  }

  /** The name first. A version has none until its link has had an alias. */
  private static String addresses(JsonObject version) {
    if (!version.containsKey("aliases")) {
      return "";
    }
    return Stream.concat(
            Stream.of(version),
            version.getJsonArray("aliases").getValuesAs(JsonObject.class).stream())
        .map(
            address ->
                address.getString("domain")
                    + "/"
                    + address.getString("slug")
                    + (address.get("label") instanceof JsonString label
                        ? " (" + label.getString() + ")"
                        : ""))
        .collect(joining("\n"));
  }

  private <T> Optional<Change> change(LinkField<T> field, JsonObject before, JsonObject after) {
    T old = valueIn(before, field);
    T now = valueIn(after, field);
    return Objects.equals(old, now)
        ? Optional.empty()
        : Optional.of(
            new Change(field.label(), before.isEmpty() ? "" : text(field, old), text(field, now)));
  }

  private static <T> @Nullable T valueIn(JsonObject version, LinkField<T> field) {
    T value = field.read(new JsonFields(JsonInput.of(version)));
    return value == null ? field.initial() : value;
  }

  private <T> String text(LinkField<T> field, @Nullable T value) {
    return value == null ? "" : field.type().describe(value, show::time);
  }
}
