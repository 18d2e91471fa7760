package shortlink.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.awt.image.BufferedImage;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import shortlink.testing.Browser;
import shortlink.testing.JsonOutput;
import shortlink.testing.OwnDomain;
import shortlink.testing.Pictures;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;
import shortlink.url.Slug;

class QrIT extends ServiceTest {
  private static final String TARGET = "https://example.com/page?own=1";
  private static final int ORANGE = 0xff8800;

  @Test
  void everyVariantDecodesAsAPngAndAsAnSvgThatABrowserDraws() {
    try (var domain = new OwnDomain(admin);
        var browser = new Browser(options -> options.setViewportSize(1_000, 1_000))) {
      domain.setLogo(Pictures.plain(ORANGE)).expect(200);
      for (String text : List.of("a", "menu/café+語&x=(1);'", "😀".repeat(Slug.MAX_LENGTH))) {
        var slug =
            new Slug(domain.create(new JsonOutput().put("targetUrl", TARGET).put("slug", text)));
        for (String design :
            List.of(
                "",
                "&size=925&color=%231a237e&background=ffe",
                "&logo=true",
                "&logo=true&countScans=true&color=004d40&size=925")) {
          String path = "/links/" + slug.inApiPath() + "/qr?domain=" + domain.host + design;
          Reply png = admin.get(path + "&format=png").expect(200);
          Reply svg = admin.get(path).expect(200);
          assertThat(png.header("Content-Type")).startsWith("image/png");
          assertThat(svg.header("Content-Type")).startsWith("image/svg+xml");
          assertThat(svg.text().contains("width=\"925\" height=\"925\""))
              .isEqualTo(design.contains("size"));

          for (byte[] image : List.of(png.response().body(), drawn(browser, svg))) {
            assertThat(Pictures.scan(image).getText())
                .as(path)
                .isEqualTo(
                    domain.address()
                        + "/"
                        + slug.encoded()
                        + (design.contains("countScans") ? "?_qr" : ""));
            assertThat(Pictures.colorInTheMiddle(image) == ORANGE)
                .as(path)
                .isEqualTo(design.contains("logo"));
          }
        }
      }
      byte[] largest =
          admin
              .get("/links/a/qr?format=png&size=4096&logo=true&domain=" + domain.host)
              .expect(200)
              .response()
              .body();
      BufferedImage image = Pictures.read(largest);
      assertThat(List.of(image.getWidth(), image.getHeight())).containsOnly(4_096);
      assertThat(Pictures.scan(largest).getText()).isEqualTo(domain.address() + "/a");
    }
  }

  @Test
  void aBadOptionIsRefusedByName() {
    String slug = admin.shorten(TARGET);
    for (String option :
        List.of(
            "format=gif",
            "size=4097",
            "size=63",
            "size=x",
            "color=red",
            "color=ccc",
            "background=%22/%3E",
            "logo=true",
            "logo=1",
            "countScans=yes")) {
      assertThat(
              admin
                  .get("/links/" + slug + "/qr?" + option)
                  .expectProblem(400, "invalid-field")
                  .string("field"))
          .isEqualTo(option.replaceFirst("=.*", ""));
    }
  }

  @Test
  void scansAreCountedApartAndTheMarkerNeverReachesTheTarget() {
    String slug = admin.create(new JsonOutput().put("targetUrl", TARGET).put("forwardQuery", true));

    assertThat(admin.visit(slug + "?_qr").location()).isEqualTo(TARGET);
    assertThat(
            admin.visit(slug + "?a=%2f+b&_qr=&&c", "Referer", "https://camera.example/").location())
        .isEqualTo(TARGET + "&a=%2f+b&&c");
    assertThat(admin.visit(slug + "?_qrs=1").location()).isEqualTo(TARGET + "&_qrs=1");
    admin.visit(slug + "?_qr", "User-Agent", "curl/8").expect(302);

    awaitReferrers(slug, Map.of("QR scan", 2, "direct", 1));
  }

  @Test
  void aScanStaysOneThroughThePasswordAndTheContinuePage() {
    String home = admin.address() + "/";
    try (var browser = new Browser()) {
      for (boolean password : new boolean[] {true, false}) {
        var link = new JsonOutput().put("targetUrl", home).put("forwardQuery", true);
        String slug =
            admin.create(password ? link.put("password", "secret") : link.put("maxClicks", 1));
        browser.page.navigate(home + slug + "?_qr&a=1");
        if (password) {
          browser.field("Password").fill("secret");
        }
        browser.press("Open the link");

        browser.page.waitForURL(home + "?a=1");
        awaitReferrers(slug, Map.of("QR scan", 1));
      }
    }
  }

  /**
   * At five pixels a module, since the reader cannot follow a dense code whose modules differ in
   * width.
   */
  private static byte[] drawn(Browser browser, Reply svg) {
    int modules = Integer.parseInt(svg.text().replaceFirst("(?s).*?viewBox=\"0 0 (\\d+) .*", "$1"));
    browser.page.setContent(
        "<img width=%d src='data:image/svg+xml;base64,%s'>"
            .formatted(5 * modules, Base64.getEncoder().encodeToString(svg.response().body())));
    return browser.page.locator("img").screenshot();
  }

  private void awaitReferrers(String slug, Map<String, Integer> expected) {
    await()
        .untilAsserted(
            () ->
                assertThat(
                        admin.get("/links/" + slug + "/stats").objects("referrers").stream()
                            .collect(
                                Collectors.toMap(
                                    line -> line.getString("name"), line -> line.getInt("clicks"))))
                    .isEqualTo(expected));
  }
}
