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
 * The node's resident size under ten minutes of unbroken Zipf load, which also includes every
 * roll-up.
 */
final class Memory {
  private static final int MINUTES = 10;

  private Memory() {}

  static void run(Dataset data, Findings findings) {
    Wrk load = Wrk.over(data.zipf(data.links / 20));
    var sizes = new ArrayList<Long>();
    System.out.println("Ten minutes of load.");
    Wrk.Run run =
        Contender.shortLink(data)
            .checked(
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
    data.node.server.resume();
    findings.figure(
        "Ten minutes of Zipf",
        Findings.number(run.rate()) + "/s, p99 " + Findings.number(run.p99Millis()) + " ms");
    findings.figure("Resident MB, each minute", sizes.toString());
    findings.atMost(
        "Resident MB, at most",
        (double) sizes.stream().mapToLong(size -> size).max().orElseThrow(),
        800);
    findings.atMost(
        "Resident size: last minute against the fifth",
        (double) sizes.getLast() / sizes.get(MINUTES / 2 - 1),
        1.03);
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
