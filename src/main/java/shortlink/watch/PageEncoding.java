package shortlink.watch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.Jsoup;

/** Chooses a page's encoding as a browser does, by the labels of the WHATWG Encoding Standard. */
final class PageEncoding {
  private static final Pattern LABEL =
      Pattern.compile("(?i)(?:charset|encoding)\\s*=\\s*[\"']?\\s*([a-z0-9][\\w.:-]*)");

  private static final Pattern XML_DECLARATION = Pattern.compile("\\A<\\?xml[^>]*>");

  /**
   * Java's charset for the labels that it lacks or takes more narrowly. To a browser an old name
   * means Windows's superset, which is what such pages are written in.
   */
  private static final Map<String, String> CHARSET_BY_LABELS =
      Map.ofEntries(
          Map.entry("us-ascii|iso-8859-1", "windows-1252"),
          Map.entry("iso-8859-9", "windows-1254"),
          Map.entry("tis-620|(x-)?iso-8859-11|dos-874", "x-windows-874"),
          Map.entry("iso-8859-6-[ei]|csiso88596[ei]", "ISO-8859-6"),
          Map.entry("iso-8859-8-[ei]|csiso88598[ei]|visual|logical", "ISO-8859-8"),
          Map.entry("koi", "KOI8-R"),
          Map.entry("koi8-ru", "KOI8-U"),
          Map.entry("mac|(cs)?macintosh|x-mac-roman", "x-MacRoman"),
          Map.entry("x-mac-(cyrillic|ukrainian)", "x-MacUkraine"),
          Map.entry("(cs)?gb_?2312(-80)?|(x-)?gbk|chinese|iso-ir-58|csiso58gb231280", "GB18030"),
          Map.entry("(cn-|x-x-)?big5(-hkscs)?", "x-MS950-HKSCS"),
          Map.entry("shift_jis", "windows-31j"),
          Map.entry("euc-jp", "x-eucJP-Open"),
          Map.entry("iso-2022-jp", "x-windows-50221"),
          Map.entry("euc-kr|korean|iso-ir-149|ks_c_5601-1989|csksc56011987", "x-windows-949"),
          Map.entry("utf-16|ucs-2|csunicode|unicodefeff", "UTF-16LE"),
          Map.entry("unicodefffe", "UTF-16BE"));

  private PageEncoding() {}

  /** A byte order mark wins over this, which jsoup sees to. */
  static Charset of(String contentType, byte[] page) {
    return labelledIn(contentType).or(() -> declaredIn(page)).orElse(UTF_8);
  }

  /** A page whose tags can be read as ASCII is not in UTF-16, whatever they say. */
  private static Optional<Charset> declaredIn(byte[] page) {
    String text = new String(page, ISO_8859_1);
    return Stream.concat(
            Jsoup.parse(text).select("meta[charset], meta[http-equiv=content-type]").stream()
                .map(meta -> meta.attributes().html().replace("&quot;", "")),
            XML_DECLARATION.matcher(text).results().map(found -> found.group()))
        .flatMap(declaration -> labelledIn(declaration).stream())
        .findFirst()
        .map(charset -> charset.name().startsWith("UTF-16") ? UTF_8 : charset);
  }

  private static Optional<Charset> labelledIn(String declaration) {
    return LABEL.matcher(declaration).results().findFirst().flatMap(found -> named(found.group(1)));
  }

  private static Optional<Charset> named(String label) {
    String spelt =
        label
            .toLowerCase(Locale.ROOT)
            .replaceFirst("^iso8859-?", "iso-8859-")
            .replaceFirst("^x-cp", "cp");
    String name = inJava(spelt).map(Charset::name).orElse(spelt).toLowerCase(Locale.ROOT);
    return inJava(
        CHARSET_BY_LABELS.entrySet().stream()
            .filter(entry -> name.matches(entry.getKey()))
            .map(Map.Entry::getValue)
            .findAny()
            .orElse(name));
  }

  private static Optional<Charset> inJava(String name) {
    return Optional.ofNullable(Charset.forName(name, null));
  }
}
