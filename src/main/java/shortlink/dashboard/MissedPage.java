package shortlink.dashboard;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import shortlink.dashboard.web.AdminPage;
import shortlink.dashboard.web.Formats;
import shortlink.domain.Domain;
import shortlink.domain.Domains;
import shortlink.link.AddressEdits;
import shortlink.link.model.Link;
import shortlink.link.model.LinkName;
import shortlink.link.search.LinkSearch;
import shortlink.missed.MissedSlugs;
import shortlink.platform.http.UrlEncoded;
import shortlink.platform.text.Percent;
import shortlink.url.Slug;

/** The unknown slugs that people asked for. Each can become a link, or an alias of one. */
@Named
@RequestScoped
public class MissedPage extends AdminPage {
  @Inject MissedSlugs missed;
  @Inject AddressEdits edits;
  @Inject LinkSearch search;
  @Inject Domains domains;

  private List<MissedSlugs.Entry> all = List.of();

  @Override
  protected void submit(String action) {
    if (!action.equals("alias")) {
      throw unknown();
    }
    var address =
        new LinkName(domains.named(form.typed("host")), Slug.chosen(form.typed("missed")));
    Link link = edits.addAlias(viewer.actor(), typedLink(address.domain()), address, null);
    viewer.done("/" + address.slug() + " now leads where /" + link.name().slug() + " does.");
  }

  /** A short URL as it is copied, or a slug on that domain. */
  private LinkName typedLink(Domain otherwise) {
    String typed = Formats.withoutScheme(Percent.decode(form.typed("of").strip()));
    for (Domain domain : domains.all()) {
      String start = Formats.withoutScheme(domain.baseUrl() + "/");
      if (typed.startsWith(start)) {
        return search.name(domain.host(), typed.substring(start.length()));
      }
    }
    return search.name(otherwise.host(), typed.replaceFirst("^/", ""));
  }

  @Override
  protected void load() {
    all = missed.list(viewer.actor(), null);
  }

  public List<MissedSlugs.Entry> all() {
    return all;
  }

  public String createUrl(MissedSlugs.Entry entry) {
    return viewer.url("")
        + new UrlEncoded()
            .with("slug", entry.slug().text())
            .with("domain", entry.domain())
            .toQuery();
  }
}
