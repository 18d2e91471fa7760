package shortlink.redirect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import shortlink.testing.Browser;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.ServiceTest;

/** A browser, unlike a client, applies the page's policy to the redirect that follows its form. */
class PasswordPageIT extends ServiceTest {
  private HttpServer otherOrigin;
  private String target;

  @BeforeEach
  void startTarget() throws IOException {
    otherOrigin = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    otherOrigin.createContext(
        "/",
        exchange -> {
          exchange.getResponseHeaders().set("Content-Type", "text/html");
          exchange.sendResponseHeaders(200, -1);
          exchange.close();
        });
    otherOrigin.start();
    target = "http://127.0.0.1:" + otherOrigin.getAddress().getPort() + "/landed";
  }

  @AfterEach
  void stopTarget() {
    otherOrigin.stop(0);
  }

  @Test
  void rightPasswordLandsOnAnotherOriginWithTheVisitorsQuery() {
    String slug =
        admin.create(
            new JsonOutput()
                .put("targetUrl", target)
                .put("password", "sésame & co")
                .put("forwardQuery", true));
    try (var browser = new Browser()) {
      browser.page.navigate(admin.address() + "/" + slug + "?password=x&a%20b");
      browser.field("Password").fill("wrong");
      browser.press("Open the link");
      assertThat(browser.page.locator("[role=alert]").textContent()).contains("not the password");
      assertThat(browser.accessibilityFindings()).isEmpty();

      browser.field("Password").fill("sésame & co");
      browser.press("Open the link");

      browser.page.waitForURL(url -> url.startsWith(target));
      assertThat(browser.page.url()).isEqualTo(target + "?password=x&a%20b");
      assertThat(browser.errors).isEmpty();
    }
  }

  @Test
  void personMistakenForABotPressesTheButton() {
    String slug = admin.create(new JsonOutput().put("targetUrl", target).put("maxClicks", 1));
    try (var browser = new Browser(options -> options.setUserAgent("A rare browser"))) {
      browser.page.navigate(admin.address() + "/" + slug);
      browser.press("Open the link");
      browser.page.waitForURL(target);
      // The last visitor does not wait out the near cache, which may offer the button a moment
      // more.
      await().until(() -> admin.visit(slug, "User-Agent", "curl/8").status() == 410);

      for (String path : new String[] {slug, Fixtures.unique("unknown")}) {
        assertThat(browser.page.navigate(admin.address() + "/" + path).status())
            .isEqualTo(path.equals(slug) ? 410 : 404);
        assertThat(browser.accessibilityFindings()).isEmpty();
      }
      assertThat(browser.errors).isEmpty();
    }
  }
}
