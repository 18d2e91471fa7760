package shortlink.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import shortlink.platform.concurrent.Pause;
import shortlink.testing.Fixtures;
import shortlink.testing.Node;

/**
 * Ten minutes of unbroken Zipf load from empty caches, which includes their reloads and every
 * roll-up, and the node's resident size before it, during it and after a burst.
 */
final class Memory {
  private static final int MINUTES = 10;
  private static final int BARE_SECONDS = 15;
  private static final int BURST_CONNECTIONS = 1_000;
  private static final Duration IDLE_FOR = Duration.ofSeconds(35);

  private Memory() {}

  static void run(Dataset data, Findings findings) {
    data.node.server.freeze();
    try (Node fresh = data.build.node(data.stores).start()) {
      Pause.of(IDLE_FOR);
      findings.atMost("Resident MB, idle", (double) residentMegabytes(fresh), 400);
    }
    Contender ours = Contender.shortLink(data);
    zipf(data, ours, findings);
    Wrk uncached = Wrk.over(data.slugs(data.links / 4));
    Wrk.Run burst = ours.turn(() -> uncached.run(ours.address(), BURST_CONNECTIONS, 20));
    findings.figure(
        "A burst of first visits on %,d connections".formatted(BURST_CONNECTIONS),
        "%,d answers, %,d of them refusals".formatted(burst.answers(), burst.refused()));
    findings.atMost("Resident MB, after the burst", (double) residentMegabytes(data.node), 800);
    data.node.server.resume();
  }

  private static void zipf(Dataset data, Contender ours, Findings findings) {
    Wrk load = Wrk.over(data.zipf(data.links / 20));
    Contender bare = Contender.bare(data.stores);
    bare.warmUp(load);
    double before = bare.measure(load, BARE_SECONDS).rate();
    data.stores.feed("all");
    var sizes = new ArrayList<Long>();
    System.out.println("Ten minutes of load.");
    Wrk.Run run =
        ours.checked(
            () -> {
              var running =
                  CompletableFuture.supplyAsync(
                      () -> load.run(data.node.address(), Wrk.CONNECTIONS, 60 * MINUTES));
              while (sizes.size() < MINUTES) {
                Pause.of(Duration.ofMinutes(1));
                sizes.add(residentMegabytes(data.node));
              }
              return running.join();
            });
    double ceiling = (before + bare.measure(load, BARE_SECONDS).rate()) / 2;
    bare.node().close();
    findings.figure(
        "Ten minutes of Zipf",
        Findings.number(run.rate()) + "/s, p99 " + Findings.number(run.p99Millis()) + " ms");
    findings.atLeast("Ten minutes of Zipf: share of bare", run.rate() / ceiling, 0.8);
    findings.figure("Resident MB, each minute", sizes.toString());
  }

  static long residentMegabytes(Node node) {
    var ps =
        new ProcessBuilder(
            List.of("ps", "-o", "rss=", "-p", String.valueOf(node.server.child().process().pid())));
    return Long.parseLong(
            Fixtures.io(() -> new String(ps.start().getInputStream().readAllBytes(), UTF_8))
                .strip())
        / 1024;
  }
}
