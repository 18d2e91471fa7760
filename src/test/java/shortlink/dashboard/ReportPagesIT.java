package shortlink.dashboard;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static shortlink.stats.MadeUpClicks.idOf;
import static shortlink.stats.MadeUpClicks.person;
import static shortlink.stats.MadeUpClicks.report;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.Media;
import com.microsoft.playwright.options.SelectOption;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import shortlink.stats.MadeUpClicks;
import shortlink.testing.Browser;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.ServiceTest;
import shortlink.testing.Stores;

/** The Overview, a link's statistics and a shared report, in a browser. */
class ReportPagesIT extends ServiceTest {
  private static final String OFFER =
      "https://shop.example/offer?utm_source=" + "poster".repeat(30) + "&utm_content=";
  private static final String MARKUP = "<b>春 & \"co\"";

  private final String name = Fixtures.unique("analyst");
  private final Client member = admin.withKey(stores.addMember(name));
  private String split = "";
  private String faded = "";

  @BeforeEach
  void click() {
    split =
        member.create(
            """
            {"targetUrl": "%1$sred", "tags": ["print"], "title": "=1+1",
             "split": [{"targetUrl": "%1$sred", "weight": 3}, {"targetUrl": "%1$sblue", "weight": 1}]}
            """
                .formatted(OFFER));
    faded = member.create(new JsonOutput().put("targetUrl", OFFER).put("tags", List.of(MARKUP)));
    Instant now = Instant.now();
    new MadeUpClicks(stores)
        .add(idOf(stores, split), now, person("QR scan", OFFER + "red"), 7)
        .add(idOf(stores, split), now, person("direct", OFFER + "blue"), 3)
        .add(idOf(stores, faded), now.minus(Duration.ofDays(9)), person("direct", OFFER), 40)
        .write();
    report(member, "");
  }

  @Test
  void reportIsNarrowedComparedDownloadedAndSharedWithoutAScript() {
    try (Browser browser = signIn(new Browser(options -> options.setJavaScriptEnabled(false)))) {
      Page page = browser.page;
      browser.follow("Overview");
      assertThat(page.locator(".top-links .what")).hasText(new String[] {"/" + faded, "/" + split});

      browser.follow("7d");
      assertThat(page.locator(".top-links .what")).hasText(new String[] {"/" + split});
      assertThat(page.locator("#trend")).hasText("↓ 75%");
      assertThat(page.locator("#scans")).hasText("7");
      String csv = page.locator("a:has-text('CSV')").getAttribute("href");
      assertThat(page.request().get(admin.address() + csv).text().lines())
          .contains("total,clicks,10,", "links," + admin.address() + "/" + split + ",10,'=1+1");

      browser.field("Filter by tag").selectOption("print");
      browser.press("Apply");
      browser.field("Compare with a tag").selectOption(new SelectOption().setLabel(MARKUP));
      browser.press("Apply");
      assertThat(page.locator(".compared tbody th")).hasText(new String[] {"print", MARKUP});
      assertThat(page.locator(".compared strong")).hasText(new String[] {"10", "0"});
      assertThat(page.locator(".plot .line")).hasCount(2);

      browser.follow("print");
      browser.follow("Share");
      browser.press("Create address");
      String address = page.locator("code.made").textContent();
      try (var guest = new Browser()) {
        guest.page.navigate(address);
        guest.follow("12m");
        assertThat(guest.page.locator("h1")).hasText("Links tagged “print”");
        assertThat(guest.page.locator("#clicks")).hasText("10");
        assertThat(guest.accessibilityFindings()).isEmpty();

        browser.press("Revoke");
        browser.press("Yes, revoke");
        assertThat(page.locator(".message.good")).containsText("Revoked");
        assertThat(guest.page.reload().status()).isEqualTo(404);
        assertThat(guest.errors).isEmpty();
      }
    }
  }

  @Test
  void splitShowsEachTargetsShareAndEveryPageIsAccessibleAndPrints() {
    try (Browser browser = signIn(new Browser())) {
      Page page = browser.page;
      for (String path :
          List.of(
              "overview", "overview?compare=print,none", "shared-reports", "link?slug=" + split)) {
        page.navigate(admin.address() + "/admin/" + path);
        assertThat(browser.accessibilityFindings()).isEmpty();
      }
      assertThat(page.locator(".split-shares li"))
          .containsText(
              new String[] {
                "utm_content=red 75% planned 770%", "utm_content=blue 25% planned 330%"
              });

      page.emulateMedia(new Page.EmulateMediaOptions().setMedia(Media.PRINT));
      assertThat(page.locator(":is(.sidebar, .button, .segments):visible")).hasCount(0);
      assertThat(page.locator(".on-paper")).isVisible();
      assertThat(page.locator(".plot")).isVisible();
      assertThat(browser.errors).isEmpty();
    }
  }

  private Browser signIn(Browser browser) {
    return browser.signIn(admin.address(), name, Stores.ADMIN_PASSWORD);
  }
}
