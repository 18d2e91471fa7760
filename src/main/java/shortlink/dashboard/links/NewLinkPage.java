package shortlink.dashboard.links;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import shortlink.dashboard.web.Page;
import shortlink.dashboard.web.Ticked;
import shortlink.domain.Domains;
import shortlink.link.model.Link;
import shortlink.link.search.Criterion;
import shortlink.link.search.LinkFilter;
import shortlink.link.search.LinkSearch;
import shortlink.platform.http.UrlEncoded;
import shortlink.platform.problem.Problem;
import shortlink.platform.settings.Settings;
import shortlink.url.TargetUrl;

/** The whole form for a new link, which may begin as a copy of another. */
@Named
@RequestScoped
public class NewLinkPage extends Page {
  /** The query parameter with the id of the link to copy. */
  static final String COPY = "copy";

  private static final int KNOWN_SHOWN = 3;

  @Inject LinkCreation creation;
  @Inject LinkForm linkForm;
  @Inject LinkSearch search;
  @Inject Domains domains;
  @Inject Settings settings;

  private List<Link> known = List.of();

  @Override
  protected void submit(String action) {
    if (!action.equals("create")) {
      throw unknown();
    }
    creation.create();
  }

  @Override
  protected void load() {
    if (viewer.query().has(COPY) && !form.has("targetUrl")) {
      linkForm.fillWithCopyOf(
          search.withIds(viewer.actor(), Ticked.ids(viewer.query().all(COPY))).stream()
              .findFirst()
              .orElseThrow(() -> Problem.notFound("There is no such link to duplicate.")));
      return;
    }
    linkForm.fill(null);
    creation.fillFromQuery();
    if (!form.has("team") && viewer.query().has("in")) {
      form.replace("team", viewer.query().get("in"));
    }
    known = leadingTo(form.value("targetUrl"));
  }

  /** The newest links that the viewer sees with the form's target. */
  public List<Link> known() {
    return known;
  }

  private List<Link> leadingTo(String typed) {
    try {
      Criterion same = Criterion.leadingTo(TargetUrl.parse(typed, settings.extraSchemes), domains);
      return search
          .search(
              viewer.actor(),
              LinkFilter.parse(new UrlEncoded(), domains).and("url", same),
              null,
              KNOWN_SHOWN)
          .items();
    } catch (Problem notAUrl) {
      return List.of();
    }
  }
}
