package shortlink.dashboard.links;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.dashboard.web.Form;
import shortlink.dashboard.web.Formats;
import shortlink.dashboard.web.Notice;
import shortlink.dashboard.web.Page;
import shortlink.link.BulkChanges;
import shortlink.link.BulkJobs;
import shortlink.link.LinkEdit;
import shortlink.link.LinkFilter;
import shortlink.link.Tags;
import shortlink.platform.Problem;

/** What can be done to the links that are ticked in the list, or to all that it finds. */
@Singleton
class BulkActions {
  /** {@code field} is the input that a refusal belongs beside. */
  private record Choice(String verb, BulkChanges.Action action, @Nullable String field) {}

  private final BulkChanges changes;
  private final BulkJobs jobs;

  @Inject
  BulkActions(BulkChanges changes, BulkJobs jobs) {
    this.changes = changes;
    this.jobs = jobs;
  }

  Notice applyToTicked(Actor actor, Form form) {
    List<Long> ids = required(form);
    Choice choice = choice(form);
    int changed = refusingAt(choice, () -> changes.apply(actor, ids, choice.action()));
    return form.action().equals("delete")
        ? Notice.deleted(changed, ids)
        : Notice.of(choice.verb() + " " + Formats.count(changed, "link") + ".");
  }

  /** A short wait spares a small job the progress bar. */
  BulkJobs.Job applyToAll(Actor actor, Form form, LinkFilter filter) {
    Choice choice = choice(form);
    BulkJobs.Started started = refusingAt(choice, () -> jobs.start(actor, filter, choice.action()));
    return started.ended().copy().completeOnTimeout(started.job(), 1, TimeUnit.SECONDS).join();
  }

  static List<Long> required(Form form) {
    List<Long> ids = ids(form.all("id"));
    if (ids.isEmpty()) {
      throw Problem.invalid("id", "Tick the links first.");
    }
    return ids;
  }

  /** Checkboxes send one id each, while Undo and a question have all of theirs in one value. */
  static List<Long> ids(List<String> values) {
    return Arrays.stream(String.join(",", values).split(","))
        .filter(id -> id.matches("\\d{1,18}"))
        .map(Long::valueOf)
        .distinct()
        .limit(LinksPage.PAGE_SIZE)
        .toList();
  }

  private static Choice choice(Form form) {
    var edit = new LinkEdit();
    return switch (form.action()) {
      case "tag" -> edit("Tagged", edit.addAndRemoveTags(tags(form), List.of()), "bulkTag");
      case "untag" ->
          edit("Took the tag off", edit.addAndRemoveTags(List.of(), tags(form)), "bulkTag");
      case "enable" -> edit("Enabled", edit.set("enabled", true), null);
      case "disable" -> edit("Disabled", edit.set("enabled", false), null);
      case "watch" -> edit("Now watching", edit.set("watch", true), null);
      case "unwatch" -> edit("No longer watching", edit.set("watch", false), null);
      case "move" ->
          edit(
              "Moved",
              edit.team(chosen(form, "bulkTeam", "Choose where the links go.")),
              "bulkTeam");
      case "hand-over" ->
          edit(
              "Handed over",
              edit.owner(chosen(form, "bulkOwner", "Choose the new owner.")),
              "bulkOwner");
      case "delete" -> new Choice("Deleted", BulkChanges.Action.DELETE, null);
      case "undelete" -> new Choice("Restored", BulkChanges.Action.RESTORE, null);
      default -> throw Page.unknown();
    };
  }

  private static Choice edit(String verb, LinkEdit edit, @Nullable String field) {
    return new Choice(verb, BulkChanges.Action.edit(edit), field);
  }

  private static List<String> tags(Form form) {
    return Form.items(chosen(form, "bulkTag", "Type the tag.")).stream()
        .map(tag -> Tags.check("bulkTag", tag))
        .toList();
  }

  private static String chosen(Form form, String field, String advice) {
    if (form.typed(field).isBlank()) {
      throw Problem.invalid(field, advice);
    }
    return form.typed(field);
  }

  private static <T> T refusingAt(Choice choice, Supplier<T> work) {
    try {
      return work.get();
    } catch (Problem refusal) {
      throw refusal.field() == null || choice.field() == null
          ? refusal
          : refusal.at(choice.field());
    }
  }
}
