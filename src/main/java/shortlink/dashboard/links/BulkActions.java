package shortlink.dashboard.links;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.access.Team;
import shortlink.dashboard.web.Form;
import shortlink.dashboard.web.Formats;
import shortlink.dashboard.web.Notice;
import shortlink.dashboard.web.Page;
import shortlink.link.BulkChanges;
import shortlink.link.BulkJobs;
import shortlink.link.LinkEdit;
import shortlink.link.LinkFilter;
import shortlink.link.Tags;
import shortlink.platform.http.Query;
import shortlink.platform.problem.Problem;

/** What can be done to the links that are ticked in the list, or to all that it finds. */
@Singleton
class BulkActions {
  /** The inputs that give an action its tag, team or owner. */
  static final List<String> VALUES = List.of("bulkTag", "bulkTeam", "bulkOwner");

  /**
   * @param verb tells that it was done, and is followed by the links
   * @param question asks whether to do it to the links that it is given
   * @param field the input that a refusal belongs beside
   */
  private record Choice(
      String verb,
      UnaryOperator<String> question,
      BulkChanges.Action action,
      @Nullable String field) {}

  private final BulkChanges changes;
  private final BulkJobs jobs;

  @Inject
  BulkActions(BulkChanges changes, BulkJobs jobs) {
    this.changes = changes;
    this.jobs = jobs;
  }

  Notice applyToTicked(Actor actor, Form form) {
    List<Long> ids = required(form);
    Choice choice = choice(form.action(), form::typed);
    int changed = refusingAt(choice, () -> changes.apply(actor, ids, choice.action()));
    return form.action().equals("delete")
        ? Notice.deleted(changed, ids)
        : Notice.of(choice.verb() + " " + Formats.count(changed, "link") + ".");
  }

  /** A short wait spares a small job the progress bar. */
  BulkJobs.Job applyToAll(Actor actor, Form form, LinkFilter filter) {
    Choice choice = choice(form.action(), form::typed);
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

  /** Refuses an action that lacks its value. */
  static void check(String action, Query values) {
    choice(action, values);
  }

  /** Such as "Disable all 215 links?". */
  static String question(String action, Query values, long links) {
    return choice(action, values).question().apply("all " + Formats.count(links, "link")) + "?";
  }

  private static Choice choice(String action, Query values) {
    var edit = new LinkEdit();
    return switch (action) {
      case "tag" -> {
        List<String> tags = tags(values);
        yield edit(
            "Tagged",
            links -> "Add " + quoted(tags) + " to " + links,
            edit.addAndRemoveTags(tags, List.of()),
            "bulkTag");
      }
      case "untag" -> {
        List<String> tags = tags(values);
        yield edit(
            "Took the tag off",
            links -> "Take " + quoted(tags) + " off " + links,
            edit.addAndRemoveTags(List.of(), tags),
            "bulkTag");
      }
      case "enable" -> edit("Enabled", "Enable "::concat, edit.set("enabled", true), null);
      case "disable" -> edit("Disabled", "Disable "::concat, edit.set("enabled", false), null);
      case "watch" -> edit("Now watching", "Watch "::concat, edit.set("watch", true), null);
      case "unwatch" ->
          edit("No longer watching", "Stop watching "::concat, edit.set("watch", false), null);
      case "move" -> {
        String team = chosen(values, "bulkTeam", "Choose where the links go.");
        String where = team.equals(Team.OWN) ? " out of their teams" : " to the team " + team;
        yield edit("Moved", links -> "Move " + links + where, edit.team(team), "bulkTeam");
      }
      case "hand-over" -> {
        String owner = chosen(values, "bulkOwner", "Choose the new owner.");
        yield edit(
            "Handed over",
            links -> "Hand " + links + " over to " + owner,
            edit.owner(owner),
            "bulkOwner");
      }
      case "delete" -> new Choice("Deleted", "Delete "::concat, BulkChanges.Action.DELETE, null);
      case "undelete" ->
          new Choice("Restored", "Restore "::concat, BulkChanges.Action.RESTORE, null);
      default -> throw Page.unknown();
    };
  }

  private static Choice edit(
      String verb, UnaryOperator<String> question, LinkEdit edit, @Nullable String field) {
    return new Choice(verb, question, BulkChanges.Action.edit(edit), field);
  }

  private static List<String> tags(Query values) {
    return Form.items(chosen(values, "bulkTag", "Type the tag.")).stream()
        .map(tag -> Tags.check("bulkTag", tag))
        .toList();
  }

  private static String quoted(List<String> tags) {
    return tags.stream().collect(Collectors.joining("”, “", "“", "”"));
  }

  private static String chosen(Query values, String field, String advice) {
    String value = values.text(field);
    if (value == null) {
      throw Problem.invalid(field, advice);
    }
    return value;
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
