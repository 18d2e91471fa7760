package shortlink.watch;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Supplier;
import shortlink.platform.concurrent.Pause;
import shortlink.platform.outbound.Exchange;
import shortlink.platform.outbound.Outbound;
import shortlink.platform.postgres.Condition;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Lease;
import shortlink.platform.postgres.Sql;
import shortlink.platform.text.Host;

/**
 * Lets all nodes together make one request at a time to each host, and remembers how hosts have
 * fared.
 */
@Singleton
class Hosts {
  /** The pause between two requests to one host. */
  private static final Duration GAP = Duration.ofMillis(200);

  /** Only a node that died during its request keeps a host for this long. */
  private static final Duration LEASE = Outbound.DEADLINE.multipliedBy(3);

  /** A host cannot be requested now. */
  static final class Busy extends RuntimeException {
    final Duration retryAfter;

    Busy(Duration retryAfter) {
      super(null, null, false, false);
      this.retryAfter = retryAfter;
    }
  }

  private final Database database;

  @Inject
  Hosts(Database database) {
    this.database = database;
  }

  /**
   * Makes the request once this node holds the host's lease.
   *
   * @throws Busy if the host has asked for a pause, or others keep it for longer than one request
   *     can take
   */
  Exchange underLease(Host host, Supplier<Exchange> request) {
    String key = Digests.of(host);
    var lease = new Lease("fetch_host", Condition.of("host = ? and retry_at <= now()", key), LEASE);
    long giveUp = System.nanoTime() + Outbound.DEADLINE.plusSeconds(2).toNanos();
    while (!database.transaction(sql -> take(sql, key, lease))) {
      if (System.nanoTime() - giveUp > 0) {
        throw new Busy(LEASE);
      }
      Pause.of(GAP.dividedBy(2));
    }
    Exchange exchange = request.get();
    Duration pause =
        exchange instanceof Exchange.Answer answer && answer.status() >= 400
            ? answer.retryAfter()
            : Duration.ZERO;
    database.write(
        sql -> {
          lease.releaseAfter(sql, GAP);
          sql.update(
              "update fetch_host set retry_at = greatest(retry_at, now() + ? * interval '1 ms') where host = ?",
              pause.toMillis(),
              key);
        });
    return exchange;
  }

  static void recordCheck(Sql sql, Host host, boolean failed) {
    sql.update(
        "update fetch_host set looked_at = now(), failed = ? where host = ?",
        failed,
        Digests.of(host));
  }

  /**
   * How other hosts have fared since a target began to fail. Failures from the hour before count
   * too, but successes do not, since our own network may have broken after them.
   */
  static Verdict.Surroundings since(Sql sql, Instant suspectedAt) {
    return sql.one(
            """
            select count(*) filter (where failed), count(*) filter (where not failed and looked_at > ?),
              coalesce(bool_or(not failed and looked_at > ?), false)
            from (select failed, looked_at from fetch_host where looked_at > ? order by looked_at desc limit 100) latest
            """,
            row -> new Verdict.Surroundings(row.getInt(1), row.getInt(2), row.getBoolean(3)),
            suspectedAt,
            suspectedAt.plus(Duration.ofHours(12)),
            suspectedAt.minus(Duration.ofHours(1)))
        .orElseThrow();
  }

  void forgetIdle() {
    database.deleteInSteps("fetch_host", "leased_until < now() - interval '2 days'", 1_000);
  }

  private static boolean take(Sql sql, String key, Lease lease) {
    sql.update("insert into fetch_host (host) values (?) on conflict do nothing", key);
    if (lease.take(sql)) {
      return true;
    }
    long pause =
        sql.number(
            "select ceil(extract(epoch from greatest(retry_at, clock_timestamp()) - clock_timestamp())) from fetch_host where host = ?",
            key);
    if (pause > 0) {
      throw new Busy(Duration.ofSeconds(pause));
    }
    return false;
  }
}
