package shortlink.link.model;

import static java.util.stream.Collectors.joining;

import jakarta.json.JsonObject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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
    var conditions = new ArrayList<RuleCondition>();
    for (RuleCondition.Kind kind : RuleCondition.Kind.values()) {
      String typed = json.string(kind.key());
      if (typed != null && !typed.isBlank()) {
        conditions.add(kind.of(typed));
      }
    }
    return conditions;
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
          field, "Give the rule a condition, such as a device, a language or a country.");
    }
    return new Rule(
        conditions.stream()
            .map(condition -> condition.check(field + "." + condition.kind().key()))
            .toList(),
        target);
  }

  @Override
  public String describe() {
    return conditions.stream()
        .map(condition -> condition.kind().key() + " " + condition.value())
        .collect(joining(", "));
  }
}
