package shortlink.bench;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import shortlink.platform.concurrent.Pause;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.LocalStores;
import shortlink.testing.Server;

/** The time limits that the manual promises, each as the slowest of several tries. */
final class Deadlines {
  private static final int TRIES = 10;
  private static final int VISITORS = 32;

  private Deadlines() {}

  static void run(LocalStores local, Dataset data, Findings findings) {
    Client node = data.node.admin();
    findings.atMost(
        "Seconds until a click shows",
        DoubleStream.generate(() -> untilClickShows(node)).limit(TRIES).max().orElseThrow(),
        5);
    findings.atMost(
        "Seconds until a blocked host's link is gone",
        DoubleStream.generate(() -> untilBlocked(node)).limit(TRIES).max().orElseThrow(),
        2);
    findings.atMost(
        "Seconds for a redirect as Redis freezes", slowestAsItFreezes(local.redis, node, 302), 2);
    findings.atMost(
        "Seconds for a 503 as PostgreSQL freezes",
        slowestAsItFreezes(local.postgres, node, 503),
        2);
  }

  private static double untilClickShows(Client node) {
    String slug = node.shorten("https://example.com/");
    node.visit(slug).expect(302);
    return until(() -> node.get("/links/" + slug).number("clicks") == 1);
  }

  private static double untilBlocked(Client node) {
    String host = Fixtures.unique("spam") + ".example";
    String slug = node.shorten("https://" + host + "/");
    node.api("POST", "/blocked-hosts", new JsonOutput().put("host", host)).expect(201);
    double seconds = until(() -> node.visit(slug).status() == 410);
    node.api("DELETE", "/blocked-hosts/" + host, "").expect(204);
    return seconds;
  }

  /** Visitors to links that no cache has, one every 50 ms from the moment of the freeze. */
  private static double slowestAsItFreezes(Server store, Client node, int status) {
    List<String> slugs =
        IntStream.range(0, VISITORS).mapToObj(i -> node.shorten("https://example.com/")).toList();
    store.freeze();
    List<Double> seconds =
        Fixtures.together(
            VISITORS,
            i -> {
              Pause.of(Duration.ofMillis(50L * i));
              return seconds(() -> node.visit(slugs.get(i)).expect(status));
            });
    store.resume();
    until(() -> node.visit("health/ready").json().getJsonArray("degraded").isEmpty());
    return seconds.stream().max(Double::compare).orElseThrow();
  }

  private static double until(Callable<Boolean> condition) {
    return seconds(() -> await().pollInterval(Duration.ofMillis(10)).until(condition));
  }

  private static double seconds(Runnable work) {
    long began = System.nanoTime();
    work.run();
    return (System.nanoTime() - began) / 1e9;
  }
}
