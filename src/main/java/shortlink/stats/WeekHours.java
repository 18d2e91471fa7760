package shortlink.stats;

import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.stream.IntStream;
import shortlink.click.Quarters;

/** Sorts quarter hours by the weekday and hour that a clock in the zone showed at the time. */
final class WeekHours {
  private static final int PER_WEEK = 7 * 24;

  /** 1970 began on a Thursday. */
  private static final int HOUR_OF_THE_EPOCH = 3 * 24;

  private final ZoneRules rules;
  private final long[] people = new long[PER_WEEK];

  WeekHours(ZoneId zone) {
    rules = zone.getRules();
  }

  void add(int quarter, long clicks) {
    Instant start = Quarters.start(quarter);
    long localSeconds = start.getEpochSecond() + rules.getOffset(start).getTotalSeconds();
    people[Math.floorMod(Math.floorDiv(localSeconds, 3_600) + HOUR_OF_THE_EPOCH, PER_WEEK)] +=
        clicks;
  }

  List<Report.Hour> list() {
    return IntStream.range(0, PER_WEEK)
        .mapToObj(i -> new Report.Hour(i / 24 + 1, i % 24, people[i]))
        .toList();
  }
}
