package shortlink.watch;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.hc.core5.http.ContentType;
import org.jsoup.Jsoup;
import shortlink.link.LinkEdit;
import shortlink.platform.outbound.Exchange;

/** Reads the title out of a page, as one line that a link can have. */
final class PageTitle {
  /** Some pages have that much script before their title. */
  static final int MOST_BYTES = 256 * 1024;

  private static final Set<String> HTML = Set.of("text/html", "application/xhtml+xml");

  /** Controls, halves of surrogate pairs, and the marks that reverse the text around them. */
  private static final Pattern NOT_TEXT =
      Pattern.compile("[\\p{Cc}\\p{Cs}\\p{Z}\\u202a-\\u202e\\u2066-\\u2069]+");

  private PageTitle() {}

  /** An error page's title is not the target's. */
  static Optional<String> of(Exchange.Answer page) {
    ContentType type = ContentType.parseLenient(page.contentType());
    if (!page.isSuccess()
        || type == null
        || !HTML.contains(type.getMimeType().toLowerCase(Locale.ROOT))) {
      return Optional.empty();
    }
    try {
      Charset declared = type.getCharset();
      return Optional.of(
              asLine(
                  Jsoup.parse(page.body(), declared == null ? null : declared.name(), "").title()))
          .filter(title -> !title.isEmpty());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String asLine(String title) {
    int[] kept =
        NOT_TEXT
            .matcher(title)
            .replaceAll(" ")
            .strip()
            .codePoints()
            .limit(LinkEdit.MAX_TEXT_LENGTH)
            .toArray();
    return new String(kept, 0, kept.length).strip();
  }
}
