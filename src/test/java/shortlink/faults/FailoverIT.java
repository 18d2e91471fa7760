package shortlink.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import shortlink.platform.concurrent.Pause;
import shortlink.testing.Client;
import shortlink.testing.JsonOutput;
import shortlink.testing.Node;
import shortlink.testing.Stores;
import shortlink.testing.Timed;

/** The promises on a large installation's stores: a Patroni pair, and a Redis cluster. */
@Timed
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FailoverIT {
  private static final String TARGET = "https://example.com/";

  private static Patroni patroni;
  private static RedisCluster redis;
  private static Installation installation;

  @BeforeAll
  static void start() {
    patroni = new Patroni();
    redis = new RedisCluster();
    installation =
        new Installation() {
          @Override
          Stores stores() {
            return patroni.with("primary").orElseThrow().stores("shortlink");
          }

          @Override
          boolean hasClicksInRedis() {
            return redis.members.stream()
                .anyMatch(member -> !redis.keys(member, "clicks:*:batches").isEmpty());
          }
        };
    installation.startNodes(number -> newNode());
  }

  @BeforeEach
  void mend() {
    patroni.mend();
    redis.mend();
    installation.awaitHealthy();
  }

  @AfterAll
  static void stop() throws IOException {
    installation.close();
    redis.close();
    patroni.close();
  }

  /** First, so that the former primary is the first host of the URL. */
  @Test
  @Order(1)
  void frozenPrimaryIsReplacedAndNotUsedOnceItWakes() {
    Patroni.Member old = patroni.members.getFirst();
    assertThat(old.is("primary")).isTrue();
    check(
        "PRIMARY_FROZEN_AND_WOKEN",
        traffic -> {
          failOver(
              traffic,
              () -> {
                old.patroni.freeze();
                old.signalPostgres("STOP");
              });
          List<String> onlyOnTheNewPrimary =
              IntStream.range(0, 20)
                  .mapToObj(i -> installation.clients().getFirst().shorten(TARGET))
                  .toList();
          try (Node started = newNode().start()) {
            started.admin().visit(onlyOnTheNewPrimary.getFirst()).expect(302);
          }

          // Its Patroni sleeps on, so it goes on as a primary.
          old.signalPostgres("CONT");
          Trial.during(
              traffic.recording.postgresAway,
              () -> {
                await()
                    .until(
                        () -> {
                          patroni
                              .members
                              .getLast()
                              .stores("postgres")
                              .sql(
                                  "select pg_terminate_backend(pid) from pg_stat_activity where usename = 'shortlink'");
                          Pause.of(Duration.ofMillis(500));
                          return installation.nodes.stream()
                              .allMatch(
                                  node -> node.log().contains(old.port + " is a former primary"));
                        });
                awaitWrites();
              });
          for (Client node : installation.clients()) {
            onlyOnTheNewPrimary.forEach(
                slug ->
                    assertThat(
                            await().until(() -> node.visit(slug).status(), status -> status != 503))
                        .isEqualTo(302));
          }
          old.discard();
          patroni.mend();
        });
  }

  @Test
  void killedPrimaryIsReplaced() {
    Patroni.Member old = patroni.with("primary").orElseThrow();
    check(
        "PRIMARY_KILLED",
        traffic -> {
          failOver(traffic, old::discard);
          patroni.mend();
        });
  }

  @Test
  void primaryIsSwitchedOver() {
    Patroni.Member old = patroni.with("primary").orElseThrow();
    check(
        "SWITCHOVER",
        traffic -> {
          failOver(traffic, () -> old.switchOverTo(patroni.with("synchronous").orElseThrow()));
          patroni.mend();
        });
  }

  @Test
  void redisMasterWithoutAReplicaIsLostAndComesBack() {
    check(
        "CLUSTER_MASTER_LOST",
        traffic -> {
          Client node = installation.clients().getFirst();
          await()
              .until(
                  () -> {
                    node.visit(node.shorten(TARGET)).expect(302);
                    return redis.members.stream()
                        .noneMatch(member -> redis.keys(member, "sl:*").isEmpty());
                  });
          redis.members.get(1).server().kill();
          traffic.editOnce(0);
          installation.awaitDegraded("redis");
          traffic.goOn(20);
          redis.mend();
        });
  }

  /**
   * It is also the only member that the settings name. The trial ends once the cache works without
   * it.
   */
  @Test
  void redisMasterIsReplacedByItsReplica() {
    check(
        "CLUSTER_FAILOVER",
        traffic -> {
          redis.members.getFirst().server().kill();
          traffic.editOnce(0);
          installation.awaitDegraded("redis");
        });
  }

  private static void failOver(Traffic traffic, Runnable fault) {
    Patroni.Member standby = patroni.with("synchronous").orElseThrow();
    Trial.during(
        traffic.recording.postgresAway,
        () -> {
          fault.run();
          await().until(() -> standby.is("primary"));
          awaitWrites();
        });
    traffic.editOnce(0);
    traffic.goOn(12);
  }

  /** Every connection that has ended must have been replaced, so one write is not enough. */
  private static void awaitWrites() {
    await()
        .during(Duration.ofSeconds(2))
        .until(
            () ->
                installation.clients().stream()
                    .allMatch(
                        node ->
                            node.degraded().isEmpty()
                                && node.api(
                                            "POST",
                                            "/links",
                                            new JsonOutput().put("targetUrl", TARGET))
                                        .status()
                                    == 201));
  }

  private static void check(String fault, Consumer<Traffic> inflict) {
    installation.check(fault, () -> Trial.record(installation, inflict, 1));
  }

  private static Node newNode() {
    var node = new Node(patroni.stores("shortlink", patroni.members), "");
    node.settings.putAll(redis.settings());
    return node;
  }
}
