package shortlink.dashboard.links;

import static java.util.stream.Collectors.joining;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import shortlink.dashboard.web.Formats;
import shortlink.dashboard.web.ListQuery;
import shortlink.dashboard.web.Notice;
import shortlink.dashboard.web.Page;
import shortlink.domain.Domains;
import shortlink.link.Links;
import shortlink.link.bulk.BulkChanges;
import shortlink.link.bulk.LinkSelection;
import shortlink.link.model.Link;
import shortlink.link.search.LinkFilter;
import shortlink.link.search.LinkSearch;
import shortlink.platform.http.CursorPage;
import shortlink.platform.http.UrlEncoded;

/** The list of links, with the form for a new one above it. Filters and the page are in the URL. */
@Named
@RequestScoped
public class LinksPage extends Page {
  private static final int NOTES_SHOWN = 20;

  /** The pages that the ticked links can be taken to. */
  private static final List<String> PAGES = List.of("print", "move-targets");

  /** The query parameter with the action that the page asks about doing to all matches. */
  private static final String ASKED_ALL = "all";

  /** The query parameter with the links that the page asks about deleting. */
  private static final String ASKED = "delete";

  @Inject Links links;
  @Inject LinkSearch search;
  @Inject LinkForm linkForm;
  @Inject BulkActions bulk;
  @Inject BulkChanges changes;
  @Inject Domains domains;
  @Inject LinkCreation creation;
  @Inject Attention attention;
  @Inject LinkWarnings warnings;

  private CursorPage<Link> found = new CursorPage<>(List.of(), null);
  private List<Attention.Item> needingAttention = List.of();
  private LinkSearch.Total total = new LinkSearch.Total(0, false);
  private String questionOnAll = "";
  private List<Long> selected = List.of();
  private List<Link> noted = List.of();

  @Override
  protected void submit(String action) {
    if (form.typed("open").equals("new")) {
      creation.openWholeForm();
    } else if (action.equals("create")) {
      creation.create();
    } else if (action.equals("undo")) {
      undo(form.typed("undo"));
    } else if (PAGES.contains(form.typed("open"))) {
      String ids = form.checked("all") ? "" : tickedIds();
      viewer.redirect(
          viewer.url(form.typed("open"))
              + ListQuery.filters(viewer.query()).with(ListQuery.TICKED, ids).toQuery());
    } else if (form.has(BulkActions.SELECTION)) {
      bulk.applyToConfirmed(ListQuery.parse(viewer, domains), listQuery().with("cursor", ""));
    } else if (form.checked("all")) {
      askAboutAll(action.replace("ask-", ""));
    } else if (action.equals("ask-delete")) {
      viewer.redirect(viewer.url("") + listQuery().with(ASKED, tickedIds()).toQuery());
    } else {
      bulk.applyToTicked(listQuery());
    }
  }

  private String tickedIds() {
    return BulkActions.required(form).stream().map(String::valueOf).collect(joining(","));
  }

  /** {@code what} is a job's id, or the id of one deleted link. */
  private void undo(String what) {
    List<Link> deleted = search.withIds(viewer.actor(), ListQuery.ids(List.of(what)));
    if (deleted.isEmpty()) {
      bulk.undo(what, listQuery());
    } else {
      Link back = links.undelete(viewer.actor(), deleted.getFirst().name());
      viewer.redirect(
          listUrl(),
          Notice.of("Restored /" + back.name().slug() + ".", warnings.afterSaving(back)));
    }
  }

  private void askAboutAll(String action) {
    LinkSelection selection = bulk.selectAll(action, ListQuery.parse(viewer, domains));
    UrlEncoded query =
        listQuery().with(ASKED_ALL, action).with(BulkActions.SELECTION, selection.id().toString());
    for (String name : BulkActions.VALUES) {
      query = query.with(name, form.typed(name));
    }
    viewer.redirect(viewer.url("") + query.toQuery());
  }

