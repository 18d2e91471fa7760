package shortlink.api.shlink;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shortlink.link.LinkEdit;
import shortlink.link.model.Link;
import shortlink.link.model.LinkField;
import shortlink.link.model.Rule;
import shortlink.link.model.RuleCondition;
import shortlink.platform.json.JsonInput;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Text;
import shortlink.url.TargetUrl;

/**
 * A link's rules. Shlink can express every one of ours, but has conditions that ours lack, and
 * those are refused.
 */
@Singleton
class RedirectRules {
  private static final String FIELD = "redirectRules";

  /** A condition in Shlink's words. */
  public record Condition(String type, @Nullable String matchKey, @Nullable String matchValue) {}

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

  private static Rule read(JsonInput rule) {
    List<RuleCondition> conditions =
        rule.objects("conditions").stream().map(RedirectRules::condition).toList();
    if (conditions.stream().map(RuleCondition::kind).distinct().count() < conditions.size()) {
      throw Problem.invalid(
          FIELD,
          "A rule in ShortLink can have only one condition of each type, and one on the query.");
    }
    return new Rule(conditions, new TargetUrl(rule.requiredString("longUrl")));
  }

  private static RuleCondition condition(JsonInput json) {
    return switch (json.requiredString("type")) {
      case "device" -> new RuleCondition.Device(value(json));
      case "language" -> new RuleCondition.Language(value(json).replace('_', '-'));
      case "geolocation-country-code" -> new RuleCondition.Country(value(json));
      case "query-param" ->
          new RuleCondition.Query(
              json.requiredString("matchKey"), json.requiredString("matchValue"));
      case "any-value-query-param" ->
          new RuleCondition.Query(json.requiredString("matchKey"), null);
      case "valueless-query-param" -> new RuleCondition.Query(json.requiredString("matchKey"), "");
      case "after-date" -> new RuleCondition.From(Text.time("matchValue", value(json)));
      case "before-date" -> new RuleCondition.Until(Text.time("matchValue", value(json)));
      default ->
          throw Problem.invalid(
              FIELD,
              "A rule in ShortLink can test the device, the language, the country code, a query parameter and the date.");
    };
  }

  private static String value(JsonInput condition) {
    String value = condition.requiredString("matchValue");
    if (value.isBlank()) {
      throw Problem.invalid(FIELD, "Give each condition a matchValue.");
    }
    return value;
  }

  private static void answer(Call call, Link link) throws IOException {
    var rules = new ArrayList<Map<String, Object>>();
    for (Rule rule : link.policy().rules()) {
      List<Condition> conditions = rule.conditions().stream().map(RedirectRules::json).toList();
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

  private static Condition json(RuleCondition condition) {
    return switch (condition) {
      case RuleCondition.Device device -> new Condition("device", null, device.value());
      case RuleCondition.Language language -> new Condition("language", null, language.value());
      case RuleCondition.Country country ->
          new Condition("geolocation-country-code", null, country.value());
      case RuleCondition.Query query when query.wanted() == null ->
          new Condition("any-value-query-param", query.name(), null);
      case RuleCondition.Query query when "".equals(query.wanted()) ->
          new Condition("valueless-query-param", query.name(), null);
      case RuleCondition.Query query -> new Condition("query-param", query.name(), query.wanted());
      case RuleCondition.From from -> new Condition("after-date", null, from.value().toString());
      case RuleCondition.Until until ->
          new Condition("before-date", null, until.value().toString());
    };
  }
}
