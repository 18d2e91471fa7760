package shortlink.feed;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import shortlink.platform.postgres.Sql;

/** The change feed as a table. */
public final class FeedRows {
  /** With the next constant, this bounds what one read holds in memory. */
  private static final int KEYS_PER_ROW = 250;

  static final int ROWS_PER_READ = 100;

  /**
   * A node that has missed more than this rebuilds its caches, and an older cached entry is a miss.
   */
  private static final String KEPT_FOR = "interval '10 minutes'";

  private static final String FROM =
      """
      select position, stamp, kind, case when position > ? then keys else '{}' end as keys, array(select id from node) as members
      from change_feed where position >= ? order by position limit %d
      """
          .formatted(ROWS_PER_READ);

  private FeedRows() {}

  /** The keys get their position when the transaction commits. */
  public static void append(Sql sql, Change.Kind kind, List<String> keys) {
    for (int from = 0; from < keys.size(); from += KEYS_PER_ROW) {
      List<String> some = keys.subList(from, Math.min(keys.size(), from + KEYS_PER_ROW));
      sql.queue(
          "insert into change_feed (kind, keys) values (?, ?)",
          kind.name().toLowerCase(Locale.ROOT),
          some.toArray(String[]::new));
    }
  }

  /** Rows of the feed, and the members as the same snapshot has them. */
  record Page(List<Change> changes, Set<UUID> members) {}

  /** The row at that position, without its keys, and those after it. */
  static Page from(Sql sql, long position) {
    var members = new HashSet<UUID>();
    List<Change> changes =
        sql.list(
            FROM,
            row -> {
              Collections.addAll(members, (UUID[]) row.getArray("members").getArray());
              return new Change(
                  new Position(row.getLong(1), row.getLong(2)),
                  Change.Kind.valueOf(row.getString(3).toUpperCase(Locale.ROOT)),
                  Sql.strings(row, "keys"));
            },
            position,
            position);
    return new Page(changes, members);
  }

  /**
   * Keeps the newest of the old rows, since nodes continue reading from it. Returns false if no row
   * was dropped.
   */
  static boolean dropSomeOld(Sql sql) {
    return sql.update(
            "delete from change_feed where position < least((select min(position) + 10000 from change_feed),"
                + (" (select coalesce(max(position), 0) from change_feed where added_at < now() - "
                    + KEPT_FOR
                    + "))"))
        > 0;
  }
}
