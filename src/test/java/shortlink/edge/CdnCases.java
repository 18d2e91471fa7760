package shortlink.edge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import shortlink.testing.Browser;
import shortlink.testing.Client;
import shortlink.testing.Node;
import shortlink.testing.Reply;
import shortlink.testing.Stores;

/** Chromium and a caching proxy that stands for the CDN. */
abstract class CdnCases {
  private Site site;
  private Cdn cdn;
  private Client viaCdn;

  @BeforeEach
  void freshSite() {
    site = Site.fresh();
    cdn = site.cdn.pullingFrom(site.first);
    viaCdn = new Client(cdn.address(), null);
  }

  @Test
  void theSecondVisitorTakesNoAssetFromTheService() {
    List<String> assets = assetsOfSignInPage(site.first);
    assertThat(assets).anyMatch(path -> path.endsWith(".css")).anyMatch(p -> p.endsWith(".js"));
    int before = cdn.requests().size();

    assetsOfSignInPage(site.first);

    List<String> hits = assets.stream().map(path -> "HIT " + path).toList();
    await()
        .untilAsserted(
            () -> assertThat(cdn.requests().stream().skip(before)).hasSameElementsAs(hits));
  }

  @Test
  void changedContentGetsANewAddressThatNoOldNodeCanPoison() {
    List<String> old = assetsOfSignInPage(site.first);
    List<String> next = assetsOfSignInPage(site.second);
    assertThat(next)
        .filteredOn(path -> !old.contains(path))
        .singleElement()
        .asString()
        .endsWith("/base.css");
    assertThat(releaseOfStyle(site.second)).as("while the CDN asks an old node").isEmpty();

    cdn.pullingFrom(site.second);

    assertThat(releaseOfStyle(site.second)).isEqualTo("next");
    assertThat(releaseOfStyle(site.first)).as("an old page keeps its own style").isEmpty();
  }

  @Test
  void theHomePageFaviconAndRobotsAreCached() {
    for (String path : List.of("", "favicon.ico", "robots.txt")) {
      assertThat(viaCdn.visit(path).expect(200).header("Set-Cookie")).isNull();
      assertThat(viaCdn.visit(path).header("X-Cache")).isEqualTo("HIT");
    }
  }

  @Test
  void noRedirectErrorOrApiAnswerComesFromTheCache() {
    String slug = site.first.admin().shorten("https://example.com/old");
    for (int i = 0; i < 2; i++) {
      for (Reply reply :
          List.of(
              viaCdn.visit(slug).expect(302),
              viaCdn.visit("no-such-link").expect(404),
              viaCdn.withKey(Stores.ADMIN_KEY).get("/links").expect(200),
              viaCdn.get("/links").expect(401))) {
        assertThat(reply.header("X-Cache")).isEqualTo("MISS");
        assertThat(reply.header("Cache-Control")).isEqualTo("no-store");
      }
    }
    site.first.admin().edit(slug, "{\"targetUrl\":\"https://example.com/new\"}").expect(200);
    assertThat(viaCdn.visit(slug).location()).isEqualTo("https://example.com/new");
  }

  @Test
  void noSignedInPageComesFromTheCache() {
    try (var browser = new Browser().signIn(cdn.address(), "admin", Stores.ADMIN_PASSWORD)) {
      for (int i = 0; i < 2; i++) {
        assertThat(browser.page.navigate(cdn.address() + "/admin/account").status()).isEqualTo(200);
      }
    }
    assertThat(viaCdn.visit("admin/account").expect(303).location()).contains("sign-in");
    assertThat(cdn.requests())
        .contains("MISS /admin/account")
        .noneMatch(line -> line.startsWith("HIT /admin"));
  }

  /** Loads it in a browser with an empty cache, and returns the paths of its styles and scripts. */
  private List<String> assetsOfSignInPage(Node node) {
    String page = node.address() + "/admin/sign-in";
    try (var browser = new Browser()) {
      browser.page.navigate(page);
      assertThat(browser.errors).isEmpty();
      List<String> assets = browser.requests.stream().filter(url -> !url.equals(page)).toList();
      assertThat(assets).allMatch(url -> url.startsWith(cdn.address() + "/assets/"));
      return assets.stream().map(url -> URI.create(url).getPath()).toList();
    }
  }

  private static String releaseOfStyle(Node node) {
    try (var browser = new Browser()) {
      browser.page.navigate(node.address() + "/admin/sign-in");
      return (String)
          browser.page.evaluate("getComputedStyle(document.body).getPropertyValue('--release')");
    }
  }
}
