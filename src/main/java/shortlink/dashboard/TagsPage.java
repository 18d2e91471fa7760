package shortlink.dashboard;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shortlink.dashboard.web.JobResults;
import shortlink.dashboard.web.LinkCount;
import shortlink.dashboard.web.Page;
import shortlink.domain.Domains;
import shortlink.link.bulk.BulkJob;
import shortlink.link.bulk.TagEdits;
import shortlink.link.search.LinkSearch;
import shortlink.link.search.Scope;
import shortlink.link.search.Tags;
import shortlink.platform.http.CursorPage;
import shortlink.platform.http.UrlEncoded;
import shortlink.platform.problem.Problem;

/**
 * The tags on the viewer's links, a page at a time. {@code ?tag=} opens one to rename or delete it.
 */
@Named
@RequestScoped
public class TagsPage extends Page {
  private static final int PER_PAGE = 100;

  @Inject Tags tags;
  @Inject TagEdits edits;
  @Inject Domains domains;
  @Inject LinkSearch search;
  @Inject JobResults results;

  private LinkCount editable = new LinkCount(0, 0);
  private boolean asks;

  private CursorPage<Tags.Found> page = new CursorPage<>(List.of(), null);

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
        url(""),
        new UrlEncoded().with("team", viewer.workspace()),
        live -> verb + tagged.after(live) + ".");
  }

  @Override
  protected void load() {
    page = tags.search(viewer.actor(), scope(), typed(), after(), PER_PAGE);
    form.fill("name", chosen());
    if (!chosen().isBlank()) {
      editable = count();
    }
  }

  /** The links that have the chosen tag and that the viewer may edit, in words. */
  public String linkCount() {
    return editable.toString();
  }

  public boolean mayEditChosen() {
    return editable.live() + editable.deleted() > 0;
  }

  public List<Tags.Found> found() {
    return page.items();
  }

  public String typed() {
    return viewer.query().get("q");
  }

  public String after() {
    return viewer.query().get("after");
  }

  /** This page of the list, with that tag open for editing, or none. */
  public String url(String tag) {
    return viewer.url("tags") + pageAfter(after()).with("tag", tag).toQuery();
  }

  public String firstUrl() {
    return viewer.url("tags") + pageAfter("").toQuery();
  }

  public @Nullable String nextUrl() {
    String last = page.nextCursor();
    return last == null ? null : viewer.url("tags") + pageAfter(last).toQuery();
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

  private UrlEncoded pageAfter(String tag) {
    return new UrlEncoded().with("q", typed()).with("after", tag).with("team", viewer.workspace());
  }

  private LinkCount count() {
    return LinkCount.of(
        search, viewer.actor(), domains, Map.of("tag", chosen(), "team", viewer.workspace()));
  }

  private Scope scope() {
    return Scope.ofTeam(viewer.workspace());
  }
}
