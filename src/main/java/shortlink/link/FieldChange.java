package shortlink.link;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.access.Team;
import shortlink.link.model.Link;
import shortlink.link.model.LinkField;
import shortlink.link.model.LinkFields;
import shortlink.platform.text.Text;

/** One field before and after an edit, for people. A side is empty where it has no value. */
public record FieldChange(String field, String label, String before, String after) {
  private static final int MAX_SHOWN = 500;

  public static List<FieldChange> between(Link old, Link next) {
    var changes = new ArrayList<FieldChange>();
    LinkField.SHOWN.forEach(
        field -> of(field, old.fields(), next.fields()).ifPresent(changes::add));
    Stream.of(
            new FieldChange(
                "owner",
                "Owner",
                Objects.toString(old.ownerName(), ""),
                Objects.toString(next.ownerName(), "")),
            new FieldChange("team", "Team", teamName(old), teamName(next)))
        .filter(change -> !change.before.equals(change.after))
        .forEach(changes::add);
    return changes;
  }

  private static <T> Optional<FieldChange> of(LinkField<T> field, LinkFields old, LinkFields next) {
    T before = field.valueIn(old);
    T after = field.valueIn(next);
    return Objects.equals(before, after)
        ? Optional.empty()
        : Optional.of(
            new FieldChange(field.name(), field.label(), text(field, before), text(field, after)));
  }

  private static <T> String text(LinkField<T> field, @Nullable T value) {
    String whole = value == null ? "" : field.type().describe(value, Instant::toString);
    String shown = Text.cut(whole, MAX_SHOWN);
    return shown.length() < whole.length() ? shown + "…" : whole;
  }

  private static String teamName(Link link) {
    Team team = link.team();
    return team == null ? "" : team.name();
  }
}
