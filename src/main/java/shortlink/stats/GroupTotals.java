package shortlink.stats;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import shortlink.click.Dimension;
import shortlink.platform.postgres.Sql;

/**
 * The totals of each {@link Group} by UTC day, while one roll-up changes them. Changes are written
 * whenever enough have gathered.
 *
 * <p>A group's day is the sum of its links' days, except that its smallest referrers and
 * destinations become "other". So a name never has more than its true count, and sums are exact.
 */
final class GroupTotals {
  static final int REFERRERS_PER_DAY = 1_000;
  static final int DESTINATIONS_PER_DAY = 300;

  private static final int COUNTS_IN_MEMORY = 100_000;
  private static final int DAYS_PER_STATEMENT = 200;

  private record Day(Group group, int start) {}

  private final Sql sql;
  private final Map<Day, Counts> changes = new HashMap<>();
  private int countsHeld;

  GroupTotals(Sql sql) {
    this.sql = sql;
  }

  /** Adds a day's clicks to those groups that many times: -1 takes them away. */
  void add(List<Group> groups, int day, Counts counts, int factor) {
    for (Group group : groups) {
      Counts change = changes.computeIfAbsent(new Day(group, day), key -> new Counts());
      countsHeld -= change.size();
      change.addAll(counts, factor);
      countsHeld += change.size();
    }
    if (countsHeld >= COUNTS_IN_MEMORY || changes.size() >= COUNTS_IN_MEMORY / 10) {
      store();
    }
  }

  void store() {
    List<Day> days = List.copyOf(changes.keySet());
    for (int from = 0; from < days.size(); from += DAYS_PER_STATEMENT) {
      store(days.subList(from, Math.min(days.size(), from + DAYS_PER_STATEMENT)));
    }
    countsHeld = 0;
  }

  private void store(List<Day> days) {
    long[] workspaces = days.stream().mapToLong(day -> day.group().workspaceId()).toArray();
    long[] owners = days.stream().mapToLong(day -> day.group().ownerId()).toArray();
    String[] tags = days.stream().map(day -> day.group().tag()).toArray(String[]::new);
    int[] starts = days.stream().mapToInt(Day::start).toArray();
    int[] domains = days.stream().mapToInt(day -> day.group().domainId()).toArray();
    String[] times = new String[days.size()];
    String[] details = new String[days.size()];
    sql.forEach(
        """
        select n - 1, coalesce(times || details, '')
        from unnest(?, ?, ?, ?, ?) with ordinality as k(workspace_id, owner_id, tag, start, domain_id, n)
          left join click_group_day using (workspace_id, owner_id, tag, start, domain_id)
        """,
        row -> {
          int index = row.getInt(1);
          Counts counts = Objects.requireNonNull(changes.remove(days.get(index)));
          counts.addEncoded(row.getString(2));
          counts.settleNegatives();
          counts.keepLargest(Dimension.REFERRERS, REFERRERS_PER_DAY);
          counts.keepLargest(Dimension.DESTINATIONS, DESTINATIONS_PER_DAY);
          counts.keepLargest(Dimension.ADDRESSES, 0);
          times[index] = counts.encodeTimes();
          details[index] = counts.encodeDetails();
        },
        workspaces,
        owners,
        tags,
        starts,
        domains);
    sql.update(
        """
        with given as (select * from unnest(?, ?, ?, ?, ?, ?, ?) as k(workspace_id, owner_id, tag, start, domain_id, times, details)),
          emptied as (delete from click_group_day d using given g where g.times = ''
            and (d.workspace_id, d.owner_id, d.tag, d.start, d.domain_id) = (g.workspace_id, g.owner_id, g.tag, g.start, g.domain_id))
        insert into click_group_day select * from given where times <> ''
        on conflict (workspace_id, owner_id, tag, start, domain_id) do update set times = excluded.times, details = excluded.details
        """,
        workspaces,
        owners,
        tags,
        starts,
        domains,
        times,
        details);
  }
}
