package shortlink.stats;

import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import shortlink.click.ClickDetails;
import shortlink.click.ClickKey;
import shortlink.click.Dimension;
import shortlink.click.Quarters;
import shortlink.platform.postgres.Sql;

/** The clicks that one roll-up adds to links' totals: by quarter hour, by day and for all time. */
final class LinkTotals {
  private static final int REFERRERS_PER_QUARTER = 50;
  private static final int REFERRERS_PER_DAY = 200;
  private static final int PERIODS_PER_STATEMENT = 1_000;

  /** Takes what has changed in a link's totals for one UTC day. */
  @FunctionalInterface
  interface DaySink {
    void accept(long linkId, int day, Counts change);
  }

  private record Period(long linkId, int span, int start) {}

  private static final class AllTime {
    long people;
    long bots;
    Instant lastClick = Instant.EPOCH;
  }

  private final Map<Period, Counts> periods = new HashMap<>();
  private final Map<Long, AllTime> allTime = new TreeMap<>();

  void add(ClickKey key, long clicks, Instant clickedAt) {
    Counts counts = Counts.of(key, clicks);
    var quarter = new Period(key.linkId(), 1, key.quarter());
    var day = new Period(key.linkId(), Quarters.PER_DAY, Quarters.dayOf(key.quarter()));
    periods.computeIfAbsent(quarter, period -> new Counts()).addAll(counts);
    periods.computeIfAbsent(day, period -> new Counts()).addAll(counts);
    AllTime total = allTime.computeIfAbsent(key.linkId(), id -> new AllTime());
    if (key.details() instanceof ClickDetails.Bot) {
      total.bots += clicks;
    } else {
      total.people += clicks;
      total.lastClick = clickedAt.isAfter(total.lastClick) ? clickedAt : total.lastClick;
    }
  }

  void storePeriods(Sql sql, DaySink days) {
    List<Period> keys =
        periods.keySet().stream().sorted(Comparator.comparingLong(Period::linkId)).toList();
    for (int from = 0; from < keys.size(); from += PERIODS_PER_STATEMENT) {
      store(sql, keys.subList(from, Math.min(keys.size(), from + PERIODS_PER_STATEMENT)), days);
    }
  }

  /** A stored row is turned back into text at once, since it takes far more room decoded. */
  private void store(Sql sql, List<Period> keys, DaySink days) {
    long[] ids = keys.stream().mapToLong(Period::linkId).toArray();
    int[] spans = keys.stream().mapToInt(Period::span).toArray();
    int[] starts = keys.stream().mapToInt(Period::start).toArray();
    String[] texts = new String[keys.size()];
    long[] people = new long[keys.size()];
    sql.forEach(
        """
        select n - 1, coalesce(counts, '') from unnest(?, ?, ?) with ordinality as k(link_id, span, start, n)
          left join click_period using (link_id, span, start)
        """,
        row -> {
          int index = row.getInt(1);
          Period period = keys.get(index);
          Counts change = Objects.requireNonNull(periods.remove(period));
          Counts counts = Counts.decode(row.getString(2));
          counts.addAll(change);
          if (period.span() == 1) {
            counts.keepLargest(Dimension.REFERRERS, REFERRERS_PER_QUARTER);
          } else {
            // The groups lose the same names, so that moving the link takes away what it added.
            change.addAll(counts.keepLargest(Dimension.REFERRERS, REFERRERS_PER_DAY));
            days.accept(period.linkId(), period.start(), change);
            people[index] = counts.people();
          }
          texts[index] = counts.encode();
        },
        ids,
        spans,
        starts);
    sql.update(
        """
        insert into click_period (link_id, span, start, counts, people) select * from unnest(?, ?, ?, ?, ?)
        on conflict (link_id, span, start) do update set counts = excluded.counts, people = excluded.people
        """,
        ids,
        spans,
        starts,
        texts,
        people);
  }

  void storeAllTime(Sql sql) {
    sql.update(
        """
        update link_total t set clicks = t.clicks + n.people, bot_clicks = t.bot_clicks + n.bots,
          last_click_at = greatest(t.last_click_at, case when n.people > 0 then n.last_click::timestamptz end)
        from unnest(?, ?, ?, ?) as n(link_id, people, bots, last_click) where t.link_id = n.link_id
        """,
        allTime.keySet().stream().mapToLong(Long::longValue).toArray(),
        allTime.values().stream().mapToLong(total -> total.people).toArray(),
        allTime.values().stream().mapToLong(total -> total.bots).toArray(),
        allTime.values().stream().map(total -> total.lastClick.toString()).toArray(String[]::new));
  }
}
