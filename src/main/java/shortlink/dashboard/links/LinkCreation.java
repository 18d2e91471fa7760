package shortlink.dashboard.links;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import java.util.Map;
import java.util.Objects;
import shortlink.access.Team;
import shortlink.dashboard.web.Form;
import shortlink.dashboard.web.Notice;
import shortlink.dashboard.web.Viewer;
import shortlink.domain.Domains;
import shortlink.link.Links;
import shortlink.link.NewLink;
import shortlink.link.model.Link;
import shortlink.platform.http.UrlEncoded;
import shortlink.url.Slug;
import shortlink.watch.Titles;

/** Making a link, from the short form above the list or from the whole one. */
@RequestScoped
class LinkCreation {
  /**
   * The query parameters that fill in a form, each with its field. The 404 page and bookmarklets
   * use them.
   */
  private static final Map<String, String> FIELDS =
      Map.of("url", "targetUrl", "slug", "slug", "domain", "domain", "title", "title");

  @Inject Viewer viewer;
  @Inject Form form;
  @Inject LinkForm linkForm;
  @Inject Links links;
  @Inject Domains domains;
  @Inject Titles titles;
  @Inject LinkWarnings warnings;

  void fillFromQuery() {
    if (!form.has("targetUrl")) {
      FIELDS.forEach((parameter, field) -> form.replace(field, viewer.query().get(parameter)));
    }
  }

  /** Takes what was typed to the whole form. */
  void openWholeForm() {
    UrlEncoded query =
        new UrlEncoded().with("team", viewer.workspace()).with("in", form.typed("team"));
    for (Map.Entry<String, String> field : FIELDS.entrySet()) {
      query = query.with(field.getKey(), form.typed(field.getValue()));
    }
    viewer.redirect(viewer.url("new") + query.toQuery());
  }

  void create() {
    String slug = form.typed("slug").strip();
    var request =
        new NewLink(
            domains.named(form.typed("domain")),
            slug.isEmpty() ? null : Slug.chosen(slug),
            linkForm.toEdit(null));
    Link link = links.create(viewer.actor(), request);
    titles.request(viewer.actor(), link, false);
    viewer.redirect(
        viewer.workspace().isEmpty()
            ? viewer.url("")
            : viewer.urlWith("", "team", Objects.toString(link.team(), Team.OWN)),
        Notice.created(link.name().shortUrl(), warnings.afterSaving(link)));
  }
}
