package shortlink.dashboard.links;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shortlink.dashboard.web.Form;
import shortlink.link.model.FieldInput;
import shortlink.link.model.LinkField;
import shortlink.link.model.RedirectPolicy;
import shortlink.link.model.RuleCondition;
import shortlink.platform.json.JsonInput;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Text;

/**
 * A link's fields as they were typed into the form, with the UTM builder's values in the targets.
 */
final class FormFields implements FieldInput {
  /**
   * As a datetime-local input writes it. East of Greenwich the latest time is in the year 10000.
   */
  private static final DateTimeFormatter LOCAL =
      new DateTimeFormatterBuilder()
          .appendValue(ChronoField.YEAR, 4, 6, SignStyle.NOT_NEGATIVE)
          .appendPattern("-MM-dd'T'HH:mm[:ss]")
          .toFormatter(Locale.ROOT);

  /** What a split target weighs if its field is left empty. */
  private static final int USUAL_WEIGHT = 50;

  private final Form form;
  private final ZoneId zone;
  private final @Nullable RedirectPolicy old;

  /** {@code old} is null for a new link. */
  FormFields(Form form, ZoneId zone, @Nullable RedirectPolicy old) {
    this.form = form;
    this.zone = zone;
    this.old = old;
  }

  /**
   * As an input shows the time. A browser drops seconds that are zero, which must not count as a
   * change.
   */
  static String local(Instant time, ZoneId zone) {
    return LOCAL.format(time.atZone(zone)).replaceFirst(":00$", "");
  }

  /** Whether the user has changed the field since the form was drawn. */
  boolean changed(LinkField<?> field) {
    String name = field.name();
    if (field == LinkField.RULES || field == LinkField.SPLIT) {
      return branches(name).differFrom(rows(name));
    }
    if (field == LinkField.ENABLED && old == null && !form.wasSent(name)) {
      return false; // The short form has no such checkbox.
    }
    return form.differs(name, field == LinkField.TARGET_URL ? mainTarget() : form.typed(name));
  }

  @Override
  public Boolean flag(String name) {
    return form.checked(name);
  }

  @Override
  public @Nullable Long number(String name) {
    return text(name) == null ? null : form.number(name);
  }

  @Override
  public @Nullable Instant time(String name) {
    return time(name, form.typed(name));
  }

  private @Nullable Instant time(String name, String typed) {
    try {
      return typed.isBlank()
          ? null
          : Text.time(
              name, LocalDateTime.parse(typed.strip(), LOCAL).atZone(zone).toInstant().toString());
    } catch (DateTimeException e) {
      throw Problem.invalid(name, "Use a date and time such as 2030-01-31T12:00.");
    }
  }

  @Override
  public @Nullable String text(String name) {
    return form.typed(name).isBlank() ? null : form.typed(name);
  }

  @Override
  public @Nullable String url(String name) {
    return name.equals(LinkField.TARGET_URL.name()) ? mainTarget() : text(name);
  }

  @Override
  public List<String> strings(String name) {
    return Form.items(form.typed(name));
  }

  @Override
  public List<JsonInput> objects(String name) {
    List<Map<String, String>> rows = rows(name);
    return IntStream.range(0, rows.size())
        .mapToObj(i -> object(name + "[" + i + "].", rows.get(i)))
        .toList();
  }

  /** The row as the API would get it. {@code prefix} names its fields in a refusal. */
  private JsonInput object(String prefix, Map<String, String> row) {
    var values = new HashMap<String, Object>(row);
    for (String name : List.of("from", "until")) {
      values.computeIfPresent(name, (same, typed) -> time(prefix + name, typed.toString()));
    }
    values.computeIfPresent(
        "query",
        (name, typed) ->
            typed.toString().isBlank()
                ? null
                : RuleCondition.Query.parse(typed.toString().strip().replaceFirst("^\\?", ""))
                    .value());
    values.computeIfPresent("weight", (name, typed) -> weight(typed.toString().strip()));
    return JsonInput.of(values);
  }

  /** What is not a number becomes a weight that the service refuses, naming the row. */
  private static int weight(String typed) {
    if (typed.isEmpty()) {
      return USUAL_WEIGHT;
    }
    return typed.matches("\\d{1,9}") ? Integer.parseInt(typed) : 0;
  }

  private Branches branches(String name) {
    return name.equals(LinkField.RULES.name()) ? Branches.rules(form) : Branches.split(form);
  }

  private List<Map<String, String>> rows(String name) {
    int saved =
        old == null
            ? Integer.MAX_VALUE
            : (name.equals(LinkField.RULES.name()) ? old.rules() : old.split()).size();
    return branches(name).typed((target, row) -> withUtm(target, row >= saved));
  }

  private String mainTarget() {
    return withUtm(form.typed(LinkField.TARGET_URL.name()), false);
  }

  /**
   * A field that the user left alone changes no target. It only completes the one in a row that
   * they have added.
   */
  private String withUtm(String typed, boolean added) {
    String target = typed;
    for (String name : Utm.NAMES) {
      String value = form.typed(name);
      if (!value.isBlank() && (form.changed(name) || (added && !Utm.has(target, name)))) {
        target = Utm.with(target, name, value);
      } else if (form.has(name)
          && form.changed(name)
          && old != null
          && !Utm.shared(old, name).isEmpty()) {
        target = Utm.without(target, name);
      }
    }
    return target;
  }
}
