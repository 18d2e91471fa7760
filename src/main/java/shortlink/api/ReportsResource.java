package shortlink.api;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.List;
import shortlink.link.search.Scope;
import shortlink.platform.json.Flat;
import shortlink.stats.Audience;
import shortlink.stats.Range;
import shortlink.stats.Report;
import shortlink.stats.Reports;
import shortlink.stats.ScopeReport;
import shortlink.url.Slug;

/** {@code /stats}: the clicks of many links together. */
@Path("stats")
@Singleton
public class ReportsResource extends ApiResource {
  public record View(
      @Inline StatsView stats,
      List<TopLink> links,
      long otherLinkClicks,
      List<ComparedTag> tags,
      boolean catchingUp)
      implements Flat {}

  public record TopLink(Slug slug, String domain, long clicks) {}

  public record ComparedTag(
      String tag,
      long clicks,
      long botClicks,
      Report.Previous previous,
      List<StatsView.Point> series) {}

  @Inject Reports reports;

  @GET
  public View get() {
    Range range = Range.parse(query(), clock.instant());
    Scope scope = Scope.parse(query(), domains);
    List<ComparedTag> tags =
        reports
            .compare(actor(), scope, Reports.comparedTags(query().get("compare")), range)
            .entrySet()
            .stream()
            .map(tag -> compared(tag.getKey(), tag.getValue()))
            .toList();
    ScopeReport whole = reports.of(actor(), scope, range, Audience.MEMBER);
    return new View(
        StatsView.of(whole.report(), range),
        whole.links().stream()
            .map(
                link -> new TopLink(link.name().slug(), link.name().domain().host(), link.clicks()))
            .toList(),
        whole.otherLinkClicks(),
        tags,
        whole.catchingUp());
  }

  private static ComparedTag compared(String tag, Report report) {
    return new ComparedTag(
        tag, report.clicks(), report.botClicks(), report.previous(), StatsView.points(report));
  }
}
