package shortlink.watch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import shortlink.link.model.FieldType;
import shortlink.platform.outbound.Endpoint;
import shortlink.platform.outbound.Exchange;
import shortlink.platform.text.Text;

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
  @CsvSource({
    "Shift_JIS, 8740, ①",
    "x-sjis, 8740, ①",
    "EUC-JP, ada1, ①",
    "iso-2022-jp, 1b24422d211b2842, ①",
    "gb2312, c284, 聞",
    "x-gbk, c284, 聞",
    "big5, a3e1f9d6, €碁",
    "ks_c_5601-1987, 8c63, 똠",
    "iso-8859-1, 96e9, –é",
    "latin1, 80, €",
    "us-ascii, e9, é",
    "iso-8859-9, 96f0, –ğ",
    "tis-620, 96a1, –ก",
    "iso-8859-8-i, e0, א",
    "iso88592, b1, ą",
    "x-cp1251, e6, ж",
    "macintosh, 8e, é",
    "x-mac-cyrillic, e6, ж"
  })
  void aLabelMeansWhatItMeansToABrowserWhereverItStands(String label, String hex, String shown) {
    String title = "<title>" + new String(HexFormat.of().parseHex(hex), ISO_8859_1) + "</title>";

    assertThat(
            title(
                "text/html; charset=" + label,
                ("<meta charset=utf-8>" + title).getBytes(ISO_8859_1)))
        .contains(shown);
    for (String declaration :
        List.of(
            "<meta charset='%s'>",
            "<meta http-equiv=Content-Type content='text/html; charset=\"%s\"'>",
            "<?xml version='1.0' encoding='%s'?>")) {
      byte[] page = (declaration.replace("%s", label) + title).getBytes(ISO_8859_1);
      assertThat(title("text/html; charset=nonsense", page)).as(declaration).contains(shown);
    }
  }

  @Test
  void aMarkWinsOverTheHeaderAndATagCannotMeanUtf16() {
    assertThat(title("text/html; charset=latin1", "\ufeff<title>é</title>".getBytes(UTF_8)))
        .contains("é");
    assertThat(title("text/html", "<meta charset=utf-16><title>é</title>".getBytes(UTF_8)))
        .contains("é");
  }

  @Test
  void openGraphStandsInForAnEmptyTitle() {
    String tag = "<meta property='og:title' content='Fish &amp; chips'>";

    assertThat(title("text/html", (tag + "<title> </title>").getBytes(UTF_8)))
        .contains("Fish & chips");
    assertThat(title("text/html", (tag + "<title>Menu</title>").getBytes(UTF_8))).contains("Menu");
  }

  @Test
  void aPageThatIsLittleButAPasswordFieldHasNoTitle() {
    String form = "<title>Forum</title><form><input type=PASSWORD></form>";

    assertThat(title("text/html", form.getBytes(UTF_8))).isEmpty();
    assertThat(title("text/html", (form + "<p>A post.".repeat(200)).getBytes(UTF_8)))
        .contains("Forum");
  }

  @ParameterizedTest
  @CsvSource({
    "https://login.example.com/, false",
    "https://example.com/v3/signin/identifier?continue=x, false",
    "https://example.com/users/sign_in, false",
    "https://example.com/oauth2/authorize?client_id=1, false",
    "https://example.com/blogindex, true",
    "https://example.com/espresso?from=login, true"
  })
  void aRedirectToASignInAddressGivesNoTitle(String address, boolean taken) {
    var body = new ByteArrayInputStream("<title>Welcome</title>".getBytes(UTF_8));
    var page = new Exchange.Answer(200, null, Duration.ZERO, "text/html", body);

    assertThat(PageTitle.of(page, Endpoint.parse(address).orElseThrow()).isPresent())
        .isEqualTo(taken);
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
                    404, null, Duration.ZERO, "text/html", new ByteArrayInputStream(page)),
                null))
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

      assertThat(Text.line("title", title, FieldType.MAX_TEXT_LENGTH)).isEqualTo(title);
    }
  }

  private static Optional<String> title(String contentType, byte[] page) {
    return PageTitle.of(
        new Exchange.Answer(200, null, Duration.ZERO, contentType, new ByteArrayInputStream(page)),
        null);
  }
}
