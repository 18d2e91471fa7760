package shortlink.redirect;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import shortlink.click.Agent;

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

  Visit confirmed() {
    return new Visit(Kind.CONFIRMED, agent, acceptLanguage, country, query, rest);
  }
}
