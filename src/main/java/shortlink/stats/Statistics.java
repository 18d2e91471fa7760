package shortlink.stats;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import shortlink.click.ClickDetails;
import shortlink.click.ClickKey;
import shortlink.click.Quarters;
import shortlink.link.AddressBook;
import shortlink.link.model.Link;
import shortlink.link.model.LinkName;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;

/** One link's clicks over time. The work follows the days in the range, not the clicks. */
@Singleton
public class Statistics {
  /**
   * The days that the range and the period before touch, the quarter hours at either end, and the
   * inbox: one statement, so one snapshot. A day has its clicks by quarter hour, but its breakdowns
   * only as a whole.
   */
  private static final String OF_LINK =
      """
      with r as not materialized (
        select ?::bigint as link, ?::int as earliest, ?::int as first, ?::int as first_day, ?::int as end_day, ?::int as last)
      select start, counts, 0, span from r, click_period where link_id = link and span = 96 and start >= earliest and start < last
      union all
      select start, counts, 0, span from r, click_period where link_id = link and span = 1 and start >= first and start < first_day
      union all
      select start, counts, 0, span from r, click_period where link_id = link and span = 1 and start >= end_day and start < last
      union all
      select quarter, profile, sum(clicks), 1 from r, click_inbox where link_id = link and quarter >= earliest and quarter < last and clicks > 0 group by 1, 2
      """;

  private final Database database;
  private final AddressBook addresses;

  @Inject
  Statistics(Database database, AddressBook addresses) {
    this.addresses = addresses;
    this.database = database;
  }

  /** For a link that {@code LinkSearch} has found, and so has checked the access to. */
  public Report ofLink(Link link, Range range, Audience audience) {
    return database.transaction(
        sql ->
            ofLink(
                sql,
                link.id(),
                range,
                audience,
                audience == Audience.MEMBER ? addresses.of(sql, link.id()) : Map.of()));
  }

  static Report ofLink(
      Sql sql, long linkId, Range range, Audience audience, Map<Integer, LinkName> addresses) {
    Span span = Span.of(range);
    var series = new Series(range);
    var breakdowns = new Breakdowns();
    sql.forEach(
        OF_LINK,
        row -> {
          int start = row.getInt(1);
          long inboxClicks = row.getLong(3);
          int quarters = row.getInt(4);
          String counts =
              inboxClicks == 0
                  ? row.getString(2)
                  : Counts.of(
                          new ClickKey(linkId, start, ClickDetails.decode(row.getString(2))),
                          inboxClicks)
                      .encode();
          if (inboxClicks > 0 || quarters == Quarters.PER_DAY) {
            Counts.forEachQuarter(Quarters.dayOf(start), counts, series);
          }
          if (start >= span.first() && start + quarters <= span.last()) {
            breakdowns.add(counts);
          }
        },
        linkId,
        series.needed().first(),
        span.first(),
        span.firstDay(),
        span.endDay(),
        span.last());
    return series.report(
        breakdowns.lists(
            series.people(),
            checksums -> Destinations.resolve(sql, List.of(linkId), checksums, audience),
            addresses));
  }

  /** Whether a guest may be told the link's address. */
  public boolean isOpenToAll(Link link) {
    return database.transaction(
        sql ->
            sql.exists("select from link l where id = ? and " + Audience.OPEN_TO_ALL, link.id()));
  }
}
