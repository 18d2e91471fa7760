package shortlink.event;

import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import shortlink.link.write.LinkChange;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Rows;
import shortlink.platform.postgres.Sql;

/**
 * Blanks the events of an erased link. {@link EventFeed} hides them from the moment of the erasure.
 *
 * <p>No index finds a link's events, since every click would pay for it. So the erasure itself goes
 * through the newest chunks, and a job later goes through all, in short steps. The job also catches
 * the clicks that were being written during the erasure.
 */
@Singleton
class EventErasure {
  private static final int CHUNKS_PER_STEP = 1_000;

  private static final String BLANK =
      """
      with step as (select id from event_chunk where id < ? order by id desc limit ?),
      blanked as (
        update event_chunk c set (link_ids, slugs, hosts, external_ids, quarters, profiles, clicks) = (
          select array_agg(kept.link_id order by n), array_agg(kept.slug order by n), array_agg(kept.host order by n),
            array_agg(kept.external_id order by n), array_agg(kept.quarter order by n), array_agg(kept.profile order by n),
            array_agg(kept.clicks order by n)
          from generate_series(1, c.size) as n
            left join unnest(c.link_ids, c.slugs, c.hosts, c.external_ids, c.quarters, c.profiles, c.clicks)
              with ordinality as kept(link_id, slug, host, external_id, quarter, profile, clicks, place)
              on kept.place = n and kept.link_id <> ?)
        where id = any(array(select id from step)) and ? = any(link_ids))
      select coalesce(min(id), 0) from step
      """;

  private record Pending(long linkId, long belowId) {}

  private final Database database;

  @Inject
  EventErasure(Database database) {
    this.database = database;
  }

  void erasing(@Observes @Priority(3_010) LinkChange.Erasing erasing) {
    long linkId = erasing.link().id();
    blankSome(erasing.sql(), new Pending(linkId, Long.MAX_VALUE));
    erasing
        .sql()
        .update("insert into event_erasure (link_id) values (?) on conflict do nothing", linkId);
  }

  void schedule(@Observes NodeStarted started, Scheduler scheduler) {
    scheduler.every(Duration.ofSeconds(10), "erase-events", this::finishErasures);
  }

  /** It waits two minutes, which is longer than any transaction that writes events can last. */
  void finishErasures() {
    database.repeat(
        sql -> {
          Optional<Pending> pending =
              sql.one(
                  "select link_id, below_id from event_erasure where erased_at < now() - interval '2 minutes' order by erased_at limit 1",
                  Rows.as(Pending.class));
          pending.ifPresent(erasure -> advance(sql, erasure));
          return pending.isPresent();
        });
  }

  private static void advance(Sql sql, Pending pending) {
    long belowId = blankSome(sql, pending);
    sql.update(
        "update event_erasure set below_id = least(below_id, ?) where link_id = ?",
        belowId,
        pending.linkId());
    sql.update("delete from event_erasure where link_id = ? and below_id = 0", pending.linkId());
  }

  /** Returns the id to go on below, or 0 at the end. */
  private static long blankSome(Sql sql, Pending pending) {
    // The jobs that also change chunks lock them in other orders.
    EventSequencer.lock(sql);
    sql.update("delete from webhook_delivery where link_id = ?", pending.linkId());
    return sql.number(
        BLANK, pending.belowId(), CHUNKS_PER_STEP, pending.linkId(), pending.linkId());
  }
}
