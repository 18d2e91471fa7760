package shortlink.dashboard;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.click.Statistics;
import shortlink.dashboard.chart.Chart;
import shortlink.dashboard.chart.Period;
import shortlink.dashboard.web.Page;
import shortlink.domain.Domains;
import shortlink.link.Link;
import shortlink.link.LinkFilter;
import shortlink.link.LinkSearch;
import shortlink.link.Tags;

/** Clicks over time and the top links, for all the links that the viewer sees or for one tag. */
@Named
@RequestScoped
public class OverviewPage extends Page {
  private static final int TOP_LINKS = 10;

  @Inject Statistics statistics;
  @Inject LinkSearch search;
  @Inject Tags tags;
  @Inject Domains domains;
  @Inject Period period;

  private @Nullable Chart chart;
  private List<Link> top = List.of();
  private List<String> tagNames = List.of();

  @Override
  protected void load() {
    String tag = viewer.query().get("tag");
    LinkFilter filter = LinkFilter.parse(Map.of("tag", tag, "sort", "clicks")::get, domains);
    chart =
        Chart.of(
            statistics.overview(viewer.actor(), tag, period.range()), period.range().interval());
    top =
        search.search(viewer.actor(), filter, null, TOP_LINKS).items().stream()
            .filter(link -> link.clicks().people() > 0)
            .toList();
    tagNames =
        Stream.concat(tags.list(viewer.actor()).stream(), Stream.ofNullable(filter.tag()))
            .distinct()
            .toList();
  }

  public Chart chart() {
    return Objects.requireNonNull(chart);
  }

  public List<Link> top() {
    return top;
  }

  /** The length of a top link's bar, against the first one's. */
  public String width(Link link) {
    return Chart.percent(100.0 * link.clicks().people() / top.getFirst().clicks().people());
  }

  public List<String> tags() {
    return tagNames;
  }
}
