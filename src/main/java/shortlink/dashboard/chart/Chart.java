package shortlink.dashboard.chart;

import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shortlink.dashboard.web.Formats;
import shortlink.platform.text.Text;
import shortlink.stats.Range;
import shortlink.stats.Report;

/**
 * Series as a line chart. Positions are percentages for SVG attributes, so the chart needs neither
 * a script nor inline style, and fits any width.
 *
 * @param scale the marks of the vertical axis, from the top
 * @param unfinished null if the range is over
 */
public record Chart(
    List<Line> lines, List<Column> columns, List<String> scale, @Nullable Unfinished unfinished) {
  private static final int STEPS = 4;
  private static final int MAX_TICKS = 8;

  /** In percent of the width. A tick further right would stick out. */
  private static final int LAST_TICK = 96;

  /**
   * One series.
   *
   * @param tone the CSS class that gives its colour and dashes
   * @param path through the points that are over
   * @param tail through the others, or empty
   * @param area the outline of what lies under the line, or empty if that is not filled
   */
  public record Line(String name, String tone, String path, String tail, String area) {}

  /**
   * The points that can still get clicks.
   *
   * @param left where the first of them begins
   */
  public record Unfinished(String name, String left, String width) {}

  /**
   * One point in time.
   *
   * @param tick the text under the column, which most lack
   * @param side where its tooltip goes, so that it stays inside the chart
   */
  public record Column(String label, String tick, String middle, String side, List<Dot> dots) {}

  /** Where one line crosses one column. */
  public record Dot(String name, String tone, long clicks, String y) {}

  private record Values(String name, String tone, boolean filled, List<Long> clicks) {
    static Values of(
        String name, String tone, boolean filled, Report report, Function<Report.Point, Long> at) {
      return new Values(name, tone, filled, report.series().stream().map(at).toList());
    }
  }

  /** The report, and behind it the period before if that had any clicks. */
  public static Chart of(Report report, Range range, Instant now) {
    var all = new ArrayList<Values>();
    all.add(Values.of("Clicks", tone(0), true, report, Report.Point::clicks));
    if (report.previous().clicks() > 0) {
      all.add(Values.of("Period before", "before", false, report, Report.Point::previousClicks));
    }
    return draw(report.series(), all, range, now);
  }

  /** A line for each of the reports, by its name. They cover the same range. */
  public static Chart comparing(Map<String, Report> reports, Range range, Instant now) {
    var all = new ArrayList<Values>();
    reports.forEach(
        (name, report) ->
            all.add(Values.of(name, tone(all.size()), false, report, Report.Point::clicks)));
    return draw(reports.values().iterator().next().series(), all, range, now);
  }

  public static String tone(int line) {
    return "tone-" + line;
  }

  public boolean blank() {
    return columns.stream().flatMap(c -> c.dots().stream()).allMatch(dot -> dot.clicks() == 0);
  }

  private static Chart draw(List<Report.Point> points, List<Values> all, Range range, Instant now) {
    Range.Interval interval = range.interval();
    int finished = range.to().isAfter(now) ? pointsBefore(now, points) : points.size();
    long step = step(all.stream().flatMap(v -> v.clicks().stream()).reduce(0L, Math::max));
    long top = step * STEPS;
    DateTimeFormatter label =
        format(
            switch (interval) {
              case HOUR -> "EEE d MMM, HH:mm";
              case DAY -> "EEE d MMM yyyy";
              case WEEK -> "'Week of' d MMM yyyy";
              case MONTH -> "MMMM yyyy";
            });
    Map<Integer, String> ticks = ticks(points, interval);
    var columns = new ArrayList<Column>();
    for (int i = 0; i < points.size(); i++) {
      var dots = new ArrayList<Dot>();
      for (Values values : all) {
        long clicks = values.clicks().get(i);
        dots.add(new Dot(values.name(), values.tone(), clicks, percent(y(clicks, top))));
      }
      double middle = x(i, points.size());
      columns.add(
          new Column(
              label.format(points.get(i).start()) + (i < finished ? "" : " (unfinished)"),
              middle < LAST_TICK ? ticks.getOrDefault(i, "") : "",
              percent(middle),
              middle > 50 ? "left" : "right",
              dots));
    }
    double left = 100.0 * finished / points.size();
    return new Chart(
        all.stream().map(values -> line(values, top, finished)).toList(),
        columns,
        IntStream.rangeClosed(0, STEPS).mapToObj(i -> Formats.grouped(step * (STEPS - i))).toList(),
        finished == points.size()
            ? null
            : new Unfinished(
                "Unfinished " + Text.word(interval), percent(left), percent(100 - left)));
  }

  /** How many come before the one that has this time in it. */
  private static int pointsBefore(Instant time, List<Report.Point> points) {
    return (int)
        points.stream().skip(1).filter(point -> !point.start().toInstant().isAfter(time)).count();
  }

  /** The texts of the horizontal axis, by column. The hours of many days get a date at noon. */
  private static Map<Integer, String> ticks(List<Report.Point> points, Range.Interval interval) {
    boolean atNoon = interval == Range.Interval.HOUR && points.size() > 72;
    DateTimeFormatter text =
        format(
            switch (interval) {
              case HOUR -> atNoon ? "d MMM" : points.size() > 24 ? "EEE HH:mm" : "HH:mm";
              case DAY, WEEK -> "d MMM";
              case MONTH -> "MMM ’yy";
            });
    int[] columns =
        IntStream.range(0, points.size())
            .filter(i -> !atNoon || points.get(i).start().getHour() == 12)
            .toArray();
    int every = Math.ceilDiv(columns.length, MAX_TICKS);
    var ticks = new HashMap<Integer, String>();
    for (int i = every / 2; i < columns.length; i += every) {
      ticks.put(columns[i], text.format(points.get(columns[i]).start()));
    }
    return ticks;
  }

  /** It runs level from its outer points to the edges, so that a single point shows too. */
  private static Line line(Values values, long top, int finished) {
    List<Long> clicks = values.clicks();
    var corners = new ArrayList<String>();
    corners.add(point(0, y(clicks.getFirst(), top)));
    for (int i = 0; i < clicks.size(); i++) {
      corners.add(point(x(i, clicks.size()), y(clicks.get(i), top)));
    }
    corners.add(point(100, y(clicks.getLast(), top)));
    boolean over = finished == clicks.size();
    String path = path(over ? corners : corners.subList(0, finished + 1));
    return new Line(
        values.name(),
        values.tone(),
        path,
        over ? "" : path(corners.subList(finished, corners.size())),
        values.filled() ? path + " V100 H0 Z" : "");
  }

  private static String path(List<String> corners) {
    return "M" + String.join(" L", corners);
  }

  private static double x(int index, int count) {
    return 100.0 * (index + 0.5) / count;
  }

  /** One click beside a million must still show. */
  private static double y(long clicks, long top) {
    return clicks == 0 ? 100 : 100 - Math.max(0.8, 100.0 * clicks / top);
  }

  private static String point(double x, double y) {
    return String.format(Locale.ROOT, "%.2f %.2f", x, y);
  }

  /** The smallest round step that lets the axis reach the highest point. */
  private static long step(long highest) {
    for (long power = 1; ; power *= 10) {
      for (int tenths : new int[] {10, 15, 20, 30, 40, 50, 75}) {
        if (power * tenths % 10 == 0 && power * tenths / 10 * STEPS >= highest) {
          return power * tenths / 10;
        }
      }
    }
  }

  public static String percent(double value) {
    return String.format(Locale.ROOT, "%.2f%%", value);
  }

  private static DateTimeFormatter format(String pattern) {
    return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH);
  }
}
