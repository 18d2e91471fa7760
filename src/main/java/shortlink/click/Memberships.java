package shortlink.click;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import shortlink.platform.Json;
import shortlink.platform.postgres.Sql;

/**
 * The groups whose totals include each of some links. A link counts towards the groups that it is
 * in now, so its past moves along when it is tagged, handed over, deleted or restored. One
 * transaction moves only so much, and the links that are left stay in their old groups until their
 * turn.
 */
final class Memberships {
  /** Rows of totals to move or delete. One link may take more by itself. */
  private static final long ROWS_PER_TRANSACTION = 200_000;

  private record Member(
      long linkId, boolean exists, List<String> left, List<String> joined, List<String> stayed) {
    boolean hasChanged() {
      return !exists || !left.isEmpty() || !joined.isEmpty();
    }

    List<String> groups(boolean moved) {
      return Stream.concat(stayed.stream(), (moved ? joined : left).stream()).toList();
    }
  }

  private final Sql sql;
  private final GroupTotals groups;
  private final Map<Long, Member> members = new TreeMap<>();
  private final NavigableSet<Long> postponed = new TreeSet<>();

  /** Brings those links' groups up to date, and erases the past of those that are gone. */
  Memberships(Sql sql, GroupTotals groups, long[] linkIds) {
    this.sql = sql;
    this.groups = groups;
    sql.list(
            """
            select k.id, t.link_id is not null as exists, l.deleted_at is null as live, l.owner_id,
              coalesce(l.tags, '{}') as tags, coalesce(m.groups, '{}') as groups
            from unnest(?) as k(id) left join link l on l.id = k.id left join link_total t on t.link_id = k.id
              left join click_membership m on m.link_id = k.id
            """,
            Memberships::member,
            linkIds)
        .forEach(member -> members.put(member.linkId(), member));
    List<Member> changed = members.values().stream().filter(Member::hasChanged).toList();
    if (!changed.isEmpty()) {
      List<Member> due = asManyAsFit(changed);
      move(
          due.stream()
              .filter(member -> !member.left().isEmpty() || !member.joined().isEmpty())
              .toList());
      erase(due.stream().filter(member -> !member.exists()).toList());
    }
  }

  boolean exists(long linkId) {
    Member member = members.get(linkId);
    return member != null && member.exists();
  }

  List<String> groupsOf(long linkId) {
    return Objects.requireNonNull(members.get(linkId)).groups(!postponed.contains(linkId));
  }

  /** The links that are still to be moved, in order. */
  NavigableSet<Long> postponed() {
    return postponed;
  }

  private List<Member> asManyAsFit(List<Member> changed) {
    var days = new HashMap<Long, Long>();
    sql.forEach(
        "select link_id, count(*) from click_period where link_id = any(?) and span = ? group by 1",
        row -> days.put(row.getLong(1), row.getLong(2)),
        ids(changed),
        Quarters.PER_DAY);
    var due = new ArrayList<Member>();
    long rows = 0;
    for (Member member : changed) {
      if (rows >= ROWS_PER_TRANSACTION) {
        postponed.add(member.linkId());
      } else {
        due.add(member);
        int rowsPerDay =
            member.left().size()
                + member.joined().size()
                + (member.exists() ? 0 : Quarters.PER_DAY);
        rows += days.getOrDefault(member.linkId(), 0L) * rowsPerDay;
      }
    }
    return due;
  }

  /** Day by day, so that the links' changes to one group's day meet in memory. */
  private void move(List<Member> moved) {
    if (moved.isEmpty()) {
      return;
    }
    sql.forEach(
        "select link_id, start, counts from click_period where link_id = any(?) and span = ? order by start",
        row -> {
          Member member = Objects.requireNonNull(members.get(row.getLong(1)));
          Counts counts = Counts.decode(row.getString(3));
          groups.add(member.left(), row.getInt(2), counts, -1);
          groups.add(member.joined(), row.getInt(2), counts, 1);
        },
        ids(moved),
        Quarters.PER_DAY);
    sql.update(
        """
        insert into click_membership select link_id, groups from json_populate_recordset(null::click_membership, ?::json)
        on conflict (link_id) do update set groups = excluded.groups
        """,
        Json.text(
            moved.stream()
                .map(m -> Map.of("link_id", m.linkId(), "groups", m.groups(true)))
                .toList()));
  }

  private void erase(List<Member> gone) {
    if (!gone.isEmpty()) {
      sql.update("delete from click_period where link_id = any(?)", ids(gone));
      sql.update("delete from click_membership where link_id = any(?)", ids(gone));
    }
  }

  private static long[] ids(List<Member> members) {
    return members.stream().mapToLong(Member::linkId).toArray();
  }

  private static Member member(ResultSet row) throws SQLException {
    boolean exists = row.getBoolean("exists");
    var now = new HashSet<String>();
    if (exists && row.getBoolean("live")) {
      Long ownerId = row.getObject("owner_id", Long.class);
      now.add(GroupTotals.name(null, null));
      now.add(GroupTotals.name(ownerId, null));
      for (String tag : Sql.strings(row, "tags")) {
        now.add(GroupTotals.name(null, tag));
        now.add(GroupTotals.name(ownerId, tag));
      }
    }
    var left = new ArrayList<String>();
    var stayed = new ArrayList<String>();
    Sql.strings(row, "groups").forEach(group -> (now.remove(group) ? stayed : left).add(group));
    return new Member(row.getLong("id"), exists, left, List.copyOf(now), stayed);
  }
}
