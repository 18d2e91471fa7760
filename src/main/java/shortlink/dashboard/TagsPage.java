package shortlink.dashboard;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.Map;
import shortlink.dashboard.web.LinkCount;
import shortlink.dashboard.web.Notice;
import shortlink.dashboard.web.Page;
import shortlink.domain.Domains;
import shortlink.link.LinkSearch;
import shortlink.link.Scope;
import shortlink.link.TagEdits;
import shortlink.link.Tags;
import shortlink.platform.problem.Problem;

/** The tags on the viewer's links. {@code ?tag=} opens one to rename or delete it. */
@Named
@RequestScoped
public class TagsPage extends Page {
  @Inject Tags tags;
  @Inject TagEdits edits;
  @Inject Domains domains;
  @Inject LinkSearch search;

  private String linkCount = "";
  private boolean asks;

  private List<Tags.Counted> all = List.of();

  @Override
  protected void submit(String action) {
    String done =
        switch (action) {
          case "rename", "rename-anyway" -> "Renamed the tag on " + count().after(rename(action));
          case "delete" ->
              "Took the tag off " + count().after(edits.delete(viewer.actor(), scope(), chosen()));
          default -> throw unknown();
        };
    viewer.redirect(viewer.inWorkspace("tags"), Notice.of(done + "."));
  }

  @Override
  protected void load() {
    all = tags.counted(viewer.actor(), scope());
    form.fill("name", chosen());
    if (!chosen().isBlank()) {
      linkCount = count().toString();
    }
  }

  /** The links that have the chosen tag, in words. */
  public String linkCount() {
    return linkCount;
  }

  public List<Tags.Counted> all() {
    return all;
  }

  public String chosen() {
    return viewer.query().get("tag");
  }

  /** Whether the rename waits for a confirmation, because something cannot follow it. */
  public boolean asks() {
    return asks;
  }

  private int rename(String action) {
    String name = form.typed("name");
    try {
      return edits.rename(
          viewer.actor(),
          scope(),
          chosen(),
          name,
          action.equals("rename-anyway") && name.equals(form.typed("asked")));
    } catch (Problem refusal) {
      asks = refusal.code().equals("tag-in-use");
      throw refusal;
    }
  }

  private LinkCount count() {
    return LinkCount.of(
        search, viewer.actor(), domains, Map.of("tag", chosen(), "team", viewer.workspace()));
  }

  private Scope scope() {
    return Scope.ofTeam(viewer.workspace());
  }
}
