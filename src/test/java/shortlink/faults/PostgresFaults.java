package shortlink.faults;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import shortlink.platform.concurrent.Pause;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.Relay;
import shortlink.testing.Reply;
import shortlink.testing.Server;

/** The ways in which PostgreSQL fails. */
final class PostgresFaults {
  private static final String TARGET = "https://example.com/";

  private PostgresFaults() {}

  static void stop(Trial trial) {
    outage(trial, trial.cluster.postgres::close, trial.cluster.postgres::start);
  }

  static void freeze(Trial trial) {
    outage(trial, trial.cluster.postgres::freeze, trial.cluster.postgres::resume);
  }

  static void loseCommitReplies(Trial trial) {
    Relay relay = trial.cluster.relays.get(trial.victim);
    relay.loseCommitReplies(2, "insert into click_inbox (", () -> {});
    await().atMost(Installation.PATIENCE).until(relay::hasLostThemAll);
  }

  /** A link that was visited once, and whose TTL has long run out, is still served. */
  static void stopWithRedis(Trial trial) {
    Cluster cluster = trial.cluster;
    Client node = cluster.clients().get(trial.victim);
    String rare = node.shorten(TARGET);
    node.visit(rare).expect(302);
    Server redis = cluster.master().server();
    Trial.during(
        trial.traffic.recording.postgresAway,
        () -> {
          redis.kill();
          cluster.postgres.close();
          cluster.awaitDegraded("postgresql", "redis");
          Pause.of(Installation.TTL);
          assertThat(node.visit(rare).location()).isEqualTo(TARGET);
          assertThat(node.visit("admin/sign-in").text())
              .contains("PostgreSQL and Redis are both down");
          cluster.postgres.start();
          redis.start();
          cluster.awaitHealthy();
        });
  }

  /** The feed still works, so every reload is tried, and fails. */
  static void lockLinks(Trial trial) {
    Client node = trial.cluster.clients().get(trial.victim);
    String rare = node.shorten(TARGET);
    node.visit(rare).expect(302);
    Trial.during(
        trial.traffic.recording.postgresAway,
        () ->
            whileHolding(
                trial,
                "lock table link",
                () -> {
                  Pause.of(Installation.TTL);
                  assertThat(node.visit(rare).location()).isEqualTo(TARGET);
                }));
  }

  /**
   * Its feed row is made first and commits last. That holds up no other change, and is not skipped.
   */
  static void holdAWrite(Trial trial) {
    List<Client> nodes = trial.cluster.clients();
    String slug = nodes.getFirst().shorten(TARGET);
    whileHolding(
        trial,
        "update link set target_url = '%slate' where slug = '%2$s'; insert into change_feed (kind, keys) values ('link', '{%2$s}')"
            .formatted(TARGET, slug),
        () -> {
          trial.traffic.goOn(12);
          nodes.forEach(node -> assertThat(node.visit(slug).location()).isEqualTo(TARGET));
          trial.cluster.keepInRedis(List.of(slug));
        });
    // Whatever has committed before an edit is in force when that edit is answered.
    trial.traffic.editOnce(trial.victim);
    nodes.forEach(node -> assertThat(node.visit(slug).location()).isEqualTo(TARGET + "late"));
  }

  /** New links make a cached "no such link" wrong, and leave the copies of other links good. */
  static void importLinks(Trial trial, int count) {
    Client importer = trial.cluster.clients().get(trial.other());
    Client victim = trial.cluster.clients().get(trial.victim);
    List<String> existing =
        IntStream.range(0, 20).mapToObj(i -> NodeFaults.cachedBy(importer, trial.cluster)).toList();
    String prefix = Fixtures.unique("moved");
    String last = prefix + (count - 1);
    victim.visit(last).expect(404);
    String file =
        IntStream.range(0, count)
            .mapToObj(i -> prefix + i + "," + TARGET + i)
            .collect(joining("\n", "slug,url\n", "\n"));

    String job = "/imports/" + importer.api("POST", "/imports", file).expect(202).string("id");
    await()
        .atMost(Duration.ofMinutes(14))
        .pollInterval(Duration.ofMillis(200))
        .until(() -> !importer.get(job).string("state").equals("running"));

    assertThat(importer.get(job).number("created")).isEqualTo(count);
    assertThat(victim.visit(last).location()).isEqualTo(TARGET + (count - 1));
    // An edit of the traffic's may share a slot with one of them.
    assertThat(existing)
        .filteredOn(slug -> !NodeFaults.isServedFromRedis(trial, trial.victim, List.of(slug)))
        .hasSizeLessThan(2);
  }

  private static void whileHolding(Trial trial, String statement, Runnable meanwhile) {
    try (Connection held = trial.cluster.stores.holding(statement)) {
      meanwhile.run();
      held.commit();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Longer than the TTL, with a stall of Redis in the middle. */
  private static void outage(Trial trial, Runnable begin, Runnable end) {
    Cluster cluster = trial.cluster;
    Client node = cluster.clients().getFirst();
    String neverVisited = node.shorten(TARGET);
    String promo =
        node.create(
            new JsonOutput().put("slug", Fixtures.unique("promo")).put("targetUrl", TARGET));
    String capitals = promo.toUpperCase(Locale.ROOT);
    node.visit(capitals).expect(302);

    int logged = cluster.nodes.getFirst().log().length();
    Server redis = cluster.master().server();
    Trial.during(
        trial.traffic.recording.postgresAway,
        () -> {
          begin.run();
          node.visit(neverVisited).expect(503);
          cluster.awaitDegraded("postgresql");
          Pause.of(Installation.TTL.dividedBy(2));
          redis.freeze();
          cluster.awaitDegraded("postgresql", "redis");
          node.visit("health/ready").expect(200);
          redis.resume();
          cluster.awaitDegraded("postgresql");
          Pause.of(Installation.TTL.dividedBy(2));
          node.edit(promo, new JsonOutput().put("targetUrl", TARGET + "refused")).expect(503);
          assertThat(node.visit(capitals).location()).isEqualTo(TARGET);
          expectRefusals(node, neverVisited);
          end.run();
          cluster.awaitHealthy();
        });
    assertThat(node.visit(neverVisited).location()).isEqualTo(TARGET);
    await().until(() -> cluster.nodes.getFirst().log().indexOf("PostgreSQL is back", logged) > 0);
    assertThat(cluster.nodes.getFirst().log().substring(logged))
        .containsOnlyOnce("PostgreSQL is down")
        .containsOnlyOnce("PostgreSQL is back");
  }

  private static void expectRefusals(Client node, String neverVisited) {
    assertThat(node.visit(neverVisited).expect(503).header("Retry-After")).isNotNull();
    node.visit(Fixtures.unique("unknown")).expect(503);
    node.api("POST", "/links", "{\"targetUrl\":\"" + TARGET + "\"}")
        .expectProblem(503, "unavailable");
    Reply metrics = node.visit("metrics", "Authorization", "Bearer " + node.key()).expect(200);
    assertThat(metrics.text()).contains("shortlink_postgresql_up 0");
    node.visit("metrics", "Authorization", "Bearer wrong").expect(401);
    assertThat(node.get("/status").expect(200).json().getJsonObject("clicks").getInt("unwritten"))
        .isPositive();
  }
}
