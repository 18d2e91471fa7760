package shortlink.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import redis.clients.jedis.params.SetParams;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.Node;
import shortlink.testing.RawRequest;
import shortlink.testing.Relay;
import shortlink.testing.Server;

/** The ways in which one node fails, while the other carries on. */
final class NodeFaults {
  private static final String OLD = "https://example.com/old";
  private static final String NEW = "https://example.com/new";

  private NodeFaults() {}

  /** The restarted node finds Redis warm, but for a copy that is older than its feed. */
  static void terminate(Trial trial) {
    Cluster cluster = trial.cluster;
    Client other = cluster.clients().get(trial.other());
    String tooOld = cachedBy(other, cluster);
    String oldEntry = entry(cluster, tooOld);
    other.edit(tooOld, new JsonOutput().put("targetUrl", NEW)).expect(200);
    trial.traffic.goOn(2);
    cluster.stores.sql(
        "delete from change_feed where position <= (select max(position) from change_feed where '"
            + tooOld
            + "' = any(keys))");
    cluster.on(
        cluster.master(),
        jedis -> jedis.set("sl:" + tooOld, oldEntry, SetParams.setParams().ex(900)));
    String warm = cachedBy(other, cluster);

    takeAway(trial, false);

    Client restarted = cluster.clients().get(trial.victim);
    assertThat(restarted.visit(tooOld).location()).isEqualTo(NEW);
    assertThat(isServedFromRedis(trial, trial.victim, List.of(warm))).isTrue();
  }

  static void kill(Trial trial) {
    takeAway(trial, true);
  }

  /** Its deletes fail, so Redis goes on offering the other node what it has just replaced. */
  static void cutOffFromRedis(Trial trial) {
    trial.cluster.allowRedis(trial.victim, "-@all");
    trial.cluster.keepInRedis(trial.traffic.slugs);
    trial.traffic.editOnce(trial.victim);
    trial.traffic.goOn(12);
    await().until(trial.cluster.clients().get(trial.victim)::degraded, List.of("redis")::equals);
    trial.cluster.allowRedis(trial.victim, "+@all");
  }

  static void cutOffFromPostgres(Trial trial) {
    Client victim = trial.cluster.clients().get(trial.victim);
    Relay relay = trial.cluster.relays.get(trial.victim);
    long from = System.nanoTime();
    relay.cut();
    trial.traffic.editOnce(trial.other());
    await()
        .atMost(Duration.ofSeconds(20))
        .until(victim::degraded, degraded -> degraded.contains("cut-off"));
    long learned = System.nanoTime();
    victim.visit("health/ready").expect(503);
    trial.traffic.editOnce(trial.other());
    victim.visit(trial.traffic.slugs.getLast()).expect(503);
    relay.mend();
    trial.cluster.awaitHealthy();
    trial.traffic.recording.isolations.add(
        new Recording.Isolation(
            trial.victim, new Recording.Span(from, System.nanoTime()), learned));
  }

  /** Visitors wait at its port meanwhile, and are the first thing that it sees when it wakes. */
  static void pause(Trial trial) {
    Cluster cluster = trial.cluster;
    Client other = cluster.clients().get(trial.other());
    Client victim = cluster.clients().get(trial.victim);
    String slug = cachedBy(victim, cluster);
    String oldEntry = entry(cluster, slug);
    Server server = cluster.nodes.get(trial.victim).server;
    long from = System.nanoTime();
    server.freeze();
    other.edit(slug, new JsonOutput().put("targetUrl", NEW)).expect(200);
    other.create(new JsonOutput().put("slug", Fixtures.unique("later")).put("targetUrl", NEW));
    cluster.dropOldChanges();
    cluster.on(
        cluster.master(),
        jedis -> jedis.set("sl:" + slug, oldEntry, SetParams.setParams().ex(900)));
    try (var waiting =
        new RawRequest(victim.address(), "GET /" + slug + " HTTP/1.1\nHost: a\n\n")) {
      server.resume();
      trial.traffic.recording.pauses.add(new Recording.Span(from, System.nanoTime()));
      assertThat(waiting.status()).isEqualTo(302);
      assertThat(waiting.header("Location")).isEqualTo(NEW);
    }
  }

  /** A new link that this node has put into Redis, where it stays. */
  static String cachedBy(Client node, Cluster cluster) {
    return await()
        .pollDelay(Duration.ZERO)
        .until(
            () -> {
              String slug = node.shorten(OLD);
              node.visit(slug).expect(302);
              awaitFill(cluster, slug);
              cluster.keepInRedis(List.of(slug));
              return slug;
            },
            slug -> entry(cluster, slug) != null);
  }

  /** A node that reads PostgreSQL fills Redis anew, with the suite's short TTL. */
  static boolean isServedFromRedis(Trial trial, int node, List<String> slugs) {
    Cluster cluster = trial.cluster;
    slugs.forEach(
        slug -> assertThat(cluster.clients().get(node).visit(slug).location()).isEqualTo(OLD));
    slugs.forEach(slug -> awaitFill(cluster, slug));
    return cluster.on(
        cluster.master(),
        jedis ->
            slugs.stream()
                .allMatch(slug -> jedis.ttl("sl:" + slug) > Installation.TTL.toSeconds()));
  }

  private static void awaitFill(Cluster cluster, String slug) {
    await()
        .pollDelay(Duration.ZERO)
        .until(
            () ->
                !cluster.<Boolean>on(
                    cluster.master(), jedis -> jedis.exists("lock:{sl:" + slug + "}")));
  }

  private static String entry(Cluster cluster, String slug) {
    return cluster.on(cluster.master(), jedis -> jedis.get("sl:" + slug));
  }

  private static void takeAway(Trial trial, boolean kill) {
    Node node = trial.cluster.nodes.get(trial.victim);
    List<String> before = await().until(trial.cluster::members, members -> members.size() == 2);
    long from = System.nanoTime();
    if (kill) {
      node.server.kill();
    } else {
      node.close();
      assertThat(trial.cluster.members()).as("it has left").hasSize(1);
    }
    node.start();
    assertThat(trial.cluster.members())
        .as("it has joined anew")
        .anyMatch(id -> !before.contains(id));
    trial.traffic.recording.absences.add(
        new Recording.Absence(trial.victim, new Recording.Span(from, System.nanoTime()), kill));
  }
}
