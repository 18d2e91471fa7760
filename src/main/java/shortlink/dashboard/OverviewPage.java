package shortlink.dashboard;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.dashboard.chart.Comparison;
import shortlink.dashboard.chart.Figures;
import shortlink.dashboard.chart.Period;
import shortlink.dashboard.chart.ScopeWords;
import shortlink.dashboard.web.Page;
import shortlink.dashboard.web.Viewer;
import shortlink.domain.Domains;
import shortlink.link.model.LinkName;
import shortlink.link.search.Scope;
import shortlink.link.search.Tags;
import shortlink.platform.http.UrlEncoded;
import shortlink.stats.Audience;
import shortlink.stats.Range;
import shortlink.stats.Reports;

/** The report on the links that the filters pick, or with {@code compare}, tags side by side. */
@Named
@RequestScoped
public class OverviewPage extends Page {
  private static final List<String> FILTERS = List.of("tag", "team", "domain", "owner");

  private static final int MAX_TAGS_TO_PICK = 200;

  @Inject Reports reports;
  @Inject Tags tags;
  @Inject Domains domains;
  @Inject Period period;

  private Scope scope = Scope.ALL;
  private @Nullable Figures figures;
  private @Nullable Comparison comparison;
  private List<String> compared = List.of();
  private List<String> tagNames = List.of();
  private List<String> owners = List.of();

  @Override
  protected void load() {
    compared = Reports.comparedTags(viewer.query().get("compare"));
    scope = Scope.parse(filters(), domains);
    Range range = period.range();
    if (compared.isEmpty()) {
      figures =
          Figures.ofScope(
              reports.of(viewer.actor(), scope, range, Audience.MEMBER), period, this::linkUrl);
    } else {
      comparison =
          Comparison.of(
              reports.compare(viewer.actor(), scope, compared, range), range, period.now());
    }
    tagNames = including(tags.list(viewer.actor(), Scope.ofTeam(scope.team())), scope.tag());
    owners = including(reports.owners(viewer.actor(), scope), scope.owner());
  }

  public String subject() {
    return (compared.isEmpty() ? "" : "Tags side by side · ") + ScopeWords.of(scope);
  }

  /** Null while tags are compared. */
  public @Nullable Figures figures() {
    return figures;
  }

  /** Null unless tags are compared. */
  public @Nullable Comparison comparison() {
    return comparison;
  }

  public List<String> tags() {
    return tagNames;
  }

  /** The tag is then typed, which also reaches those that the list leaves out. */
  public boolean hasManyTags() {
    return tagNames.size() > MAX_TAGS_TO_PICK;
  }

  public List<String> owners() {
    return owners;
  }

  /** The tags that can still join the comparison. */
  public List<String> comparable() {
    List<String> shown = shownTags();
    return shown.size() >= Reports.MAX_COMPARED
        ? List.of()
        : tagNames.stream().filter(tag -> !shown.contains(tag)).toList();
  }

  /** The value of {@code compare} that adds this tag to those on the page. */
  public String comparingWith(String tag) {
    return String.join(",", including(shownTags(), tag));
  }

  public String urlWithout(String tag) {
    List<String> rest = compared.stream().filter(other -> !other.equals(tag)).toList();
    return url(filters().with("compare", String.join(",", rest)));
  }

  public String urlOf(String tag) {
    return url(filters().with("tag", tag));
  }

  public String csvUrl() {
    return viewer.url("report.csv")
        + period.exactlyIn(filters().with("compare", String.join(",", compared))).toQuery();
  }

  /**
   * Empty for a comparison, which cannot be shared. It names even the usual range, since that page
   * has no form without a query.
   */
  public String shareUrl() {
    return compared.isEmpty()
        ? viewer.url("shared-reports")
            + period.carriedIn(filters()).with("range", period.preset()).toQuery()
        : "";
  }

  private List<String> shownTags() {
    return including(compared, scope.tag());
  }

  /** Compared tags take the place of the filter by one tag. */
  private UrlEncoded filters() {
    var filters = new UrlEncoded();
    for (String name : FILTERS) {
      filters = filters.with(name, viewer.query().get(name));
    }
    return compared.isEmpty() ? filters : filters.with("tag", "");
  }

  private String url(UrlEncoded query) {
    return viewer.url("overview") + period.carriedIn(query).toQuery();
  }

  private String linkUrl(LinkName name) {
    UrlEncoded query = Viewer.queryFor(name).with("team", viewer.workspace());
    return viewer.url("link") + period.carriedIn(query).toQuery();
  }

  private static List<String> including(List<String> names, @Nullable String one) {
    return Stream.concat(names.stream(), Stream.ofNullable(one)).distinct().toList();
  }
}
