package shortlink.watch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static shortlink.testing.Fixtures.unique;
import static shortlink.testing.LocalSite.status;

import jakarta.json.JsonObject;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import shortlink.dashboard.Tab;
import shortlink.platform.concurrent.Pause;
import shortlink.testing.Browser;
import shortlink.testing.Client;
import shortlink.testing.FeedReader;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.LocalSite;
import shortlink.testing.Node;
import shortlink.testing.Reply;
import shortlink.testing.Shared;
import shortlink.testing.Slow;
import shortlink.testing.Stores;

/**
 * Titles and checks, on a node that may fetch. It has a database of its own, in which every target
 * is on this test's server, so that it requests nothing else.
 */
@Slow
class FetchingIT {
  private static Stores stores;
  private static Node node;

  private final Client admin = node.admin();
  private final LocalSite site = new LocalSite();

  @BeforeAll
  static void start() {
    stores = Shared.stores().another(14);
    node = new Node(stores, "").with("SHORTLINK_FETCH_TARGETS", "true").start();
  }

  @AfterAll
  static void stop() {
    String log = node.log();
    node.close();
    assertThat(log).doesNotContain("\tat ");
  }

  @AfterEach
  void forget() {
    stores.sql("delete from target_fetch");
    await()
        .until(() -> stores.sql("select 1 from fetch_host where leased_until > now()").isEmpty());
    stores.sql("delete from fetch_host; delete from link_check; delete from subscription");
    site.close();
  }

  @Test
  void titleArrivesWithoutANewVersionAndCanBeSearched() {
    site.on(
        "/menu",
        LocalSite.page(
            "text/html; charset=ISO-8859-1",
            "<title>Frühstück\n &amp; mehr</title>".getBytes(ISO_8859_1)));
    String unasked = admin.shorten(site.url("/unasked"));
    String slug = withTitleFetched(site.on("/old", status(302, "Location", "menu")));

    await().until(() -> !admin.get("/links/" + slug).json().isNull("title"));

    assertThat(admin.get("/links/" + slug).string("title")).isEqualTo("Frühstück & mehr");
    assertThat(admin.get("/links/" + slug + "/history").each("title"))
        .containsExactly("Frühstück & mehr");
    assertThat(admin.get("/links?q=mehr").each("slug")).containsExactly(slug);
    admin.api("PATCH", "/links/" + slug, "{\"enabled\":false}", "If-Match", "\"1\"").expect(200);
    assertThat(admin.get("/links/" + unasked).json().isNull("title")).isTrue();
    assertThat(site.requestsTo("/unasked")).isEmpty();
  }

  @Test
  void titleNeverReplacesATypedOneOrLandsOnAnotherTarget() {
    for (String edit :
        List.of("{\"title\":\"Typed\"}", "{\"targetUrl\":\"" + site.url("/other") + "\"}")) {
      var gate = new CountDownLatch(1);
      int before = site.requests.size();
      String slug =
          withTitleFetched(
              site.on(
                  "/slow",
                  LocalSite.after(
                      gate,
                      LocalSite.page("text/html", "<title>Fetched</title>".getBytes(UTF_8)))));
      await().until(() -> site.requests.size() > before);

      admin.edit(slug, edit).expect(200);
      gate.countDown();

      await().until(() -> stores.sql("select 1 from target_fetch").isEmpty());
      assertThat(admin.get("/links/" + slug).text()).doesNotContain("Fetched");
    }
  }

  @Test
  void anEndlessPageGivesItsTitleAndALoopOrASignInPageGivesNone() {
    String endless =
        withTitleFetched(
            site.on("/endless", LocalSite.endless("<title>Stream</title>", Duration.ZERO)));
    String loop = withTitleFetched(site.on("/loop", status(302, "Location", "/loop")));
    site.on("/login", LocalSite.page("text/html", "<title>Sign in</title>".getBytes(UTF_8)));
    String walled = withTitleFetched(site.on("/private", status(302, "Location", "/login")));

    await().until(() -> stores.sql("select 1 from target_fetch").isEmpty());

    assertThat(site.requestsTo("/login")).hasSize(1);
    assertThat(admin.get("/links/" + walled).json().isNull("title")).isTrue();
    assertThat(admin.get("/links/" + endless).string("title")).isEqualTo("Stream");
    assertThat(admin.get("/links/" + loop).json().isNull("title")).isTrue();
    assertThat(site.requestsTo("/loop")).hasSize(7);
  }

