package shortlink.dashboard.links;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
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
import shortlink.link.model.LinkState;
import shortlink.link.search.Criterion;
import shortlink.link.search.LinkFilter;
import shortlink.link.search.LinkSearch;
import shortlink.platform.http.UrlEncoded;
import shortlink.platform.problem.Problem;
import shortlink.platform.settings.Settings;
import shortlink.url.Slug;
import shortlink.url.TargetUrl;
import shortlink.watch.Titles;

/** Making a link, from the short form above the list or from the whole one. */
@Named
@RequestScoped
public class LinkCreation {
  private static final int KNOWN_SHOWN = 3;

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
  @Inject LinkSearch search;
  @Inject Settings settings;

  private List<Link> known = List.of();

  void fillFromQuery() {
    if (!form.has("targetUrl")) {
      FIELDS.forEach((parameter, field) -> form.replace(field, viewer.query().get(parameter)));
    }
    known = leadingTo(form.value("targetUrl"));
  }

  /** The newest working links that the viewer sees with the form's target. */
  public List<Link> known() {
    return known;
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
    String twin =
        leadingTo(form.typed("targetUrl")).stream()
            .findFirst()
            .map(other -> "/" + other.name().slug() + " leads there too.")
            .orElse("");
    Link link = links.create(viewer.actor(), request);
    titles.request(viewer.actor(), link, false);
    viewer.redirect(
        viewer.workspace().isEmpty()
            ? viewer.url("")
            : viewer.urlWith("", "team", Objects.toString(link.team(), Team.OWN)),
        Notice.created(link.name().shortUrl(), twin, warnings.afterSaving(link)));
  }

  private List<Link> leadingTo(String typed) {
    try {
      Criterion same = Criterion.leadingTo(TargetUrl.parse(typed, settings.extraSchemes));
      LinkFilter active =
          LinkFilter.parse(new UrlEncoded().with("state", LinkState.ACTIVE.toString()), domains);
      return search.search(viewer.actor(), active.and("url", same), null, KNOWN_SHOWN).items();
    } catch (Problem notAUrl) {
      return List.of();
    }
  }
}
