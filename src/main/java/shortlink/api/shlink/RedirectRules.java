package shortlink.api.shlink;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.json.JsonObject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import shortlink.link.LinkEdit;
import shortlink.link.model.Link;
import shortlink.link.model.LinkField;
import shortlink.link.model.Rule;
import shortlink.link.model.RuleCondition;
import shortlink.platform.json.Json;
import shortlink.platform.json.JsonInput;
import shortlink.platform.problem.Problem;
import shortlink.url.TargetUrl;

/**
 * A link's rules. Shlink can express every one of ours, but has conditions that ours lack, and
 * those are refused.
 */
@Singleton
class RedirectRules {
  private static final String FIELD = "redirectRules";

  private final ShortUrls shortUrls;

  @Inject
  RedirectRules(ShortUrls shortUrls) {
    this.shortUrls = shortUrls;
  }

  void get(Call call) throws IOException {
    answer(call, shortUrls.find(call));
  }

  void set(Call call) throws IOException {
    JsonInput body = call.body();
    if (!body.has(FIELD)) {
      throw Problem.invalid(FIELD, "This field is required. An empty array removes the rules.");
    }
    List<Rule> rules = body.objects(FIELD).stream().map(RedirectRules::read).toList();
    answer(call, shortUrls.update(call, new LinkEdit().set(LinkField.RULES, rules)));
  }

  private static String typeOf(RuleCondition.Kind kind) {
    return switch (kind) {
      case DEVICE -> "device";
      case LANGUAGE -> "language";
      case COUNTRY -> "geolocation-country-code";
    };
  }

  private static Rule read(JsonInput rule) {
    var unused = new LinkedHashMap<String, RuleCondition.Kind>();
    Stream.of(RuleCondition.Kind.values()).forEach(kind -> unused.put(typeOf(kind), kind));
    String types = String.join(", ", unused.keySet());
    var conditions = new ArrayList<RuleCondition>();
    for (JsonInput condition : rule.objects("conditions")) {
      RuleCondition.Kind kind = unused.remove(condition.requiredString("type"));
      if (kind == null) {
        throw Problem.invalid(
            FIELD,
            "A rule in ShortLink can have one condition of each of these types: " + types + ".");
      }
      String value = condition.requiredString("matchValue");
      if (value.isBlank()) {
        throw Problem.invalid(FIELD, "Give each condition a matchValue.");
      }
      conditions.add(
          kind.of(kind == RuleCondition.Kind.LANGUAGE ? value.replace('_', '-') : value));
    }
    return new Rule(conditions, new TargetUrl(rule.requiredString("longUrl")));
  }

  private static void answer(Call call, Link link) throws IOException {
    var rules = new ArrayList<Map<String, Object>>();
    for (Rule rule : link.policy().rules()) {
      List<JsonObject> conditions = rule.conditions().stream().map(RedirectRules::json).toList();
      rules.add(
          Map.of(
              "longUrl",
              rule.targetUrl().text(),
              "priority",
              rules.size() + 1,
              "conditions",
              conditions));
    }
    call.answer(Map.of("defaultLongUrl", link.policy().targetUrl().text(), FIELD, rules));
  }

  private static JsonObject json(RuleCondition condition) {
    return Json.PROVIDER
        .createObjectBuilder()
        .add("type", typeOf(condition.kind()))
        .addNull("matchKey")
        .add("matchValue", condition.value())
        .build();
  }
}
