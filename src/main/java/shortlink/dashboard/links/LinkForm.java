package shortlink.dashboard.links;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.lang.reflect.Type;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.access.Team;
import shortlink.account.User;
import shortlink.account.Users;
import shortlink.dashboard.web.Form;
import shortlink.dashboard.web.Formats;
import shortlink.dashboard.web.Viewer;
import shortlink.link.LinkEdit;
import shortlink.link.model.Link;
import shortlink.link.model.LinkFields;
import shortlink.link.model.RedirectPolicy;
import shortlink.link.model.Rule;
import shortlink.link.model.SplitTarget;
import shortlink.platform.problem.Problem;
import shortlink.platform.settings.Settings;
import shortlink.platform.text.Text;
import shortlink.url.TargetUrl;

/** A link's fields, from a link into the form and from the form into an edit. */
@Named
@RequestScoped
public class LinkForm {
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

  /**
   * The fields that one input shows as they are, so that a new one needs only its tag in the view.
   */
  private static final List<String> PLAIN_FIELDS =
      LinkEdit.FIELDS.stream()
          .filter(
              name ->
                  !List.of(
                          "targetUrl",
                          "tags",
                          "enabled",
                          "password",
                          "rules",
                          "split",
                          "owner",
                          "team")
                      .contains(name))
          .toList();

  @Inject Form form;
  @Inject Viewer viewer;
  @Inject Users users;
  @Inject Workspaces workspaces;
  @Inject Settings settings;

  private List<String> ruleRows = List.of();
  private List<String> splitRows = List.of();
  private List<User> owners = List.of();
  private boolean hasPassword;

  /** {@code link} is null for a new one. */
  void fill(@Nullable Link link) {
    form.fill("zone", zone());
    form.fill("owner", link == null ? viewer.actor().name() : link.ownerName());
    form.fill("enabled", link == null || link.policy().limits().enabled());
    if (link != null) {
      form.fill("team", Objects.toString(link.team(), Team.OWN));
    } else if (!form.has("team")) {
      form.replace("team", workspaces.forNewLinks());
    }
    Branches rules = rules();
    Branches split = split();
    rules.fill(
        link == null ? List.of() : link.policy().rules().stream().map(LinkForm::row).toList());
    split.fill(
        link == null ? List.of() : link.policy().split().stream().map(LinkForm::row).toList());
    ruleRows = rules.rows();
    splitRows = split.rows();
    if (viewer.admin()) {
      owners = users.list(viewer.actor());
    }
    if (link == null) {
      return;
    }
    RedirectPolicy policy = link.policy();
    link.fields()
        .shown()
        .forEach(
            (name, value) -> {
              if (PLAIN_FIELDS.contains(name)) {
                form.fill(name, value instanceof Instant time ? local(time) : value);
              }
            });
    form.fill("targetUrl", policy.targetUrl());
    form.fill("tags", String.join(", ", link.fields().tags()));
    Utm.NAMES.forEach(name -> form.fill(name, utm(policy, name)));
    hasPassword = policy.limits().password() != null;
  }

  /** Only what the user changed. {@code old} is null for a new link. */
  LinkEdit toEdit(@Nullable RedirectPolicy old) {
    var edit = new LinkEdit();
    String target = withUtm(form.typed("targetUrl"), old, false);
    if (form.differs("targetUrl", target)) {
      edit.targetUrl(target);
    }
    PLAIN_FIELDS.stream().filter(form::changed).forEach(name -> edit.set(name, typed(name)));
    ifChanged("tags", name -> edit.tags(Form.items(form.typed(name))));
    ifChanged("enabled", name -> edit.set(name, old == null || form.checked(name)));
    ifChanged("owner", name -> edit.owner(form.typed(name).isEmpty() ? null : form.typed(name)));
    if (!form.typed("team").isEmpty() && (old == null || form.changed("team"))) {
      edit.team(form.typed("team"));
    }
    rules()
        .changed((typed, row) -> withUtm(typed, old, old != null && row >= old.rules().size()))
        .ifPresent(rows -> edit.set("rules", rows.stream().map(LinkForm::rule).toList()));
    split()
        .changed((typed, row) -> withUtm(typed, old, old != null && row >= old.split().size()))
        .ifPresent(rows -> edit.set("split", rows.stream().map(LinkForm::branch).toList()));
    return withPassword(edit);
  }

  private @Nullable Object typed(String name) {
    Type type = LinkFields.TYPES.get(name);
    if (type == boolean.class) {
      return form.checked(name);
    }
    if (form.typed(name).isBlank()) {
      return null;
    }
    return type == Instant.class
        ? time(name)
        : type == Long.class ? (Object) form.number(name) : form.typed(name);
  }

  private void ifChanged(String name, Consumer<String> set) {
    if (form.changed(name)) {
      set.accept(name);
    }
  }

