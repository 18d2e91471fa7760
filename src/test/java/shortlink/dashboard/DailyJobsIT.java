package shortlink.dashboard;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.BoundingBox;
import jakarta.json.JsonObject;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import shortlink.testing.Browser;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.LocalSite;
import shortlink.testing.Stores;

/** Making a link and finding one, on a desk and on a phone. */
class DailyJobsIT extends PlainBrowserTest {
  @Test
  void duplicateHasEveryControlButNoAddressOrIdAndAsksForThePassword() {
    String slug =
        member.create(
            """
        {"targetUrl":"https://example.com/?utm_source=a+b","title":"Thực đơn","tags":["print"],"note":"Box 22","externalId":"menu","enabled":false,
         "password":"open sesame","maxClicks":9,"expiresAt":"2040-01-01T00:00:00Z","forwardQuery":true,
         "rules":[{"country":"XK","language":"sq-XK","targetUrl":"https://example.com/xk?utm_source=a+b"}]}
        """);
    open("");
    browser.follow("Duplicate " + slug);
    browser.press("Create link");
    assertThat(page.locator("#password-error")).isVisible();
    browser.field("Link password").fill("another one");
    browser.press("Create link");
    assertThat(page.getByText("because it is disabled")).isVisible();

    List<JsonObject> both = member.get("/links").objects("items");
    assertThat(both).hasSize(2);
    for (String field :
        List.of(
            "targetUrl",
            "title",
            "tags",
            "note",
            "enabled",
            "hasPassword",
            "maxClicks",
            "expiresAt",
            "forwardQuery",
            "rules")) {
      assertThat(both.getFirst().get(field)).as(field).isEqualTo(both.getLast().get(field));
    }
    assertThat(both.getFirst().isNull("externalId")).isTrue();
  }

  @Test
  void queryFillsTheFormWhichNamesOnlyVisibleLinksWithThatVeryUrl() {
    String url = "https://example.com/" + Fixtures.unique("Café") + "?a=1&b=2";
    String own = member.shorten(url);
    member.shorten(url + "&c=3");
    admin.shorten(url);
    open("new?title=Speisekarte&url=" + Tab.encoded(url));

    assertThat(browser.field("Long URL")).hasValue(url);
    assertThat(browser.field("Title")).hasValue("Speisekarte");
    assertThat(page.locator("#known a")).hasText(Pattern.compile("/" + own + "$"));
    assertThat(member.get("/links").objects("items")).hasSize(2);

    browser.press("Create link");
    assertThat(page.getByText("/" + own + " leads there too. Your link is ready")).isVisible();
  }

  @Test
  void chipTakesAwayJustItsFilterAndAnEndedLinkSaysWhereItLeadsNow() {
    member.create(
        "{\"targetUrl\":\"example.com/tickets\",\"goneUrl\":\"example.com/archive\",\"enabled\":false,\"tags\":[\"весна\"]}");
    member.create("{\"targetUrl\":\"example.com/live\",\"tags\":[\"весна\"]}");
    member.shorten("https://example.com/untagged");
    open("?tag=весна&state=disabled");
    assertThat(page.locator(".chip")).hasText(new String[] {"Tag: весна", "Disabled"});
    assertThat(page.locator(".links .target")).hasText("Ended, now to example.com/archive");

    browser.follow("Remove Disabled");
    assertThat(page.locator(".chip")).hasText("Tag: весна");
    assertThat(page.locator(".links li")).hasCount(2);
  }

  @Test
  void listTellsOnlyItsOwnerOfAPausedWebhook() {
    try (var site = new LocalSite()) {
      var hook =
          new JsonOutput()
              .put("types", List.of("link.created"))
              .put("url", site.on("/hook", LocalSite.status(410)));
      String id = member.api("POST", "/subscriptions", hook).expect(201).string("id");
      member.shorten("https://example.com/");
      Tab owner = Tab.signIn(admin.address(), name);
      await()
          .pollInterval(Duration.ofMillis(500))
          .until(() -> owner.get("").text().contains("A webhook is paused"));

      String other = Fixtures.unique("other");
      stores.addMember(other);
      assertThat(Tab.signIn(admin.address(), other).get("").text())
          .doesNotContain("A webhook is paused");
      member.api("DELETE", "/subscriptions/" + id, "").expect(204);
    }
  }

  @Test
  void phoneShowsTheCreateFieldAndThreeLinksAtOnceAndTheRestInOneMenu() {
    for (int i = 0; i < 3; i++) {
      member.create("{\"targetUrl\":\"example.com/menu\",\"title\":\"Menu\",\"tags\":[\"print\"]}");
    }
    try (var phone = new Browser(options -> options.setViewportSize(390, 844))) {
      Page screen = phone.signIn(admin.address(), name, Stores.ADMIN_PASSWORD).page;
      BoundingBox third = screen.locator(".links li").nth(2).boundingBox();
      assertThat(third.y + third.height).isLessThan(844);

      phone.field("Long URL").fill("example.com/menu");
      phone.field("Long URL").blur();
      assertThat(screen.locator("#known a")).hasCount(3);

      assertThat(screen.locator("#site-menu")).isHidden();
      phone.press("Menu");
      assertThat(phone.accessibilityFindings()).isEmpty();
      phone.follow("Teams");
      assertThat(screen.locator("h1")).hasText("Teams");
      assertThat(phone.errors).isEmpty();
    }
  }
}
