package shortlink.testing;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import shortlink.link.model.Aliases;
import shortlink.link.model.FieldValues;
import shortlink.link.model.Link;
import shortlink.link.model.LinkField;
import shortlink.link.model.LinkFields;
import shortlink.link.model.LinkName;
import shortlink.link.model.Rule;
import shortlink.link.model.RuleCondition;
import shortlink.platform.settings.Settings;
import shortlink.url.TargetUrl;

/** Links for tests without a database. Fields are given by name, so a new one breaks no test. */
public final class Samples {
  /** The defaults, with stores that do not exist. */
  public static final Settings SETTINGS =
      new Settings(
          name ->
              Optional.of(name)
                  .map(
                      Map.of(
                              "SHORTLINK_BASE_URL", "http://127.0.0.1",
                              "SHORTLINK_DB_URL", "jdbc:postgresql://127.0.0.1/none",
                              "SHORTLINK_DB_USER", "none",
                              "SHORTLINK_DB_PASSWORD", "none",
                              "SHORTLINK_REDIS_URL", "redis://127.0.0.1")
                          ::get));

  private Samples() {}

  /** An enabled link's values, to set more on. */
  public static FieldValues to(TargetUrl target) {
    return new FieldValues().set(LinkField.TARGET_URL, target);
  }

  /** Null leaves a condition out. */
  public static Rule rule(
      @Nullable String device,
      @Nullable String language,
      @Nullable String country,
      TargetUrl target) {
    var conditions = new ArrayList<RuleCondition>();
    Optional.ofNullable(device).map(RuleCondition.Device::new).ifPresent(conditions::add);
    Optional.ofNullable(language).map(RuleCondition.Language::new).ifPresent(conditions::add);
    Optional.ofNullable(country).map(RuleCondition.Country::new).ifPresent(conditions::add);
    return new Rule(conditions, target);
  }

  public static Link link(
      LinkName name, Link.@Nullable Owner owner, LinkFields fields, long clicks, Instant at) {
    return new Link(
        1,
        name,
        Aliases.NONE,
        new Link.Ownership(owner, null),
        fields,
        new Link.Clicks(clicks, clicks, clicks, 0, at),
        new Link.Revision(1, at, at, null),
        null,
        null);
  }
}
