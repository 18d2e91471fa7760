package shortlink.redirect;

import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.click.Agent;
import shortlink.platform.text.Percent;

/**
 * What the decision may know of a request.
 *
 * @param query raw, without the question mark
 * @param rest the raw path after the slug, or empty
 */
record Visit(
    Kind kind,
    Agent agent,
    @Nullable String acceptLanguage,
    String country,
    @Nullable String query,
    String rest) {

  enum Kind {
    /** {@code HEAD}, or a browser fetching ahead what nobody has opened yet. */
    PEEK,
    OPEN,
    /** The form of the password or button page, sent with the right password if one is needed. */
    CONFIRMED
  }

  /** The most preferred language, in lower case; empty if there is none. */
  String language() {
    return Language.ranges(acceptLanguage).stream()
        .filter(range -> range.getWeight() > 0)
        .map(Locale.LanguageRange::getRange)
        .findFirst()
        .orElse("");
  }

  /** With a null value, the parameter need only be there. */
  boolean hasParameter(String name, @Nullable String value) {
    return query != null
        && Stream.of(query.replace('+', ' ').split("&"))
            .map(parameter -> parameter.split("=", 2))
            .anyMatch(
                parts ->
                    Percent.decode(parts[0]).equals(name)
                        && (value == null
                            || value.equals(parts.length == 1 ? "" : Percent.decode(parts[1]))));
  }

  Visit confirmed() {
    return new Visit(Kind.CONFIRMED, agent, acceptLanguage, country, query, rest);
  }
}
