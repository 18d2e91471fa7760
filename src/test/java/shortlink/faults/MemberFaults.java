package shortlink.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import shortlink.platform.concurrent.Pause;
import shortlink.testing.Relay;
import shortlink.testing.Server;

/** The ways in which a change could be answered before a node knows of it. */
final class MemberFaults {
  /** Long enough that a visit overtakes the node's read of a change which was answered too soon. */
  private static final Duration SLOW_READS = Duration.ofMillis(40);

  private static final int EDITS = 4;

  private MemberFaults() {}

  /** Were an edit answered at once, the node would wake with a read that is still good. */
  static void pauseDuringEdits(Trial trial) {
    withSlowReads(trial, () -> editWhilePaused(trial, () -> {}));
  }

  static void pauseUntilRemoved(Trial trial) {
    Cluster cluster = trial.cluster;
    List<String> members = await().until(cluster::members, found -> found.size() == 2);
    editWhilePaused(trial, () -> await().until(() -> cluster.members().size() == 1));
    await().until(() -> cluster.members().containsAll(members));
  }

  /** As after a jump of PostgreSQL's clock. Each node joins again with its next heartbeat. */
  static void removeAndLetJoin(Trial trial) {
    withSlowReads(
        trial,
        () -> {
          trial.traffic.editBetween(
              () -> trial.cluster.stores.sql("delete from node"), trial.other(), () -> {});
          trial.traffic.editBetween(() -> {}, trial.other(), () -> {});
          await().until(() -> trial.cluster.members().size() == 2);
        });
  }

  static void loseConfirmations(Trial trial) {
    trial.cluster.allowRedis(trial.victim, "-publish");
    withSlowReads(trial, () -> trial.traffic.editBetween(() -> {}, trial.other(), () -> {}));
    trial.cluster.allowRedis(trial.victim, "+@all");
  }

  static void repeatOldConfirmations(Trial trial) {
    List<String> old =
        trial.cluster.stores.sql(
            "select id || ' ' || position || ' ' || stamp from node, change_feed_head");
    pauseBeside(trial, () -> old);
  }

  /**
   * As from a copy of the database, which has the same members and positions but its own stamps.
   */
  static void confirmAnotherHistory(Trial trial) {
    pauseBeside(
        trial,
        () ->
            trial.cluster.stores.sql(
                "select id || ' ' || position + ahead || ' ' || stamp + 1 from node, change_feed_head, generate_series(1, 0, -1) ahead"));
  }

  /** Pauses the victim during edits, while those confirmations keep arriving. */
  private static void pauseBeside(Trial trial, Supplier<List<String>> confirmations) {
    Cluster cluster = trial.cluster;
    String channel =
        cluster.stores.sql("select 'feed:' || id || ':confirmations' from installation").getFirst();
    Cluster.RedisServer redis = cluster.master();
    var over = new AtomicBoolean();
    var heard =
        CompletableFuture.supplyAsync(
            () ->
                cluster.on(
                    redis,
                    jedis -> {
                      long listeners = 0;
                      while (!over.get()) {
                        for (String message : confirmations.get()) {
                          listeners += jedis.publish(channel, message);
                        }
                        Pause.of(Duration.ofMillis(10));
                      }
                      return listeners;
                    }),
            Thread::startVirtualThread);
    try {
      pauseDuringEdits(trial);
    } finally {
      over.set(true);
    }
    assertThat(heard.join()).isPositive();
  }

  private static void editWhilePaused(Trial trial, Runnable first) {
    Server victim = trial.cluster.nodes.get(trial.victim).server;
    Trial.during(
        trial.traffic.recording.pauses,
        () ->
            trial.traffic.editBetween(
                () -> {
                  victim.freeze();
                  first.run();
                },
                trial.other(),
                victim::resume));
  }

  private static void withSlowReads(Trial trial, Runnable step) {
    Relay relay = trial.cluster.relays.get(trial.victim);
    relay.delayReplies(SLOW_READS);
    for (int i = 0; i < EDITS; i++) {
      step.run();
    }
    relay.mend();
  }
}
