package shortlink.faults;

import static org.awaitility.Awaitility.await;

import jakarta.json.JsonObject;
import java.util.Queue;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import shortlink.testing.Reply;

/**
 * One fault: traffic before it, during it and after it, and then the clicks that PostgreSQL has.
 */
final class Trial {
  final Cluster cluster;
  final Traffic traffic;

  final int victim;

  private Trial(Cluster cluster, Traffic traffic, long seed) {
    this.cluster = cluster;
    this.traffic = traffic;
    this.victim = new Random(seed).nextInt(cluster.nodes.size());
  }

  static Recording of(Fault fault, Cluster cluster, long seed) {
    return of(fault.inflict, cluster, seed);
  }

  static Recording of(Consumer<Trial> inflict, Cluster cluster, long seed) {
    return record(cluster, traffic -> inflict.accept(new Trial(cluster, traffic, seed)), seed);
  }

  static Recording record(Installation installation, Consumer<Traffic> inflict, long seed) {
    // A trial that failed has left its own behind.
    installation.stores().sql("delete from subscription");
    try (var subscriber = new Subscriber(installation.nodes)) {
      var traffic = new Traffic(installation.nodes, subscriber, seed);
      try (traffic) {
        traffic.goOn(4);
        inflict.accept(traffic);
        installation.awaitHealthy();
        awaitHitRate(installation, traffic);
      }
      collectClicks(installation, traffic);
      subscriber.collect(installation.stores(), traffic.recording);
      return traffic.recording;
    }
  }

  /** Records the time that the action takes as a span. */
  static void during(Queue<Recording.Span> spans, Runnable action) {
    long from = System.nanoTime();
    action.run();
    spans.add(new Recording.Span(from, System.nanoTime()));
  }

  /** The node that is not the victim. */
  int other() {
    return 1 - victim;
  }

  /** Every fault must end with nine visits in ten served from the cache again, on each node. */
  private static void awaitHitRate(Installation cluster, Traffic traffic) {
    await()
        .atMost(Installation.PATIENCE)
        .until(
            () -> {
              var before =
                  IntStream.range(0, 2)
                      .mapToObj(node -> cluster.status(node).getJsonObject("cache"))
                      .toList();
              traffic.goOn(6);
              return IntStream.range(0, 2)
                  .allMatch(
                      node ->
                          isCaching(before.get(node), cluster.status(node).getJsonObject("cache")));
            });
  }

  private static boolean isCaching(JsonObject before, JsonObject after) {
    ToIntFunction<String> grown = name -> after.getInt(name) - before.getInt(name);
    int hits = grown.applyAsInt("redisHits") + grown.applyAsInt("nearHits");
    return grown.applyAsInt("fallbacks") == 0 && hits >= 9 * grown.applyAsInt("misses");
  }

  /**
   * Waits until no click is on its way: none in a node, and no batch in Redis that is not written.
   */
  private static void collectClicks(Installation cluster, Traffic traffic) {
    await()
        .atMost(Installation.PATIENCE)
        .until(
            () ->
                IntStream.range(0, 2)
                        .allMatch(
                            node ->
                                cluster.status(node).getJsonObject("clicks").getInt("unwritten")
                                    == 0)
                    && !cluster.hasClicksInRedis());
    for (String slug : traffic.slugs) {
      Reply link = cluster.clients().getFirst().get("/links/" + slug);
      traffic.recording.clicks.put(slug, link.number("clicks"));
      traffic.recording.versions.put(slug, link.number("version"));
    }
  }
}
