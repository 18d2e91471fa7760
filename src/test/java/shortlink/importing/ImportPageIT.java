package shortlink.importing;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static shortlink.testing.Fixtures.unique;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.SelectOption;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import shortlink.dashboard.Tab;
import shortlink.testing.Browser;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.ServiceTest;
import shortlink.testing.Shared;
import shortlink.testing.Stores;

class ImportPageIT extends ServiceTest {
  /** Under a context path, where an address that leaves it out would break. */
  private final Client node = Shared.secondNode().admin();

  @Test
  void adminDropsAFileAddsItsDomainAndWatchesTheImport() throws SQLException {
    String host = unique("old") + ".example";
    String file =
        "Short link,Destination URL,Title\n%1$s/a,https://example.com/a,<b>A</b>\n%1$s/b,nonsense,B\n"
            .formatted(host);
    try (var browser = new Browser().signIn(node.address(), "admin", Stores.ADMIN_PASSWORD)) {
      Locator page = browser.page.locator("main");
      browser.page.navigate(node.address() + "/admin/import");
      assertThat(browser.accessibilityFindings()).isEmpty();
      browser.page.evaluate(
          """
          text => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], "old links.csv"));
            document.querySelector(".drop").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
          }
          """,
          file);
      browser.press("Add domain " + host);
      browser.page.getByText(host + ":").waitFor();
      assertThat(page).containsText("<b>A</b>");
      assertThat(page).containsText("Destination URL: The target is not a URL");
      assertThat(browser.accessibilityFindings()).isEmpty();
      node.get("/links/a?domain=" + host).expect(404);

      try (Connection blocker = stores.connect();
          Statement statement = blocker.createStatement()) {
        // Holds the import for as long as it takes to see its progress bar.
        blocker.setAutoCommit(false);
        statement.execute("lock table import_report");
        browser.press("Import 1 link");
        browser.page.locator("progress").waitFor();
        blocker.rollback();
      }
      browser.page.getByText("Import finished").waitFor();

      assertThat(download(browser, "Download report")).contains("2,created,", "3,rejected,");
      assertThat(node.get("/links/a?domain=" + host).string("title")).isEqualTo("<b>A</b>");
      assertThat(browser.errors).isEmpty();
    }
  }

  @Test
  void memberWithoutJavaScriptSettlesAnAmbiguousDateAndExports() throws IOException {
    String name = unique("member");
    String slug = unique("dated");
    stores.addMember(name);
    Path file =
        Files.writeString(
            Fixtures.folder().resolve("sheet.csv"),
            "slug;url;created\n" + slug + ";example.com;03/04/2024\n");
    try (var browser =
        new Browser(options -> options.setJavaScriptEnabled(false))
            .signIn(node.address(), name, Stores.ADMIN_PASSWORD)) {
      browser.page.navigate(node.address() + "/admin/import");
      browser.page.setInputFiles("#file", file);
      browser.press("Preview");
      assertThat(browser.page.locator("#dateOrder-error"))
          .containsText("month first. Set the option “Order of dates” to “Day first” or");
      browser.field("Order of dates").selectOption("day-first");
      browser.press("Preview again");
      browser.press("Import 1 link");
      browser.follow("See your links");

      browser.page.locator(".heading .menu summary").click();
      assertThat(Transfers.table(download(browser, "For programs")))
          .singleElement()
          .satisfies(
              link ->
                  assertThat(link)
                      .containsEntry("slug", slug)
                      .containsEntry("createdAt", "2024-04-03T00:00:00Z"));
      assertThat(
              browser.page.request().get(node.address() + "/admin/stats.csv?slug=" + slug).text())
          .contains("total,clicks,0");
    }
    assertThat(node.visit("admin/export").location()).contains("sign-in");
  }

