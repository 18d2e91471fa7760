package shortlink.watch;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import shortlink.link.model.Link;
import shortlink.platform.outbound.Workers;
import shortlink.platform.postgres.Condition;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Lease;
import shortlink.platform.postgres.Rows;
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
  private static final Duration LEASE = Duration.ofMinutes(3);

  private static final int LOOK_AHEAD = 200;

  /** A link that this node alone may work on. */
  record Task(long linkId, Lease lease, boolean asked) {}

  private record Due(long linkId, String host, boolean asked, boolean hostBusy) {}

  /** Gives each free thread a link that is due, no two of them on one host. */
  void dispatch(Database database, Workers workers, Consumer<Task> work) {
    int room = workers.free();
    if (room > 0) {
      database
          .transaction(sql -> takeDue(sql, room))
          .forEach(task -> workers.start(() -> work.accept(task)));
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

  /** Leases that link even if it is not due. Empty while another thread or node has it. */
  Optional<Task> takeNow(Sql sql, Link link) {
    sql.update(
        "insert into target_fetch (link_id, purpose, host, asked) values (?, ?, ?, true) on conflict do nothing",
        link.id(),
        toString(),
        Digests.ofMainHost(link));
    return take(sql, link.id(), true);
  }

  static void comeBackIn(Sql sql, Task task, Duration wait) {
    task.lease()
        .update(
            sql, "due_at = now() + ? * interval '1 second', postponements = 0", wait.toSeconds());
    task.lease().release(sql);
  }

  @Override
  public String toString() {
    return Text.word(this);
  }

  private List<Task> takeDue(Sql sql, int most) {
    List<Due> due =
        sql.list(
            """
            select link_id, host, asked, exists (select from fetch_host h where h.host = f.host and greatest(h.leased_until, retry_at) > now()) as host_busy
            from target_fetch f where purpose = ? and due_at <= now() and %s order by due_at limit ? for no key update skip locked
            """
                .formatted(Lease.FREE),
            Rows.as(Due.class),
            toString(),
            LOOK_AHEAD);
    var hosts = new HashSet<String>();
    var ready = new ArrayList<Due>();
    var crowded = new ArrayList<Due>();
    due.forEach(link -> (!link.hostBusy() && hosts.add(link.host()) ? ready : crowded).add(link));
    if (!crowded.isEmpty()) {
      postpone(sql, crowded);
    }
    return ready.stream()
        .limit(most)
        .flatMap(link -> take(sql, link.linkId(), link.asked()).stream())
        .toList();
  }

  /**
   * A random wait that grows each time spreads one host's many links out, so that other hosts'
   * links are not stuck behind them.
   */
  private void postpone(Sql sql, List<Due> links) {
    sql.update(
        """
        update target_fetch f
        set postponements = postponements + 1, due_at = random() * power(3, least(postponements, 9)) * interval '1 second'
          + greatest(now(), (select retry_at from fetch_host h where h.host = f.host))
        where purpose = ? and link_id = any(?)
        """,
        toString(),
        links.stream().mapToLong(Due::linkId).toArray());
  }

  private Optional<Task> take(Sql sql, long linkId, boolean asked) {
    var lease =
        new Lease(
            "target_fetch", Condition.of("link_id = ? and purpose = ?", linkId, toString()), LEASE);
    return lease.take(sql) ? Optional.of(new Task(linkId, lease, asked)) : Optional.empty();
  }
}
