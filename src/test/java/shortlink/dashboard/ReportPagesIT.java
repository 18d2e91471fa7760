package shortlink.dashboard;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static shortlink.stats.MadeUpClicks.idOf;
import static shortlink.stats.MadeUpClicks.person;
import static shortlink.stats.MadeUpClicks.report;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.Media;
import com.microsoft.playwright.options.SelectOption;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAdjusters;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import shortlink.stats.MadeUpClicks;
import shortlink.testing.Browser;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.OwnDomain;
import shortlink.testing.Pictures;
import shortlink.testing.ServiceTest;
import shortlink.testing.Stores;
import shortlink.testing.TestTeam;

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
      assertThat(page.locator(".top-links .what")).hasText(new String[] {"/" + faded, "=1+1"});

      browser.follow("7d");
      assertThat(page.locator(".top-links .what")).hasText(new String[] {"=1+1"});
      assertThat(page.locator(".legend")).containsText("Unfinished day");
      assertThat(page.locator("#trend")).hasText("↓ 75%");
      assertThat(page.locator("#scans")).hasText("7");
      assertThat(csv(page))
          .contains("total,clicks,10,", "links," + admin.address() + "/" + split + ",10,'=1+1");

      browser.field("Filter by tag").selectOption("print");
      browser.press("Apply");
      browser.field("Compare with a tag").selectOption(new SelectOption().setLabel(MARKUP));
      browser.press("Apply");
      assertThat(page.locator(".compared tbody th")).hasText(new String[] {"print", MARKUP});
      assertThat(page.locator(".compared strong")).hasText(new String[] {"10", "0"});
      assertThat(page.locator(".plot .line")).hasCount(2);
      assertThat(csv(page))
          .contains("tags,print,10,")
          .allMatch(line -> line.matches(".?section,.*|\"?(tags|previousTags|botTags|series:).*"));

      browser.follow("print");
      browser.follow("Share");
      browser.field("Let guests choose other periods").check();
      browser.field("Show the links’ titles").check();
      browser.press("Create address");
      String address = page.locator("code.made").textContent();
      try (var guest = new Browser()) {
        guest.page.navigate(address);
        assertThat(guest.page.locator(".segments [aria-current]")).hasText("7d");
        guest.follow("12m");
        assertThat(guest.page.locator("h1")).hasText("Links tagged “print”");
        assertThat(guest.page.locator("#clicks")).hasText("10");
        assertThat(guest.page.locator(".top-links li")).containsText("=1+1 /" + split);
        assertThat(guest.accessibilityFindings()).isEmpty();

        page.navigate(admin.address() + "/admin/shared-reports");
        assertThat(browser.field("Last day")).hasCount(0);
        assertThat(page.locator(".rows li")).containsText("With titles");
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
              "overview",
              "overview?compare=print,none",
              "shared-reports?range=7d",
              "link?slug=" + split)) {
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

  @Test
  void guestOpensTheLinksAndTheDaysThatTheSenderSaw() {
    TestTeam team = TestTeam.create(stores, admin);
    admin
        .api("PUT", "/teams/" + team.name() + "/members/" + name, "{\"role\":\"viewer\"}")
        .expect(200);
    Instant then = Instant.now().minus(Duration.ofDays(9));
    new MadeUpClicks(stores)
        .add(
            idOf(stores, team.editor().client().create(team.link(OFFER))),
            then,
            person("direct", OFFER),
            2)
        .write();
    report(member, "");
    LocalDate day = LocalDate.ofInstant(then, ZoneOffset.UTC);

    try (Browser browser = signIn(new Browser());
        var guest = new Browser()) {
      browser.page.navigate(
          admin.address() + "/admin/overview?from=" + day.minusDays(1) + "&to=" + day);
      assertThat(browser.page.locator("#clicks")).hasText("42");
      browser.follow("Share");
      assertThat(browser.field("Last day")).not().isEmpty();
      browser.press("Create address");
      guest.page.navigate(browser.page.locator("code.made").textContent());
      assertThat(guest.page.locator("#clicks")).hasText("42");
      assertThat(guest.page.locator(".segments")).hasCount(0);

      browser.field("Personal links of " + name).uncheck();
      browser.field("Name").fill("Для типографии");
      browser.press("Create address");
      guest.page.navigate(browser.page.locator("code.made").textContent());
      assertThat(guest.page.locator("#clicks")).hasText("2");
      assertThat(browser.page.locator(".rows li").first())
          .containsText("Для типографии: All links The team " + team.name());
    }
  }

  @Test
  void linksPageAndItsFileSayWhatTheirNumbersCover() {
    member
        .edit(split, "{\"rules\": [{\"device\": \"ios\", \"targetUrl\": \"" + OFFER + "red\"}]}")
        .expect(200);
    try (Browser browser = signIn(new Browser())) {
      Page page = browser.page;
      page.navigate(
          admin.address() + "/admin/link?slug=" + split + "&from=2024-03-04&to=2024-03-10");
      assertThat(page.locator(".headline .hint").first()).hasText("0 in 26 Feb 2024 – 3 Mar 2024");
      page.navigate(
          admin.address()
              + "/admin/link?slug="
              + split
              + "&from=2024-03-04&to=2024-03-10T09:15:00Z");
      assertThat(page.locator(".headline .hint").first())
          .hasText("0 in 26 Feb 2024 – 3 Mar 2024, 09:15");

      browser.follow("7d");
      assertThat(page.locator(".split-shares")).containsText("a rule sent to target 1");
      assertThat(csv(page))
          .contains(
              "total,clicks,10", "total,scans,7", "previous,clicks,0", "total,allTimeClicks,10");
    }
  }

  @Test
  void guestSeesLastMonthByHourUnderTheNameAndLogoOfTheDomain() {
    try (var domain = new OwnDomain(admin);
        Browser browser = signIn(new Browser());
        var guest = new Browser()) {
      domain.edit(new JsonOutput().put("name", MARKUP)).expect(200);
      domain.setLogo(Pictures.plain(0xff8800)).expect(200);
      String slug =
          member.create(
              new JsonOutput()
                  .put("targetUrl", OFFER)
                  .put("domain", domain.host)
                  .put("tags", List.of("menu")));
      // This month too, in case it ends while the test runs.
      var clicks = new MadeUpClicks(stores);
      for (int back = 0; back < 3; back++) {
        LocalDate tuesday =
            LocalDate.now(ZoneOffset.UTC)
                .minusMonths(back)
                .with(TemporalAdjusters.firstInMonth(DayOfWeek.TUESDAY));
        clicks.add(
            idOf(stores, slug),
            tuesday.atTime(9, 50).toInstant(ZoneOffset.UTC),
            person("direct", OFFER),
            6);
      }
      clicks.write();
      report(member, "");

      browser.page.navigate(admin.address() + "/admin/overview?tag=menu");
      browser.follow("Last month");
      assertThat(csv(browser.page)).contains("hours,Tuesday 09:00,6,");
      browser.follow("Share");
      browser.press("Create address");
      guest.page.navigate(browser.page.locator("code.made").textContent());

      assertThat(guest.page.locator(".sender strong")).hasText(MARKUP);
      assertThat(Pictures.colorInTheMiddle(guest.page.locator(".sender img").screenshot()))
          .isEqualTo(0xff8800);
      assertThat(guest.page.locator(".heatmap tr:has(th:text-is('Tue')) td").nth(9)).hasText("6");
      assertThat(guest.page.locator(".unfinished")).hasCount(0);
      assertThat(guest.errors).isEmpty();

      String ofTheLink =
          member
              .api(
                  "POST",
                  "/shared-reports",
                  new JsonOutput().put("slug", slug).put("domain", domain.host))
              .expect(201)
              .string("url");
      guest.page.navigate(ofTheLink);
      assertThat(guest.page.locator(".sender strong")).hasText(MARKUP);
      member
          .api("PATCH", "/links/" + slug + "?domain=" + domain.host, "{\"maxClicks\": 99}")
          .expect(200);
      assertThat(guest.page.reload().text()).contains("One link").doesNotContain(domain.host, "春");
    }
  }

  @Test
  void amongManyTagsOneIsTyped() {
    for (int link = 0; link < 4; link++) {
      List<String> tags =
          IntStream.range(50 * link, 50 * link + 50).mapToObj(i -> "zone-" + i).toList();
      member.create(new JsonOutput().put("targetUrl", "https://example.com/").put("tags", tags));
    }

    try (Browser browser = signIn(new Browser())) {
      browser.page.navigate(admin.address() + "/admin/overview");
      browser.field("Filter by tag").fill("print");
      browser.press("Apply");
      assertThat(browser.page.locator("#clicks")).hasText("10");
    } finally {
      member.api("POST", "/bulk/delete?wait=true&q=example.com", "").expect(200);
    }
  }

  private List<String> csv(Page page) {
    String path = page.locator("a:has-text('CSV')").getAttribute("href");
    return page.request().get(admin.address() + path).text().lines().toList();
  }

  private Browser signIn(Browser browser) {
    return browser.signIn(admin.address(), name, Stores.ADMIN_PASSWORD);
  }
}
