package shortlink.redirect;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.ResourceBundle;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import shortlink.platform.text.Html;

/**
 * The texts of the visitor pages in one language, from the resource bundle {@code pages/messages}.
 */
record Language(String tag, ResourceBundle texts) {
  /** The first is that of the base bundle, and serves every visitor who asks for none of them. */
  static final List<String> TAGS = List.of("en", "de", "es", "fr", "ja", "pt", "ru", "vi", "zh");

  private static final int MAX_HEADER_LENGTH = 500;

  /** A lookup compiles a pattern for each part of each range, so these two bound its cost. */
  private static final int MAX_RANGES = 16;

  private static final int MAX_RANGE_LENGTH = 20;

  private static final Map<String, Language> ALL =
      TAGS.stream().collect(Collectors.toUnmodifiableMap(tag -> tag, Language::load));

  /** The best one for that {@code Accept-Language}. */
  static Language of(@Nullable String header) {
    List<Locale.LanguageRange> wanted =
        ranges(header).stream()
            .filter(range -> range.getRange().length() <= MAX_RANGE_LENGTH)
            .limit(MAX_RANGES)
            .toList();
    String tag = Objects.requireNonNullElse(Locale.lookupTag(wanted, TAGS), TAGS.getFirst());
    return Objects.requireNonNull(ALL.get(tag));
  }

  /**
   * The ranges of an {@code Accept-Language}, the most preferred first. A malformed header has
   * none.
   */
  static List<Locale.LanguageRange> ranges(@Nullable String header) {
    if (header == null || header.length() > MAX_HEADER_LENGTH) {
      return List.of();
    }
    try {
      return Locale.LanguageRange.parse(header);
    } catch (IllegalArgumentException | IndexOutOfBoundsException malformed) {
      return List.of();
    }
  }

  /** The text under that key, escaped for HTML. */
  String html(String key) {
    return Html.escape(texts.getString(key));
  }

  /** Without this control, English would give way to the server's own locale. */
  private static Language load(String tag) {
    return new Language(
        tag,
        ResourceBundle.getBundle(
            "pages.messages",
            Locale.forLanguageTag(tag),
            ResourceBundle.Control.getNoFallbackControl(ResourceBundle.Control.FORMAT_PROPERTIES)));
  }
}
