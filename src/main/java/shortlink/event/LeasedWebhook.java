package shortlink.event;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import shortlink.access.Actors;
import shortlink.audit.Audit;
import shortlink.platform.outbound.Endpoint;
import shortlink.platform.outbound.Outbound;
import shortlink.platform.postgres.Condition;
import shortlink.platform.postgres.Lease;
import shortlink.platform.postgres.Sql;

/**
 * A webhook that this node has leased. Nobody else delivers for it until the lease ends.
 *
 * @param secrets the current one, and its predecessor for a day
 * @param feedDue false while the webhook is paused or backing off, when only its queue is served
 */
record LeasedWebhook(
    UUID subscriptionId,
    Lease lease,
    Endpoint receiver,
    ReceiverHeaders headers,
    List<String> secrets,
    long delivered,
    boolean feedDue) {
  /** Several times what one run of deliveries and its last request can take. */
  private static final Duration LENGTH = Outbound.DEADLINE.multipliedBy(3);

  private static final String FEED_DUE = "(s.pause_notice is null and s.next_try_at <= now())";

  private record Streak(int failures, Duration length) {}

  /** The webhooks that have something to send and are not leased, longest waiting first. */
  static List<UUID> due(Sql sql, boolean slow, int most) {
    return sql.list(
        """
        select s.id from subscription s join app_user u on u.id = s.user_id left join event_feed f on f.subscription_id = s.id
        where s.url is not null and s.slow = ? and %s and %s and s.%s
          and (%s and f.head > s.delivered or s.id in (select subscription_id from webhook_delivery where state = 'queued'))
        order by s.leased_until limit ?
        """
            .formatted(Actors.ACTIVE, Subscriptions.UNEXPIRED, Lease.FREE, FEED_DUE),
        row -> row.getObject(1, UUID.class),
        slow,
        most);
  }

  /** Empty if another node was first. */
  static Optional<LeasedWebhook> take(Sql sql, UUID subscriptionId) {
    var lease = new Lease("subscription", Condition.of("id = ?", subscriptionId), LENGTH);
    if (!lease.take(sql)) {
      return Optional.empty();
    }
    return sql.one(
        """
        select url, headers, delivered, %s as feed_due,
          array_remove(array[secret, case when old_secret_until > now() then old_secret end], null) as secrets
        from subscription s where id = ?
        """
            .formatted(FEED_DUE),
        row ->
            new LeasedWebhook(
                subscriptionId,
                lease,
                Endpoint.parse(row.getString("url")).orElseThrow(),
                ReceiverHeaders.fromLines(Sql.strings(row, "headers")),
                Sql.strings(row, "secrets"),
                row.getLong("delivered"),
                row.getBoolean("feed_due")),
        subscriptionId);
  }

  void advance(Sql sql, long position) {
    sql.update(
        "update subscription set delivered = ?, failures = 0, failing_since = null where id = ? and delivered < ?",
        position,
        subscriptionId,
        position);
  }

  /**
   * Backs off from the event at that position, unless its owner has skipped it or changed the
   * receiver meanwhile.
   */
  void fail(Sql sql, long position, Receipt receipt) {
    sql.one(
            """
            update subscription set failures = failures + 1, failing_since = coalesce(failing_since, now())
            where id = ? and delivered < ? and url = ? and headers = ?::text[]
            returning failures, extract(epoch from now() - failing_since)::bigint
            """,
            row -> new Streak(row.getInt(1), Duration.ofSeconds(row.getLong(2))),
            subscriptionId,
            position,
            receiver.toString(),
            headers.lines())
        .ifPresent(
            streak -> {
              sql.update(
                  "update subscription set next_try_at = now() + ? * interval '1 second' where id = ?",
                  receipt.backOff(streak.failures()).toSeconds(),
                  subscriptionId);
              receipt.pauseNotice(streak.length()).ifPresent(notice -> pause(sql, notice));
            });
  }

  void pause(Sql sql, String notice) {
    sql.update("update subscription set pause_notice = ? where id = ?", notice, subscriptionId);
    Audit.record(
        sql, null, "subscription.paused", subscriptionId.toString(), Map.of("notice", notice));
  }

  void release(Sql sql, boolean slow) {
    lease.update(sql, "slow = ?", slow);
    lease.release(sql);
  }

  @Override
  public String toString() {
    return "LeasedWebhook[" + subscriptionId + "]";
  }
}