  @Test
  void aWatchedLinkIsBrokenAtTheSecondLookAndVisitorsNoticeNothing() {
    var feed = new FeedReader(admin, "{\"types\":[\"link.broken\"]}");
    String works = site.on("/works", status(200));
    String slug =
        watch(
            works, ",\"rules\":[{\"device\":\"ios\",\"targetUrl\":\"" + site.url("/app") + "\"}]");
    awaitHealth(slug, "unknown 404");
    assertThat(check(slug)).isEqualTo("unknown 404");

    anHourPasses();
    awaitHealth(slug, "broken 404");
    assertThat(check(slug)).isEqualTo("broken 404");

    assertThat(feed.awaitEvents(1)).containsExactly("link.broken " + slug);
    assertThat(admin.get("/links?broken=true").each("slug")).containsExactly(slug);
    assertThat(Tab.signIn(admin.address(), "admin").get("").text())
        .contains("1 link has a broken target.");
    assertThat(admin.visit(slug).expect(302).location()).isEqualTo(works);
    assertThat(admin.get("/links/" + slug).number("version")).isEqualTo(1);
    await()
        .until(
            () ->
                admin
                    .visit("metrics", "Authorization", "Bearer " + admin.key())
                    .text()
                    .contains("shortlink_broken_links 1"));
    assertThat(
            stores.number("select extract(epoch from due_at - now())::int / 60 from target_fetch"))
        .isBetween(23 * 60L, 24 * 60L);

    admin.edit(slug, "{\"rules\":[]}").expect(200);
    awaitHealth(slug, "ok 200");
    admin.edit(slug, "{\"watch\":false}").expect(200);
    assertThat(health(admin.get("/links/" + slug))).isEmpty();
    assertThat(stores.sql("select 1 from target_fetch")).isEmpty();
  }

  @Test
  void nothingIsMarkedWhileMostHostsFail() {
    stores.sql(
        "insert into fetch_host (host, lease, leased_until, looked_at, failed) select n, gen_random_uuid(), now(), now(), n <= 5 from generate_series(1, 20) n");
    String slug = watch(site.url("/gone"), "");
    awaitHealth(slug, "unknown 404");

    anHourPasses();
    assertThat(check(slug)).isEqualTo("unknown 404");

    stores.sql("update fetch_host set looked_at = now() where not failed");
    assertThat(check(slug)).isEqualTo("broken 404");
  }

  @Test
  void disabledLinkStopsBeingBroken() {
    String slug = watch(site.url("/gone"), "");
    awaitHealth(slug, "unknown 404");
    anHourPasses();
    awaitHealth(slug, "broken 404");

    admin.edit(slug, "{\"enabled\":false}").expect(200);
    stores.sql("update target_fetch set due_at = now()");

    awaitHealth(slug, "");
  }

  @Test
  void offersTheNewAddressOnlyAfterPermanentRedirectsToAWorkingPage() {
    String page = site.on("/new", status(200));
    site.on("/permanent", status(308, "Location", "/new"));
    site.on("/temporary", status(302, "Location", "/new"));

    assertThat(movedTo(site.on("/a", status(301, "Location", "/permanent")) + "#menu"))
        .isEqualTo(page + "#menu");
    assertThat(movedTo(site.on("/b", status(301, "Location", "/temporary")))).isEmpty();
    assertThat(movedTo(site.on("/c", status(301, "Location", "/gone")))).isEmpty();
    assertThat(stores.sql("select 1 from target_fetch")).isEmpty();
  }

  @Test
  void dashboardFillsInATitleChecksOnDemandAndOffersTheNewAddress() {
    String moved =
        site.on("/new", LocalSite.page("text/html", "<title>Thực đơn</title>".getBytes(UTF_8)));
    String slug = unique("moved");
    try (var browser = new Browser()) {
      browser.signIn(admin.address(), "admin", Stores.ADMIN_PASSWORD);
      browser.page.locator("#targetUrl").fill(site.on("/old", status(301, "Location", "/new")));
      browser.page.locator("#slug").fill(slug);
      browser.press("Shorten");
      await().until(() -> admin.get("/links/" + slug).text().contains("Thực đơn"));

      browser.page.navigate(admin.address() + "/admin/edit?slug=" + slug);
      browser.press("Check now");
      browser.page.getByText("It has moved for good").waitFor();
      assertThat(browser.accessibilityFindings()).isEmpty();
      browser.press("Use the new address");

      await().until(() -> admin.get("/links/" + slug).string("targetUrl").equals(moved));
      assertThat(browser.errors).isEmpty();
    }
  }

