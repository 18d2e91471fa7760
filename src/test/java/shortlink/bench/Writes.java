package shortlink.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import shortlink.testing.Fixtures;
import shortlink.testing.Node;
import shortlink.testing.Stores;

/** Single writes through the API, beside the baseline's, and on one node and two. */
final class Writes {
  private static final int ROUNDS = 3;
  private static final int SECONDS = 3;
  private static final int WARM_UP_SECONDS = 15;
  private static final int CONNECTIONS = 8;

  private static final List<String> KINDS = List.of("generated", "chosen", "edit", "delete");

  private Writes() {}

  static void run(Dataset data, Dataset baseline, Findings findings) {
    Contender ours = Contender.shortLink(data);
    Contender old = Contender.shortLink(baseline);
    old.node().server.freeze();
    for (Contender contender : List.of(ours, old)) {
      contender.turn(() -> rate(contender, "generated", "", CONNECTIONS, 4 * WARM_UP_SECONDS));
    }
    for (int connections : List.of(1, CONNECTIONS)) {
      List<List<Double>> rounds =
          IntStream.range(0, ROUNDS)
              .mapToObj(
                  round ->
                      Stream.of(ours, old)
                          .map(
                              each ->
                                  each.turn(
                                      () -> rate(each, "generated", "", connections, SECONDS)))
                          .toList())
              .toList();
      double now = median(rounds, 0);
      double before = median(rounds, 1);
      String work = "Generated slugs, %d at a time: ".formatted(connections);
      findings.figure(
          work + "now, and " + old.name(),
          Findings.number(now) + "/s, " + Findings.number(before) + "/s");
      findings.atLeast(work + "times the baseline", now / before, 2);
    }
    findings.figure(
        "Chosen slug, " + old.name() + ": ms",
        Findings.number(
            1e3 / old.turn(() -> rate(old, "chosen", Fixtures.unique("w"), 1, SECONDS))));

    ours.node().server.resume();
    eachKind(ours, "One node", 2, findings);
    try (Node second =
        data.build.node(data.stores).with("SHORTLINK_BASE_URL", data.node.address()).start()) {
      eachKind(ours, "Two nodes", 3, findings);
      assertThat(second.admin().degraded()).isEmpty();
    }
    old.node().server.resume();
  }

  private static void eachKind(Contender ours, String nodes, double target, Findings findings) {
    round(ours, CONNECTIONS, WARM_UP_SECONDS);
    List<List<Double>> rounds =
        IntStream.range(0, ROUNDS).mapToObj(i -> round(ours, 1, SECONDS)).toList();
    for (String kind : KINDS) {
      double rate = median(rounds, KINDS.indexOf(kind));
      findings.figure(nodes + ", " + kind + ": ms", Findings.number(1e3 / rate));
      if (!kind.equals("generated")) {
        findings.atMost(
            nodes + ", " + kind + ": times a generated slug", median(rounds, 0) / rate, target);
      }
    }
  }

  /**
   * The rate of each kind. Edits and deletes have a third of the time, and so find enough links.
   */
  private static List<Double> round(Contender ours, int connections, int seconds) {
    String name = Fixtures.unique("w");
    return KINDS.stream()
        .map(
            kind ->
                rate(ours, kind, name, connections, kind.equals("chosen") ? seconds : seconds / 3))
        .toList();
  }

  private static double rate(
      Contender contender, String kind, String name, int connections, int seconds) {
    Wrk.Run run =
        new Wrk("write.lua", Stores.ADMIN_KEY + " " + kind + " " + name)
            .run(contender.address(), connections, seconds);
    assertThat(run.refused() + run.broken()).as("%s: errors in %s", kind, run).isZero();
    return run.rate();
  }

  private static double median(List<List<Double>> rounds, int index) {
    return Findings.median(rounds.stream().mapToDouble(round -> round.get(index)));
  }
}
