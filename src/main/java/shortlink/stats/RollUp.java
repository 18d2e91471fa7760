package shortlink.stats;

import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import shortlink.click.ClickDetails;
import shortlink.click.ClickKey;
import shortlink.link.write.LinkChange;
import shortlink.platform.concurrent.Pause;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.postgres.AdvisoryLock;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;

/**
 * Moves written clicks from the inbox into totals by link, period and group. A link's statistics
 * read the inbox too, so this can wait: the longer a pass takes, the rarer and the better merged
 * the next.
 */
@Singleton
class RollUp {
  /** A group's day is rewritten once in each step, so the background job takes large steps. */
  private static final StepSize OF_THE_JOB = new StepSize(4_000, 50_000);

  private static final StepSize OF_A_REQUEST = new StepSize(500, 2_000);
  private static final Duration CATCH_UP_FOR = Duration.ofMillis(500);
  private static final int MOST_TO_CATCH_UP = 5_000;
  private static final int REST_PER_WORK = 30;
  private static final Duration LONGEST_REST = Duration.ofMinutes(2);
  private static final long DONE = -1;
  private static final long TAKEN = -2;

  private record StepSize(int inboxRows, int movedRows) {}

  private record Written(ClickKey key, long clicks, Instant clickedAt) {}

  private final Database database;
  private long nextPassNanos = System.nanoTime();

  @Inject
  RollUp(Database database) {
    this.database = database;
  }

  void schedule(@Observes NodeStarted started, Scheduler scheduler) {
    scheduler.every(Duration.ofSeconds(1), "roll-up", this::passIfDue);
  }

  /**
   * Removes the link's statistics in the transaction that erases it. That holds the link's row but
   * not yet its totals, and a roll-up locks only totals, so the two cannot deadlock.
   */
  void erase(@Observes @Priority(3_000) LinkChange.Erasing erasing) {
    Sql sql = erasing.sql();
    long linkId = erasing.link().id();
    AdvisoryLock.ROLL_UP.take(sql);
    sql.update("delete from click_inbox where link_id = ?", linkId);
    var groups = new GroupTotals(sql);
    new GroupAssignments(sql, groups, new long[] {linkId}).erase();
    groups.store();
  }

  private void passIfDue() {
    long began = System.nanoTime();
    if (began - nextPassNanos >= 0) {
      pass();
      long ended = System.nanoTime();
      nextPassNanos = ended + Math.min((ended - began) * REST_PER_WORK, LONGEST_REST.toNanos());
    }
  }

  /** In the order of link ids, so that each link's rows are merged before they are stored. */
  void pass() {
    long next = 0;
    while (next >= 0) {
      long from = next;
      next = database.transaction(sql -> step(sql, from, OF_THE_JOB));
    }
  }

  /**
   * Makes a pass for someone who is about to read the groups, if that takes only a moment. True if
   * the groups now hold every click and change that was written before the call.
   */
  boolean catchUp() {
    long deadline = System.nanoTime() + CATCH_UP_FOR.toNanos();
    long waiting =
        database.number(
            "select count(*) from (select from click_inbox order by link_id limit ?) i",
            MOST_TO_CATCH_UP);
    if (waiting == 0 || waiting == MOST_TO_CATCH_UP || database.isStandby()) {
      return waiting == 0;
    }
    try {
      long next = 0;
      do {
        long from = next;
        next = database.transaction(sql -> step(sql, from, OF_A_REQUEST));
        if (next == TAKEN) {
          Pause.of(Duration.ofMillis(20));
          next = from;
        }
      } while (next != DONE && System.nanoTime() - deadline < 0);
      return next == DONE;
    } catch (Problem unavailable) {
      // A database that takes no writes can still answer with the totals that it has.
      return false;
    }
  }

  /** Returns the link id to go on from. */
  private static long step(Sql sql, long fromLinkId, StepSize size) {
    // One node at a time, so that totals can be read, added to and written back without row locks.
    if (!AdvisoryLock.ROLL_UP.tryTake(sql)) {
      return TAKEN;
    }
    // Every statement below is index probes. The tables' statistics lag behind their churn.
    sql.update(
        "set local enable_seqscan = off; set local enable_hashjoin = off; set local enable_mergejoin = off"
            // A step that a crash undoes is only made again, so it need not wait for the disk.
            + "; set local synchronous_commit = off");
    List<Written> rows =
        sql.list(
            """
            delete from click_inbox
            where ctid = any(array(select ctid from click_inbox where link_id >= ? order by link_id limit ?))
            returning link_id, quarter, profile, clicks, least(written_at, to_timestamp((quarter + 1) * 900.0)) as clicked_at
            """,
            row ->
                new Written(
                    new ClickKey(
                        row.getLong(1), row.getInt(2), ClickDetails.decode(row.getString(3))),
                    row.getLong(4),
                    Sql.instant(row, "clicked_at")),
            fromLinkId,
            size.inboxRows());
    if (rows.isEmpty()) {
      return DONE;
    }
    long[] linkIds =
        rows.stream().mapToLong(row -> row.key().linkId()).distinct().sorted().toArray();
    var groups = new GroupTotals(sql);
    var memberships = new GroupAssignments(sql, groups, linkIds);
    memberships.update(size.movedRows());
    var links = new LinkTotals();
    rows.stream()
        .filter(row -> row.clicks() > 0 && memberships.exists(row.key().linkId()))
        .forEach(row -> links.add(row.key(), row.clicks(), row.clickedAt()));
    links.storePeriods(
        sql, (linkId, day, change) -> groups.add(memberships.groupsOf(linkId), day, change, 1));
    groups.store();
    // Last, because an edit that hands a link over waits for these rows.
    links.storeAllTime(sql);
    if (!memberships.postponed().isEmpty()) {
      // A row without clicks has the next step look at the link again.
      sql.update(
          "insert into click_inbox select unnest(?), 0, '', 0",
          (Object) memberships.postponed().toArray(Long[]::new));
      return memberships.postponed().first();
    }
    return rows.size() < size.inboxRows() ? DONE : linkIds[linkIds.length - 1];
  }
}
