package shortlink.link.model;

import jakarta.json.JsonArray;
import jakarta.json.JsonValue;
import jakarta.json.bind.annotation.JsonbNillable;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import shortlink.platform.json.Json;
import shortlink.platform.json.JsonInput;
import shortlink.platform.json.Records;
import shortlink.platform.problem.Problem;
import shortlink.url.TargetUrl;

/** Sends the visitors who meet all of its conditions to a target of its own. */
@JsonbNillable(false)
public record Rule(
    @Nullable String device,
    @Nullable String language,
    @Nullable String country,
    TargetUrl targetUrl) {
  private static final List<String> FIELDS = List.copyOf(Records.types(Rule.class).keySet());

  public static Rule fromJson(JsonInput json) {
    json.only(FIELDS);
    return new Rule(
        json.string("device"),
        json.string("language"),
        json.string("country"),
        new TargetUrl(json.requiredString("targetUrl")));
  }

  /**
   * Drops the rules with a condition that this release lacks, which would match too many visitors.
   */
  static List<Rule> known(JsonArray rules) {
    return rules.stream()
        .map(JsonValue::asJsonObject)
        .filter(rule -> FIELDS.containsAll(rule.keySet()))
        .map(rule -> Json.read(rule, Rule.class))
        .toList();
  }

  /** This rule in its stored spelling, with that target. {@code field} names it in a refusal. */
  public Rule check(String field, TargetUrl target) {
    String kind =
        condition(
            device,
            field + ".device",
            "ios|android|mobile|desktop",
            "ios, android, mobile or desktop");
    String tag =
        condition(
            language,
            field + ".language",
            "[a-z]{2,3}(-[a-z0-9]{2,8}){0,3}",
            "a language tag such as de or de-AT");
    String code =
        condition(country, field + ".country", "[a-z]{2}", "a two-letter country code such as AT");
    if (kind == null && tag == null && code == null) {
      throw Problem.invalid(field, "Give the rule a device, a language or a country.");
    }
    return new Rule(
        kind == null ? null : kind.toLowerCase(Locale.ROOT),
        tag,
        code == null ? null : code.toUpperCase(Locale.ROOT),
        target);
  }

  private static @Nullable String condition(
      @Nullable String typed, String field, String pattern, String expected) {
    if (typed == null || typed.isBlank()) {
      return null;
    }
    if (!typed.strip().matches("(?i)" + pattern)) {
      throw Problem.invalid(field, "Use " + expected + ".");
    }
    return typed.strip();
  }
}
