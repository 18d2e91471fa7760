package shortlink.url;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.text.Normalizer2;
import com.ibm.icu.text.SpoofChecker;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import shortlink.platform.text.Text;

/**
 * What the spellings of a slug share when people type it from paper. Keys are stored, so a change
 * to them needs a migration.
 */
public record ForgivingKey(String text) {
  private static final Pattern LOOKS_RANDOM = Pattern.compile("(?=.*[a-z])(?=.+[A-Z])[A-Za-z0-9]+");
  private static final Pattern MARKS = Pattern.compile("\\p{M}+");
  private static final Pattern ALPHANUMERIC = Pattern.compile("\\p{Alnum}+");

  /** A class of its own, so that only a node that meets such letters loads ICU's data. */
  private static final class LookAlikes {
    static final SpoofChecker CHECKER = new SpoofChecker.Builder().build();
  }

  /**
   * Ignores letter case, Latin accents, variation selectors, and hyphens and underscores except
   * between digits. It takes {@code o} for 0, {@code i} and {@code l} for 1, and any letter for the
   * Latin one that looks the same.
   */
  public static ForgivingKey of(Slug slug) {
    var key = new StringBuilder();
    char last = ' ';
    boolean separated = false;
    for (char c : latinised(slug.text()).toCharArray()) {
      if (c == '-' || c == '_') {
        separated = true;
      } else if (!(isLetter(last) && Character.getType(c) == Character.NON_SPACING_MARK)) {
        key.append(separated && isDigit(last) && isDigit(c) ? "-" : "");
        key.append(c == 'o' ? '0' : c == 'i' || c == 'l' ? '1' : c);
        last = c;
        separated = false;
      }
    }
    return new ForgivingKey(key.toString());
  }

  /**
   * Such a slug from elsewhere may have been drawn at random. It gets no key, which would make it
   * easier to guess.
   */
  public static boolean looksRandom(Slug slug) {
    return LOOKS_RANDOM.matcher(slug.text()).matches();
  }

  /** For slugs with one key: whether one has letters of another script where the other has not. */
  public static boolean differInScript(Slug one, Slug other) {
    return !foreignScripts(one).equals(foreignScripts(other));
  }

  private static List<Character.UnicodeScript> foreignScripts(Slug slug) {
    return slug.text()
        .codePoints()
        .filter(Character::isLetter)
        .mapToObj(Character.UnicodeScript::of)
        .filter(script -> script != Character.UnicodeScript.LATIN)
        .toList();
  }

  /** In lower case, and in ASCII wherever that looks the same. */
  private static String latinised(String text) {
    return Text.isPrintableAscii(text)
        ? text.toLowerCase(Locale.ROOT)
        : text.codePoints().mapToObj(ForgivingKey::latinised).collect(Collectors.joining());
  }

  private static String latinised(int c) {
    if (c == 0xfe0e || c == 0xfe0f) {
      return "";
    }
    int small = UCharacter.foldCase(c, true);
    String folded = Character.toString(small);
    if (small < 0x80 || !Character.isLetterOrDigit(small)) {
      return folded;
    }
    String plain = withoutMarks(Normalizer2.getNFKCCasefoldInstance().normalize(folded));
    if (ALPHANUMERIC.matcher(plain).matches()) {
      return plain;
    }
    // The Cyrillic "т" is unlike any Latin letter, but its capital is not.
    return IntStream.of(small, UCharacter.toUpperCase(small))
        .filter(Character::isLetter)
        .mapToObj(
            letter -> withoutMarks(LookAlikes.CHECKER.getSkeleton(Character.toString(letter))))
        .filter(alike -> alike.length() == 1 && ALPHANUMERIC.matcher(alike).matches())
        .findFirst()
        .map(alike -> alike.toLowerCase(Locale.ROOT))
        .orElse(folded);
  }

  private static String withoutMarks(String text) {
    return MARKS.matcher(Normalizer2.getNFDInstance().normalize(text)).replaceAll("");
  }

  private static boolean isLetter(char c) {
    return c >= 'a' && c <= 'z';
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}
