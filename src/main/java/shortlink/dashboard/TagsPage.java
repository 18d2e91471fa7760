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
import shortlink.link.Tags;

/** The tags on the viewer's links. {@code ?tag=} opens one to rename or delete it. */
@Named
@RequestScoped
public class TagsPage extends Page {
  @Inject Tags tags;
  @Inject Domains domains;
  @Inject LinkSearch search;

  private String linkCount = "";

  private List<Tags.Counted> all = List.of();

  @Override
  protected void submit(String action) {
    String done =
        switch (action) {
          case "rename" ->
              "Renamed the tag on "
                  + count()
                      .after(tags.rename(viewer.actor(), scope(), chosen(), form.typed("name")));
          case "delete" ->
              "Took the tag off " + count().after(tags.delete(viewer.actor(), scope(), chosen()));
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

  private LinkCount count() {
    return LinkCount.of(
        search, viewer.actor(), domains, Map.of("tag", chosen(), "team", viewer.workspace()));
  }

  private Scope scope() {
    return Scope.ofTeam(viewer.workspace());
  }
}
