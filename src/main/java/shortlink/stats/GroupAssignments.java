package shortlink.stats;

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
import org.jspecify.annotations.Nullable;
import shortlink.click.Quarters;
import shortlink.platform.json.Flat;
import shortlink.platform.json.Json;
import shortlink.platform.postgres.Sql;
import shortlink.stats.Group.LinkGrouping;

/**
 * The groups whose totals include each of some links. A link counts towards the groups that it is
 * in now, so its past clicks move when it is tagged, handed over, deleted or restored. One
 * transaction moves a limited number of rows, and the other links stay in their old groups until a
 * later one.
 */
final class GroupAssignments {
  private static final int LINKS_SIZED_AT_ONCE = 200;

  /**
   * @param exists false once the link's statistics are to be erased
   * @param was where its clicks are counted, or null for nowhere
   * @param is where they belong, or null for a deleted link
   */
  private record Member(
      long linkId, boolean exists, @Nullable LinkGrouping was, @Nullable LinkGrouping is) {
    boolean hasChanged() {
      return !exists || !Objects.equals(was, is);
    }

    Move move() {
      return new Move(this, without(was, is), without(is, was));
    }

    private static List<Group> without(
        @Nullable LinkGrouping grouping, @Nullable LinkGrouping other) {
      var excluded = new HashSet<>(groups(other));
      return groups(grouping).stream().filter(group -> !excluded.contains(group)).toList();
    }
  }

  /** A row of {@code click_membership}. */
  private record Membership(long linkId, @Flat.Inline LinkGrouping grouping) {
    static Stream<Membership> of(Member member) {
      return Stream.ofNullable(member.is())
          .map(grouping -> new Membership(member.linkId(), grouping));
    }
  }

  private record Move(Member member, List<Group> left, List<Group> joined) {
    int rowsPerDay() {
      return left.size() + joined.size() + (member.exists() ? 0 : Quarters.PER_DAY);
    }
  }

  private final Sql sql;
  private final GroupTotals totals;
  private final Map<Long, Member> members = new TreeMap<>();
  private final NavigableSet<Long> postponed = new TreeSet<>();

  GroupAssignments(Sql sql, GroupTotals totals, long[] linkIds) {
    this.sql = sql;
    this.totals = totals;
    sql.forEach(
        """
        select k.id, t.link_id is not null, m.link_id is not null, m.workspace_id, m.owner_id, m.domain_id, m.tags,
          t.link_id is not null and l.deleted_at is null, coalesce(l.team_id, l.owner_id, 0), coalesce(l.owner_id, 0), l.domain_id, l.tags
        from unnest(?) as k(id) left join link l on l.id = k.id left join link_total t on t.link_id = k.id
          left join click_membership m on m.link_id = k.id
        """,
        row ->
            members.put(
                row.getLong(1),
                new Member(row.getLong(1), row.getBoolean(2), grouping(row, 3), grouping(row, 8))),
        linkIds);
  }

  /**
   * Brings the links' groups up to date, and erases the past of those that are gone.
   *
   * @param mostRows how many rows of totals to move or delete; one link may take more by itself
   */
  void update(long mostRows) {
    apply(asManyAsFit(members.values().stream().filter(Member::hasChanged).toList(), mostRows));
  }

  /** Erases the links' past, although they still exist. */
  void erase() {
    apply(
        members.values().stream()
            .map(member -> new Member(member.linkId(), false, member.was(), null).move())
            .toList());
  }

  boolean exists(long linkId) {
    Member member = members.get(linkId);
    return member != null && member.exists();
  }

  List<Group> groupsOf(long linkId) {
    Member member = Objects.requireNonNull(members.get(linkId));
    return groups(postponed.contains(linkId) ? member.was() : member.is());
  }

  /** The links that are still to be moved, in order. */
  NavigableSet<Long> postponed() {
    return postponed;
  }

  private List<Move> asManyAsFit(List<Member> changed, long mostRows) {
    var due = new ArrayList<Move>();
    var days = new HashMap<Long, Long>();
    long rows = 0;
    for (int i = 0; i < changed.size(); i++) {
      Member member = changed.get(i);
      if (rows >= mostRows) {
        postponed.add(member.linkId());
        continue;
      }
      if (i % LINKS_SIZED_AT_ONCE == 0) {
        sql.forEach(
            "select link_id, count(*) from click_period where link_id = any(?) and span = 96 group by 1",
            row -> days.put(row.getLong(1), row.getLong(2)),
            changed.stream()
                .skip(i)
                .limit(LINKS_SIZED_AT_ONCE)
                .mapToLong(Member::linkId)
                .toArray());
      }
      due.add(member.move());
      rows += days.getOrDefault(member.linkId(), 0L) * due.getLast().rowsPerDay();
    }
    return due;
  }

  private void apply(List<Move> moves) {
    if (moves.isEmpty()) {
      return;
    }
    var byLink = new HashMap<Long, Move>();
    moves.forEach(move -> byLink.put(move.member().linkId(), move));
    long[] ids = byLink.keySet().stream().mapToLong(Long::longValue).toArray();
    // Ordered by day, so that the links' changes to one group's day are merged in memory.
    sql.forEach(
        "select link_id, start, counts from click_period where link_id = any(?) and span = 96 order by start",
        row -> {
          Move move = Objects.requireNonNull(byLink.get(row.getLong(1)));
          Counts counts = Counts.decode(row.getString(3));
          totals.add(move.left(), row.getInt(2), counts, -1);
          totals.add(move.joined(), row.getInt(2), counts, 1);
        },
        ids);
    sql.update("delete from click_membership where link_id = any(?)", ids);
    sql.update(
        "insert into click_membership select * from json_populate_recordset(null::click_membership, ?::json)",
        Json.rows(moves.stream().map(Move::member).flatMap(Membership::of)));
    sql.update(
        "delete from click_period where link_id = any(?)",
        moves.stream()
            .map(Move::member)
            .filter(member -> !member.exists())
            .mapToLong(Member::linkId)
            .toArray());
  }

  private static List<Group> groups(@Nullable LinkGrouping grouping) {
    return grouping == null ? List.of() : grouping.groups();
  }

  /** Reads the four columns of a grouping, if the one before them is true. */
  private static @Nullable LinkGrouping grouping(ResultSet row, int column) throws SQLException {
    return row.getBoolean(column)
        ? new LinkGrouping(
            row.getLong(column + 1),
            row.getLong(column + 2),
            row.getInt(column + 3),
            List.of((String[]) row.getArray(column + 4).getArray()))
        : null;
  }
}
