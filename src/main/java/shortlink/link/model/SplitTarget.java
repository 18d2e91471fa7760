package shortlink.link.model;

import java.util.List;
import shortlink.platform.json.JsonInput;
import shortlink.platform.problem.Problem;
import shortlink.url.TargetUrl;

/** One target of a split. It gets its weight's share of the visitors that no rule took. */
public record SplitTarget(TargetUrl targetUrl, int weight) {
  public static final int MAX_WEIGHT = 1_000_000;

  public static SplitTarget fromJson(JsonInput json) {
    json.only(List.of("targetUrl", "weight"));
    return new SplitTarget(
        new TargetUrl(json.requiredString("targetUrl")),
        Math.clamp(json.requiredNumber("weight"), 0, MAX_WEIGHT + 1));
  }

  public SplitTarget check(String field, TargetUrl target) {
    if (weight < 1 || weight > MAX_WEIGHT) {
      throw Problem.invalid(field + ".weight", "Use a weight from 1 to " + MAX_WEIGHT + ".");
    }
    return new SplitTarget(target, weight);
  }
}
