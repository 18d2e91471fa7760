package shortlink.stats;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import shortlink.platform.postgres.Sql;

/**
 * Each selected link's clicks within a span.
 *
 * <p>No link has more clicks in a span than it has of all time. So the most clicked are found by
 * walking the links in that order until none of the rest can make the list, which for a long span
 * is soon. A short span has few rows of days, and it is quicker to add them all up.
 */
final class LinkRanking {
  private static final int FIRST_PAGE = 200;
  private static final int LARGEST_PAGE = 5_000;

  /** Sorting this few links beats seeking them among the most clicked, where there may be none. */
  private static final int FEW_LINKS = 20_000;

  /** The walk ends early if the span has fewer rows than this for each link walked so far. */
  private static final int ROWS_PER_LINK_WALKED = 200;

  private static final int MOST_ROWS_ADDED_UP = 1_000_000;

  record Entry(long linkId, long clicks) {}

  private record Step(Entry entry, long allTime) {}

  private static final Comparator<Entry> MOST_FIRST =
      Comparator.comparingLong(Entry::clicks).thenComparingLong(Entry::linkId).reversed();

  private final Sql sql;
  private final Selection selection;
  private final long total;
  private final String inTheSpan;
  private final String clicks;

  /** {@code total} is the clicks of all the links together. */
  LinkRanking(Sql sql, Selection selection, Span span, long total) {
    this.sql = sql;
    this.selection = selection;
    this.total = total;
    inTheSpan = "span = 96 and start >= " + span.days().first() + " and start < " + span.last();
    clicks =
        "sum(case when start >= %1$s and start + 96 <= %2$s then people else click_people(counts, %1$s - start, %2$s - start) end)"
            .formatted(span.first(), span.last());
  }

  /** At most that many links, the most clicked first. */
  List<Entry> top(int most) {
    boolean few =
        sql.number(
                selection.withMembers("select count(*) from (select from member limit ?) m"),
                selection.parameters(FEW_LINKS))
            < FEW_LINKS;
    List<Entry> top = List.of();
    var last = new Step(new Entry(0, 0), Long.MAX_VALUE);
    long unseen = total;
    int walked = 0;
    int rowsKnown = 0;
    for (int size = FIRST_PAGE; ; size = Math.min(LARGEST_PAGE, size * 4)) {
      List<Step> page = walk(last, size, few);
      var all = new ArrayList<>(top);
      for (Step step : page) {
        all.add(step.entry());
        unseen -= step.entry().clicks();
        last = step;
      }
      top =
          all.stream().filter(entry -> entry.clicks() > 0).sorted(MOST_FIRST).limit(most).toList();
      long needed = top.size() < most ? 0 : top.getLast().clicks();
      if (page.size() < size || Math.min(unseen, last.allTime()) <= needed) {
        return top;
      }
      walked += size;
      if (rowsKnown < MOST_ROWS_ADDED_UP) {
        rowsKnown = Math.min(MOST_ROWS_ADDED_UP, walked * ROWS_PER_LINK_WALKED);
        if (hasFewerRowsThan(rowsKnown)) {
          return addUp(most);
        }
      }
    }
  }

  /** Every link that has clicks, the oldest first, some thousands at a time. */
  void forEachPage(Consumer<List<Entry>> sink) {
    long unseen = total;
    long after = 0;
    while (unseen > 0) {
      List<Entry> page =
          sql.list(
              selection.withMembers(
                  "select link_id, %s from (select link_id from member where link_id > ? order by 1 limit ?) page order by 1"
                      .formatted(clicksOfPageRow())),
              row -> new Entry(row.getLong(1), row.getLong(2)),
              selection.parameters(after, LARGEST_PAGE));
      if (page.isEmpty()) {
        return;
      }
      sink.accept(page.stream().filter(entry -> entry.clicks() > 0).toList());
      unseen -= page.stream().mapToLong(Entry::clicks).sum();
      after = page.getLast().linkId();
    }
  }

  private List<Step> walk(Step after, int size, boolean few) {
    return sql.list(
        selection.withMembers(
            """
            select link_id, %1$s, all_time from (
              select link_id, %2$s as all_time from link_total t join member using (link_id)
              where %2$s > 0 and (%2$s, t.link_id) < (?, ?) and %3$s order by 2 desc, 1 desc limit ?) page
            order by 3 desc, 1 desc
            """
                .formatted(
                    clicksOfPageRow(),
                    few ? "t.clicks + 0" : "t.clicks",
                    few ? "true" : selection.inTheWorkspaces("t.workspace_id"))),
        row -> new Step(new Entry(row.getLong(1), row.getLong(2)), row.getLong(3)),
        selection.parameters(after.allTime(), after.entry().linkId(), size));
  }

  private boolean hasFewerRowsThan(int rows) {
    return sql.number(
            "select count(*) from (select from click_period where %s and %s order by start limit ?) p"
                .formatted(inTheSpan, Span.BY_TIME),
            rows)
        < rows;
  }

  private List<Entry> addUp(int most) {
    return sql.list(
        selection.withMembers(
            """
            select * from (select link_id, %s as clicks from click_period join member using (link_id) where %s and %s group by 1) sums
            where clicks > 0 order by 2 desc, 1 desc limit ?
            """
                .formatted(clicks, inTheSpan, Span.BY_TIME)),
        row -> new Entry(row.getLong(1), row.getLong(2)),
        selection.parameters(most));
  }

  private String clicksOfPageRow() {
    return "(select coalesce(%s, 0) from click_period where link_id = page.link_id and %s)"
        .formatted(clicks, inTheSpan);
  }
}
