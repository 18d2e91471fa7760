package shortlink.link.model;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import shortlink.platform.json.JsonInput;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Text;

/**
 * Something that must be true of a visit for a rule to take it. {@code
 * docs/developing/extending.md} says how to add one.
 */
public sealed interface RuleCondition {
  /** A rule has at most one condition of each kind. */
  enum Kind {
    DEVICE,
    LANGUAGE,
    COUNTRY,
    QUERY,
    FROM,
    UNTIL;

    /** Its name in JSON and in the form. */
    public String key() {
      return Text.word(this);
    }

    /** Unchecked, and empty if the rule has no condition of this kind. */
    public Optional<RuleCondition> readFrom(JsonInput rule) {
      return switch (this) {
        case DEVICE -> text(rule).map(Device::new);
        case LANGUAGE -> text(rule).map(Language::new);
        case COUNTRY -> text(rule).map(Country::new);
        case QUERY ->
            Optional.of(rule.object(key()))
                .filter(query -> !query.raw().isEmpty())
                .map(Query::fromJson);
        case FROM -> Optional.ofNullable(rule.time(key())).map(From::new);
        case UNTIL -> Optional.ofNullable(rule.time(key())).map(Until::new);
      };
    }

    private Optional<String> text(JsonInput rule) {
      return Optional.ofNullable(rule.string(key())).filter(typed -> !typed.isBlank());
    }
  }

  Kind kind();

  /** As its rule's JSON has it. */
  Object value();

  /** As people read and type it. */
  default String describe(Function<Instant, String> times) {
    return value() instanceof Instant time ? times.apply(time) : value().toString();
  }

  /** This condition in its stored spelling. {@code field} names it in a refusal. */
  default RuleCondition check(String field) {
    return this;
  }

  record Device(String value) implements RuleCondition {
    @Override
    public Kind kind() {
      return Kind.DEVICE;
    }

    @Override
    public Device check(String field) {
      String device =
          matching(
              field,
              value,
              "ios|android|mobile|windows|macos|linux|desktop",
              "ios, android, mobile, windows, macos, linux or desktop");
      return new Device(device.toLowerCase(Locale.ROOT));
    }
  }

  /** The visitor's most preferred language is this one, or a variety of it. */
  record Language(String value) implements RuleCondition {
    @Override
    public Kind kind() {
      return Kind.LANGUAGE;
    }

    @Override
    public Language check(String field) {
      return new Language(
          matching(
              field,
              value,
              "[a-z]{2,3}(-[a-z0-9]{2,8}){0,3}",
              "a language tag such as de or de-AT"));
    }
  }

  record Country(String value) implements RuleCondition {
    @Override
    public Kind kind() {
      return Kind.COUNTRY;
    }

    @Override
    public Country check(String field) {
      String code = matching(field, value, "[a-z]{2}", "a two-letter country code such as AT");
      return new Country(code.toUpperCase(Locale.ROOT));
    }
  }

  /** The visit has this parameter and, unless {@code wanted} is null, with that value. */
  record Query(String name, @Nullable String wanted) implements RuleCondition {
    private static final int MAX_LENGTH = 200;

    static Query fromJson(JsonInput json) {
      return new Query(
          json.only(List.of("name", "value")).requiredString("name"), json.string("value"));
    }

    /** The opposite of {@link #describe}. */
    public static Query parse(String typed) {
      String[] parts = typed.split("=", 2);
      return new Query(parts[0], parts.length == 2 ? parts[1] : null);
    }

    @Override
    public Kind kind() {
      return Kind.QUERY;
    }

    @Override
    public Map<String, String> value() {
      return new TreeMap<>(
          wanted == null ? Map.of("name", name) : Map.of("name", name, "value", wanted));
    }

    @Override
    public String describe(Function<Instant, String> times) {
      return wanted == null ? name : name + "=" + wanted;
    }

    @Override
    public Query check(String field) {
      String checked = Text.line(field, name, MAX_LENGTH);
      if (!checked.matches("[^?&=]+")) {
        throw Problem.invalid(field, "Name one parameter, without ?, & or = in its name.");
      }
      return new Query(checked, wanted == null ? null : Text.line(field, wanted, MAX_LENGTH));
    }
  }

  /** It holds from this instant on. */
  record From(Instant value) implements RuleCondition {
    @Override
    public Kind kind() {
      return Kind.FROM;
    }

    public boolean holdsAt(Instant time) {
      return !time.isBefore(value);
    }
  }

  /** It no longer holds at this instant. */
  record Until(Instant value) implements RuleCondition {
    @Override
    public Kind kind() {
      return Kind.UNTIL;
    }

    public boolean holdsAt(Instant time) {
      return time.isBefore(value);
    }
  }

  private static String matching(String field, String typed, String pattern, String expected) {
    if (!typed.strip().matches("(?i)" + pattern)) {
      throw Problem.invalid(field, "Use " + expected + ".");
    }
    return typed.strip();
  }
}
