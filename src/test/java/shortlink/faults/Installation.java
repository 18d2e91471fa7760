package shortlink.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import jakarta.json.JsonObject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import shortlink.testing.Client;
import shortlink.testing.Node;
import shortlink.testing.Stores;

/** Two real nodes and their stores, which a {@link Trial} sends its traffic to. */
abstract class Installation implements AutoCloseable {
  static final Duration TTL = Duration.ofSeconds(5);
  static final Duration PATIENCE = Duration.ofMinutes(1);

  final List<Node> nodes = new ArrayList<>();

  abstract Stores stores();

  abstract boolean hasClicksInRedis();

  void startNodes(IntFunction<Node> newNode) {
    IntStream.range(0, 2).mapToObj(newNode).forEach(nodes::add);
    for (Node node : nodes) {
      node.with("SHORTLINK_CACHE_TTL_SECONDS", String.valueOf(TTL.toSeconds()));
      if (Traffic.SOAK) {
        node.javaOptions.clear();
      }
      node.server.start();
    }
    nodes.forEach(Node::start);
    awaitHealthy();
  }

  List<Client> clients() {
    return nodes.stream().map(Node::admin).toList();
  }

  JsonObject status(int node) {
    return nodes.get(node).admin().get("/status").expect(200).json();
  }

  /** Waits until every node names exactly these stores as degraded. */
  void awaitDegraded(String... stores) {
    await()
        .atMost(PATIENCE)
        .until(() -> clients().stream().allMatch(node -> node.degraded().equals(List.of(stores))));
  }

  void awaitHealthy() {
    awaitDegraded();
  }

  /** Runs the trial, and holds its recording against the promises. */
  void check(String fault, Supplier<Recording> trial) {
    List<Integer> logged = nodes.stream().map(node -> node.log().length()).toList();

    Recording recording = trial.get();

    var checker = new Checker(recording);
    List<String> violations = checker.violations();
    System.out.printf(
        "%s: %d visits, %d redirects, %d clicks, %d edits, %d events, %d looks at a root, %d lags within the exception, %d violations, slowest visit %d ms%n",
        fault,
        recording.visits.size(),
        recording.visits.stream().filter(visit -> visit.status() == 302).count(),
        recording.clicks.values().stream().mapToLong(Long::longValue).sum(),
        recording.edits.stream().filter(edit -> edit.status() == 200).count(),
        recording.feed.size(),
        recording.roots.size(),
        checker.excusedLags(),
        violations.size(),
        recording.visits.stream().mapToLong(visit -> visit.ended() - visit.began()).max().orElse(0)
            / 1_000_000);
    assertThat(violations.stream().limit(10)).as(fault).isEmpty();
    for (int node = 0; node < logged.size(); node++) {
      // WildFly logs a trace of its own for a connection that arrives as it closes its port.
      assertThat(
              nodes
                  .get(node)
                  .log()
                  .substring(logged.get(node))
                  .replaceAll("XNIO001009.*(\\R\\tat .*)*", ""))
          .as("the log")
          .doesNotContain("\tat ");
    }
  }

  @Override
  public void close() {
    nodes.parallelStream().forEach(Node::close);
  }
}
