package shortlink.dashboard;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static shortlink.testing.Fixtures.unique;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import com.sun.net.httpserver.HttpServer;
import jakarta.json.JsonObject;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import org.junit.jupiter.api.Test;
import shortlink.testing.Browser;
import shortlink.testing.Client;
import shortlink.testing.JsonOutput;
import shortlink.testing.ServiceTest;
import shortlink.testing.Shared;
import shortlink.testing.Stores;

/** The dashboard in Chromium, with its scripts. */
class JourneyIT extends ServiceTest {
  private static final String STICKING_OUT =
      "[...document.querySelectorAll('main *')].filter(e => e.getBoundingClientRect().right > innerWidth).map(e => e.localName + '.' + e.className)";
  private static final String MARKUP = "<img src=x onerror=alert(1)>\"#{1+1}😀";

  private final String name = unique("member");
  private final Client member = admin.withKey(stores.addMember(name));

  @Test
  void linkIsCreatedVisitedEditedRestoredAndDeletedUnderAContextPath() throws IOException {
    String address = Shared.secondNode().address();
    HttpServer site = site();
    String target = "http://127.0.0.1:" + site.getAddress().getPort();
    try (var browser =
        new Browser(
            options -> options.setPermissions(List.of("clipboard-read", "clipboard-write")))) {
      Page page = browser.signIn(address, name, Stores.ADMIN_PASSWORD).page;
      assertThat(page.getByText("No links yet")).isVisible();

      browser.field("Long URL").fill(target + "/first");
      page.keyboard().press("Enter");
      browser.press("Copy");
      assertThat(page.locator(".copied")).isVisible();
      String shortUrl = (String) page.evaluate("navigator.clipboard.readText()");
      String slug = shortUrl.substring(address.length() + 1);
      page.navigate(shortUrl);
      assertThat(page).hasURL(target + "/first");

      await().until(() -> member.get("/links/" + slug).number("clicks") == 1);
      page.navigate(address + "/admin/");
      assertThat(page.locator(".clicks")).hasText("1 click");
      page.locator(".name a").first().click();
      assertThat(page.locator("#clicks")).hasText("1");
      assertThat(page.locator(".rankings")).containsText("Chrome");

      browser.follow("Edit");
      browser.field("Target").fill(target + "/second");
      browser.press("Save changes");
      assertThat(page.getByText("Saved.")).isVisible();
      assertThat(admin.visit(slug).location()).isEqualTo(target + "/second");

      browser.follow("History");
      assertThat(page.locator(".history li").first()).containsText("Edited by " + name);
      assertThat(page.locator("del")).hasText(target + "/first");
      browser.press("Restore version 1");
      assertThat(browser.accessibilityFindings()).isEmpty();
      browser.press("Yes, restore");
      assertThat(page.getByText("Restored version 1.")).isVisible();
      assertThat(admin.visit(slug).location()).isEqualTo(target + "/first");

      browser.press("Delete");
      admin.visit(slug).expect(302);
      browser.press("Yes, delete");
      assertThat(page.getByText("Deleted /")).isVisible();
      admin.visit(slug).expect(404);
      browser.press("Undo");
      assertThat(page.getByText("Restored /")).isVisible();
      admin.visit(slug).expect(302);

      browser.press("Sign out");
      assertThat(page).hasURL(address + "/admin/sign-in");
      assertThat(browser.errors).isEmpty();
      assertThat(browser.requests)
          .allMatch(url -> url.startsWith(address + "/") || url.startsWith(target + "/"));
    } finally {
      site.stop(0);
    }
  }

