package shortlink.url;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import shortlink.platform.json.TextValue;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Percent;
import shortlink.platform.text.Secrets;
import shortlink.platform.text.Text;

/**
 * The part of a short link after the host's slash. {@link VisitedPath} says which paths reach it.
 */
public record Slug(String text) implements TextValue {
  public static final int MAX_LENGTH = 100;

  /** Without 0, 1, i, l and o, which readers mix up. No reserved path can be spelt with these. */
  private static final String GENERATED = "23456789abcdefghjkmnpqrstuvwxyz";

  /** Besides letters, digits, emoji, hyphens, underscores and dots. */
  public static final String PUNCTUATION = "/+~@=&!$'()*,;:";

  private static final Pattern SERVICE_PATH =
      Pattern.compile(
          "(?is)(?:admin|api/v1|rest/v[123]|\\.well-known)(?:/.*)?|(?:web|meta)-inf(?:[/;].*)?|assets/\\p{XDigit}{16}/.+"
              + "|health/(?:live|ready)|rest/health|metrics|openapi|favicon\\.ico|robots\\.txt");

  /** What a user chose, or a {@link Problem} that says what is wrong with it. */
  public static Slug chosen(String typed) {
    String text = Text.normal(typed);
    String fault = fault(text);
    if (fault != null) {
      throw new Problem(400, "invalid-slug", fault, "slug");
    }
    return new Slug(text);
  }

  /** Empty if no link can have this slug. */
  public static Optional<Slug> parse(String typed) {
    String text = Normalizer.normalize(typed, Normalizer.Form.NFC);
    return fault(text) == null ? Optional.of(new Slug(text)) : Optional.empty();
  }

  public static Slug random(int length) {
    return new Slug(Secrets.of(GENERATED, length));
  }

  /** Whether the service answers this path itself. It is given without its first slash. */
  public static boolean isReserved(String path) {
    // Every visit asks, and the first two letters spare nearly all of them the pattern.
    return path.length() > 4
        && mayBeReserved(
            Character.toLowerCase(path.charAt(0)), Character.toLowerCase(path.charAt(1)))
        && SERVICE_PATH.matcher(path).matches();
  }

  private static boolean mayBeReserved(char first, char second) {
    return switch (first) {
      case 'a' -> second == 'd' || second == 'p' || second == 's';
      case 'h', 'm', 'w' -> second == 'e';
      case 'r' -> second == 'e' || second == 'o';
      default -> first == '.' || (first == 'o' && second == 'p') || (first == 'f' && second == 'a');
    };
  }

  /** Whether the text has a slash or other punctuation that few slugs have. */
  public static boolean hasPunctuation(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (!Character.isLetterOrDigit(text.charAt(i)) && PUNCTUATION.indexOf(text.charAt(i)) >= 0) {
        return true;
      }
    }
    return false;
  }

  public Slug lowerCase() {
    return new Slug(text.toLowerCase(Locale.ROOT));
  }

  /** As it stands in a URL. */
  public String encoded() {
    return Percent.encode(text);
  }

  /** As one segment of an API path. */
  public String inApiPath() {
    return encoded().replace("/", "%2F").replace(";", "%3B");
  }

  @Override
  public String toString() {
    return text;
  }

  private static @Nullable String fault(String text) {
    if (text.isEmpty() || text.codePointCount(0, text.length()) > MAX_LENGTH) {
      return "Use 1 to " + MAX_LENGTH + " characters.";
    }
    if (text.startsWith(".") || text.endsWith(".")) {
      return "A slug cannot begin or end with a dot.";
    }
    if (Arrays.stream(text.split("/", -1))
        .anyMatch(segment -> segment.isEmpty() || segment.equals(".") || segment.equals(".."))) {
      return "A slash must stand between two parts, and no part may be only one or two dots.";
    }
    int at = 0;
    while (at < text.length()) {
      int c = text.codePointAt(at);
      if (!isAllowed(c) && !(at > 0 && isJoining(c))) {
        return "Use only letters, digits, emoji and the signs - _ . "
            + String.join(" ", PUNCTUATION.split(""));
      }
      at += Character.charCount(c);
    }
    return isReserved(text)
        ? "This name is reserved for the service itself. Choose another."
        : null;
  }

  private static boolean isAllowed(int c) {
    return c == '-'
        || c == '_'
        || c == '.'
        || PUNCTUATION.indexOf(c) >= 0
        || Character.isLetterOrDigit(c)
        || (c > 0x7f && Character.isEmoji(c));
  }

  /** Vowel signs, accents and the joiners that many scripts and emoji are written with. */
  private static boolean isJoining(int c) {
    int type = Character.getType(c);
    return type == Character.NON_SPACING_MARK
        || type == Character.COMBINING_SPACING_MARK
        || c == 0x200c
        || (c > 0x7f && Character.isEmojiComponent(c));
  }
}
