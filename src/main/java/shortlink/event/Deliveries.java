package shortlink.event;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.platform.json.Flat;
import shortlink.platform.outbound.Outbound;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Rows;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;
import shortlink.platform.problem.TooManyRequests;
import shortlink.platform.text.Secrets;

/**
 * A webhook's latest tries, and the queue of test events and resends that {@link Webhooks} works
 * off.
 */
@Singleton
public class Deliveries {
  static final String TEST = "webhook.test";

  private static final int KEPT = 50;
  private static final int MOST_QUEUED = 10;

  /**
   * One try. Nothing of the receiver's answer is kept but its status.
   *
   * @param state {@code queued}, {@code delivered} or {@code failed}
   * @param error why there was no answer
   */
  public record Delivery(
      long id,
      String eventId,
      String type,
      Instant at,
      String state,
      @Nullable Integer status,
      @Nullable String error) {}

  /**
   * A try with the link that it was about. That is null for a test event, or if the link is gone
   * for good.
   */
  public record Logged(@Flat.Inline Delivery delivery, @Nullable Long keptLinkId) {}

  /** {@code position} is null for a test event. */
  record Queued(long id, String eventId, Instant at, @Nullable Long position) {}

  /** A try of an event of the feed. */
  record Tried(EventFeed.Entry entry, Instant at, Receipt receipt) {}

  private final Database database;

  @Inject
  Deliveries(Database database) {
    this.database = database;
  }

  /** Newest first. */
  public List<Logged> recent(Actor actor, String subscriptionId) {
    return database.transaction(
        sql ->
            sql.list(
                """
                select d.*, l.id as kept_link_id from webhook_delivery d left join link l on l.id = d.link_id and l.target_url <> ''
                where subscription_id = ? order by d.id desc
                """,
                Rows.as(Logged.class),
                Subscriptions.find(sql, actor, subscriptionId).id()));
  }

  public Delivery sendTest(Actor actor, String subscriptionId) {
    return database.transaction(
        sql ->
            sql.one(
                    "insert into webhook_delivery (subscription_id, event_id, type, state) values (?, ?, ?, 'queued') returning *",
                    Rows.as(Delivery.class),
                    withRoom(sql, actor, subscriptionId, "subscription.tested"),
                    "evt_test_" + Secrets.base62(22),
                    TEST)
                .orElseThrow());
  }

  /** Sends that delivery's event once more, under the same id. */
  public Delivery resend(Actor actor, String subscriptionId, long deliveryId) {
    return database.transaction(
        sql ->
            sql.one(
                    """
                    insert into webhook_delivery (subscription_id, event_id, type, position, link_id, state)
                    select subscription_id, event_id, type, position, link_id, 'queued' from webhook_delivery
                    where subscription_id = ? and id = ? returning *
                    """,
                    Rows.as(Delivery.class),
                    withRoom(sql, actor, subscriptionId, "subscription.resent"),
                    deliveryId)
                .orElseThrow(
                    () ->
                        Problem.notFound(
                            "There is no such delivery. Only the latest " + KEPT + " are kept.")));
  }

  static Optional<Queued> nextQueued(Sql sql, UUID subscriptionId) {
    return sql.one(
        "select * from webhook_delivery where subscription_id = ? and state = 'queued' order by id limit 1",
        Rows.as(Queued.class),
        subscriptionId);
  }

  static void settle(Sql sql, Queued queued, Receipt receipt) {
    sql.update(
        "update webhook_delivery set state = ?, status = ?::int, error = ? where id = ?",
        receipt.state(),
        receipt.status(),
        receipt.error(),
        queued.id());
  }

  /** Adds those tries, and forgets the oldest. */
  static void append(Sql sql, UUID subscriptionId, List<Tried> tries) {
    sql.update(
        """
        insert into webhook_delivery (subscription_id, event_id, type, position, link_id, at, state, status, error)
        select ?, * from unnest(?::text[], ?::text[], ?::bigint[], ?::bigint[], ?::text[]::timestamptz[], ?::text[], ?::int[], ?::text[])
        """,
        subscriptionId,
        tries.stream().map(tried -> tried.entry().event().id()).toArray(String[]::new),
        tries.stream().map(tried -> tried.entry().event().type()).toArray(String[]::new),
        tries.stream().mapToLong(tried -> tried.entry().position()).toArray(),
        tries.stream().mapToLong(tried -> tried.entry().linkId()).toArray(),
        tries.stream().map(tried -> tried.at().toString()).toArray(String[]::new),
        tries.stream().map(tried -> tried.receipt().state()).toArray(String[]::new),
        tries.stream().map(tried -> tried.receipt().status()).toArray(Integer[]::new),
        tries.stream().map(tried -> tried.receipt().error()).toArray(String[]::new));
    sql.update(
        "delete from webhook_delivery where state <> 'queued' and id in (select id from webhook_delivery where subscription_id = ? order by id desc offset ?)",
        subscriptionId,
        KEPT);
  }

  private static UUID withRoom(Sql sql, Actor actor, String subscriptionId, String action) {
    UUID id = WebhookControls.changing(sql, actor, subscriptionId, action);
    if (sql.number(
            "select count(*) from webhook_delivery where subscription_id = ? and state = 'queued'",
            id)
        >= MOST_QUEUED) {
      throw new TooManyRequests(Outbound.DEADLINE.toSeconds());
    }
    return id;
  }
}
