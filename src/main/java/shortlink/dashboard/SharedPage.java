package shortlink.dashboard;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shortlink.dashboard.chart.Figures;
import shortlink.dashboard.chart.Period;
import shortlink.dashboard.chart.ScopeWords;
import shortlink.dashboard.web.Page;
import shortlink.link.model.Link;
import shortlink.report.SharedReports;
import shortlink.stats.Audience;
import shortlink.stats.Range;
import shortlink.stats.Reports;
import shortlink.stats.Statistics;

/** What a shared address shows. Of its query only the secret and the range count. */
@Named
@RequestScoped
public class SharedPage extends Page {
  @Inject SharedReports shared;
  @Inject Reports reports;
  @Inject Statistics statistics;
  @Inject Period period;

  private @Nullable Figures figures;
  private String subject = "";

  @Override
  protected void admit() {
    viewer.response().setHeader("X-Robots-Tag", "noindex, nofollow, noarchive");
    viewer.response().setHeader("Referrer-Policy", "no-referrer");
  }

  @Override
  protected void load() {
    SharedReports.Opened opened = shared.open(viewer.query().get("token"));
    Range range = period.of(opened.report().terms());
    Link link = opened.link();

    figures =
        link != null
            ? Figures.ofLink(
                statistics.ofLink(link, range, Audience.GUEST), range, link, Audience.GUEST)
            : Figures.ofScope(
                reports.of(opened.maker(), opened.report().scope(), range, Audience.GUEST),
                range,
                name -> "");
    subject =
        link == null || statistics.isOpenToAll(link) ? ScopeWords.of(opened.report()) : "One link";
  }

  public String subject() {
    return subject;
  }

  public Figures figures() {
    return Objects.requireNonNull(figures);
  }
}
