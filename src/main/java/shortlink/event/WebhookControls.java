package shortlink.event;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.audit.Audit;
import shortlink.platform.outbound.Endpoint;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Host;

/** What a user can change about a webhook: its receiver, its secret and a delivery that fails. */
@Singleton
public class WebhookControls {
  private static final String AFRESH =
      "failures = 0, failing_since = null, pause_notice = null, next_try_at = now()";

  private final Database database;
  private final Subscriptions subscriptions;

  @Inject
  WebhookControls(Database database, Subscriptions subscriptions) {
    this.database = database;
    this.subscriptions = subscriptions;
  }

  /**
   * The old secret signs too for a day, so that the receiver can change over without refusing an
   * event.
   */
  public Subscription.Issued rotateSecret(Actor actor, String id) {
    requireKeyOutlasts(actor, id);
    String secret = Signatures.newSecret();
    return new Subscription.Issued(
        change(
            actor,
            id,
            "subscription.rotated",
            (sql, found) ->
                sql.update(
                    "update subscription set old_secret = secret, old_secret_until = now() + interval '1 day', secret = ? where id = ?",
                    secret,
                    found)),
        secret);
  }

  /**
   * Sends the waiting events and all later ones to that receiver, beginning at once. Null leaves a
   * part as it is.
   */
  public Subscription changeReceiver(
      Actor actor, String id, @Nullable String typedUrl, @Nullable ReceiverHeaders headers) {
    requireKeyOutlasts(actor, id);
    Optional<Endpoint> url = Optional.ofNullable(typedUrl).map(subscriptions::receiver);
    return change(
        actor,
        id,
        "subscription.changed",
        (sql, found) -> {
          Subscription old = Subscriptions.find(sql, actor, id);
          Optional<Host> oldHost =
              Optional.ofNullable(old.url()).flatMap(Endpoint::parse).map(Endpoint::host);
          if (headers == null
              && !old.headerNames().isEmpty()
              && url.isPresent()
              && !oldHost.equals(url.map(Endpoint::host))) {
            throw Problem.invalid(
                "headers",
                "The headers were meant for another host. Give them again, or remove them.");
          }
          sql.update(
              "update subscription set "
                  + AFRESH
                  + ", url = coalesce(?, url), headers = coalesce(?::text[], headers) where id = ?",
              url.map(Endpoint::toString).orElse(null),
              headers == null ? null : headers.lines(),
              found);
        });
  }

  /** A key must not gain a say in what is delivered after it has expired. */
  private void requireKeyOutlasts(Actor actor, String id) {
    Instant keyEnd = actor.keyExpiry();
    Instant end = subscriptions.get(actor, id).expiresAt();
    if (keyEnd != null && (end == null || end.isAfter(keyEnd))) {
      actor.requireMayGrantAccess();
    }
  }

  /** Tries again at once, from the oldest event that is kept and that the receiver lacks. */
  public Subscription resume(Actor actor, String id) {
    return change(
        actor,
        id,
        "subscription.resumed",
        (sql, found) ->
            sql.update(
                "update subscription s set "
                    + AFRESH
                    + ", delivered = greatest(delivered, (select trimmed from event_feed where subscription_id = s.id)) where id = ?",
                found));
  }

  /**
   * Gives up on the event that the receiver refuses, and goes on with the next. It stays in the
   * feed.
   *
   * @param eventId if given, no other event is skipped
   */
  public Subscription skip(Actor actor, String id, @Nullable String eventId) {
    return change(
        actor,
        id,
        "subscription.skipped",
        (sql, found) -> {
          if (eventId != null
              && !eventId.equals(Subscriptions.find(sql, actor, id).progress().failingEventId())) {
            throw new Problem(
                409, "not-failing", "That event is no longer failing, so nothing was skipped.");
          }
          if (sql.update(
                  "update subscription set "
                      + AFRESH
                      + ", delivered = delivered + 1 where id = ? and failures > 0",
                  found)
              == 0) {
            throw new Problem(
                409,
                "not-failing",
                "No event of this webhook is failing, so there is none to skip.");
          }
        });
  }

  /** Locks a webhook that the actor is about to change, and records that they do. */
  static UUID changing(Sql sql, Actor actor, String id, String action) {
    actor.requireWrite();
    Subscription found = Subscriptions.find(sql, actor, id);
    if (found.url() == null) {
      throw new Problem(
          409, "not-a-webhook", "This subscription has no url, so nothing is delivered for it.");
    }
    sql.update("select from subscription where id = ? for no key update", found.id());
    Audit.record(sql, actor, action, found.id().toString());
    return found.id();
  }

  private Subscription change(Actor actor, String id, String action, BiConsumer<Sql, UUID> change) {
    return database.transaction(
        sql -> {
          change.accept(sql, changing(sql, actor, id, action));
          return Subscriptions.find(sql, actor, id);
        });
  }
}
