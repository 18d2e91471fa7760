package shortlink.link.model;

import jakarta.json.JsonObject;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import shortlink.platform.json.CustomJson;
import shortlink.platform.json.JsonInput;
import shortlink.platform.problem.Problem;
import shortlink.url.TargetUrl;

/** One target of a split. The visitors that no rule took are divided by weight. */
public record SplitTarget(TargetUrl targetUrl, int weight)
    implements Branch<SplitTarget>, CustomJson {
  public static final int MAX_WEIGHT = 1_000_000;

  /** The names in its JSON, and the columns of its row in the form. */
  public static final List<String> FIELDS = List.of("targetUrl", "weight");

  public SplitTarget(JsonObject stored) {
    this(new TargetUrl(stored.getString("targetUrl")), stored.getInt("weight"));
  }

  public static SplitTarget fromJson(JsonInput json) {
    json.only(FIELDS);
    return new SplitTarget(
        new TargetUrl(json.requiredString("targetUrl")),
        Math.clamp(json.requiredNumber("weight"), 0, MAX_WEIGHT + 1));
  }

  @Override
  public Map<String, Object> toJson() {
    return new TreeMap<>(Map.of("targetUrl", targetUrl.text(), "weight", weight));
  }

  @Override
  public SplitTarget check(String field, TargetUrl target) {
    if (weight < 1 || weight > MAX_WEIGHT) {
      throw Problem.invalid(field + ".weight", "Use a weight from 1 to " + MAX_WEIGHT + ".");
    }
    return new SplitTarget(target, weight);
  }

  @Override
  public String describe(Function<Instant, String> times) {
    return "weight " + weight;
  }
}
