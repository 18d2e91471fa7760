package shortlink.dashboard.chart;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import shortlink.click.Dimension;
import shortlink.link.model.Link;
import shortlink.link.model.LinkName;
import shortlink.stats.Audience;
import shortlink.stats.Report;
import shortlink.stats.ScopeReport;

/** All that a page draws of one report. */
public record Figures(
    Report report, Chart chart, Heatmap heatmap, List<Breakdown> breakdowns, boolean catchingUp) {
  /** The most telling lists come first. */
  private static final List<Dimension> ORDER =
      Stream.concat(
              Stream.of(
                  Dimension.DESTINATIONS,
                  Dimension.REFERRERS,
                  Dimension.COUNTRIES,
                  Dimension.DEVICES),
              Stream.of(Dimension.values()))
          .distinct()
          .filter(dimension -> dimension != Dimension.ADDRESSES)
          .toList();

  /** A guest gets no split and no aliases, which would name what the statistics keep from them. */
  public static Figures ofLink(Report report, Period period, Link link, Audience audience) {
    var first = new ArrayList<Breakdown>();
    if (audience == Audience.MEMBER && link.aliases().everAny()) {
      first.add(Breakdown.ofAddresses(report, link.aliases()));
    }
    if (audience == Audience.MEMBER && !link.policy().split().isEmpty()) {
      first.add(Breakdown.ofSplit(report, link.policy()));
    }
    return of(report, period, first.stream(), false);
  }

  /** {@code url} gives the page that a top link leads to, or nothing. */
  public static Figures ofScope(ScopeReport whole, Period period, Function<LinkName, String> url) {
    return of(whole.report(), period, Stream.of(Breakdown.ofLinks(whole, url)), whole.catchingUp());
  }

  public Trend trend() {
    return Trend.of(report);
  }

  private static Figures of(
      Report report, Period period, Stream<Breakdown> first, boolean catchingUp) {
    return new Figures(
        report,
        Chart.of(report, period.range(), period.now()),
        Heatmap.of(report),
        Stream.concat(first, ORDER.stream().map(dimension -> Breakdown.of(report, dimension)))
            .toList(),
        catchingUp);
  }
}