  @Test
  void everyPageIsAccessibleFitsAPhoneAndShowsMarkupAsText() {
    String user = MARKUP + unique("");
    admin
        .api(
            "POST",
            "/users",
            new JsonOutput()
                .put("name", user)
                .put("password", "a long password")
                .put("role", "admin"))
        .expect(201);
    String slug =
        admin.create(
            new JsonOutput()
                .put("targetUrl", "https://example.com/" + "long".repeat(200))
                .put("title", MARKUP)
                .put("tags", List.of(MARKUP))
                .put("owner", user));
    admin
        .edit(
            slug,
            "{\"maxClicks\":9,\"rules\":[{\"device\":\"ios\",\"targetUrl\":\"https://example.com/ios\"}]}")
        .expect(200);
    admin.visit(slug, "Referer", "https://<b>#{1+1}</b>.example/");
    await().until(() -> admin.get("/links/" + slug).number("clicks") == 1);
    String tag = "?tag=" + Tab.encoded(MARKUP);

    try (var browser = new Browser()) {
      Page page = browser.page;
      for (String open : List.of("/", "/admin/sign-in")) {
        inspect(browser, open);
      }
      browser.signIn(admin.address(), user, "a long password");
      for (String showing :
          List.of(
              tag,
              "link?slug=" + slug,
              "edit?slug=" + slug,
              "history?slug=" + slug,
              "overview" + tag,
              "tags" + tag,
              "users",
              "user?name=" + Tab.encoded(user),
              "account")) {
        inspect(browser, "/admin/" + showing);
        assertThat(page.locator("main")).containsText(MARKUP);
        assertThat(page.locator("main img[src=x]")).hasCount(0);
      }
      page.navigate(admin.address() + "/admin/link?slug=" + slug);
      assertThat(page.locator(".rankings .card:has(h2:text-is('Referrers')) .what"))
          .hasText("Unknown");
      for (String other :
          List.of(
              "new?url=example.com",
              "import",
              "reference",
              "teams",
              "audit",
              "subscriptions",
              "domains",
              "missed",
              "addresses?slug=" + slug,
              "blocked-hosts",
              "system",
              "?banned=true",
              "nothing")) {
        inspect(browser, "/admin/" + other);
      }
      assertThat(browser.errors).isEmpty();
      assertThat(browser.requests).allMatch(url -> url.startsWith(admin.address() + "/"));
    }
  }

  @Test
  void rowsAreAddedAndRemovedAndTheZoneFollowsTheBrowser() {
    try (var browser = new Browser(options -> options.setTimezoneId("Asia/Tokyo"))) {
      Page page = browser.signIn(admin.address(), name, Stores.ADMIN_PASSWORD).page;
      browser.field("Long URL").fill("example.com/main");
      browser.unfoldOptions();
      browser.field("Expires").fill("2040-01-01T09:00");
      browser.press("Add a target");
      browser.press("Add a target");
      for (int row = 0; row < 3; row++) {
        browser.field("Split target").nth(row).fill("example.com/" + row);
        browser.field("Weight").nth(row).fill("1" + row);
      }
      page.locator(".split [data-remove-row]").nth(1).click();
      browser.press("Create link");
      assertThat(page.getByText("Your link is ready")).isVisible();

      JsonObject link = member.get("/links").objects("items").getFirst();
      assertThat(link.getString("expiresAt")).isEqualTo("2040-01-01T00:00:00Z");
      assertThat(link.get("split"))
          .hasToString(
              "[{\"targetUrl\":\"https://example.com/0\",\"weight\":10},{\"targetUrl\":\"https://example.com/2\",\"weight\":12}]");

      String mine = " where user_id = (select id from app_user where name = '" + name + "')";
      stores.sql("update sign_in set zone = 'Europe/Vienna'" + mine);
      page.reload();
      page.locator("[data-zone='Asia/Tokyo']").waitFor();
      assertThat(stores.sql("select zone from sign_in" + mine)).containsExactly("Asia/Tokyo");
      assertThat(browser.errors).isEmpty();
    }
  }

  /** Axe is slow, so only the pages that between them use every colour are also checked dark. */
  private void inspect(Browser browser, String path) {
    Page page = browser.page;
    page.navigate(admin.address() + path);
    page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.LIGHT));
    page.setViewportSize(1280, 860);
    assertThat(browser.accessibilityFindings()).isEmpty();
    page.setViewportSize(390, 860);
    assertThat(page.evaluate("document.documentElement.scrollWidth <= innerWidth"))
        .as("%s fits, but these stick out: %s", path, page.evaluate(STICKING_OUT))
        .isEqualTo(true);
    if (path.matches("/admin/(\\?|link|history|domains).*")) {
      page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
      assertThat(browser.accessibilityFindings()).isEmpty();
    }
  }

  /** Where the test's links lead. */
  private static HttpServer site() throws IOException {
    HttpServer site =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    site.createContext(
        "/",
        exchange -> {
          exchange.getResponseHeaders().add("Content-Type", "text/html");
          exchange.sendResponseHeaders(200, -1);
          exchange.close();
        });
    site.start();
    return site;
  }
}
