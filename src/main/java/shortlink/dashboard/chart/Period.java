package shortlink.dashboard.chart;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shortlink.dashboard.web.Form;
import shortlink.dashboard.web.Formats;
import shortlink.dashboard.web.Viewer;
import shortlink.platform.http.UrlEncoded;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Text;
import shortlink.report.SharedReport;
import shortlink.stats.Range;

/**
 * The range that a chart covers, from the query: a preset such as {@code range=7d}, or two days.
 */
@Named
@RequestScoped
public class Period {
  private static final int MAX_POINTS = 400;
  @Inject Viewer viewer;
  @Inject Form form;
  @Inject Clock clock;

  private @Nullable Range range;
  private @Nullable ZoneId zone;
  private @Nullable Instant now;
  private String preset = "";

  private SharedReport.FixedRange fixed = SharedReport.FixedRange.NONE;

  /** For a guest, who has no zone of their own and may have no choice. */
  public Range of(SharedReport.Terms terms) {
    zone = terms.zone();
    fixed = terms.range();
    return range();
  }

  public boolean isFixed() {
    return !fixed.equals(SharedReport.FixedRange.NONE);
  }

  /** The range as it was chosen, so a preset moves on with the days. */
  public SharedReport.FixedRange asFixed() {
    Range shown = range();
    return preset.isEmpty()
        ? new SharedReport.FixedRange(null, shown.from().toString(), shown.to().toString())
        : new SharedReport.FixedRange(preset, null, null);
  }

  public Range range() {
    if (range == null) {
      range = read();
    }
    return range;
  }

  /**
   * One time for the whole request, so that a range which ends now is still unfinished when drawn.
   */
  public Instant now() {
    if (now == null) {
      now = clock.instant();
    }
    return now;
  }

  public List<Preset> presets() {
    return List.of(Preset.values());
  }

  /** Empty for days that the viewer chose. */
  public String preset() {
    return preset;
  }

  /** This page with another preset. */
  public String query(String other) {
    return viewer
        .query()
        .with("from", "")
        .with("to", "")
        .with("interval", "")
        .with("range", other)
        .toQuery();
  }

  /** The intervals that give the range a readable number of points. */
  public List<String> intervals() {
    return intervals(range().from(), range().to());
  }

  public String interval() {
    return Text.word(range().interval());
  }

  /** This page with another interval. */
  public String queryBy(String interval) {
    return viewer.query().with("interval", interval).toQuery();
  }

  /** Adds what makes another page show the same range. */
  public UrlEncoded carriedIn(UrlEncoded other) {
    UrlEncoded query = other;
    for (String name : List.of("range", "from", "to", "interval")) {
      query = query.with(name, viewer.query().get(name));
    }
    return query;
  }

  /** Adds the range as the API's parameters, which a download takes. */
  public UrlEncoded exactlyIn(UrlEncoded other) {
    return other
        .with("from", range().from().toString())
        .with("to", range().to().toString())
        .with("zone", range().zone().getId())
        .with("interval", interval());
  }

  /** The days of the range, in words. */
  public String days() {
    return days(range().from(), range().to());
  }

  /**
   * A day of which the range has only a part gets its time, unless that part is all there is so
   * far.
   */
  public String days(Instant from, Instant to) {
    String first = (isMidnight(from) ? Formats.DATE : Formats.TIME).format(from.atZone(zone()));
    String last =
        isMidnight(to) || to.isAfter(now())
            ? Formats.DATE.format(to.minusMillis(1).atZone(zone()))
            : Formats.TIME.format(to.atZone(zone()));
    return first.equals(last) ? first : first + " – " + last;
  }

  private boolean isMidnight(Instant time) {
    return LocalDate.ofInstant(time, zone()).atStartOfDay(zone()).toInstant().equals(time);
  }

  public ZoneId zone() {
    return zone == null ? viewer.zone() : zone;
  }

  private Range read() {
    UrlEncoded asked = isFixed() ? fixed.asQuery() : viewer.query();
    String from = asked.get("from");
    String to = asked.get("to");
    Range found;
    try {
      found =
          from.isEmpty() && to.isEmpty() ? named(Preset.of(asked.get("range"))) : chosen(from, to);
    } catch (Problem refusal) {
      if (isFixed()) {
        throw refusal;
      }
      form.refuse(refusal);
      found = named(Preset.USUAL);
    }
    form.replace("from", from.isEmpty() ? LocalDate.ofInstant(found.from(), found.zone()) : from);
    form.replace(
        "to", to.isEmpty() ? LocalDate.ofInstant(found.to().minusMillis(1), found.zone()) : to);
    return found;
  }

  private Range named(Preset named) {
    preset = named.key();
    ZonedDateTime time = now().atZone(zone());
    return between(named.start(time), named.end(time));
  }

  private Range chosen(String from, String to) {
    Range days =
        Range.parse(Map.of("from", from, "to", to, "zone", zone().getId())::get, now())
            .requireAtMostTenYears();
    return between(days.from(), days.to());
  }

  /** Picks a readable interval, unless the query names another that is. */
  private Range between(Instant from, Instant to) {
    long days = Duration.between(from, to).toDays();

    Range.Interval usual =
        days <= 2
            ? Range.Interval.HOUR
            : days <= 120
                ? Range.Interval.DAY
                : days <= 400 ? Range.Interval.WEEK : Range.Interval.MONTH;
    String asked = viewer.query().get("interval");
    return new Range(
        from,
        to,
        zone(),
        intervals(from, to).contains(asked)
            ? Range.Interval.valueOf(asked.toUpperCase(Locale.ROOT))
            : usual);
  }

  private static List<String> intervals(Instant from, Instant to) {
    long hours = Duration.between(from, to).toHours();
    return Arrays.stream(Range.Interval.values())
        .filter(
            interval -> {
              long points = hours / hours(interval);
              return points >= 2 && points <= MAX_POINTS;
            })
        .map(Text::word)
        .toList();
  }

  private static int hours(Range.Interval interval) {
    return switch (interval) {
      case HOUR -> 1;
      case DAY -> 24;
      case WEEK -> 24 * 7;
      case MONTH -> 24 * 30;
    };
  }
}
