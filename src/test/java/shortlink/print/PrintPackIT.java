package shortlink.print;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static shortlink.testing.Fixtures.unique;

import com.google.zxing.Result;
import com.microsoft.playwright.Page;
import io.nayuki.qrcodegen.QrCode;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import shortlink.domain.Images;
import shortlink.importing.Transfers;
import shortlink.testing.Browser;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.OwnDomain;
import shortlink.testing.Pictures;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;
import shortlink.testing.Stores;

class PrintPackIT extends ServiceTest {
  private static final int DOTS_PER_INCH = 254;
  private static final int DOTS_PER_MM = 10;

  private final String name = unique("member");
  private final Client member = admin.withKey(stores.addMember(name));

  @Test
  void zipHasAFileForEachAddressAndATableThatNamesThem() throws IOException {
    String slug = unique("меню");
    member.create(
        new JsonOutput().put("targetUrl", "example.com").put("slug", slug).put("title", "=Menü"));
    member
        .api(
            "POST",
            "/links/" + slug + "/aliases",
            new JsonOutput().put("slug", slug + "/a&b").put("label", "Bahnhof"))
        .expect(201);
    member.api("DELETE", "/links/" + member.shorten("example.com/gone"), "").expect(204);
    newMember().shorten("example.com/strangers");

    Map<String, byte[]> pngs = files(member.get("/qr.zip?format=png&aliases=true&countScans=true"));

    List<Map<String, String>> table = Transfers.table(new String(pngs.remove("codes.csv"), UTF_8));
    assertThat(table)
        .extracting(row -> row.get("file") + " " + row.get("title") + " " + row.get("label"))
        .containsExactly(slug + ".png '=Menü ", slug + "-a-b.png '=Menü Bahnhof");
    assertThat(pngs).hasSameSizeAs(table);
    for (Map<String, String> row : table) {
      assertThat(Pictures.scan(pngs.get(row.get("@image"))).getText())
          .isEqualTo(row.get("shortUrl") + "?_qr");
    }
    Map<String, byte[]> svgs = files(member.get("/qr.zip?caption=true"));
    assertThat(svgs).containsOnlyKeys("codes.csv", slug + ".svg");
    assertThat(new String(svgs.get(slug + ".svg"), UTF_8)).contains("/" + slug + "</text>");
    assertThat(
            member
                .get("/links/" + URLEncoder.encode(slug + "/a&b", UTF_8) + "/qr?caption=true")
                .text())
        .contains("/a&amp;b</text>");
  }

  @Test
  void whatCannotBeDrawnIsRefusedBeforeTheDownload() {
    member.shorten("example.com");
    assertThat(member.get("/qr.zip?logo=true").expect(400).string("field")).isEqualTo("logo");
    assertThat(member.get("/qr.zip?format=png&caption=true").expect(400).string("field"))
        .isEqualTo("caption");

    String urls =
        IntStream.range(0, 5_000).mapToObj(i -> "example.com/" + i + "\n").collect(joining());
    member.api("POST", "/imports?wait=true&tag=many", urls).expect(200);
    member.get("/qr.zip").expectProblem(413, "too-large");
    assertThat(Fixtures.io(() -> files(member.get("/qr.zip?tag=many")))).hasSize(5_001);
  }

