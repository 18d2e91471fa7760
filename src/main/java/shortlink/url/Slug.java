package shortlink.url;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UProperty;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import shortlink.platform.Percent;
import shortlink.platform.Problem;
import shortlink.platform.Secrets;
import shortlink.platform.TextValue;

/**
 * The part of a short link after the slash. It never ends in punctuation that a sentence could add,
 * so a visit may drop such punctuation without reaching another link.
 */
public record Slug(String text) implements TextValue {
  public static final int MAX_LENGTH = 100;
  private static final int GENERATED_LENGTH = 7;

  /** Four bytes a character, three characters a byte, and room for decomposed letters. */
  private static final int MAX_PATH_LENGTH = 2_000;

  private static final String SENTENCE_PUNCTUATION = "/.,;:!?)]}>'\"* \t\r\n\u00a0…’”»。，、）";
  private static final Set<String> RESERVED =
      Set.of(
          "admin",
          "api",
          "assets",
          "rest",
          "health",
          "metrics",
          "openapi",
          "favicon.ico",
          "robots.txt",
          "index.html",
          "index.xhtml",
          "jakarta.faces.resource",
          "meta-inf",
          "web-inf");

  /** What a user chose, or a {@link Problem} that says what is wrong with it. */
  public static Slug chosen(String typed) {
    String text = Normalizer.normalize(typed.strip(), Normalizer.Form.NFC);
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

  /**
   * The slug that a visitor means by this raw path, given without its first slash. What follows an
   * {@code &} is a query that lacks its {@code ?}. Invisible characters at the end are dropped,
   * unless a slug could end in them.
   */
  public static Optional<Slug> visited(String rawPath) {
    int query = rawPath.indexOf('&');
    String raw = query < 0 ? rawPath : rawPath.substring(0, query);
    if (raw.length() > MAX_PATH_LENGTH) {
      return Optional.empty();
    }
    String path = raw.indexOf('%') < 0 ? raw : Percent.decode(raw);
    return parse(trimEnd(path, c -> isInvisible(c) && !isAllowed(c) && !isJoining(c)));
  }

  /**
   * What to try if no link has this slug and it ends in a joiner or a variation selector. Those are
   * part of some slugs, and are picked up by others when they are copied.
   */
  public Optional<Slug> withoutInvisibleEnd() {
    String trimmed = trimEnd(text, Slug::isInvisible);
    return trimmed.length() == text.length() ? Optional.empty() : parse(trimmed);
  }

  private static String trimEnd(String path, IntPredicate alsoDropped) {
    int end = path.length();
    while (end > 0) {
      int c = path.codePointBefore(end);
      if (SENTENCE_PUNCTUATION.indexOf(c) < 0 && !alsoDropped.test(c)) {
        break;
      }
      end -= Character.charCount(c);
    }
    return path.substring(0, end);
  }

  private static boolean isInvisible(int c) {
    return c > 0x7f
        && (UCharacter.isUWhiteSpace(c)
            || UCharacter.hasBinaryProperty(c, UProperty.DEFAULT_IGNORABLE_CODE_POINT));
  }

  public static Slug random() {
    while (true) {
      String text = Secrets.base62(GENERATED_LENGTH);
      if (!isReserved(text)) {
        return new Slug(text);
      }
    }
  }

  /** Whether the server answers this name itself. */
  public static boolean isReserved(String name) {
    return RESERVED.contains(name.toLowerCase(Locale.ROOT));
  }

  public Slug lowerCase() {
    return new Slug(text.toLowerCase(Locale.ROOT));
  }

  /** As it stands in a URL. */
  public String encoded() {
    return Percent.encode(text);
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
    int at = 0;
    while (at < text.length()) {
      int c = text.codePointAt(at);
      if (!isAllowed(c) && !(at > 0 && isJoining(c))) {
        return "Use only letters, digits, emoji, hyphens, underscores and inner dots.";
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
