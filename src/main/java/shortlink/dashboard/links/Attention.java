package shortlink.dashboard.links;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import shortlink.access.TeamRole;
import shortlink.dashboard.web.Viewer;
import shortlink.domain.Domains;
import shortlink.event.Subscriptions;
import shortlink.event.Webhooks;
import shortlink.link.search.LinkFilter;
import shortlink.link.search.LinkSearch;
import shortlink.platform.http.UrlEncoded;
import shortlink.platform.settings.Settings;

/** What has gone wrong without the viewer's doing, for the top of the list. */
@RequestScoped
public class Attention {
  private static final int MOST_COUNTED = 1_000;

  /** {@code action} is the text of the link to {@code url}. */
  public record Item(String text, String action, String url) {}

  @Inject Viewer viewer;
  @Inject Settings settings;
  @Inject LinkSearch search;
  @Inject Domains domains;
  @Inject Webhooks webhooks;
  @Inject Subscriptions subscriptions;

  List<Item> items() {
    var items = new ArrayList<Item>();
    long broken = brokenLinks();
    if (broken > 0) {
      String links =
          broken == MOST_COUNTED
              ? "Many links have"
              : broken == 1 ? "1 link has" : broken + " links have";
      items.add(
          new Item(
              links + " a broken target.",
              broken == 1 ? "Show it" : "Show them",
              viewer.inWorkspaceWith("", "broken", "true")));
    }
    // The count for the whole service is at hand, and nearly always 0.
    if (webhooks.paused() > 0
        && subscriptions.list(viewer.actor()).stream()
            .anyMatch(one -> one.progress().state().equals("paused"))) {
      items.add(
          new Item(
              "A webhook is paused, and its events wait for a week.",
              "See why",
              viewer.url("subscriptions")));
    }
    return items;
  }

  private long brokenLinks() {
    if (!settings.fetchTargets || !viewer.query().get("broken").isEmpty()) {
      return 0;
    }
    UrlEncoded query = new UrlEncoded().with("broken", "true").with("team", viewer.workspace());
    return search.count(
        viewer.actor(), TeamRole.VIEWER, LinkFilter.parse(query, domains), MOST_COUNTED);
  }
}
