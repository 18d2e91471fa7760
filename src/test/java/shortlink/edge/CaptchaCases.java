package shortlink.edge;

import static org.assertj.core.api.Assertions.assertThat;
import static shortlink.edge.Site.POSTS_PER_MINUTE;
import static shortlink.edge.Site.WRITES_PER_MINUTE;

import com.microsoft.playwright.Response;
import com.microsoft.playwright.options.AriaRole;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import shortlink.testing.Browser;
import shortlink.testing.Client;
import shortlink.testing.JsonOutput;
import shortlink.testing.Stores;

/** Chromium meets the limits and the captcha on each form, with the script from the CDN. */
abstract class CaptchaCases {
  private final List<Integer> posts = new ArrayList<>();
  private Site site;
  private String address;
  private Browser browser;

  @BeforeEach
  void freshSite() {
    browser = new Browser();
    site = Site.fresh();
    address = site.first.address();
    browser.page.onResponse(
        response -> {
          if (response.request().method().equals("POST")) {
            posts.add(response.status());
          }
        });
  }

  @AfterEach
  void noScriptFailed() {
    browser.close();
    assertThat(browser.errors).isEmpty();
  }

  @Test
  void theHomePageSaysWhenToTryAgain() {
    browser.page.navigate(address + "/");
    browser.field("Long URL").fill("https://example.com/");
    runOut();

    Response refusal = browser.page.waitForResponse(address + "/", () -> browser.press("Shorten"));

    assertThat(refusal.status()).isEqualTo(429);
    assertThat(refusal.headerValue("Retry-After")).isNotNull();
    browser.page.getByText("Too many requests").waitFor();
  }

  @Test
  void theHomePageSolvesItAndSendsTheFormAgain() {
    runOutTwice();
    browser.page.navigate(address + "/");
    browser.field("Long URL").fill("https://example.com/solved");
    browser.press("Shorten");

    String shortUrl = browser.page.locator(".made").textContent();

    assertThat(posts).containsExactly(403, 200);
    assertThat(new Visitor().get(shortUrl).location()).isEqualTo("https://example.com/solved");
  }

  @Test
  void aLinksPasswordPageSolvesItWithVisibleProgress() {
    var link = new JsonOutput().put("targetUrl", "https://example.com/").put("password", "secret");
    String slug = site.first.admin().create(link);
    runOutTwice();

    browser.page.navigate(address + "/" + slug);
    assertThat(browser.page.getByRole(AriaRole.PROGRESSBAR).isVisible()).isTrue();
    browser.page.getByText("Browser checked.").waitFor();
    assertThat(browser.accessibilityFindings()).isEmpty();
    browser.field("Password").fill("wrong");
    browser.press("Open the link");

    browser.page.getByText("That is not the password.").waitFor();
  }

  @Test
  void tenFailuresBringTheCaptchaButNeverLockTheOwnerOut() {
    browser.page.navigate(site.second.address() + "/admin/sign-in");
    signIn("admin", "wrong");
    // Hashing a password is slow on purpose, so seven of the failures are only written down.
    site.stores.redis(jedis -> jedis.incrBy(jedis.keys("failures:*").iterator().next(), 7));
    signIn("Admin", "wrong");
    assertThat(browser.page.locator("[data-captcha]").count()).isZero();
    signIn("ADMIN", "wrong");
    assertThat(browser.page.locator("[data-captcha]").count()).isOne();
    site.letPass(60);

    // A new page does not know the account yet, so the right password comes without a solution.
    browser.page.navigate(address + "/admin/sign-in");
    signIn("admin", Stores.ADMIN_PASSWORD);
    signIn("admin", Stores.ADMIN_PASSWORD);
    browser.page.waitForURL(address + "/admin/");
    assertThat(posts).containsExactly(400, 400, 400, 403, 303);

    assertThat(site.stores.<Set<String>>redis(jedis -> jedis.keys("failures:*"))).isEmpty();
  }

  @Test
  void aSignedInUserHasTheirOwnBucketAndNoCaptcha() {
    browser.signIn(address, "admin", Stores.ADMIN_PASSWORD);
    site.letPass(60);
    runOutTwice();
    posts.clear();

    while (!posts.contains(429) && posts.size() < 5 * WRITES_PER_MINUTE) {
      browser.field("Long URL").fill("https://example.com/");
      browser.press("Shorten");
    }

    assertThat(posts).endsWith(429);
    assertThat(posts.subList(0, WRITES_PER_MINUTE)).containsOnly(303);
  }

  private void signIn(String name, String password) {
    browser.field("User name").fill(name);
    browser.field("Password").fill(password);
    browser.press("Sign in");
  }

  /** {@link Client} has the browser's address. */
  private void runOut() {
    var sameAddress = new Client(address, null);
    for (int i = 0; i < POSTS_PER_MINUTE; i++) {
      sameAddress.api("POST", "/links", "{}").expect(400);
    }
    sameAddress.api("POST", "/links", "{}").expect(429);
  }

  private void runOutTwice() {
    for (int i = 0; i < 2; i++) {
      runOut();
      site.letPass(60);
    }
  }
}