  @Override
  protected void load() {
    UrlEncoded query = viewer.query();
    LinkFilter filter = ListQuery.parse(viewer, domains);
    found = search.search(viewer.actor(), filter, query.get("cursor"), ListQuery.PER_PAGE);
    boolean whole = found.nextCursor() == null && query.get("cursor").isEmpty();
    total =
        whole
            ? new LinkSearch.Total(found.items().size(), false)
            : search.total(viewer.actor(), filter);
    questionOnAll = bulk.question(query.get(ASKED_ALL), query);
    if (query.get(ASKED_ALL).equals("delete")) {
      noted = changes.noted(viewer.actor(), query.get(BulkActions.SELECTION), NOTES_SHOWN);
    }
    needingAttention = attention.items();
    selected = ListQuery.ids(form.has("id") ? form.all("id") : query.all(ASKED));
    linkForm.fill(null);
    creation.fillFromQuery();
  }

  /**
   * How many links match, as words. An estimate is rounded to two digits and says that it is one.
   */
  public String total() {
    return total.estimated()
        ? "about "
            + Formats.count(
                new BigDecimal(total.links()).round(new MathContext(2)).longValue(), "link")
        : Formats.count(total.links(), "link");
  }

  /** The number in "Select all", or empty if every match is on this page. */
  public String beyondThisPage() {
    return total.links() > links().size() || total.estimated()
        ? total().replaceFirst(" links?$", "")
        : "";
  }

  /** Empty unless the page asks about an action on all matches. */
  public String questionOnAll() {
    return questionOnAll;
  }

  /** Of all the matches that the page asks about deleting, those whose notes it shows. */
  public List<Link> noted() {
    return noted;
  }

  public String notedWords() {
    return noted.size() < NOTES_SHOWN
        ? "These have a note:"
        : "These are the newest " + NOTES_SHOWN + " that have a note:";
  }

  public List<String> bulkValues() {
    return BulkActions.VALUES;
  }

  public List<Attention.Item> needingAttention() {
    return needingAttention;
  }

  public List<Link> links() {
    return found.items();
  }

  public boolean selected(Link link) {
    return selected.contains(link.id());
  }

  /**
   * The links that the question names. One that has left the list since it was ticked is spared.
   */
  public List<Link> asked() {
    List<Long> ids = ListQuery.ids(viewer.query().all(ASKED));
    return links().stream().filter(link -> ids.contains(link.id())).toList();
  }

  /** How many of the ticked links have left the list. */
  public int spared() {
    return ListQuery.ids(viewer.query().all(ASKED)).size() - asked().size();
  }

  /** This page without its question. */
  public String listUrl() {
    return urlAt(viewer.query().get("cursor"));
  }

  public boolean filtered() {
    return !firstUrl().isEmpty()
        || LinkFilter.NAMES.stream()
            .anyMatch(name -> !name.equals("team") && !viewer.query().get(name).isBlank());
  }

  /** Empty on the first page. */
  public String firstUrl() {
    return viewer.query().get("cursor").isEmpty() ? "" : urlAt("");
  }

  /** Empty on the last page. */
  public String nextUrl() {
    return found.nextCursor() == null ? "" : urlAt(found.nextCursor());
  }

  /** {@code name} and {@code value} say which format. */
  public String exportUrl(String name, String value) {
    return viewer.url("export") + exportQuery().with(name, value).toQuery();
  }

  public String staticExportUrl() {
    return viewer.url("export-static") + exportQuery().toQuery();
  }

  private UrlEncoded exportQuery() {
    boolean hasDays =
        LinkFilter.TIMES.keySet().stream().anyMatch(name -> !viewer.query().get(name).isEmpty());
    return listQuery().with("cursor", "").with("zone", hasDays ? viewer.zone().getId() : "");
  }

  private String urlAt(String cursor) {
    return viewer.url("") + listQuery().with("cursor", cursor).toQuery();
  }

  /** The query without a question. */
  private UrlEncoded listQuery() {
    UrlEncoded query =
        viewer.query().with(ASKED, "").with(ASKED_ALL, "").with(BulkActions.SELECTION, "");
    for (String name : BulkActions.VALUES) {
      query = query.with(name, "");
    }
    return query;
  }

  public String askDeleteUrl(Link link) {
    return viewer.url("") + listQuery().with(ASKED, String.valueOf(link.id())).toQuery();
  }

  public String duplicateUrl(Link link) {
    return viewer.inWorkspaceWith("new", NewLinkPage.COPY, String.valueOf(link.id()));
  }

  /** A page that works on all the links that the list finds. */
  public String withAllUrl(String page) {
    return viewer.url(page) + ListQuery.filters(viewer.query()).toQuery();
  }
}
