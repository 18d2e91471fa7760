package shortlink.faults;

import java.util.function.Consumer;

/** What the suite does to a cluster under traffic. */
enum Fault {
  NONE(trial -> trial.traffic.goOn(12)),
  REDIS_KILLED_AND_RESTARTED_EMPTY(RedisFaults::killAndRestartEmpty),
  REDIS_FLUSHED(RedisFaults::flush),
  REDIS_FROZEN(RedisFaults::freeze),
  REDIS_RESTARTED_FROM_AN_OLDER_SNAPSHOT(RedisFaults::restartFromSnapshot),
  REDIS_FULL_UNDER_NOEVICTION(trial -> RedisFaults.fill(trial, "noeviction")),
  REDIS_FULL_UNDER_LFU(trial -> RedisFaults.fill(trial, "allkeys-lfu")),
  SENTINEL_FAILOVER(RedisFaults::failOver),
  POSTGRES_STOPPED(PostgresFaults::stop),
  POSTGRES_FROZEN(PostgresFaults::freeze),
  COMMIT_REPLY_LOST(PostgresFaults::loseCommitReplies),
  BOTH_STORES_STOPPED(PostgresFaults::stopWithRedis),
  LINK_TABLE_LOCKED_PAST_THE_TTL(PostgresFaults::lockLinks),
  LONG_WRITE_TRANSACTION_ELSEWHERE(PostgresFaults::holdAWrite),
  IMPORT(trial -> PostgresFaults.importLinks(trial, 10_000)),
  NODE_CUT_OFF_FROM_REDIS(NodeFaults::cutOffFromRedis),
  NODE_CUT_OFF_FROM_POSTGRES(NodeFaults::cutOffFromPostgres),
  NODE_PAUSED_FOR_LONGER_THAN_THE_FEED_IS_KEPT(NodeFaults::pause),
  NODE_PAUSED_DURING_EDITS(MemberFaults::pauseDuringEdits),
  NODE_PAUSED_UNTIL_IT_IS_REMOVED(MemberFaults::pauseUntilRemoved),
  NODE_REMOVED_WHILE_IT_RUNS(MemberFaults::removeAndLetJoin),
  CONFIRMATIONS_LOST(MemberFaults::loseConfirmations),
  CONFIRMATIONS_LATE(MemberFaults::repeatOldConfirmations),
  CONFIRMATIONS_FROM_ANOTHER_INSTALLATION(MemberFaults::confirmAnotherHistory),
  NODE_TERMINATED(NodeFaults::terminate),
  NODE_KILLED(NodeFaults::kill);

  @SuppressWarnings("ImmutableEnumChecker") // Each is a static method.
  final Consumer<Trial> inflict;

  Fault(Consumer<Trial> inflict) {
    this.inflict = inflict;
  }
}
