package shortlink.dashboard.links;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import shortlink.dashboard.web.ListQuery;
import shortlink.dashboard.web.Page;
import shortlink.link.search.LinkSearch;
import shortlink.platform.problem.Problem;

/** The whole form for a new link, which may begin as a copy of another. */
@Named
@RequestScoped
public class NewLinkPage extends Page {
  /** The query parameter with the id of the link to copy. */
  static final String COPY = "copy";

  @Inject LinkCreation creation;
  @Inject LinkForm linkForm;
  @Inject LinkSearch search;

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
          search.withIds(viewer.actor(), ListQuery.ids(viewer.query().all(COPY))).stream()
              .findFirst()
              .orElseThrow(() -> Problem.notFound("There is no such link to duplicate.")));
      return;
    }
    linkForm.fill(null);
    creation.fillFromQuery();
    if (!form.has("team") && viewer.query().has("in")) {
      form.replace("team", viewer.query().get("in"));
    }
  }
}
