package shortlink.link.model;

import static java.util.stream.Collectors.joining;

import jakarta.json.JsonObject;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import shortlink.platform.json.CustomJson;
import shortlink.platform.json.JsonInput;
import shortlink.platform.problem.Problem;
import shortlink.url.TargetUrl;

/** Sends the visitors who meet all of its conditions to a target of its own. */
public record Rule(List<RuleCondition> conditions, TargetUrl targetUrl)
    implements Branch<Rule>, CustomJson {
  /** The names in a rule's JSON, and the columns of its row in the form. */
  public static final List<String> FIELDS =
      Stream.concat(
              Stream.of(RuleCondition.Kind.values()).map(RuleCondition.Kind::key),
              Stream.of("targetUrl"))
          .toList();

  public Rule {
    conditions = conditions.stream().sorted(Comparator.comparing(RuleCondition::kind)).toList();
  }

  public Rule(JsonObject stored) {
    this(conditionsIn(JsonInput.of(stored)), new TargetUrl(stored.getString("targetUrl")));
  }

  public static Rule fromJson(JsonInput json) {
    return new Rule(
        conditionsIn(json.only(FIELDS)), new TargetUrl(json.requiredString("targetUrl")));
  }

  private static List<RuleCondition> conditionsIn(JsonInput json) {
    return Stream.of(RuleCondition.Kind.values())
        .flatMap(kind -> kind.readFrom(json).stream())
        .toList();
  }

  /** When it begins and ends, as far as it says. */
  Stream<Instant> times() {
    return conditions.stream()
        .map(RuleCondition::value)
        .filter(Instant.class::isInstance)
        .map(Instant.class::cast);
  }

  /** Whether it takes every visitor at that time. */
  boolean takesEveryoneAt(Instant time) {
    return conditions.stream()
        .allMatch(
            condition ->
                (condition instanceof RuleCondition.From from && from.holdsAt(time))
                    || (condition instanceof RuleCondition.Until until && until.holdsAt(time)));
  }

  @Override
  public Map<String, Object> toJson() {
    var json = new TreeMap<String, Object>(Map.of("targetUrl", targetUrl.text()));
    conditions.forEach(condition -> json.put(condition.kind().key(), condition.value()));
    return json;
  }

  @Override
  public Rule check(String field, TargetUrl target) {
    if (conditions.isEmpty()) {
      throw Problem.invalid(
          field, "Give the rule a condition, such as a device, a language or a time.");
    }
    List<Instant> times = times().toList();
    if (times.size() == 2 && !times.getFirst().isBefore(times.getLast())) {
      throw Problem.invalid(field + ".until", "The rule must end after it begins.");
    }
    return new Rule(
        conditions.stream()
            .map(condition -> condition.check(field + "." + condition.kind().key()))
            .toList(),
        target);
  }

  @Override
  public String describe(Function<Instant, String> times) {
    return conditions.stream()
        .map(condition -> condition.kind().key() + " " + condition.describe(times))
        .collect(joining(", "));
  }
}
