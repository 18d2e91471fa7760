package shortlink.platform.http;

import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Text;

/** Named values as a user sent them, in a query or a form. A blank one counts as absent. */
@FunctionalInterface
public interface Query {
  /** As long as the longest target. */
  int MAX_TEXT_LENGTH = 8_000;

  /** The value as it was sent. */
  @Nullable String get(String name);

  /** What the parser makes of the trimmed value, or null if there is none. */
  default <T> @Nullable T parsed(String name, Function<String, T> parser) {
    String typed = get(name);
    return typed == null || typed.isBlank() ? null : parser.apply(typed.strip());
  }

  default <T> T parsed(String name, Function<String, T> parser, T fallback) {
    return Objects.requireNonNullElse(parsed(name, parser), fallback);
  }

  /** One line that PostgreSQL can store. */
  default @Nullable String text(String name) {
    return parsed(name, typed -> Text.line(name, typed, MAX_TEXT_LENGTH));
  }

  /** False if it is absent. */
  default boolean flag(String name) {
    return parsed(name, typed -> Text.flag(name, typed), false);
  }

  default int number(String name, int least, int most, int fallback) {
    String typed = text(name);
    if (typed == null) {
      return fallback;
    }
    if (!typed.matches("\\d{1,10}")
        || Long.parseLong(typed) < least
        || Long.parseLong(typed) > most) {
      throw Problem.invalid(name, "Use a whole number from " + least + " to " + most + ".");
    }
    return Integer.parseInt(typed);
  }
}
