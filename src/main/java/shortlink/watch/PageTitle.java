package shortlink.watch;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jspecify.annotations.Nullable;
import shortlink.link.model.FieldType;
import shortlink.platform.outbound.Endpoint;
import shortlink.platform.outbound.Exchange;

/** Reads the title out of a page, as one line that a link can have. */
final class PageTitle {
  /** Some pages have that much script before their title. */
  static final int MOST_BYTES = 256 * 1024;

  private static final Set<String> HTML = Set.of("text/html", "application/xhtml+xml");

  /** Controls, halves of surrogate pairs, and the marks that reverse the text around them. */
  private static final Pattern NOT_TEXT =
      Pattern.compile("[\\p{Cc}\\p{Cs}\\p{Z}\\u202a-\\u202e\\u2066-\\u2069]+");

  private static final Pattern SIGN_IN_ADDRESS =
      Pattern.compile("(?i)[^?]*(?<![a-z])((log|sign)[-_]?[io]n|sso|saml|authorize)(?![a-z])");

  /** A page with more text than this is about something, even with a sign-in box in its corner. */
  private static final int MOST_TEXT_OF_A_SIGN_IN_PAGE = 1_000;

  private PageTitle() {}

  /** The title of an error page or a sign-in page is not the target's. */
  static Optional<String> of(Exchange.Answer page, @Nullable Endpoint redirectedTo) {
    String type = page.contentType().replaceFirst(";.*", "").strip().toLowerCase(Locale.ROOT);
    if (!page.isSuccess()
        || !HTML.contains(type)
        || (redirectedTo != null && SIGN_IN_ADDRESS.matcher(redirectedTo.toString()).lookingAt())) {
      return Optional.empty();
    }
    Document document = parse(page);
    if (document.selectFirst("input[type=password]") != null
        && document.text().length() <= MOST_TEXT_OF_A_SIGN_IN_PAGE) {
      return Optional.empty();
    }
    return Stream.of(
            document.title(),
            document.select("meta[property=og:title], meta[name=og:title]").attr("content"))
        .map(PageTitle::asLine)
        .filter(title -> !title.isEmpty())
        .findFirst();
  }

  private static Document parse(Exchange.Answer page) {
    byte[] bytes = page.body().readAllBytes();
    try {
      return Jsoup.parse(
          new ByteArrayInputStream(bytes), PageEncoding.of(page.contentType(), bytes).name(), "");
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
            .limit(FieldType.MAX_TEXT_LENGTH)
            .toArray();
    return new String(kept, 0, kept.length).strip();
  }
}
