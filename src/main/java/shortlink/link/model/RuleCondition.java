package shortlink.link.model;

import java.util.Locale;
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
    COUNTRY;

    /** Its name in JSON and in the form. */
    public String key() {
      return Text.word(this);
    }

    /** Unchecked. */
    public RuleCondition of(String typed) {
      return switch (this) {
        case DEVICE -> new Device(typed);
        case LANGUAGE -> new Language(typed);
        case COUNTRY -> new Country(typed);
      };
    }
  }

  Kind kind();

  String value();

  /** This condition in its stored spelling. {@code field} names it in a refusal. */
  RuleCondition check(String field);

  record Device(String value) implements RuleCondition {
    @Override
    public Kind kind() {
      return Kind.DEVICE;
    }

    @Override
    public Device check(String field) {
      String device =
          matching(field, value, "ios|android|mobile|desktop", "ios, android, mobile or desktop");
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

  private static String matching(String field, String typed, String pattern, String expected) {
    if (!typed.strip().matches("(?i)" + pattern)) {
      throw Problem.invalid(field, "Use " + expected + ".");
    }
    return typed.strip();
  }
}
