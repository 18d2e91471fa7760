package shortlink.link;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.UUID;
import shortlink.platform.postgres.Sql;

/** The uses of limited links as rows. Whoever writes them holds the link's row lock. */
final class UseRows {
  /** For this long after a page's first submit, another submit of it spends nothing. */
  private static final String REPEATS_WITHIN = "interval '30 seconds'";

  /** One visitor's try. Every submit of one page has the same {@code ticket}. */
  record Attempt(UUID id, UUID ticket) {}

  /** What one transaction decided, in the order of its attempts. */
  record Spent(List<ClickLimits.Use> uses, boolean tookTheLast) {}

  private record Count(long uses, long left) {}

  private final UUID node = UUID.randomUUID();

  Spent spend(Sql sql, long linkId, List<Attempt> attempts) {
    Count count = lock(sql, linkId);
    var known =
        new HashSet<>(
            sql.list(
                "select ticket from link_use where link_id = ? and ticket = any(?) and is_first and used_at > now() - "
                    + REPEATS_WITHIN,
                row -> row.getObject(1, UUID.class),
                linkId,
                tickets(attempts)));
    var uses = new ArrayList<ClickLimits.Use>();
    var admitted = new ArrayList<Attempt>();
    var first = new ArrayList<Boolean>();
    long spent = 0;
    for (Attempt attempt : attempts) {
      boolean repeat = known.contains(attempt.ticket());
      if (!repeat && spent >= count.left()) {
        uses.add(ClickLimits.Use.NONE_LEFT);
        continue;
      }
      known.add(attempt.ticket());
      spent += repeat ? 0 : 1;
      uses.add(repeat ? ClickLimits.Use.REPEATED : ClickLimits.Use.SPENT);
      admitted.add(attempt);
      first.add(!repeat);
    }
    if (!admitted.isEmpty()) {
      sql.update(
          """
          with tries as (insert into link_use (link_id, node, ticket, attempt, is_first) select ?, ?, * from unnest(?, ?, ?))
          update link set uses = ? where id = ?
          """,
          linkId,
          node,
          tickets(admitted),
          ids(admitted),
          first.toArray(Boolean[]::new),
          count.uses() + spent,
          linkId);
    }
    return new Spent(uses, spent > 0 && spent == count.left());
  }

  /**
   * True proves that the attempts' transaction committed. False proves nothing, since it may still
   * commit.
   */
  boolean exist(Sql sql, long linkId, List<Attempt> attempts) {
    return sql.exists(
        "select from link_use where link_id = ? and ticket = any(?) and attempt = any(?)",
        linkId,
        tickets(attempts),
        ids(attempts));
  }

  /**
   * Undoes those attempts, if they happened. The lock waits for their transaction to end either
   * way. Returns those whose use stays spent, because another submit of the same page has landed on
   * it.
   */
  List<UUID> giveBack(Sql sql, long linkId, List<Attempt> attempts) {
    lock(sql, linkId);
    List<Attempt> spenders =
        sql.list(
            """
            with undone as (delete from link_use where link_id = ? and ticket = any(?) and attempt = any(?) returning *)
            select attempt, ticket from undone where is_first
            """,
            row -> new Attempt(row.getObject(1, UUID.class), row.getObject(2, UUID.class)),
            linkId,
            tickets(attempts),
            ids(attempts));
    List<UUID> landed =
        sql.list(
            "update link_use set is_first = true where link_id = ? and ticket = any(?) and not is_first returning ticket",
            row -> row.getObject(1, UUID.class),
            linkId,
            tickets(spenders));
    List<UUID> kept =
        spenders.stream()
            .filter(attempt -> landed.contains(attempt.ticket()))
            .map(Attempt::id)
            .toList();
    sql.update(
        "update link set uses = greatest(0, uses - ?) where id = ?",
        spenders.size() - kept.size(),
        linkId);
    return kept;
  }

  /**
   * A node deletes its own rows after two minutes, and the rows of nodes that have died after a
   * week.
   */
  int forgetSome(Sql sql, int most) {
    return sql.update(
        """
        delete from link_use where ctid = any(array(
          select ctid from link_use where used_at < now() - case node when ? then interval '2 minutes' else interval '7 days' end limit ?))
        """,
        node,
        most);
  }

  private static Count lock(Sql sql, long linkId) {
    return sql.one(
            "select uses, coalesce(max_clicks - uses, ?) from link where id = ? for no key update",
            row -> new Count(row.getLong(1), row.getLong(2)),
            Long.MAX_VALUE,
            linkId)
        .orElse(new Count(0, 0));
  }

  private static Object ids(List<Attempt> attempts) {
    return attempts.stream().map(Attempt::id).toArray(UUID[]::new);
  }

  private static Object tickets(List<Attempt> attempts) {
    return attempts.stream().map(Attempt::ticket).toArray(UUID[]::new);
  }
}
