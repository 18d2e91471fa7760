package shortlink.dashboard.links;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import shortlink.access.Team;
import shortlink.dashboard.web.Form;
import shortlink.dashboard.web.Formats;
import shortlink.dashboard.web.JobResults;
import shortlink.dashboard.web.ListQuery;
import shortlink.dashboard.web.Page;
import shortlink.dashboard.web.Viewer;
import shortlink.job.StartedJob;
import shortlink.link.LinkEdit;
import shortlink.link.bulk.BulkAction;
import shortlink.link.bulk.BulkChanges;
import shortlink.link.bulk.BulkJob;
import shortlink.link.bulk.LinkSelection;
import shortlink.link.model.LinkField;
import shortlink.link.model.TagNames;
import shortlink.link.search.LinkFilter;
import shortlink.platform.http.Query;
import shortlink.platform.http.UrlEncoded;
import shortlink.platform.problem.Problem;

/** What can be done to the links that are ticked in the list, or to all that it finds. */
@RequestScoped
class BulkActions {
  /** The parameter with the links that a question about all matches has counted. */
  static final String SELECTION = "selection";

  /** The inputs that give an action its tag, team or owner. */
  static final List<String> VALUES = List.of("bulkTag", "bulkTeam", "bulkOwner");

  /**
   * @param verb tells that it was done, and is followed by the links
   * @param question asks whether to do it to the links that it is given
   * @param field the input that a refusal belongs beside
   */
  private record Choice(
      String verb, UnaryOperator<String> question, BulkAction action, @Nullable String field) {
    String done(long links) {
      return verb + " " + Formats.count(links, "link") + ".";
    }
  }

  @Inject BulkChanges changes;
  @Inject JobResults results;
  @Inject Viewer viewer;
  @Inject Form form;

  void applyToTicked(UrlEncoded listQuery) {
    List<Long> ids = required(form);
    Choice choice = choice(form.action(), form::typed);
    BulkJob job = refusingAt(choice, () -> changes.apply(viewer.actor(), ids, choice.action()));
    results.show(job, viewer.url("") + listQuery.toQuery(), listQuery, choice::done);
  }

  /** Fixes the links that the question about all matches will count. */
  LinkSelection selectAll(String action, LinkFilter filter) {
    Choice choice = choice(action, form::typed);
    LinkSelection selection =
        refusingAt(choice, () -> changes.select(viewer.actor(), filter, choice.action()));
    if (selection.size() == 0) {
      throw Problem.invalid("id", "The list has no link that you may edit.");
    }
    return selection;
  }

  void applyToConfirmed(LinkFilter filter, UrlEncoded listQuery) {
    Choice choice = choice(form.action(), form::typed);
    LinkSelection selection =
        changes
            .selection(viewer.actor(), form.typed(SELECTION))
            .orElseThrow(
                () -> Problem.notFound("This question has expired. Select the links again."));
    StartedJob started =
        refusingAt(
            choice,
            () -> changes.startConfirmed(viewer.actor(), selection, filter, choice.action()));
    results.showInList(started, listQuery, choice::done);
  }

  void undo(String jobId, UrlEncoded listQuery) {
    results.showInList(
        changes.undo(viewer.actor(), jobId),
        listQuery,
        links -> "Undid the change to " + Formats.count(links, "link") + ".");
  }

  static List<Long> required(Form form) {
    List<Long> ids = ListQuery.ids(form.all("id"));
    if (ids.isEmpty()) {
      throw Problem.invalid("id", "Tick the links first.");
    }
    return ids;
  }

  /**
   * Such as "Disable all 215 links?". Empty if the query asks about no selection that is still
   * kept.
   */
  String question(String action, Query query) {
    return changes
        .selection(viewer.actor(), Objects.toString(query.get(SELECTION), ""))
        .map(
            selection ->
                choice(action, query)
                        .question()
                        .apply("all " + Formats.count(selection.size(), "link"))
                    + "?")
        .orElse("");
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
      case "enable" -> edit("Enabled", "Enable "::concat, edit.set(LinkField.ENABLED, true), null);
      case "disable" ->
          edit("Disabled", "Disable "::concat, edit.set(LinkField.ENABLED, false), null);
      case "watch" -> edit("Now watching", "Watch "::concat, edit.set(LinkField.WATCH, true), null);
      case "unwatch" ->
          edit(
              "No longer watching",
              "Stop watching "::concat,
              edit.set(LinkField.WATCH, false),
              null);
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
      case "delete" -> new Choice("Deleted", "Delete "::concat, BulkAction.DELETE, null);
      case "undelete" -> new Choice("Restored", "Restore "::concat, BulkAction.RESTORE, null);
      default -> throw Page.unknown();
    };
  }

  private static Choice edit(
      String verb, UnaryOperator<String> question, LinkEdit edit, @Nullable String field) {
    return new Choice(verb, question, BulkAction.edit(edit), field);
  }

  private static List<String> tags(Query values) {
    return Form.items(chosen(values, "bulkTag", "Type the tag.")).stream()
        .map(tag -> TagNames.check("bulkTag", tag))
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
