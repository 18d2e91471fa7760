package shortlink.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import shortlink.testing.Client;
import shortlink.testing.Node;
import shortlink.testing.Relay;
import shortlink.testing.Stores;
import shortlink.testing.Timed;

/**
 * Fresh, Up and Counted once, under each fault. {@code -Dfaults.minutes=10} goes on with faults
 * drawn at random for that long, and {@code -Dfaults.seed} changes the draw and the traffic. {@code
 * -Dfaults.only} is a regular expression that picks faults by name.
 */
// The large import comes last, since it slows every later trial.
@TestMethodOrder(MethodOrderer.MethodName.class)
@Timed
class FaultsIT {
  private static final Random SEEDS = new Random(Long.getLong("faults.seed", 1));

  private static Cluster cluster;

  @BeforeAll
  static void start() throws IOException {
    cluster = new Cluster(Node.WAR);
  }

  @BeforeEach
  void mend() {
    cluster.mend();
  }

  @AfterAll
  static void stop() throws IOException {
    cluster.close();
  }

  static Stream<Fault> faults() {
    long end = System.nanoTime() + Duration.ofMinutes(Long.getLong("faults.minutes", 0)).toNanos();
    List<Fault> all =
        Arrays.stream(Fault.values())
            .filter(fault -> fault.name().matches(System.getProperty("faults.only", ".*")))
            .toList();
    return Stream.concat(
        all.stream(),
        Stream.generate(() -> all.get(SEEDS.nextInt(all.size())))
            .takeWhile(fault -> System.nanoTime() - end < 0));
  }

  @ParameterizedTest
  @MethodSource("faults")
  void promisesHold(Fault fault) {
    check(fault.name(), fault.inflict);
  }

  @Tag("payara-only")
  @Test
  @Timeout(value = 15, unit = TimeUnit.MINUTES)
  void promisesHoldThroughAnImportOfMoreLinksThanTheFeedHasSlots() {
    int links = Boolean.getBoolean("faults.large") ? 1_000_000 : 150_000;
    check("LARGE_IMPORT", trial -> PostgresFaults.importLinks(trial, links));
  }

  @Tag("payara-only")
  @Test
  void copiesMadeSinceABackupAreRefusedAfterItsRestore() throws SQLException {
    Client first = cluster.clients().getFirst();
    String slug = first.shorten("https://example.com/backed-up");
    String unrelated = first.shorten("https://example.com/");
    List<String> installation = cluster.stores.sql("select id from installation");
    withNoNodeConnected("create database backup template shortlink");
    first.edit(slug, "{\"targetUrl\":\"https://example.com/lost\"}").expect(200);
    cluster.clients().forEach(node -> node.visit(slug).expect(302));
    cluster.keepInRedis(List.of(slug));

    withNoNodeConnected("drop database shortlink", "alter database backup rename to shortlink");
    // The position of the lost edit is now given out again, to another link.
    first.edit(unrelated, "{\"title\":\"Later\"}").expect(200);

    assertThat(cluster.<String>on(cluster.master(), jedis -> jedis.get("sl:" + slug)))
        .contains("lost");
    cluster
        .clients()
        .forEach(node -> assertThat(node.visit(slug).location()).endsWith("backed-up"));
    assertThat(cluster.stores.sql("select id from installation")).isEqualTo(installation);
  }

  /**
   * Redis answers the probe and refuses every {@code GET}, so only the breaker can stop the tries.
   */
  @Test
  void circuitBreakerOpensAndCloses() {
    Client node = cluster.clients().getFirst();
    int fallbacks = cluster.count(0, "fallbacks");
    cluster.allowRedis(0, "-get");
    await()
        .until(
            () -> {
              long refusedBefore = refusedGets();
              node.visit(node.shorten("https://example.com/")).expect(302);
              return refusedGets() == refusedBefore;
            });
    assertThat(refusedGets()).isPositive();
    await().until(node::degraded, List.of("redis-errors")::equals);
    assertThat(cluster.count(0, "fallbacks")).isGreaterThan(fallbacks);

    cluster.allowRedis(0, "+@all");
    int misses = cluster.count(0, "misses");
    NodeFaults.cachedBy(node, cluster);
    assertThat(cluster.count(0, "misses")).isGreaterThan(misses);
  }

  private static long refusedGets() {
    return Pattern.compile("cmdstat_get:.*rejected_calls=(\\d+)")
        .matcher(cluster.on(cluster.master(), jedis -> jedis.info("commandstats")))
        .results()
        .mapToLong(found -> Long.parseLong(found.group(1)))
        .sum();
  }

  private static void withNoNodeConnected(String... statements) throws SQLException {
    var server = new HashMap<>(cluster.stores.settings());
    server.compute("SHORTLINK_DB_URL", (name, url) -> url.replaceFirst("shortlink$", "postgres"));
    cluster.relays.forEach(Relay::cut);
    try (Connection connection = new Stores(server).connect();
        Statement run = connection.createStatement()) {
      cluster.awaitDegraded("postgresql");
      run.execute(
          "select pg_terminate_backend(pid) from pg_stat_activity where datname = 'shortlink'");
      for (String statement : statements) {
        run.execute(statement);
      }
    }
    cluster.mend();
  }

  private static void check(String fault, Consumer<Trial> inflict) {
    cluster.check(fault, () -> Trial.of(inflict, cluster, SEEDS.nextLong()));
  }
}