  @Test
  void printedSheetHasEveryCodeInItsPlaceAndSize() throws IOException, InterruptedException {
    try (var domain = new OwnDomain(admin);
        var browser = new Browser().signIn(admin.address(), name, Stores.ADMIN_PASSWORD)) {
      domain.setLogo(Pictures.plain(0xcc0000)).expect(200);
      var urls = new ArrayList<String>();
      for (int i = 0; i < 23; i++) {
        String slug = List.of("saal-", "青銅の鏡-", "مرآة-").get(i % 3) + i;
        var link =
            new JsonOutput()
                .put("targetUrl", "example.com")
                .put("domain", domain.host)
                .put("slug", slug);
        urls.add(
            member
                .api("POST", "/links", link.put("title", "<b>" + slug.repeat(i)))
                .expect(201)
                .string("shortUrl"));
      }
      browser.page.reload();
      browser.follow("Print labels");
      browser.field("Label width in mm").fill("15");
      browser.page.getByText("too small to scan").waitFor();
      browser.field("Label width in mm").fill("63,5");
      browser.field("Label height in mm").fill("38.1");
      browser.page.getByText("Gaps and margins").click();
      browser.field("Between columns, in mm").fill("2.5");
      browser.field("Show the domain’s logo").check();
      browser.field("Show the title on the sheet").check();
      browser
          .page
          .getByText("23 labels on 2 pages, 3 across and 7 down. Each code is 29.5 mm wide.")
          .waitFor();
      assertThat(browser.accessibilityFindings()).isEmpty();
      browser.press("Open the sheet");
      assertThat(browser.page.locator(".label").nth(1).textContent())
          .contains("/青銅の鏡-1", "<b>青銅の鏡-1");
      assertThat(browser.accessibilityFindings()).isEmpty();

      List<BufferedImage> pages = printed(browser.page);

      assertThat(pages).hasSize(2);
      assertThat(pages.getFirst().getHeight()).isCloseTo(297 * DOTS_PER_MM, within(5));
      for (int i = 0; i < urls.size(); i++) {
        // The code is centred at the top of its label, within 1.5 mm of padding.
        double left = 7.25 + (i % 3) * 66 + (63.5 - 29.5) / 2;
        int row = i % 21 / 3;
        double top = 15.15 + row * 38.1 + 1.5;
        BufferedImage code =
            pages.get(i / 21).getSubimage(dots(left), dots(top), dots(29.5), dots(29.5));
        byte[] file = Images.png(code);
        Result scanned = Pictures.scan(file);
        assertThat(scanned.getText()).isEqualTo(urls.get(i) + "?_qr");
        assertThat(Pictures.colorInTheMiddle(file)).isEqualTo(0xcc0000);
        int modules = QrCode.encodeText(scanned.getText(), QrCode.Ecc.HIGH).size;
        assertThat(darkWidth(code) / DOTS_PER_MM)
            .isCloseTo(29.5 * modules / (modules + 8), within(0.3));
      }
      assertThat(browser.errors).isEmpty();

      browser.page.navigate(admin.address() + "/admin/");
      browser.field("Select saal-0").check();
      browser.press("Print");
      browser.page.getByText("1 label on 1 page, 3 across and 7 down.").waitFor();
      assertThat(browser.field("Show the domain’s logo").isChecked()).isTrue();
    }
  }

  private static List<BufferedImage> printed(Page page) throws IOException, InterruptedException {
    Path folder = Fixtures.folder();
    page.pdf(new Page.PdfOptions().setPreferCSSPageSize(true).setPath(folder.resolve("sheet.pdf")));
    Process poppler =
        new ProcessBuilder(
                "pdftoppm", "-r", String.valueOf(DOTS_PER_INCH), "-png", "sheet.pdf", "page")
            .directory(folder.toFile())
            .inheritIO()
            .start();
    assertThat(poppler.waitFor()).isZero();
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> file.toString().endsWith(".png"))
          .sorted()
          .map(file -> Pictures.read(Fixtures.io(() -> Files.readAllBytes(file))))
          .toList();
    }
  }

  private static int dots(double millimetres) {
    return (int) Math.round(millimetres * DOTS_PER_MM);
  }

  private static double darkWidth(BufferedImage image) {
    IntSummaryStatistics dark =
        IntStream.range(0, image.getWidth())
            .filter(
                x ->
                    IntStream.range(0, image.getHeight())
                        .anyMatch(y -> (image.getRGB(x, y) & 0xff) < 128))
            .summaryStatistics();
    return dark.getMax() - dark.getMin() + 1;
  }

  private static Map<String, byte[]> files(Reply archive) throws IOException {
    var files = new HashMap<String, byte[]>();
    try (var zip =
        new ZipInputStream(new ByteArrayInputStream(archive.expect(200).response().body()))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        files.put(entry.getName(), zip.readAllBytes());
      }
    }
    return files;
  }
}
