package shortlink.url;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UProperty;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.platform.text.Percent;

/** The slugs that a visitor may mean by a path. The first one that exists gets the visit. */
public final class VisitedPath {
  /** Four bytes a character, three characters a byte, and room for decomposed letters. */
  private static final int MAX_RAW_SLUG = 2_000;

  /** Bounds the tries for a path that ends in a long run of punctuation, or has many ampersands. */
  private static final int MAX_CUTS = 4;

  private static final String SENTENCE_PUNCTUATION = "/.,;:!?)]}>'\"* \t\r\n\u00a0…’”»。，、）";

  /**
   * One slug to try.
   *
   * @param rest the raw path after the slug and its slash, which only a link with {@code
   *     forwardPath} takes. It is null if the slug stands for the whole path.
   */
  public record Candidate(Slug slug, @Nullable String rest) {}

  private VisitedPath() {}

  /**
   * Longer slugs come first, so the exact one always wins. Each is followed by its lower case,
   * since posters are often set in capitals.
   *
   * @param rawPath as the request has it, without its first slash
   */
  public static List<Candidate> candidates(String rawPath) {
    if (isSimple(rawPath)) {
      var exact = new Candidate(new Slug(rawPath), null);
      Slug lower = exact.slug().lowerCase();
      return lower.equals(exact.slug())
          ? List.of(exact)
          : List.of(exact, new Candidate(lower, null));
    }
    return Stream.concat(
            prefixes(rawPath).stream(), withoutQueries(rawPath).flatMap(VisitedPath::trimmed))
        .sorted(Comparator.comparingInt(candidate -> -candidate.slug().text().length()))
        .flatMap(
            candidate ->
                Stream.of(candidate, new Candidate(candidate.slug().lowerCase(), candidate.rest())))
        .distinct()
        .toList();
  }

  /** The path whose preview this one asks for with a plus sign at its end. */
  public static Optional<String> previewed(String rawPath) {
    int cut =
        rawPath.endsWith("+")
            ? 1
            : rawPath.regionMatches(true, rawPath.length() - 3, "%2B", 0, 3) ? 3 : 0;
    return cut == 0 ? Optional.empty() : Optional.of(rawPath.substring(0, rawPath.length() - cut));
  }

  /** Nearly every visit has such a path, which needs no decoding or trimming. */
  private static boolean isSimple(String path) {
    for (int i = 0; i < path.length(); i++) {
      char c = path.charAt(i);
      if (c >= 0x80 || !(Character.isLetterOrDigit(c) || c == '-' || c == '_')) {
        return false;
      }
    }
    return !path.isEmpty() && path.length() <= Slug.MAX_LENGTH && !Slug.isReserved(path);
  }

  private static List<Candidate> prefixes(String rawPath) {
    var prefixes = new ArrayList<Candidate>();
    int slash = rawPath.indexOf('/');
    for (int parts = 0;
        slash > 0 && slash <= MAX_RAW_SLUG && parts < Slug.MAX_LENGTH / 2;
        parts++) {
      String rest = rawPath.substring(slash + 1);
      Slug.parse(Percent.decode(rawPath.substring(0, slash)))
          .ifPresent(slug -> prefixes.add(new Candidate(slug, rest)));
      slash = rawPath.indexOf('/', slash + 1);
    }
    return prefixes;
  }

  /**
   * The whole path, and what stands before an ampersand, which may begin a query that lacks its
   * {@code ?}.
   */
  private static Stream<String> withoutQueries(String rawPath) {
    IntStream ampersands =
        IntStream.iterate(rawPath.indexOf('&'), at -> at >= 0, at -> rawPath.indexOf('&', at + 1))
            .limit(MAX_CUTS);
    return IntStream.concat(IntStream.of(rawPath.length()), ampersands)
        .filter(end -> end <= MAX_RAW_SLUG)
        .mapToObj(end -> Percent.decode(rawPath.substring(0, end)));
  }

  /** The path, and the path without more and more of what a sentence or copying has added to it. */
  private static Stream<Candidate> trimmed(String path) {
    var ends = new ArrayList<>(List.of(path.length()));
    while (ends.getLast() > 0 && isAdded(path.codePointBefore(ends.getLast()))) {
      ends.add(path.offsetByCodePoints(ends.getLast(), -1));
    }
    return Stream.concat(Stream.of(path.length()), ends.reversed().stream().limit(MAX_CUTS))
        .flatMap(end -> Slug.parse(path.substring(0, end)).stream())
        .map(slug -> new Candidate(slug, null));
  }

  private static boolean isAdded(int c) {
    return SENTENCE_PUNCTUATION.indexOf(c) >= 0
        || (c > 0x7f
            && (UCharacter.isUWhiteSpace(c)
                || UCharacter.hasBinaryProperty(c, UProperty.DEFAULT_IGNORABLE_CODE_POINT)));
  }
}
