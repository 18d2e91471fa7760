package shortlink.dashboard;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import shortlink.access.Actor;
import shortlink.dashboard.web.Form;
import shortlink.dashboard.web.Formats;
import shortlink.dashboard.web.Notice;
import shortlink.dashboard.web.Page;
import shortlink.link.BulkChanges;
import shortlink.link.LinkEdit;
import shortlink.platform.Problem;

/** What can be done to the links that are ticked in the list. */
@Singleton
class BulkActions {
  private final BulkChanges links;

  @Inject
  BulkActions(BulkChanges links) {
    this.links = links;
  }

  Notice apply(Actor actor, Form form) {
    List<Long> ids = required(form);
    return switch (form.action()) {
      case "tag" -> done("Tagged", tag(actor, ids, form.typed("bulkTag")));
      case "disable" ->
          done(
              "Disabled",
              links.apply(
                  actor, ids, BulkChanges.Action.edit(new LinkEdit().set("enabled", false))));
      case "enable" ->
          done(
              "Enabled",
              links.apply(
                  actor, ids, BulkChanges.Action.edit(new LinkEdit().set("enabled", true))));
      case "hand-over" -> done("Handed over", handOver(actor, ids, form.typed("bulkOwner")));
      case "delete" -> Notice.deleted(links.apply(actor, ids, BulkChanges.Action.DELETE), ids);
      case "undelete" -> done("Restored", links.apply(actor, ids, BulkChanges.Action.RESTORE));
      default -> throw Page.unknown();
    };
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

  private int tag(Actor actor, List<Long> ids, String typed) {
    List<String> added = LinkForm.tags(typed);
    if (added.isEmpty()) {
      throw Problem.invalid("bulkTag", "Type the tag to add.");
    }
    return at(
        "bulkTag",
        actor,
        ids,
        new LinkEdit().changeTags(old -> Stream.concat(old.stream(), added.stream()).toList()));
  }

  private int handOver(Actor actor, List<Long> ids, String owner) {
    if (owner.isEmpty()) {
      throw Problem.invalid("bulkOwner", "Choose the new owner.");
    }
    return at("bulkOwner", actor, ids, new LinkEdit().owner(owner));
  }

  private int at(String field, Actor actor, List<Long> ids, LinkEdit edit) {
    try {
      return links.apply(actor, ids, BulkChanges.Action.edit(edit));
    } catch (Problem refusal) {
      throw refusal.field() == null ? refusal : refusal.at(field);
    }
  }

  private static Notice done(String verb, int count) {
    return Notice.of(verb + " " + Formats.count(count, "link") + ".");
  }
}
