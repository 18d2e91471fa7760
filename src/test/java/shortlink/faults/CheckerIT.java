package shortlink.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import shortlink.testing.Slow;

/** The fault suite can fail: it catches a build without the safeguards, each for its own reason. */
@Slow
class CheckerIT {
  @Test
  void catchesABuildThatIgnoresPositions() throws IOException {
    BrokenBuild build =
        new BrokenBuild()
            .replace(
                "cache/CacheAsideBean.java",
                "known.includes(copy.position()) && !copy.isOutdatedBy(known, key)",
                "true");
    try (var cluster = new Cluster(build.war)) {
      assertThat(new Checker(Trial.of(Fault.NODE_CUT_OFF_FROM_REDIS, cluster, 1)).violations())
          .anyMatch(found -> found.startsWith("Fresh: Visit"));
    }
  }

  @Test
  void catchesABuildThatAnswersWithoutAPausedNodesConfirmation() throws IOException {
    // It waits for confirmations, but takes a node that has sent none after 20 ms for a dead one.
    BrokenBuild build =
        new BrokenBuild()
            .replace(
                "feed/Confirmations.java",
                "return areConfirmed(own.peers(), end, giveUp);",
                "areConfirmed(own.peers(), end, System.nanoTime() + 20_000_000); return true;");
    try (var cluster = new Cluster(build.war)) {
      Recording recording =
          Trial.of(
              trial -> IntStream.range(0, 4).forEach(i -> MemberFaults.pauseDuringEdits(trial)),
              cluster,
              1);
      recording.edits.removeIf(
          edit ->
              recording.pauses.stream()
                  .noneMatch(pause -> pause.overlaps(edit.began(), edit.ended())));
      assertThat(new Checker(recording).violations())
          .anyMatch(found -> found.startsWith("Fresh: Visit"));
    }
  }

  @Test
  void catchesABuildThatDoesNotWaitIgnoresBatchIdsAndMiscountsEvents() throws IOException {
    BrokenBuild build =
        new BrokenBuild()
            .replace(
                "feed/Confirmations.java",
                "void awaitInForce() {",
                "void awaitInForce() { feed.read(); } private void neverCalled() {")
            .replace("platform/redis/Redis.java", "listener.accept(message);", "")
            .replace(
                "click/ClickWriter.java",
                "postgres.writeWhole(batch.id,",
                "postgres.writeWhole(UUID.randomUUID(),")
            .replace("event/EventLog.java", "array_agg(clicks)", "array_agg(clicks + 1)");

    try (var cluster = new Cluster(build.war)) {
      assertThat(new Checker(Trial.of(Fault.NONE, cluster, 1)).violations())
          .anyMatch(found -> found.startsWith("Fresh: Visit"))
          .anyMatch(found -> found.startsWith("Fresh: Root"))
          .anyMatch(found -> found.startsWith("Events"));
      assertThat(new Checker(Trial.of(Fault.COMMIT_REPLY_LOST, cluster, 2)).violations())
          .anyMatch(found -> found.startsWith("Counted once"));
    }
  }
}
