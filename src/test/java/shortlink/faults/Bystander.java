package shortlink.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import shortlink.platform.concurrent.Pause;
import shortlink.platform.concurrent.Workload;
import shortlink.testing.Fixtures;
import shortlink.testing.Node;
import shortlink.testing.Stores;

/** Visits a cached link and counts the node's connections, again and again until it is closed. */
final class Bystander implements AutoCloseable {
  private final List<Integer> statuses = new ArrayList<>();
  private final CompletableFuture<Void> loop;
  private long mostConnections;
  private volatile boolean running = true;

  Bystander(Node node, Stores stores) {
    String slug = node.admin().shorten("https://example.com/poster");
    node.admin().visit(slug).expect(302);
    loop =
        CompletableFuture.runAsync(
            () -> Fixtures.io(() -> watch(node.port, slug, stores)), Thread.ofPlatform()::start);
  }

  private boolean watch(int port, String slug, Stores stores) throws SQLException {
    // On a socket of its own: in the client that a crowd shares, it would wait behind the crowd's
    // requests.
    try (var visitor = new FastVisitor(port);
        Connection connection = stores.connect();
        Statement statement = connection.createStatement()) {
      while (running) {
        long began = System.nanoTime();
        statuses.add(visitor.visit(slug).status());
        assertThat(Duration.ofNanos(System.nanoTime() - began))
            .as("a cached redirect")
            .isLessThan(Checker.LONGEST_VISIT);
        ResultSet count =
            statement.executeQuery(
                "select count(*) from pg_stat_activity where application_name = 'shortlink' and backend_type = 'client backend'");
        count.next();
        mostConnections = Math.max(mostConnections, count.getLong(1));
        Pause.of(Duration.ofMillis(25));
      }
    }
    return true;
  }

  /** Fails unless every visit got its redirect, within the stated connections. */
  @Override
  public void close() {
    running = false;
    loop.join();
    assertThat(statuses).containsOnly(302);
    assertThat(mostConnections).isBetween(1L, (long) Workload.allConnections());
  }
}
