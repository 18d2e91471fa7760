package shortlink.click;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.click.ClickDetails.Dimension;
import shortlink.link.LinkName;
import shortlink.link.LinkSearch;
import shortlink.link.Tags;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;

/** Clicks over time. The work follows the days in the range, not the clicks or the links. */
@Singleton
public class Statistics {
  private static final int REFERRERS_SHOWN = 100;
  private static final int DESTINATIONS_SHOWN = 200;

  /** Past this many names in a range, the smaller referrers and destinations become "other". */
  private static final int NAMES_IN_MEMORY = 10_000;

  /**
   * The days that the range touches, the quarter hours at either end, and the inbox: one statement,
   * so one snapshot. A day has its clicks by quarter hour, but its breakdowns only as a whole.
   */
  private static final String OF_LINK =
      """
      with r as not materialized (select ?::bigint as link, ?::int as first, ?::int as first_day, ?::int as end_day, ?::int as last)
      select start, counts, 0, span from r, click_period where link_id = link and span = 96 and start > first - 96 and start < last
      union all
      select start, counts, 0, span from r, click_period where link_id = link and span = 1 and start >= first and start < first_day
      union all
      select start, counts, 0, span from r, click_period where link_id = link and span = 1 and start >= end_day and start < last
      union all
      select quarter, profile, sum(clicks), 0 from r, click_inbox where link_id = link and quarter >= first and quarter < last and clicks > 0 group by 1, 2
      """;

  private final Database database;
  private final LinkSearch links;

  @Inject
  Statistics(Database database, LinkSearch links) {
    this.database = database;
    this.links = links;
  }

  /** Also for a deleted link that can still be restored. */
  public Report ofLink(Actor actor, LinkName name, Range range) {
    long linkId = links.getEvenIfDeleted(actor, name).id();
    return database.read(sql -> ofLink(sql, linkId, range));
  }

  /** All the links that the actor sees, or those with a tag. Deleted links do not count. */
  public Report overview(Actor actor, @Nullable String tag, Range range) {
    String group =
        GroupTotals.name(
            actor.admin() ? null : actor.userId(),
            tag == null || tag.isBlank() ? null : Tags.check("tag", tag));
    var series = new Series(range);

    database.write(
        sql ->
            sql.forEach(
                "select start, counts from click_group_day where name = ? and start >= ? and start < ?",
                row -> series.add(row.getInt(1), Counts.decode(row.getString(2))),
                group,
                Quarters.dayOf(Quarters.containing(range.from())),
                Quarters.containing(range.to())));
    return series.report(Map.of());
  }

  static Report ofLink(Sql sql, long linkId, Range range) {
    int first = Quarters.containing(range.from());
    int last = Quarters.containing(range.to());
    int firstDay = Math.min(last, Quarters.dayOf(first + Quarters.PER_DAY - 1));
    int endDay = Math.max(firstDay, Quarters.dayOf(last));
    var series = new Series(range);
    var all = new Counts();
    sql.forEach(
        OF_LINK,
        row -> {
          long inboxClicks = row.getLong(3);
          Counts counts =
              inboxClicks == 0
                  ? Counts.decode(row.getString(2))
                  : Counts.of(new ClickKey(linkId, row.getInt(1), row.getString(2)), inboxClicks);
          int start = row.getInt(1);
          int span = row.getInt(4);
          if (span != 1) {
            series.add(Quarters.dayOf(start), counts);
          }
          if (start >= first && start + span <= last) {
            all.addAll(counts);
          }
          if (all.size() > NAMES_IN_MEMORY) {
            all.keepLargest(Dimension.REFERRERS, NAMES_IN_MEMORY / 4);
            all.keepLargest(Dimension.DESTINATIONS, NAMES_IN_MEMORY / 4);
          }
        },
        linkId,
        first,
        firstDay,
        endDay,
        last);
    // The quarter hours at either end are gone if they are older than SHORTLINK_STATS_DETAIL_DAYS.
    all.fillUpTo(series.people());
    all.keepLargest(Dimension.REFERRERS, REFERRERS_SHOWN);
    all.keepLargest(Dimension.DESTINATIONS, DESTINATIONS_SHOWN);
    var breakdowns = new EnumMap<Dimension, List<Report.Item>>(Dimension.class);
    for (Dimension dimension : Dimension.values()) {
      breakdowns.put(dimension, all.by(dimension));
    }
    breakdowns.put(
        Dimension.DESTINATIONS, withTargets(sql, linkId, all.by(Dimension.DESTINATIONS)));
    return series.report(breakdowns);
  }

  private static List<Report.Item> withTargets(Sql sql, long linkId, List<Report.Item> marks) {
    if (marks.isEmpty()) {
      return marks;
    }
    // Only these are kept, since a link's history may hold any number of targets.
    var targets = new HashMap<String, String>();
    marks.forEach(
        item ->
            targets.put(
                item.name(),
                item.name().equals(ClickDetails.OTHER)
                    ? ClickDetails.OTHER
                    : ClickDetails.UNKNOWN));
    sql.forEach(
        "select distinct jsonb_path_query(fields::jsonb, 'lax $.**.targetUrl') #>> '{}' from link_version where link_id = ?",
        row -> targets.replace(ClickDetails.mark(row.getString(1)), row.getString(1)),
        linkId);
    return marks.stream()
        .map(
            item ->
                new Report.Item(
                    targets.getOrDefault(item.name(), ClickDetails.UNKNOWN), item.clicks()))
        .toList();
  }
}
