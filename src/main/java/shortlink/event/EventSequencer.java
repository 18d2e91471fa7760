package shortlink.event;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.postgres.AdvisoryLock;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;

/**
 * Gives committed events their positions, and drops the old ones. One advisory lock serialises both
 * across nodes.
 */
@Singleton
class EventSequencer {
  private static final Duration KEPT_FOR = Duration.ofDays(7);
  private static final long MOST_EVENTS = 5_000_000;
  private static final int CHUNKS_PER_STEP = 2_000;
  private static final int DROPPED_PER_STEP = 200;

  private static final String ASSIGN_POSITIONS =
      """
      with fresh as (select id, subscription_id, size from event_chunk where last_position is null order by id limit ?),
      feeds as (
        insert into event_feed as f (subscription_id, head) select subscription_id, sum(size) from fresh group by 1
        on conflict (subscription_id) do update set head = f.head + excluded.head returning subscription_id, head),
      placed as (
        select id, head + size - sum(size) over (partition by subscription_id order by id desc) as last_position
        from fresh join feeds using (subscription_id))
      update event_chunk c set last_position = placed.last_position from placed where c.id = placed.id
      """;

  /** Whether the chunk {@code c} of the feed {@code f} should go. */
  private static final String OBSOLETE =
      "(c.at < now() - interval '%s hours' or c.last_position <= f.head - %s or not exists (select from subscription s where s.id = f.subscription_id))"
          .formatted(KEPT_FOR.toHours(), MOST_EVENTS);

  /** Only a feed's start is ever dropped, so that what stays has no gap. */
  private static final String TRIM =
      """
      with edge as (
        select max(c.last_position) as position
        from event_feed f, lateral (select at, last_position from event_chunk
          where subscription_id = f.subscription_id and last_position > f.trimmed order by last_position limit %s) c
        where f.subscription_id = ? and %s),
      dropped as (delete from event_chunk where subscription_id = ? and last_position <= (select position from edge))
      update event_feed set trimmed = position from edge where subscription_id = ? and position is not null
      """
          .formatted(DROPPED_PER_STEP, OBSOLETE);

  private final Database database;

  @Inject
  EventSequencer(Database database) {
    this.database = database;
  }

  void schedule(@Observes NodeStarted started, Scheduler scheduler) {
    scheduler.every(Duration.ofMillis(250), "sequence-events", this::assignPositions);
    scheduler.every(Duration.ofSeconds(10), "trim-events", this::trim);
  }

  void assignPositions() {
    database.repeat(sql -> assignSomePositions(sql) == CHUNKS_PER_STEP);
  }

  void trim() {
    List<UUID> feeds =
        database.list(
            """
            select f.subscription_id from event_feed f left join lateral (select at, last_position from event_chunk
              where subscription_id = f.subscription_id and last_position > f.trimmed order by last_position limit 1) c on true
            where
            """
                + OBSOLETE,
            row -> row.getObject(1, UUID.class));
    feeds.forEach(id -> database.repeat(sql -> trimSome(sql, id)));
  }

  private static int assignSomePositions(Sql sql) {
    if (sql.one(
            "select from event_chunk where last_position is null order by id limit 1", row -> true)
        .isEmpty()) {
      return 0;
    }
    lock(sql);
    return sql.update(ASSIGN_POSITIONS, CHUNKS_PER_STEP);
  }

  private static boolean trimSome(Sql sql, UUID id) {
    lock(sql);
    if (sql.update(TRIM, id, id, id) > 0) {
      return true;
    }
    sql.update(
        "delete from event_feed where subscription_id = ? and not exists (select from subscription where id = ?)",
        id,
        id);
    return false;
  }

  /**
   * Every feed stands still while the lock is held, so a frozen node loses it sooner than other
   * jobs' locks.
   */
  static void lock(Sql sql) {
    sql.update("set local idle_in_transaction_session_timeout = 4000");
    AdvisoryLock.EVENTS.take(sql);
  }
}
