package shortlink.api.shlink;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.json.JsonObject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.link.LinkEdit;
import shortlink.link.model.Link;
import shortlink.link.model.Rule;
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
  private static final String DEVICE = "device";
  private static final String LANGUAGE = "language";
  private static final String COUNTRY = "geolocation-country-code";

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
    answer(call, shortUrls.update(call, new LinkEdit().set("rules", rules)));
  }

  private static Rule read(JsonInput rule) {
    var values = new HashMap<String, String>();
    for (JsonInput condition : rule.objects("conditions")) {
      String type = condition.requiredString("type");
      if (!List.of(DEVICE, LANGUAGE, COUNTRY).contains(type) || values.containsKey(type)) {
        throw Problem.invalid(
            FIELD,
            "A rule in ShortLink can have one condition of each of these types: device, language and geolocation-country-code.");
      }
      String value = condition.requiredString("matchValue");
      if (value.isBlank()) {
        throw Problem.invalid(FIELD, "Give each condition a matchValue.");
      }
      values.put(type, type.equals(LANGUAGE) ? value.replace('_', '-') : value);
    }
    return new Rule(
        values.get(DEVICE),
        values.get(LANGUAGE),
        values.get(COUNTRY),
        new TargetUrl(rule.requiredString("longUrl")));
  }

  private static void answer(Call call, Link link) throws IOException {
    var rules = new ArrayList<Map<String, Object>>();
    for (Rule rule : link.policy().rules()) {
      List<JsonObject> conditions =
          Stream.of(
                  condition(DEVICE, rule.device()),
                  condition(LANGUAGE, rule.language()),
                  condition(COUNTRY, rule.country()))
              .flatMap(Optional::stream)
              .toList();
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

  private static Optional<JsonObject> condition(String type, @Nullable String value) {
    return Optional.ofNullable(value)
        .map(
            set ->
                Json.PROVIDER
                    .createObjectBuilder()
                    .add("type", type)
                    .addNull("matchKey")
                    .add("matchValue", set)
                    .build());
  }
}
