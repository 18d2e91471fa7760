package shortlink.api;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shortlink.click.Dimension;
import shortlink.link.model.Link;
import shortlink.platform.json.Flat;
import shortlink.platform.text.Text;
import shortlink.stats.Range;
import shortlink.stats.Report;

/** Statistics as the API shows them, for one link or for many. */
public record StatsView(
    Instant from,
    Instant to,
    long clicks,
    long botClicks,
    long scans,
    Report.Previous previous,
    List<Point> series,
    List<Report.Hour> hours,
    @Inline Map<String, List<?>> breakdowns)
    implements Flat {
  public record Point(OffsetDateTime start, long clicks) {}

  public record Address(String name, @Nullable String label, long clicks) {}

  static StatsView ofLink(Link link, Report report, Range range) {
    StatsView view = of(report, range);
    view.breakdowns.put(
        Text.word(Dimension.ADDRESSES),
        report.by(Dimension.ADDRESSES).stream()
            .map(
                item ->
                    new Address(item.name(), link.aliases().labelOf(item.name()), item.clicks()))
            .toList());
    return view;
  }

  static StatsView of(Report report, Range range) {
    var breakdowns = new LinkedHashMap<String, List<?>>();
    report.breakdowns().forEach((dimension, items) -> breakdowns.put(Text.word(dimension), items));
    return new StatsView(
        range.from(),
        range.to(),
        report.clicks(),
        report.botClicks(),
        report.scans(),
        report.previous(),
        points(report),
        report.hours(),
        breakdowns);
  }

  static List<Point> points(Report report) {
    return report.series().stream()
        .map(point -> new Point(point.start().toOffsetDateTime(), point.clicks()))
        .toList();
  }
}
