package shortlink.qr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.zxing.Result;
import com.google.zxing.ResultMetadataType;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import shortlink.domain.Branding;
import shortlink.domain.Domain;
import shortlink.domain.Logo;
import shortlink.domain.Rgb;
import shortlink.link.model.LinkName;
import shortlink.platform.http.UrlEncoded;
import shortlink.platform.text.BaseUrl;
import shortlink.testing.Fixtures;
import shortlink.testing.Pictures;
import shortlink.url.Slug;

class QrImageTest {
  private static final List<String> LETTERS =
      List.of("a", "Z", "7", "é", "ж", "語", "😀", "a/b", "+", "&", "=", ";", "'");

  @Test
  void everyDesignDecodesWhateverTheLogoLooksLike() {
    var random = new Random(3);
    for (int round = 0; round < 40; round++) {
      String slug =
          Stream.generate(() -> LETTERS.get(random.nextInt(LETTERS.size())))
              .limit(1 + random.nextInt(round < 20 ? 3 : 30))
              .collect(Collectors.joining());
      byte[] logo =
          Pictures.file(
              "png",
              1 + random.nextInt(40),
              1 + random.nextInt(40),
              (x, y) -> random.nextBoolean() ? 0 : 0xffffff);
      LinkName name = name("s.co", slug, logo);
      var options =
          new QrOptions(
              true,
              400 + random.nextInt(300),
              Rgb.parse("color", "1a237e"),
              Rgb.parse("background", "fff8e1"),
              round % 4 > 0,
              random.nextBoolean(),
              false);

      byte[] png = new QrImage(name, options).bytes();

      Result scanned = Pictures.scan(png);
      assertThat(scanned.getText())
          .isEqualTo(name.shortUrl() + (options.countScans() ? "?_qr" : ""));
      assertThat(Pictures.read(png).getWidth()).isEqualTo(options.size());
      assertThat(Pictures.read(png).getRGB(0, 0)).isEqualTo(0xfffff8e1);
      if (options.logo()) {
        assertThat(scanned.getResultMetadata())
            .containsEntry(ResultMetadataType.ERROR_CORRECTION_LEVEL, "H");
      }
    }
  }

  @Test
  void withoutOptionsAPngIsBlackOnWhiteInWholeModules() {
    BufferedImage image =
        Pictures.read(
            new QrImage(name("s.co", "menu", Pictures.plain(0)), options("format=png")).bytes());

    // 25 modules and two margins of 4, each of 32 pixels.
    assertThat(image.getWidth()).isEqualTo(33 * 32);
    assertThat(image.getRGB(127, 127)).isEqualTo(0xffffffff);
    assertThat(image.getRGB(128, 128)).isEqualTo(0xff000000);
  }

  @Test
  void whatCouldNotBeScannedIsRefusedWithTheReason() {
    assertThatThrownBy(() -> options("color=999&background=fff"))
        .hasMessageContaining("contrast of 2.8 to 1");
    assertThatThrownBy(() -> options("color=fff&background=000")).hasMessageContaining("Swap");
    LinkName longest = name("a".repeat(60) + ".example.com", "😀".repeat(100), Pictures.plain(0));
    assertThatThrownBy(() -> new QrImage(longest, options("size=100")))
        .hasMessageContaining("at least");
    assertThatThrownBy(() -> new QrImage(longest, options("logo=true")))
        .hasMessageContaining("Leave the logo out");
  }

  @Test
  void strippingTheMarkerLeavesEveryOtherByte() {
    List<String> others =
        List.of("", "a", "a=%zz", "_qr2", "x_qr", "x=_qr", "_QR", "%5Fqr", "a=b=c", "a+b;_qr");
    var random = new Random(4);
    for (int round = 0; round < 500; round++) {
      var parameters =
          new ArrayList<>(
              random.ints(random.nextInt(5), 0, others.size()).mapToObj(others::get).toList());
      String plain = String.join("&", parameters);
      parameters.add(
          random.nextInt(parameters.size() + 1), List.of("_qr", "_qr=", "_qr=1").get(round % 3));
      String marked = String.join("&", parameters);

      assertThat(ScanMarker.isIn(plain)).as(plain).isFalse();
      assertThat(ScanMarker.isIn(marked)).as(marked).isTrue();
      assertThat(ScanMarker.strip(plain)).isEqualTo(plain);
      assertThat(ScanMarker.strip(marked)).isEqualTo(plain);
    }
  }

  private static QrOptions options(String query) {
    return QrOptions.parse(UrlEncoded.parse(query));
  }

  private static LinkName name(String host, String slug, byte[] logo) {
    var branding =
        new Branding(
            null, Fixtures.io(() -> Logo.from(new ByteArrayInputStream(logo))), null, null);
    var settings =
        new Domain.Settings(
            null, null, null, List.of(), false, false, branding, Domain.Settings.NONE.appFiles());
    return new LinkName(
        new Domain(1, BaseUrl.parse("https://" + host).orElseThrow(), settings), Slug.chosen(slug));
  }
}