  @Test
  void aLimitedProtectedOrDisabledLinkIsFetchedOnlyOnDemand() {
    String once = site.on("/once", status(200));
    List<String> slugs =
        Stream.of("\"maxClicks\":5", "\"password\":\"open sesame\"", "\"enabled\":false")
            .map(field -> watch(once, "," + field))
            .toList();

    await()
        .until(
            () ->
                stores.number(
                        "select count(*) from target_fetch where due_at > now() + interval '23 hours'")
                    == 3);
    assertThat(site.requests).isEmpty();

    assertThat(slugs).allMatch(slug -> check(slug).equals("ok 200"));
    assertThat(stores.sql("select subject from audit_entry where action = 'link.checked'"))
        .contains(node.address() + "/" + slugs.getFirst());
    admin
        .withKey(stores.addMember(unique("member")))
        .api("POST", "/links/" + slugs.getFirst() + "/check", "")
        .expect(404);
  }

  @Test
  void asksAHostOneThingAtATimeAndSaysWhoItIs() {
    String busy =
        site.on(
            "/busy",
            exchange -> {
              Pause.of(Duration.ofMillis(150));
              status(200, "Set-Cookie", "a=b").handle(exchange);
            });
    String tag = unique("print");
    List<String> slugs =
        IntStream.range(0, 6)
            .mapToObj(
                i ->
                    admin.create(
                        new JsonOutput()
                            .put("targetUrl", busy + "?" + i)
                            .put("tags", List.of(tag))))
            .toList();
    String onDemand = admin.shorten(busy);

    admin.api("POST", "/bulk/edit?wait=true&tag=" + tag, "{\"set\":{\"watch\":true}}").expect(200);
    assertThat(Fixtures.together(2, i -> check(onDemand))).containsOnly("ok 200");

    slugs.forEach(slug -> awaitHealth(slug, "ok 200"));
    assertThat(site.mostAtOnce).hasValue(1);
    assertThat(site.requests)
        .hasSize(8)
        .allSatisfy(
            request -> {
              assertThat(request.headers().getFirst("User-Agent"))
                  .isEqualTo("ShortLinkBot (+" + node.address() + ")");
              assertThat(request.headers().containsKey("Cookie")).isFalse();
            });
  }

  @Test
  void obeysRetryAfterForTheWholeHost() {
    assertThat(check(admin.shorten(site.on("/limited", status(429, "Retry-After", "3600")))))
        .isEqualTo("unknown 429");

    String slug = watch(site.on("/works", status(200)), "");
    await()
        .until(
            () ->
                stores.number(
                        "select count(*) from target_fetch where due_at > now() + interval '50 minutes'")
                    == 1);
    assertThat(check(slug)).isEqualTo("unknown null");
    assertThat(site.requests).hasSize(1);

    stores.sql("update fetch_host set retry_at = now()");
    anHourPasses();
    awaitHealth(slug, "ok 200");
  }

  @Test
  void aCheckOfTheOldTargetSaysNothingOfTheNewOne() {
    var gate = new CountDownLatch(1);
    String slug = watch(site.on("/old", LocalSite.after(gate, status(404))), "");
    await().until(() -> site.requests.size() == 1);

    admin.edit(slug, new JsonOutput().put("targetUrl", site.on("/new", status(204)))).expect(200);
    gate.countDown();

    await()
        .pollInterval(Duration.ofMillis(20))
        .until(() -> !health(admin.get("/links/" + slug)).isEmpty());
    assertThat(health(admin.get("/links/" + slug))).isEqualTo("ok 204");
  }

  private String withTitleFetched(String target) {
    return admin
        .api("POST", "/links?fetchTitle=true", new JsonOutput().put("targetUrl", target))
        .expect(201)
        .string("slug");
  }

  private String watch(String target, String moreFields) {
    return admin.create("{\"watch\":true,\"targetUrl\":\"" + target + "\"" + moreFields + "}");
  }

  private String check(String slug) {
    return health(admin.api("POST", "/links/" + slug + "/check", "").expect(200));
  }

  private String movedTo(String target) {
    return admin
        .api("POST", "/links/" + admin.shorten(target) + "/check", "")
        .expect(200)
        .json()
        .getJsonObject("targetHealth")
        .getString("movedTo", "");
  }

  private void awaitHealth(String slug, String expected) {
    await()
        .untilAsserted(() -> assertThat(health(admin.get("/links/" + slug))).isEqualTo(expected));
  }

  private static String health(Reply link) {
    return link.json().get("targetHealth") instanceof JsonObject health
        ? health.getString("state") + " " + health.get("status")
        : "";
  }

  private static void anHourPasses() {
    stores.sql(
        "update link_check set struck_at = struck_at - interval '1 hour'; update target_fetch set due_at = due_at - interval '71 minutes'");
  }
}
