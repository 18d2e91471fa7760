package shortlink.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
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
  void catchesABuildThatDoesNotWaitIgnoresBatchIdsAndMiscountsEvents() throws IOException {
    BrokenBuild build =
        new BrokenBuild()
            .replace(
                "feed/ChangeFeed.java",
                "void waitOut() {",
                "void waitOut() { read(); } private void neverCalled() {")
            .replace(
                "click/ClickWriter.java",
                "stored.writeWhole(batch.id,",
                "stored.writeWhole(UUID.randomUUID(),")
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
