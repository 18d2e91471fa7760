package shortlink.event;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.LongAdder;
import shortlink.domain.Domains;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.json.Json;
import shortlink.platform.outbound.Outbound;
import shortlink.platform.outbound.Workers;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;

/**
 * Delivers each webhook's feed in order, at least once. A node delivers in short runs, each under a
 * {@link LeasedWebhook}, and stores how far it got after the receiver has answered.
 *
 * <p>Each run has a thread to itself. Webhooks whose last run failed or was slow have their own
 * pool of threads, so however many there are, they delay none that works.
 */
@Singleton
public class Webhooks {
  private static final Duration LONGEST_RUN = Duration.ofSeconds(2);
  private static final Duration SLOW_ANSWER = Duration.ofSeconds(1);
  private static final int EVENTS_PER_READ = 50;

  private final Database database;
  private final EventFeed feed;
  private final Outbound outbound;
  private final Domains domains;
  private final Clock clock;
  private final Workers healthyWorkers;
  private final Workers slowWorkers;
  private final LongAdder delivered = new LongAdder();
  private final LongAdder failed = new LongAdder();
  private volatile long paused;

  @Inject
  Webhooks(
      Database database,
      EventFeed feed,
      Outbound outbound,
      Domains domains,
      Clock clock,
      Scheduler scheduler) {
    this.database = database;
    this.feed = feed;
    this.outbound = outbound;
    this.domains = domains;
    this.clock = clock;
    this.healthyWorkers = new Workers(scheduler, "webhook", 48);
    this.slowWorkers = new Workers(scheduler, "slow-webhook", 24);
  }

  /** This node's tries since it started, by how they ended. */
  public Map<String, Long> tries() {
    return Map.of("delivered", delivered.sum(), "failed", failed.sum());
  }

  /** How many webhooks were paused a few seconds ago. */
  public long paused() {
    return paused;
  }

  void schedule(@Observes NodeStarted started, Scheduler scheduler) {
    scheduler.every(Duration.ofMillis(250), "send-webhooks", this::startRuns);
    scheduler.every(
        Duration.ofSeconds(10),
        "count-paused-webhooks",
        () ->
            paused =
                database.number(
                    "select count(*) from subscription where pause_notice is not null"));
  }

  private void startRuns() {
    database
        .transaction(
            sql ->
                Map.of(
                    healthyWorkers,
                    LeasedWebhook.due(sql, false, healthyWorkers.free()),
                    slowWorkers,
                    LeasedWebhook.due(sql, true, slowWorkers.free())))
        .forEach((workers, due) -> due.forEach(id -> workers.start(() -> runUnderLease(id))));
  }

  private void runUnderLease(UUID subscriptionId) {
    // Timed from before the lease, so that a node which was frozen sends nothing under one that has
    // run out.
    long began = System.nanoTime();
    database
        .transaction(sql -> LeasedWebhook.take(sql, subscriptionId))
        .ifPresent(webhook -> new Run(webhook, began).run());
  }

  /** One run of deliveries under a lease, and what it has sent so far. */
  private final class Run {
    private final LeasedWebhook webhook;
    private final long began;
    private final Deque<Deliveries.Tried> latestTries = new ArrayDeque<>();
    private long position;
    private boolean slow;
    private boolean fellBehind;

    Run(LeasedWebhook webhook, long began) {
      this.webhook = webhook;
      this.began = began;
      this.position = webhook.delivered();
    }

    void run() {
      boolean more = true;
      while (more && hasTime()) {
        more = sendQueued();
      }
      more = webhook.feedDue();
      while (more && hasTime()) {
        more = sendSomeOfTheFeed();
      }
      database.write(this::end);
    }

    /** A test event or a resend gets one try. False if none was waiting. */
    private boolean sendQueued() {
      Deliveries.Queued queued =
          database
              .transaction(sql -> Deliveries.nextQueued(sql, webhook.subscriptionId()))
              .orElse(null);
      if (queued == null) {
        return false;
      }
      Optional<FeedEvent> event = eventOf(queued);
      if (hasTime()) {
        Receipt receipt = event.map(this::send).orElse(Receipt.EVENT_GONE);
        database.write(sql -> Deliveries.settle(sql, queued, receipt));
      }
      return true;
    }

    private Optional<FeedEvent> eventOf(Deliveries.Queued queued) {
      Long at = queued.position();
      return at == null
          ? Optional.of(
              FeedEvent.test(queued.eventId(), queued.at(), domains.defaultDomain().host()))
          : database
              .transaction(sql -> feed.at(sql, webhook.subscriptionId(), at))
              .map(EventFeed.Entry::event);
    }

    /** False once this run has nothing more to send. */
    private boolean sendSomeOfTheFeed() {
      EventFeed.EventPage page =
          database
              .transaction(
                  sql ->
                      feed.after(
                          sql, webhook.subscriptionId(), new Cursor(position, ""), EVENTS_PER_READ))
              .orElse(null);
      if (page == null) {
        fellBehind = true;
        return false;
      }
      for (EventFeed.Entry entry : page.entries()) {
        // Erased events before it need no delivery.
        position = entry.position() - 1;
        if (!hasTime() || !deliver(entry)) {
          return false;
        }
      }
      position = page.end().position();
      return !page.entries().isEmpty();
    }

    private boolean deliver(EventFeed.Entry entry) {
      var tried = new Deliveries.Tried(entry, clock.instant(), send(entry.event()));
      latestTries.addLast(tried);
      if (latestTries.size() > EVENTS_PER_READ) {
        latestTries.removeFirst();
      }
      return tried.receipt().accepted();
    }

    private Receipt send(FeedEvent event) {
      String body = Json.text(event);
      var headers = new HashMap<>(webhook.headers().byName());
      headers.putAll(Signatures.headers(webhook.secrets(), event.id(), clock.instant(), body));
      long sent = System.nanoTime();
      Receipt receipt = Receipt.of(outbound.postJson(webhook.receiver(), headers, body));
      (receipt.accepted() ? delivered : failed).increment();
      slow |= !receipt.accepted() || System.nanoTime() - sent > SLOW_ANSWER.toNanos();
      return receipt;
    }

    private void end(Sql sql) {
      if (!webhook.lease().renew(sql)) {
        return;
      }
      webhook.advance(sql, position);
      Deliveries.Tried last = latestTries.peekLast();
      if (last != null && !last.receipt().accepted()) {
        webhook.fail(sql, last.entry().position(), last.receipt());
      } else if (fellBehind) {
        webhook.pause(
            sql,
            "The receiver fell so far behind that events were dropped before it had them. Resuming goes on from the oldest that is kept.");
      }
      Deliveries.append(sql, webhook.subscriptionId(), List.copyOf(latestTries));
      webhook.release(sql, slow);
    }

    private boolean hasTime() {
      return System.nanoTime() - began < LONGEST_RUN.toNanos();
    }
  }
}
