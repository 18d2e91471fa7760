package shortlink.platform.concurrent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import org.junit.jupiter.api.Test;
import shortlink.platform.problem.Problem;

class BulkheadsTest {
  private final Bulkheads bulkheads = new Bulkheads();

  @Test
  void oneCallerLeavesRoomForOthersAndAFullShareLeavesTheOtherSharesAlone() {
    int size = Workload.LIMITED_LINKS.threads.held();
    var turns = new ArrayDeque<Bulkheads.Permit>();
    while (turns.size() < size * 2 / 3) {
      turns.push(bulkheads.enter(Workload.LIMITED_LINKS, "greedy"));
    }
    assertThat(refusalOf("greedy")).isEqualTo(429);
    while (turns.size() < size) {
      turns.push(bulkheads.enter(Workload.LIMITED_LINKS, null));
    }
    assertThat(refusalOf("another")).isEqualTo(503);
    turns.push(bulkheads.enter(Workload.API, "greedy"));
    assertThat(Workload.current()).isEqualTo(Workload.API);
    assertThat(bulkheads.refused(Workload.LIMITED_LINKS)).isEqualTo(2);

    turns.forEach(Bulkheads.Permit::close);
    assertThat(Workload.current()).isEqualTo(Workload.JOBS);
    bulkheads.enter(Workload.LIMITED_LINKS, "greedy").close();
  }

  @Test
  void strangersFromManyAddressesLeaveRoomForUsers() {
    var turns = new ArrayDeque<Bulkheads.Permit>();
    while (turns.size() < Workload.LIMITED_LINKS.threads.held() * 5 / 6) {
      turns.push(
          bulkheads.enter(Workload.LIMITED_LINKS, new Bulkheads.Stranger("a" + turns.size())));
    }

    assertThat(refusalOf(new Bulkheads.Stranger("another"))).isEqualTo(503);
    bulkheads.enter(Workload.LIMITED_LINKS, "a user").close();
    turns.forEach(Bulkheads.Permit::close);
  }

  @Test
  void shippedPoolHasThreadsToSpareAndTheManualStatesBothNumbers() throws IOException {
    String pool =
        Files.readString(Path.of("payara/preboot.txt"))
            .replaceFirst("(?s).*max-thread-pool-size=(\\d+).*", "$1");
    assertThat(Integer.parseInt(pool)).isGreaterThan(Workload.allThreads() + 100);
    assertThat(Files.readString(Path.of("docs/running/outages.md")))
        .contains(
            Workload.allThreads() + " request threads", Workload.allConnections() + " connections");
  }

  private int refusalOf(Object caller) {
    return catchThrowableOfType(
            Problem.class, () -> bulkheads.enter(Workload.LIMITED_LINKS, caller))
        .status();
  }
}
