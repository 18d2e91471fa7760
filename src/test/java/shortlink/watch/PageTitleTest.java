package shortlink.watch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shortlink.link.LinkEdit;
import shortlink.platform.Text;
import shortlink.platform.outbound.Exchange;

class PageTitleTest {
  @Test
  void decodesThePageAsItsHeaderItsMarkOrItsMetaTagSays() {
    assertThat(
            title(
                "text/html; charset=ISO-8859-1",
                "<title>Grüße &amp; mehr</title>".getBytes(ISO_8859_1)))
        .contains("Grüße & mehr");
    assertThat(
            title(
                "text/html",
                "<meta charset=shift_jis><title>お品書き</title>"
                    .getBytes(Charset.forName("Shift_JIS"))))
        .contains("お品書き");
    assertThat(title("TEXT/HTML", "<title>Меню</title>".getBytes(Charset.forName("UTF-16"))))
        .contains("Меню");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "text/html; charset=nonsense",
        "text/html; charset=\"a b;\"",
        "text/html;charset=",
        "text/html; charset=ISO-2022-CN;;"
      })
  void anOddCharsetCostsNothing(String contentType) {
    assertThat(title(contentType, "<title>Menu</title>".getBytes(UTF_8))).contains("Menu");
  }

  @Test
  void onlyAWorkingHtmlPageHasATitle() {
    byte[] page = "<title>Not found</title>".getBytes(UTF_8);

    assertThat(
            PageTitle.of(
                new Exchange.Answer(
                    404, null, Duration.ZERO, "text/html", new ByteArrayInputStream(page))))
        .isEmpty();
    assertThat(Stream.of("application/pdf", "", ";", "a,b\""))
        .allMatch(type -> title(type, page).isEmpty());
    assertThat(title("text/html", "<title> </title><svg><title>Icon</title></svg>".getBytes(UTF_8)))
        .isEmpty();
  }

  @Test
  void anyBytesGiveATitleThatAUserCouldHaveTyped() {
    var random = new Random(1);
    for (int i = 0; i < 300; i++) {
      var noise = new byte[random.nextInt(2_000)];
      random.nextBytes(noise);
      String page = "<title>x&#0;&#xd800;\n" + new String(noise, ISO_8859_1);
      String title = title("text/html", page.getBytes(ISO_8859_1)).orElseThrow();

      assertThat(Text.line("title", title, LinkEdit.MAX_TEXT_LENGTH)).isEqualTo(title);
    }
  }

  private static Optional<String> title(String contentType, byte[] page) {
    return PageTitle.of(
        new Exchange.Answer(200, null, Duration.ZERO, contentType, new ByteArrayInputStream(page)));
  }
}
