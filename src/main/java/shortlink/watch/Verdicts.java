package shortlink.watch;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import shortlink.event.EventLog;
import shortlink.event.EventType;
import shortlink.link.model.Link;
import shortlink.link.write.LinkChange;
import shortlink.platform.postgres.Rows;
import shortlink.platform.postgres.Sql;
import shortlink.platform.text.Host;
import shortlink.url.TargetUrl;

/**
 * The stored verdicts, which a link shows as its health. It keeps them and the schedule in step
 * with the links' changes.
 */
@Singleton
class Verdicts {
  /**
   * Queues watched links and drops outdated verdicts. It runs while fetching is off too, so that
   * the queue is ready once that is turned on.
   */
  void linksSaved(@Observes LinkChange.Saved saved) {
    Sql sql = saved.sql();
    if (saved.action() != LinkChange.Action.CREATED) {
      sql.update(
          """
          with saved as (select * from unnest(?, ?, ?, ?) as s(link_id, targets, watch, deleted)),
          unqueued as (
            delete from target_fetch f using saved s
            where f.link_id = s.link_id and (s.deleted or f.purpose = 'check' and not s.watch and not f.asked) returning f.link_id)
          delete from link_check c using saved s
          where c.link_id = s.link_id and (s.deleted or c.targets <> s.targets or c.link_id in (select link_id from unqueued))
          """,
          saved.links().stream().mapToLong(Link::id).toArray(),
          saved.links().stream().map(Digests::ofTargets).toArray(String[]::new),
          saved.links().stream().map(link -> link.fields().watch()).toArray(Boolean[]::new),
          saved.links().stream().map(Link::isDeleted).toArray(Boolean[]::new));
    }
    List<Link> watched =
        saved.links().stream().filter(link -> link.fields().watch() && !link.isDeleted()).toList();
    if (!watched.isEmpty()) {
      FetchQueue.CHECK.add(sql, watched, false);
    }
  }

  void erasing(@Observes LinkChange.Erasing erasing) {
    erasing.sql().update("delete from target_fetch where link_id = ?", erasing.link().id());
  }

  static Verdict of(Sql sql, Link link) {
    return sql.one(
            "select *, suspect as target, suspected_at as since from link_check where link_id = ? and state is not null",
            row ->
                new Verdict(
                    row.getString("state"),
                    row.getString("suspect") == null
                        ? null
                        : Rows.read(row, Verdict.Suspicion.class)),
            link.id())
        .orElse(Verdict.UNKNOWN);
  }

  static void forget(Sql sql, Link link) {
    sql.update("delete from link_check where link_id = ?", link.id());
  }

  /** Judges a locked link by what its targets showed, and stores the verdict. */
  static Verdict record(Sql sql, Link link, List<Finding> findings) {
    Verdict before = of(sql, link);
    // PostgreSQL's clock, so that nodes need not agree on the time.
    Instant now = sql.one("select now()", row -> Sql.instant(row, "now")).orElseThrow();
    noteChecks(sql, findings, before);
    Optional<Finding> decisive = Finding.decisive(findings);
    Verdict verdict =
        decisive
            .map(finding -> before.after(finding, now, since -> Hosts.since(sql, since)))
            .orElse(Verdict.UNKNOWN);
    Optional<Verdict.Suspicion> suspicion = Optional.ofNullable(verdict.suspicion());
    forget(sql, link);
    sql.update(
        """
        insert into link_check (link_id, state, status, checked_at, moved_to, targets, suspect, strikes, suspected_at, struck_at)
        values (?, ?, ?::int, now(), ?, ?, ?, ?, ?::timestamptz, ?::timestamptz)
        """,
        link.id(),
        verdict.state(),
        decisive.map(Finding::status).orElse(null),
        newAddress(link, findings).orElse(null),
        Digests.ofTargets(link),
        suspicion.map(Verdict.Suspicion::target).orElse(null),
        suspicion.map(Verdict.Suspicion::strikes).orElse(0),
        suspicion.map(Verdict.Suspicion::since).orElse(null),
        suspicion.map(Verdict.Suspicion::struckAt).orElse(null));
    if (verdict.isBroken() && !before.isBroken()) {
      EventLog.record(sql, EventType.BROKEN, List.of(link));
    }
    return verdict;
  }

  /**
   * Records each host's result, by which an outage of our own network is found. Retries are left
   * out, or a few dead sites would look like one.
   */
  private static void noteChecks(Sql sql, List<Finding> findings, Verdict before) {
    findings.stream()
        .filter(
            finding ->
                finding.kind() == Finding.Kind.WORKS
                    || (finding.kind().fails() && !before.suspects(finding.target())))
        // In one order on every node, since each locks its host's row.
        .sorted(Comparator.comparing(finding -> finding.target().host().map(Host::name).orElse("")))
        .forEach(
            finding ->
                finding
                    .target()
                    .host()
                    .ifPresent(host -> Hosts.recordCheck(sql, host, finding.kind().fails())));
  }

  private static Optional<String> newAddress(Link link, List<Finding> findings) {
    return findings.stream()
        .filter(finding -> finding.target().equals(link.policy().targetUrl()))
        .findFirst()
        .map(Finding::movedTo)
        .filter(address -> address.length() <= TargetUrl.MAX_BYTES);
  }
}
