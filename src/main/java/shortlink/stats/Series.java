package shortlink.stats;

import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import shortlink.click.Dimension;
import shortlink.click.Quarters;

/** Sorts quarter hours into the points of a range, and of the period before it. */
final class Series implements Counts.QuarterSink {
  private final Span span;
  private final Span days;
  private final Span before;
  private final List<ZonedDateTime> starts;
  private final int[] firstQuarters;
  private final long[] people;
  private final long[] peopleBefore;
  private final WeekHours hours;
  private long bots;
  private long botsBefore;
  private boolean firstDayIsCut;
  private boolean lastDayIsCut;

  Series(Range range) {
    span = Span.of(range);
    days = span.days();
    before = range.previous();
    starts = range.starts();
    firstQuarters =
        starts.stream().mapToInt(start -> Quarters.firstFrom(start.toInstant())).toArray();
    people = new long[starts.size()];
    peopleBefore = new long[starts.size()];
    hours = new WeekHours(range.zone());
  }

  /** The whole days whose clicks this must be given. */
  Span needed() {
    return new Span(before.first(), span.last()).days();
  }

  @Override
  public void accept(int quarter, boolean areBots, long clicks) {
    if (areBots) {
      bots += span.contains(quarter) ? clicks : 0;
      botsBefore += before.contains(quarter) ? clicks : 0;
    } else if (span.contains(quarter)) {
      people[pointOf(quarter)] += clicks;
      hours.add(quarter, clicks);
    } else {
      if (before.contains(quarter)) {
        peopleBefore[pointOf(quarter - before.first() + span.first())] += clicks;
      }
      firstDayIsCut |= days.contains(quarter) && quarter < span.first();
      lastDayIsCut |= days.contains(quarter) && quarter >= span.last();
    }
  }

  /**
   * The range, widened to a whole day at each end where that adds no person. Whole days are far
   * quicker to read, and a range that ends now always ends on one.
   */
  Span widest() {
    return new Span(
        firstDayIsCut ? span.first() : days.first(), lastDayIsCut ? span.last() : days.last());
  }

  long people() {
    return Arrays.stream(people).sum();
  }

  Report report(Map<Dimension, List<Report.Item>> breakdowns) {
    var previous =
        new Report.Previous(
            Quarters.start(before.first()),
            Quarters.start(before.last()),
            Arrays.stream(peopleBefore).sum(),
            botsBefore);
    List<Report.Point> points =
        IntStream.range(0, people.length)
            .mapToObj(i -> new Report.Point(starts.get(i), people[i], peopleBefore[i]))
            .toList();
    return new Report(people(), bots, previous, points, hours.list(), breakdowns);
  }

  private int pointOf(int quarter) {
    int found = Arrays.binarySearch(firstQuarters, quarter);
    return found >= 0 ? found : Math.max(0, -found - 2);
  }
}
