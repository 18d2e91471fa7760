package shortlink.dashboard.chart;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import shortlink.stats.Range;
import shortlink.stats.Report;

/** Several tags in one chart and one table. */
public record Comparison(Chart chart, List<Row> rows) {
  /** {@code tone} is that of the tag's line. */
  public record Row(String tag, String tone, Report report, Trend trend) {}

  public static Comparison of(Map<String, Report> tags, Range range, Instant now) {
    var rows = new ArrayList<Row>();
    tags.forEach(
        (tag, report) -> rows.add(new Row(tag, Chart.tone(rows.size()), report, Trend.of(report))));
    return new Comparison(Chart.comparing(tags, range, now), rows);
  }
}
