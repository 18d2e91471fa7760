package shortlink.dashboard.chart;

import shortlink.dashboard.web.Formats;
import shortlink.stats.Report;

/**
 * The change in clicks against the period before.
 *
 * @param tone the CSS class of its badge
 */
public record Trend(String text, String tone) {
  public static Trend of(Report report) {
    long now = report.clicks();
    long before = report.previous().clicks();
    if (now == before) {
      return new Trend("No change", "");
    }
    if (before == 0) {
      return new Trend("New", "good");
    }
    long percent = Math.round(100.0 * Math.abs(now - before) / before);
    String size = (percent == 0 ? "<1" : Formats.grouped(percent)) + "%";
    return now > before ? new Trend("↑ " + size, "good") : new Trend("↓ " + size, "bad");
  }
}
