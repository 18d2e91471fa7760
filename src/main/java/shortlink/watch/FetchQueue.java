package shortlink.watch;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import shortlink.link.model.Link;
import shortlink.platform.outbound.Workers;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;
import shortlink.platform.text.Text;

/**
 * The links whose targets are to be requested for one purpose. A node takes only as many as it has
 * threads for, each under a lease, so its memory does not depend on the queue's length.
 */
enum FetchQueue {
  TITLE,
  CHECK;

  /** Longer than the requests for one target can take. */
  private static final String LEASE = "now() + interval '3 minutes'";

  private static final int LOOK_AHEAD = 200;

  /** A link that this node alone may work on. */
  record Lease(long linkId, UUID id, boolean asked) {}

  private record Due(long linkId, String host, boolean hostBusy) {}

  /** Gives each free thread a link that is due, no two of them on one host. */
  void dispatch(Database database, Workers workers, Consumer<Lease> work) {
    int room = workers.free();
    if (room > 0) {
      database
          .transaction(sql -> takeDue(sql, room))
          .forEach(lease -> workers.start(() -> work.accept(lease)));
    }
  }

  /** A link that is queued already is brought forward, unless it has a verdict that still holds. */
  void add(Sql sql, List<Link> links, boolean asked) {
    sql.update(
        """
        insert into target_fetch as f (link_id, host, purpose, asked) select *, ?, ? from unnest(?, ?)
        on conflict (link_id, purpose) do update
        set host = excluded.host, asked = excluded.asked,
          due_at = case when exists (select from link_check c where c.link_id = f.link_id) then f.due_at else least(f.due_at, now()) end
        """,
        toString(),
        asked,
        links.stream().mapToLong(Link::id).toArray(),
        links.stream().map(Digests::ofMainHost).toArray(String[]::new));
  }

  /** Takes that link out of turn. Empty while another thread or node has it. */
  Optional<Lease> takeNow(Sql sql, Link link) {
    return sql.one(
        """
        insert into target_fetch as f (link_id, purpose, host, asked, lease, leased_until) values (?, ?, ?, true, gen_random_uuid(), %s)
        on conflict (link_id, purpose) do update set lease = excluded.lease, leased_until = excluded.leased_until
        where f.leased_until < now() returning lease
        """
            .formatted(LEASE),
        row -> new Lease(link.id(), row.getObject(1, UUID.class), true),
        link.id(),
        toString(),
        Digests.ofMainHost(link));
  }

  /** Extends the lease and locks its row. False if the lease is lost. */
  boolean renew(Sql sql, Lease lease) {
    return sql.update(
            "update target_fetch set leased_until = " + LEASE + " where link_id = ? and lease = ?",
            lease.linkId(),
            lease.id())
        > 0;
  }

  void comeBackIn(Sql sql, Lease lease, Duration wait) {
    sql.update(
        """
        update target_fetch set due_at = now() + ? * interval '1 second', postponements = 0, lease = null, leased_until = '-infinity'
        where link_id = ? and lease = ?
        """,
        wait.toSeconds(),
        lease.linkId(),
        lease.id());
  }

  void remove(Sql sql, Lease lease) {
    sql.update(
        "delete from target_fetch where link_id = ? and lease = ?", lease.linkId(), lease.id());
  }

  @Override
  public String toString() {
    return Text.word(this);
  }

  private List<Lease> takeDue(Sql sql, int most) {
    List<Due> due =
        sql.list(
            """
            select link_id, host, exists (select from fetch_host h where h.host = f.host and greatest(free_at, retry_at) > now())
            from target_fetch f where purpose = ? and due_at <= now() and leased_until < now() order by due_at limit ?
            """,
            row -> new Due(row.getLong(1), row.getString(2), row.getBoolean(3)),
            toString(),
            LOOK_AHEAD);
    if (due.isEmpty()) {
      return List.of();
    }
    var hosts = new HashSet<String>();
    var ready = new ArrayList<Long>();
    var crowded = new ArrayList<Long>();
    due.forEach(
        link -> (!link.hostBusy() && hosts.add(link.host()) ? ready : crowded).add(link.linkId()));
    // A random wait that grows each time spreads one host's many links out, so that other hosts'
    // links are not stuck behind them.
    change(
        sql,
        crowded,
        """
        postponements = postponements + 1, due_at = random() * power(3, least(postponements, 9)) * interval '1 second'
          + greatest(now(), (select retry_at from fetch_host h where h.host = f.host))
        """);
    return change(
        sql,
        ready.stream().limit(most).toList(),
        "lease = gen_random_uuid(), leased_until = " + LEASE);
  }

  /** Leaves out the rows that another node or an edit has got to first. */
  private List<Lease> change(Sql sql, List<Long> linkIds, String assignments) {
    return sql.list(
        """
        update target_fetch f set %s where purpose = ? and link_id = any(array(
          select link_id from target_fetch where purpose = ? and link_id = any(?) and due_at <= now() and leased_until < now()
          for update skip locked))
        returning link_id, lease, asked
        """
            .formatted(assignments),
        row -> new Lease(row.getLong(1), row.getObject(2, UUID.class), row.getBoolean(3)),
        toString(),
        toString(),
        linkIds.toArray(Long[]::new));
  }
}
