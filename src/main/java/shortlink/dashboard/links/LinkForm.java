package shortlink.dashboard.links;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.access.Team;
import shortlink.account.User;
import shortlink.account.Users;
import shortlink.dashboard.web.Form;
import shortlink.dashboard.web.Formats;
import shortlink.dashboard.web.Viewer;
import shortlink.link.LinkEdit;
import shortlink.link.model.FieldType;
import shortlink.link.model.Link;
import shortlink.link.model.LinkField;
import shortlink.link.model.LinkFields;
import shortlink.link.model.RedirectPolicy;
import shortlink.platform.problem.Problem;
import shortlink.platform.settings.Settings;

/** A link's fields, from a link into the form and from the form into an edit. */
@Named
@RequestScoped
public class LinkForm {
  /** The fields that are not under "More options", or that have a value on every link. */
  private static final List<LinkField<?>> IN_THE_OPEN =
      List.of(LinkField.TARGET_URL, LinkField.TITLE, LinkField.TAGS, LinkField.ENABLED);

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
    if (link != null) {
      form.fill("team", Objects.toString(link.team(), Team.OWN));
    } else if (!form.has("team")) {
      form.replace("team", workspaces.forNewLinks());
    }
    ruleRows = Branches.rules(form).fill(link == null ? List.of() : link.policy().rules(), zone());
    splitRows = Branches.split(form).fill(link == null ? List.of() : link.policy().split(), zone());
    if (viewer.admin()) {
      owners = users.list(viewer.actor());
    }
    if (link == null) {
      return;
    }
    LinkField.SHOWN.stream()
        .filter(field -> !(field.type() instanceof FieldType.Branches<?>))
        .forEach(field -> fill(field, link.fields()));
    Utm.NAMES.forEach(name -> form.fill(name, Utm.shared(link.policy(), name)));
    hasPassword = link.limits().password() != null;
  }

  private <T> void fill(LinkField<T> field, LinkFields fields) {
    T value = field.valueIn(fields);
    form.fill(
        field.name(),
        value == null || value instanceof Boolean
            ? value
            : field.type().describe(value, time -> FormFields.local(time, zone())));
  }

  /** Only what the user changed. {@code old} is null for a new link. */
  LinkEdit toEdit(@Nullable RedirectPolicy old) {
    var edit = new LinkEdit();
    var typed = new FormFields(form, zone(), old);
    LinkField.SHOWN.stream().filter(typed::changed).forEach(field -> edit.read(field, typed));
    if (form.changed("owner") && !form.typed("owner").isEmpty()) {
      edit.owner(form.typed("owner"));
    }
    if (!form.typed("team").isEmpty() && (old == null || form.changed("team"))) {
      edit.team(form.typed("team"));
    }
    return withPassword(edit);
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
        || opens("password")
        || Utm.NAMES.stream().anyMatch(this::opens)
        || LinkField.SHOWN.stream()
            .anyMatch(field -> !IN_THE_OPEN.contains(field) && opens(field.name()));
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

  /** The zone that the form was drawn in, even if the viewer's has changed since. */
  private ZoneId zone() {
    return Formats.zone(form.typed("zone")).orElse(viewer.zone());
  }
}
