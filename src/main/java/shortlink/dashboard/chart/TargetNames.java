package shortlink.dashboard.chart;

import java.util.Arrays;
import java.util.List;

/** Short names for targets that tell them apart, however alike they begin. */
final class TargetNames {
  private static final int HEAD = 24;
  private static final int TAIL = 90;
  private static final String SEPARATORS = "/?&#";

  private TargetNames() {}

  /** Leaves out the middle of a long beginning that the target shares with one of the others. */
  static String among(String target, List<String> others) {
    String name = shown(target);
    int shared =
        others.stream()
            .filter(other -> !other.equals(target))
            .mapToInt(other -> Arrays.mismatch(name.toCharArray(), shown(other).toCharArray()))
            .max()
            .orElse(0);
    int resume = Math.min(shared, name.length() - 1);
    while (resume > 0 && resume > shared - HEAD && SEPARATORS.indexOf(name.charAt(resume)) < 0) {
      resume--;
    }
    return resume > HEAD + 8
        ? name.substring(0, HEAD) + "…" + cut(name.substring(resume))
        : cut(name);
  }

  private static String shown(String target) {
    return target.replaceFirst("^https://", "");
  }

  private static String cut(String text) {
    return text.length() > TAIL ? text.substring(0, TAIL) + "…" : text;
  }
}
