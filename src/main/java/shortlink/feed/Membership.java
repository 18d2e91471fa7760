package shortlink.feed;

import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Shutdown;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.UUID;
import shortlink.platform.concurrent.Workload;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.postgres.Database;
import shortlink.platform.problem.Problem;

/**
 * Keeps this node's row among the members, and removes the rows of nodes that have fallen silent.
 * Only speed depends on the timing here: a node that is removed too early notices at its next read
 * of the feed, and a dead one that stays makes changes wait.
 */
@Singleton
class Membership {
  private static final Duration HEARTBEAT = Duration.ofSeconds(1);
  private static final Duration SILENT_AFTER = Duration.ofSeconds(10);

  private final Database database;
  private final UUID nodeId;
  private long beatsInARow;
  private boolean left;

  @Inject
  Membership(Database database, ChangeFeed feed) {
    this.database = database;
    this.nodeId = feed.nodeId;
  }

  void join(@Observes @Priority(5) NodeStarted started, Scheduler scheduler) {
    try {
      beat();
    } catch (Problem readOnly) {
      // The node serves all the same, and joins with the first heartbeat that works.
    }
    scheduler.every(HEARTBEAT, "heartbeat", this::beat);
  }

  synchronized void beat() {
    if (left) {
      return;
    }
    long before = beatsInARow;
    beatsInARow = 0;
    write(
        "insert into node (id) values (?) on conflict (id) do update set seen_at = now()", nodeId);
    beatsInARow = before + 1;
    // After an outage every node has been silent, so the others first get their time to recover.
    if (before >= SILENT_AFTER.dividedBy(HEARTBEAT)) {
      write(
          "delete from node where seen_at < now() - ? * interval '1 second'",
          SILENT_AFTER.toSeconds());
    }
  }

  synchronized void leave(@Observes @Priority(20) Shutdown shutdown) {
    left = true;
    try {
      write("delete from node where id = ?", nodeId);
    } catch (Problem unavailable) {
      // Another node will remove the row.
    }
  }

  /** No job can use up this workload's connection, and the commit waits for no disk or standby. */
  private void write(String command, Object parameter) {
    database.transaction(
        Workload.MONITORING,
        sql -> {
          sql.queue("set local synchronous_commit = off; " + command, parameter);
          return true;
        });
  }
}
