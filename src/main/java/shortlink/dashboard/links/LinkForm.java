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
  @Inject Form form;
  @Inject Viewer viewer;
  @Inject LinkChoices choices;
  @Inject Workspaces workspaces;
  @Inject Settings settings;

  private List<String> ruleRows = List.of();
  private List<String> splitRows = List.of();

  private boolean hasPassword;
  private boolean copiedWithoutPassword;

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
    choices.load();
    if (link == null) {
      form.fill(LinkField.ENABLED.name(), true);
      return;
    }
    LinkField.SHOWN.stream()
        .filter(field -> !(field.type() instanceof FieldType.Branches<?>))
        .forEach(field -> fill(field, link.fields()));
    Utm.NAMES.forEach(name -> form.fill(name, Utm.shared(link.policy(), name)));
    hasPassword = link.limits().password() != null;
  }

  /** Starts a new link with that one's fields, but for those that cannot be copied. */
  void fillWithCopyOf(Link link) {
    fill(link);
    form.forgetDrawn();
    // The targets have their UTM parameters already.
    Stream.concat(Utm.NAMES.stream(), Stream.of(LinkField.EXTERNAL_ID.name()))
        .forEach(name -> form.replace(name, ""));
    form.replace("domain", link.name().domain().host());
    form.replace("owner", viewer.actor().name());
    if (!workspaces.editableNames().contains(form.value("team"))) {
      form.replace("team", Team.OWN);
    }
    copiedWithoutPassword = hasPassword;
    hasPassword = false;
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

  /** Says so if some visitors do not get the main target. The last row of each kind is empty. */
  public String targetHint() {
    if (splitRows.size() > 1) {
      return "No visitor gets this while the link has a split. Change the split’s targets below.";
    }
    return ruleRows.size() > 1 ? "For the visitors that no rule takes." : "";
  }

  public boolean hasPassword() {
    return hasPassword;
  }

  /**
   * A password is never sent back, so a refused form or a copy must ask again or the link would be
   * open.
   */
  public boolean lostPassword() {
    return copiedWithoutPassword
        || (form.refused() && (!form.typed("password").isEmpty() || form.has("passwordLost")));
  }

  public boolean mayWatch() {
    return settings.fetchTargets;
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
