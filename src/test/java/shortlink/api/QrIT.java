package shortlink.api;

import static org.assertj.core.api.Assertions.assertThat;
import static shortlink.testing.Fixtures.unique;

import com.google.zxing.BinaryBitmap;
import com.google.zxing.DecodeHintType;
import com.google.zxing.ReaderException;
import com.google.zxing.client.j2se.BufferedImageLuminanceSource;
import com.google.zxing.common.HybridBinarizer;
import com.google.zxing.qrcode.QRCodeReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Map;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import shortlink.platform.Percent;
import shortlink.testing.Browser;
import shortlink.testing.JsonOutput;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;

class QrIT extends ServiceTest {
  private final String slug =
      Percent.encode(
          admin.create(
              new JsonOutput()
                  .put("targetUrl", "https://example.com/")
                  .put("slug", unique("café"))));

  @Test
  void pngDecodesToTheShortLink() throws Exception {
    Reply png = admin.get("/links/" + slug + "/qr?format=png").expect(200);

    assertThat(png.header("Content-Type")).startsWith("image/png");
    assertThat(decode(png.response().body())).isEqualTo(admin.address() + "/" + slug);
  }

  @Test
  void svgAsABrowserDrawsItDecodesToTheShortLink() throws Exception {
    Reply svg = admin.get("/links/" + slug + "/qr").expect(200);

    assertThat(svg.header("Content-Type")).startsWith("image/svg+xml");
    try (var browser = new Browser(options -> options.setViewportSize(400, 400))) {
      browser.page.setContent(svg.text());
      assertThat(decode(browser.page.screenshot())).isEqualTo(admin.address() + "/" + slug);
    }
  }

  @Test
  void unknownFormatIsRefused() {
    assertThat(
            admin
                .get("/links/" + slug + "/qr?format=gif")
                .expectProblem(400, "invalid-field")
                .string("field"))
        .isEqualTo("format");
  }

  private static String decode(byte[] image) throws IOException, ReaderException {
    // The image is nothing but the code. Searching it, as in a photograph, misses a few valid
    // codes.
    var pixels = new BufferedImageLuminanceSource(ImageIO.read(new ByteArrayInputStream(image)));
    return new QRCodeReader()
        .decode(
            new BinaryBitmap(new HybridBinarizer(pixels)),
            Map.of(DecodeHintType.PURE_BARCODE, true))
        .getText();
  }
}