  /**
   * A field that the user left alone changes no target. It only completes the one in a row that
   * they have added.
   */
  private String withUtm(String typed, @Nullable RedirectPolicy old, boolean added) {
    String target = typed;
    for (String name : Utm.NAMES) {
      String value = form.typed(name);
      if (!value.isBlank() && (form.changed(name) || (added && !Utm.has(target, name)))) {
        target = Utm.with(target, name, value);
      } else if (form.has(name) && form.changed(name) && old != null && !utm(old, name).isEmpty()) {
        target = Utm.without(target, name);
      }
    }
    return target;
  }

  private static String utm(RedirectPolicy policy, String name) {
    return Utm.shared(policy.targets().map(TargetUrl::text), name);
  }

  /**
   * A refused form has lost its password and must ask again, unless the link is permanent and so
   * cannot have one.
   */
  private LinkEdit withPassword(LinkEdit edit) {
    if (!form.typed("password").isEmpty()) {
      return edit.password(form.typed("password"));
    }
    if (form.checked("removePassword")) {
      return edit.password(null);
    }
    if (form.has("passwordLost") && !form.checked("skipPassword") && !form.checked("permanent")) {
      throw Problem.invalid("password", "Type the password again, or tick “Go on without it”.");
    }
    return edit;
  }

  public List<String> ruleRows() {
    return ruleRows;
  }

  public List<String> splitRows() {
    return splitRows;
  }

  /** Empty unless the viewer is an admin. */
  public List<User> owners() {
    return owners;
  }

  public List<String> ownerNames() {
    return owners.stream().map(User::name).toList();
  }

  public boolean hasPassword() {
    return hasPassword;
  }

  /** A password is never sent back, so a refused form must ask again or the link would be open. */
  public boolean lostPassword() {
    return form.refused() && (!form.typed("password").isEmpty() || form.has("passwordLost"));
  }

  public boolean mayWatch() {
    return settings.fetchTargets;
  }

  /** Whether "More options" holds something that the viewer should see. */
  public boolean showsOptions() {
    boolean refusedThere =
        form.refused()
            && form.has("targetUrl")
            && Stream.of("targetUrl", "slug", "domain")
                .allMatch(name -> form.error(name).isEmpty());
    return refusedThere
        || Stream.of("rules", "split", "password").anyMatch(this::opens)
        || Stream.concat(
                PLAIN_FIELDS.stream().filter(name -> !name.equals("title")), Utm.NAMES.stream())
            .anyMatch(this::opens);
  }

  /** Whether a section with those fields, separated by spaces, holds a value or a refusal. */
  public boolean opens(String fields) {
    return Stream.of(fields.split(" "))
        .anyMatch(
            name ->
                form.refusedWithin(name)
                    || switch (name) {
                      case "rules" -> ruleRows.size() > 1;
                      case "split" -> splitRows.size() > 1;
                      case "password" -> hasPassword || lostPassword();
                      case "owner" -> false;
                      default -> !form.value(name).isEmpty();
                    });
  }

  private Branches rules() {
    return new Branches(form, "rules", "device", "language", "country", "targetUrl");
  }

  private Branches split() {
    return new Branches(form, "split", "targetUrl", "weight");
  }

  private static List<String> row(Rule rule) {
    return Stream.of(rule.device(), rule.language(), rule.country(), rule.targetUrl().text())
        .map(value -> Objects.toString(value, ""))
        .toList();
  }

  private static List<String> row(SplitTarget branch) {
    return List.of(branch.targetUrl().text(), String.valueOf(branch.weight()));
  }

  private static Rule rule(List<String> row) {
    return new Rule(row.get(0), row.get(1), row.get(2), new TargetUrl(row.get(3)));
  }

  /** What is not a number becomes a weight that the service refuses, naming the row. */
  private static SplitTarget branch(List<String> row) {
    String weight = row.get(1).strip();
    return new SplitTarget(
        new TargetUrl(row.get(0)),
        weight.isEmpty()
            ? USUAL_WEIGHT
            : weight.matches("\\d{1,9}") ? Integer.parseInt(weight) : 0);
  }

  /** The zone that the form was drawn in, even if the viewer's has changed since. */
  private ZoneId zone() {
    return Formats.zone(form.typed("zone")).orElse(viewer.zone());
  }

  /** A browser drops seconds that are zero, which must not count as a change. */
  private String local(Instant time) {
    return LOCAL.format(time.atZone(zone())).replaceFirst(":00$", "");
  }

  private Instant time(String field) {
    try {
      LocalDateTime typed = LocalDateTime.parse(form.typed(field).strip(), LOCAL);
      return Text.time(field, typed.atZone(zone()).toInstant().toString());
    } catch (DateTimeException e) {
      throw Problem.invalid(field, "Use a date and time such as 2030-01-31T12:00.");
    }
  }
}