  @Test
  void memberSettlesEncodingAndColumnsThenMendsARejectedRow() throws IOException {
    String name = unique("member");
    String slug = unique("меню");
    Client member = node.withKey(stores.addMember(name));
    String sheet =
        "Код;Куда;До\n%1$s;https://example.com/a;31.12.2035\n%1$s-2;nonsense;01.02.2036\n"
            .formatted(slug);
    Path file =
        Files.writeString(
            Fixtures.folder().resolve("sheet.csv"), sheet, Charset.forName("windows-1251"));
    try (var browser =
        new Browser(options -> options.setTimezoneId("Europe/Vienna"))
            .signIn(node.address(), name, Stores.ADMIN_PASSWORD)) {
      Locator page = browser.page.locator("main");
      browser.page.navigate(node.address() + "/admin/import");
      browser.page.setInputFiles("#file", file);
      browser.page.getByText("Код;Куда;До").check();
      assertThat(browser.accessibilityFindings()).isEmpty();
      browser.press("Preview again");
      browser.field("Куда").selectOption(new SelectOption().setLabel("Target"));
      browser.press("Preview again");
      assertThat(browser.page.locator("#columns-error")).containsText("may say when links end");
      assertThat(browser.accessibilityFindings()).isEmpty();
      browser.field("Код").selectOption(new SelectOption().setLabel("Slug"));
      browser.field("До").selectOption(new SelectOption().setLabel("Expires"));
      browser.field("Tag for every link").fill("moved");
      browser.press("Preview again");
      assertThat(page.locator(".sample")).containsText("Active");
      assertThat(browser.accessibilityFindings()).isEmpty();
      browser.press("Import 1 link");
      browser.page.getByText("Import finished").waitFor();

      String rejected = download(browser, "Download rejected rows");
      assertThat(rejected)
          .startsWith("\ufeffКод;Куда;До;rejectionReason\r\n" + slug + "-2;nonsense;");
      Files.writeString(file, rejected.substring(1).replace("nonsense", "https://example.com/b"));
      browser.page.setInputFiles("#mended", file);
      browser.press("Import 1 link");
      browser.page.getByText("Import finished").waitFor();
      assertThat(browser.errors).isEmpty();
    }
    assertThat(Transfers.exported(member, "slug", "expiresAt", "tags"))
        .containsExactlyInAnyOrder(
            slug + ";2035-12-31T23:00:00Z;moved", slug + "-2;2036-02-01T23:00:00Z;moved");
  }

  @Test
  void optionsThatChangedAfterThePreviewArePreviewedBeforeTheyAreImported() throws IOException {
    String name = unique("member");
    String host = Transfers.newDomain(node);
    Client member = node.withKey(stores.addMember(name));
    Path file =
        Files.writeString(
            Fixtures.folder().resolve("sheet.csv"), "Links,Mai,2024\nNr,url\n17,example.com/a\n");
    try (var browser = new Browser().signIn(node.address(), name, Stores.ADMIN_PASSWORD)) {
      Locator page = browser.page.locator("main");
      browser.page.navigate(node.address() + "/admin/import");
      browser.page.setInputFiles("#file", file);
      browser.page.locator("#options details:not([open]) > summary").click();
      browser.field("Header row").fill("two");
      browser.field("Header row").press("Enter");
      assertThat(browser.page.locator("#headerRow-error")).containsText("whole number");
      browser.field("Header row").fill("2");
      browser.press("Preview again");
      assertThat(page).containsText("above the header");

      browser.field("Nr").selectOption(new SelectOption().setLabel("Slug"));
      browser.field("Domain").selectOption(host);
      browser.press("Import 1 link");
      assertThat(page.locator(".sample")).containsText(host);
      assertThat(page).containsText("the preview with your changes");
      assertThat(member.get("/links").objects("items")).isEmpty();

      browser.press("Import 1 link");
      browser.page.getByText("Import finished").waitFor();
    }
    assertThat(Transfers.exported(member, "domain", "slug")).containsExactly(host + ";17");
  }

  @Test
  void rejectedRowsKeepTheirCommasWhereSemicolonsWouldBareAFormula() {
    String name = unique("member");
    Client member = node.withKey(stores.addMember(name));
    String job =
        Transfers.run(member, "url;title\nexample.com;a\nnonsense;a,=1+1\n", "").string("id");

    assertThat(
            Tab.signIn(node.address(), name).get("import-rejected?job=" + job).expect(200).text())
        .contains("nonsense,\"a,=1+1\",");
  }

  private static String download(Browser browser, String link) {
    Path saved = browser.page.waitForDownload(() -> browser.page.getByText(link).click()).path();
    return Fixtures.io(() -> Files.readString(saved));
  }

  @Test
  void memberChoosesASheetThenPastesCellsThatUpdateItsLink() {
    String name = unique("member");
    String host = Transfers.newDomain(node);
    Client member = node.withKey(stores.addMember(name));
    try (var browser = new Browser().signIn(node.address(), name, Stores.ADMIN_PASSWORD)) {
      browser.page.navigate(node.address() + "/admin/import");
      browser.page.setInputFiles("#file", Path.of("src/test/resources/imports/rooms.xlsx"));
      browser.field("Sheet").selectOption("Saal 1");
      browser.field("Domain").selectOption(host);
      assertThat(browser.accessibilityFindings()).isEmpty();
      browser.press("Preview again");
      browser.press("Import 1 link");
      browser.page.getByText("Import finished").waitFor();

      browser.page.navigate(node.address() + "/admin/import");
      browser
          .page
          .locator("#cells")
          .fill("Short URL\tWohin\tTitle\n" + host + "/eins\thttps://example.com/neu\tÄgäis");
      browser.press("Preview the cells");
      browser.press("Preview as an update");
      assertThat(browser.page.locator(".changes")).containsText("https://example.com/neu");
      assertThat(browser.accessibilityFindings()).isEmpty();
      browser.press("Update 1 link");
      browser.page.getByText("Import finished").waitFor();
    }
    assertThat(Transfers.exported(member, "slug", "targetUrl", "title"))
        .containsExactly("eins;https://example.com/neu;Ägäis");
  }
}
