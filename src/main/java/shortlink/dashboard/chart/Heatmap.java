package shortlink.dashboard.chart;

import java.time.DayOfWeek;
import java.time.format.TextStyle;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import shortlink.stats.Report;

/**
 * The clicks by weekday and hour, as a table of shaded cells.
 *
 * @param busiest the earliest hour of the week with the most clicks
 */
public record Heatmap(List<Day> days, Report.Hour busiest) {
  private static final int SHADES = 5;

  public record Day(String name, List<Cell> cells) {}

  /** {@code shade} is 0 only without clicks, and {@link #SHADES} for the busiest hour. */
  public record Cell(Report.Hour hour, long shade) {}

  static Heatmap of(Report report) {
    Report.Hour busiest =
        Collections.max(report.hours(), Comparator.comparingLong(Report.Hour::clicks));
    long most = Math.max(1, busiest.clicks());
    var days = new ArrayList<Day>();
    for (DayOfWeek day : DayOfWeek.values()) {
      days.add(
          new Day(
              day.getDisplayName(TextStyle.SHORT, Locale.ENGLISH),
              report.hours().stream()
                  .filter(hour -> hour.weekday() == day.getValue())
                  .map(hour -> new Cell(hour, Math.ceilDiv(SHADES * hour.clicks(), most)))
                  .toList()));
    }
    return new Heatmap(days, busiest);
  }
}
