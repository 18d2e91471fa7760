package shortlink.dashboard.chart;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import shortlink.click.Dimension;
import shortlink.link.model.LinkName;
import shortlink.link.model.RedirectPolicy;
import shortlink.stats.Audience;
import shortlink.stats.Range;
import shortlink.stats.Report;
import shortlink.stats.ScopeReport;

/** All that a page draws of one report. */
public record Figures(Report report, Chart chart, List<Breakdown> breakdowns, boolean catchingUp) {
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
          .toList();

  /** A guest gets no split, which would name targets that the statistics keep from them. */
  public static Figures ofLink(
      Report report, Range range, RedirectPolicy policy, Audience audience) {
    Stream<Breakdown> first =
        audience == Audience.GUEST || policy.split().isEmpty()
            ? Stream.of()
            : Stream.of(Breakdown.ofSplit(report, policy));
    return of(report, range, first, false);
  }

  /** {@code url} gives the page that a top link leads to, or nothing. */
  public static Figures ofScope(ScopeReport whole, Range range, Function<LinkName, String> url) {
    return of(whole.report(), range, Stream.of(Breakdown.ofLinks(whole, url)), whole.catchingUp());
  }

  public Trend trend() {
    return Trend.of(report);
  }

  private static Figures of(
      Report report, Range range, Stream<Breakdown> first, boolean catchingUp) {
    return new Figures(
        report,
        Chart.of(report, range.interval()),
        Stream.concat(first, ORDER.stream().map(dimension -> Breakdown.of(report, dimension)))
            .toList(),
        catchingUp);
  }
}
