package shortlink.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Download;
import com.microsoft.playwright.options.FilePayload;
import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import shortlink.testing.Browser;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.OwnDomain;
import shortlink.testing.Pictures;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;
import shortlink.testing.Stores;

class BrandingPagesIT extends ServiceTest {
  private static final int ORANGE = 0xff8800;

  private final OwnDomain domain = new OwnDomain(admin);

  @AfterEach
  void removeDomain() {
    domain.close();
  }

  @Test
  void anAdminBrandsADomain() {
    try (Browser browser = new Browser().signIn(admin.address(), "admin", Stores.ADMIN_PASSWORD)) {
      browser.page.navigate(admin.address() + "/admin/domains?domain=" + domain.host);
      browser.field("Name").fill("Café Central");
      upload(browser, "<svg/>".getBytes(UTF_8), "export it as a PNG first");
      upload(browser, new byte[1_010_000], "Save it at a smaller size");
      upload(browser, Pictures.plain(ORANGE), "Saved the logo");
      assertThat(Pictures.colorInTheMiddle(browser.page.locator(".domain-logo").screenshot()))
          .isEqualTo(ORANGE);
      assertThat(browser.accessibilityFindings()).isEmpty();

      assertThat(browser.field("Name").inputValue()).isEqualTo("Café Central");
      browser.field("Colour").fill("blue");
      browser.press("Save");
      browser.page.locator("#color-error").waitFor();
      browser.field("Colour").fill("#1A237E");
      browser.field("Contact").fill("help@example.com");
      browser.press("Save");
      browser.page.getByText("Saved " + domain.host).waitFor();
      Reply saved = admin.get("/domains/" + domain.host);
      assertThat(Stream.of("name", "color", "contact").map(saved::string))
          .containsExactly("Café Central", "#1a237e", "help@example.com");

      browser.page.navigate(domain.address() + "/");
      assertThat(browser.page.locator("main").innerText())
          .contains("Café Central", "help@example.com")
          .doesNotContain("ShortLink");
      assertThat(Pictures.colorInTheMiddle(browser.page.locator(".domain-logo").screenshot()))
          .isEqualTo(ORANGE);
      assertThat(browser.accessibilityFindings()).isEmpty();

      browser.page.navigate(admin.address() + "/admin/domains?domain=" + domain.host);
      browser.field("Name").fill("Unsaved");
      browser.press("Remove the logo");
      browser.press("Yes, remove the logo");
      browser.page.getByText("Removed the logo").waitFor();
      assertThat(browser.field("Name").inputValue()).isEqualTo("Unsaved");
      admin.get("/domains/" + domain.host + "/logo").expect(404);
      assertThat(browser.errors).isEmpty();
    }
  }

  @Test
  void teamWithACommaInItsNameIsTickedAndUnticked() {
    String team = Fixtures.unique("Sales, North");
    admin.api("POST", "/teams", new JsonOutput().put("name", team)).expect(201);
    try (Browser browser = new Browser().signIn(admin.address(), "admin", Stores.ADMIN_PASSWORD)) {
      browser.page.navigate(admin.address() + "/admin/domains?domain=" + domain.host);
      browser.field(team).check();
      browser.field("Colour").fill("blue");
      browser.press("Save");
      browser.page.locator("#color-error").waitFor();
      browser.field("Colour").fill("");
      browser.press("Save");
      browser.page.getByText("It is reserved for " + team + ".").waitFor();

      browser.follow("Edit " + domain.host);
      assertThat(browser.field(team).isChecked()).isTrue();
      browser.field(team).uncheck();
      browser.press("Save");
      browser.page.getByText("Saved " + domain.host).waitFor();
      assertThat(admin.get("/domains/" + domain.host).json().getJsonArray("teams")).isEmpty();
    }
  }

  @Test
  void thePreviewFollowsTheForm() {
    try (Browser browser = openQrPage(true)) {
      browser.field("Colour").fill("#cccccc");
      browser.page.getByText("These colours have a contrast of 1.6 to 1").waitFor();
      assertThat(browser.accessibilityFindings()).isEmpty();

      design(browser);
      browser.page.waitForFunction(
          "() => document.querySelector('#qr-preview img[src*=countScans]')?.complete");
      assertThat(Pictures.colorInTheMiddle(browser.page.locator("#qr-preview img").screenshot()))
          .isEqualTo(ORANGE);
      browser.page.reload();
      assertThat(browser.field("Colour").inputValue()).isEqualTo("#1a237e");
      assertThat(browser.accessibilityFindings()).isEmpty();
      assertThat(browser.errors).isEmpty();
    }
  }

  @Test
  void withoutJavaScriptADownloadHasWhatTheFormShows() throws IOException {
    try (Browser browser = openQrPage(false)) {
      browser.field("Size in pixels").fill("9");
      browser.press("Download PNG");
      browser.page.getByText("Use a size from 64").waitFor();

      design(browser);
      Download download = browser.page.waitForDownload(() -> browser.field("Download PNG").click());

      byte[] png = Files.readAllBytes(download.path());
      assertThat(download.suggestedFilename()).isEqualTo("menu-café.png");
      assertThat(Pictures.scan(png).getText()).isEqualTo(domain.address() + "/menu/caf%C3%A9?_qr");
      assertThat(Pictures.read(png).getWidth()).isEqualTo(600);
      assertThat(Pictures.colorInTheMiddle(png)).isEqualTo(ORANGE);
    }
  }

  private Browser openQrPage(boolean scripts) {
    domain.setLogo(Pictures.plain(ORANGE)).expect(200);
    String slug =
        domain.create(
            new JsonOutput().put("targetUrl", "https://example.com/").put("slug", "menu/café"));
    Browser browser =
        new Browser(options -> options.setJavaScriptEnabled(scripts))
            .signIn(admin.address(), "admin", Stores.ADMIN_PASSWORD);
    browser.page.navigate(
        admin.address() + "/admin/qr-code?slug=" + Tab.encoded(slug) + "&domain=" + domain.host);
    return browser;
  }

  private static void design(Browser browser) {
    browser.field("Colour").fill("#1a237e");
    browser.field("Size in pixels").fill("600");
    browser.field("Show the domain’s logo").check();
    browser.field("Count scans apart").check();
  }

  private static void upload(Browser browser, byte[] file, String answer) {
    browser.field("Logo file").setInputFiles(new FilePayload("logo.png", "image/png", file));
    browser.press("Upload");
    browser.page.getByText(answer).waitFor();
    browser.page.waitForLoadState();
  }
}
