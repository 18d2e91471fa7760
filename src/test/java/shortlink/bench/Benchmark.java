package shortlink.bench;

import java.util.List;
import shortlink.testing.LocalStores;

/**
 * {@code ./shortlink bench [imports] [scale] [deadlines] [creates] [redirects] [memory]}. A missed
 * target is reported; a wrong answer or count fails the run.
 */
public final class Benchmark {
  private static final List<String> PARTS =
      List.of("imports", "scale", "deadlines", "creates", "redirects", "memory");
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
      try (var local = new LocalStores()) {
        ImportsAndExports.run(local.stores, findings);
      }
    }
    if (!parts.equals(List.of("imports"))) {
      try (var local = new LocalStores()) {
        onTheDataset(parts, local, findings);
      }
    }
    findings.print();
  }

  private static void onTheDataset(List<String> parts, LocalStores local, Findings findings) {
    var data = new Dataset(local.stores, LINKS);
    if (parts.contains("scale")) {
      var tenth = new Dataset(local.stores.another(1), LINKS / 10);
      Scale.run(data, tenth, findings);
      tenth.node.close();
      YearReports.run(data, findings);
    }
    if (parts.contains("deadlines")) {
      Deadlines.run(local, data, findings);
    }
    if (parts.contains("creates")) {
      Creates.run(data, findings);
    }
    if (parts.contains("redirects")) {
      new Redirects(local, data, findings).run();
    }
    if (parts.contains("memory")) {
      Memory.run(data, findings);
    }
    data.node.close();
  }
}
