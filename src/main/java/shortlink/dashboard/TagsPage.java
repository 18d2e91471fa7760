package shortlink.dashboard;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.Map;
import shortlink.dashboard.web.JobResults;
import shortlink.dashboard.web.LinkCount;
import shortlink.dashboard.web.Page;
import shortlink.domain.Domains;
import shortlink.link.bulk.BulkJob;
import shortlink.link.bulk.TagEdits;
import shortlink.link.search.LinkSearch;
import shortlink.link.search.Scope;
import shortlink.link.search.Tags;
import shortlink.platform.http.UrlEncoded;
import shortlink.platform.problem.Problem;

/** The tags on the viewer's links. {@code ?tag=} opens one to rename or delete it. */
@Named
@RequestScoped
public class TagsPage extends Page {
  @Inject Tags tags;
  @Inject TagEdits edits;
  @Inject Domains domains;
  @Inject LinkSearch search;
  @Inject JobResults results;

  private String linkCount = "";
  private boolean asks;

  private List<Tags.Counted> all = List.of();

  @Override
  protected void submit(String action) {
    LinkCount tagged = count();
    BulkJob job =
        switch (action) {
          case "rename", "rename-anyway" -> rename(action);
          case "delete" -> edits.delete(viewer.actor(), scope(), chosen());
          default -> throw unknown();
        };
    String verb = action.equals("delete") ? "Took the tag off " : "Renamed the tag on ";
    results.show(
        job,
        viewer.inWorkspace("tags"),
        new UrlEncoded().with("team", viewer.workspace()),
        live -> verb + tagged.after(live) + ".");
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

  /**
   * Whether the rename waits for a confirmation, because it merges two tags or something cannot
   * follow it.
   */
  public boolean asks() {
    return asks;
  }

  private BulkJob rename(String action) {
    String name = form.typed("name");
    boolean confirmed = action.equals("rename-anyway") && name.equals(form.typed("asked"));
    try {
      return edits.rename(
          viewer.actor(),
          scope(),
          chosen(),
          name,
          confirmed ? TagEdits.Consent.ANYTHING : TagEdits.Consent.PLAIN_RENAME);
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
