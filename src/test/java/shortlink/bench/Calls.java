package shortlink.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import shortlink.dashboard.EveryCall;
import shortlink.testing.Reply;

/** Times every call and page on a small and a large database, and lists the slowest. */
final class Calls {
  private static final int WARM_UPS = 2;
  private static final int ROUNDS = 3;
  private static final int LISTED = 20;

  private Calls() {}

  static void run(Dataset large, Dataset small, Findings findings) {
    Map<String, Double> atSmall = millis(small);
    Map<String, Double> atLarge = millis(large);
    findings.figure("Calls and pages", String.valueOf(atLarge.size()));
    findings.figure("Their median ms, large and small", describe(median(atLarge), median(atSmall)));
    atLarge.keySet().stream()
        .sorted(Comparator.comparingDouble(name -> -atLarge.get(name)))
        .limit(LISTED)
        .forEach(name -> findings.figure(name, describe(atLarge.get(name), atSmall.get(name))));
  }

  private static Map<String, Double> millis(Dataset data) {
    var times = new HashMap<String, Double>();
    try (var calls = new EveryCall(data.stores, data.node.admin())) {
      calls.byName.forEach(
          (name, prepared) -> {
            double[] all =
                DoubleStream.generate(() -> millis(name, prepared.get()))
                    .limit(WARM_UPS + ROUNDS)
                    .toArray();
            times.put(name, Findings.median(DoubleStream.of(all).skip(WARM_UPS)));
          });
    }
    return times;
  }

  private static double millis(String name, Supplier<Reply> request) {
    return Scale.millis(() -> assertThat(request.get().status()).as(name).isBetween(200, 303));
  }

  private static double median(Map<String, Double> times) {
    return Findings.median(times.values().stream().mapToDouble(time -> time));
  }

  private static String describe(double large, double small) {
    return Findings.number(large) + " ms, " + Findings.number(small) + " ms";
  }
}
