package shortlink.dashboard.links;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shortlink.dashboard.chart.Figures;
import shortlink.dashboard.chart.Period;
import shortlink.dashboard.web.Viewer;
import shortlink.stats.Audience;
import shortlink.stats.Statistics;

/** One link's statistics. */
@Named
@RequestScoped
public class LinkPage extends OneLinkPage {
  @Inject Statistics statistics;
  @Inject Period period;

  private @Nullable Figures figures;

  @Override
  protected void load() {

    figures =
        Figures.ofLink(
            statistics.ofLink(link(), period.range(), Audience.MEMBER),
            period,
            link(),
            Audience.MEMBER);
  }

  public Figures figures() {
    return Objects.requireNonNull(figures);
  }

  public String csvUrl() {
    return viewer.url("stats.csv") + period.exactlyIn(Viewer.queryFor(link())).toQuery();
  }

  /** Empty for a deleted link, which cannot be shared. */
  public String shareUrl() {
    return link().isDeleted()
        ? ""
        : viewer.url("shared-reports")
            + period.carriedIn(Viewer.queryFor(link()).with("team", viewer.workspace())).toQuery();
  }
}
