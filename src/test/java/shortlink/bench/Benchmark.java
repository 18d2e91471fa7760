package shortlink.bench;

import java.util.List;
import shortlink.testing.LocalStores;

/**
 * {@code ./shortlink bench}, for all its parts or those that are named. A missed target is
 * reported; a wrong answer or count fails the run.
 */
public final class Benchmark {
  private static final List<String> PARTS =
      List.of(
          "imports",
          "paper",
          "scale",
          "deadlines",
          "writes",
          "first-visits",
          "redirects",
          "memory",
          "calls");
  private static final int LINKS =
      Integer.parseInt(System.getenv().getOrDefault("BENCH_LINKS", "2000000"));

  private Benchmark() {}

  public static void main(String[] arguments) {
    List<String> parts = arguments.length == 0 ? PARTS : List.of(arguments);
    if (!PARTS.containsAll(parts)) {
      System.err.println("The parts of the benchmark are " + PARTS + ".");
      System.exit(2);
    }
    var findings = new Findings();
    if (parts.contains("imports")) {
      ImportsAndExports.compare(Build.baseline(), findings);
    }
    if (parts.contains("paper")) {
      Paper.run(findings);
    }
    if (!List.of("imports", "paper").containsAll(parts)) {
      try (var local = new LocalStores()) {
        onTheDataset(parts, local, findings);
      }
    }
    findings.print();
  }

  private static void onTheDataset(List<String> parts, LocalStores local, Findings findings) {
    var data = new Dataset(Build.CURRENT, local.stores, LINKS);
    if (parts.contains("scale")) {
      var tenth = new Dataset(Build.CURRENT, local.stores.another(1), LINKS / 10);
      Scale.run(data, tenth, findings);
      tenth.node.close();
      YearReports.run(data, findings);
    }
    if (parts.contains("deadlines")) {
      Deadlines.run(local, data, findings);
    }
    if (parts.contains("writes") || parts.contains("first-visits")) {
      // On stores of its own, so that what it leaves to do in the background stops with it.
      try (var others = new LocalStores()) {
        var baseline = new Dataset(Build.baseline(), others.stores, LINKS);
        if (parts.contains("writes")) {
          Writes.run(data, baseline, findings);
        }
        if (parts.contains("first-visits")) {
          FirstVisits.run(data, baseline, findings);
        }
        baseline.node.close();
      }
    }
    if (parts.contains("redirects")) {
      new Redirects(local, data, findings).run();
    }
    if (parts.contains("memory")) {
      Memory.run(data, findings);
    }
    if (parts.contains("calls")) {
      var small = new Dataset(Build.CURRENT, local.stores.another(2), 1_000);
      Calls.run(data, small, findings);
      small.node.close();
    }
    data.node.close();
  }
}
