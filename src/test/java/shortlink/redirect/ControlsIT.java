package shortlink.redirect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import shortlink.launcher.Programs;
import shortlink.platform.concurrent.Pause;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.Node;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;
import shortlink.testing.Shared;

/**
 * Each control, from a cold cache, from Redis, from the near cache, and on a node whose Redis is
 * down.
 */
class ControlsIT extends ServiceTest {
  private static final String TARGET = "https://example.com/hidden";
  private static final String IPHONE =
      "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148";

  private static Node withoutRedis;

  /** Two links, of which one expires and the other starts at the edge. */
  private record Schedule(Instant edge, String expiring, String starting) {
    List<Integer> statusesOn(Client node) {
      return List.of(node.visit(expiring).status(), node.visit(starting).status());
    }
  }

  @BeforeAll
  static void start() {
    withoutRedis =
        new Node(Shared.stores(), "")
            .with("SHORTLINK_REDIS_URL", "redis://127.0.0.1:" + Fixtures.io(Programs::freePort));
    withoutRedis.javaOptions.add("-Duser.timezone=America/St_Johns");
    withoutRedis.server.start();
    Shared.secondNode();
    withoutRedis.start();
  }

  @AfterAll
  static void stop() {
    withoutRedis.close();
  }

  @Test
  void scheduleIsExactWhateverTheZones() {
    Schedule schedule = scheduleSeenBeforeItsEdge(Duration.ofSeconds(4));
    Instant edge = schedule.edge();
    while (Instant.now().isBefore(edge)) {
      for (Client node : nodes()) {
        List<Integer> statuses = schedule.statusesOn(node);
        if (Instant.now().isBefore(edge)) {
          assertThat(statuses).containsExactly(302, 404);
        }
      }
      Pause.of(Duration.ofMillis(50));
    }
    nodes().forEach(node -> assertThat(schedule.statusesOn(node)).containsExactly(410, 302));

    String expiring = schedule.expiring();
    everyWay(expiring, node -> node.visit(expiring).expect(410));

    assertThat(admin.get("/links/" + expiring).string("state")).isEqualTo("expired");
    assertThat(admin.edit(expiring, "{\"expiresAt\":null}").string("state")).isEqualTo("active");
    everyWay(expiring, node -> node.visit(expiring).expect(302));
    admin.edit(expiring, "{\"enabled\":false}").expect(200);
    everyWay(expiring, node -> node.visit(expiring).expect(410));
  }

  @Test
  void hundredVisitorsOnTwoNodesGetExactlyTenRedirects() {
    for (Client other : List.of(Shared.secondNode().admin(), withoutRedis.admin())) {
      String slug = admin.create(link().put("maxClicks", 10));
      List<Integer> statuses =
          Fixtures.together(100, i -> statusOncePastTheQueue(i % 2 == 0 ? admin : other, slug));

      assertThat(statuses).containsOnly(302, 410).filteredOn(status -> status == 302).hasSize(10);
      assertThat(admin.get("/links/" + slug).string("state")).isEqualTo("used-up");
      await()
          .untilAsserted(
              () -> assertThat(admin.get("/links/" + slug).number("clicks")).isEqualTo(10));
      everyWay(slug, node -> node.visit(slug, "User-Agent", "curl/8").expect(410));

      admin.edit(slug, "{\"maxClicks\":11}").expect(200);
      assertThat(List.of(statusOncePastTheQueue(other, slug), statusOncePastTheQueue(admin, slug)))
          .containsExactly(302, 410);
    }
  }

  @Test
  void previewsGetAButtonThatAPersonCanPress() {
    String slug = admin.create(link().put("maxClicks", 1));
    everyWay(
        slug,
        node -> {
          assertThat(node.send("HEAD", "/" + slug, new byte[0]).expect(200).location()).isNull();
          node.visit(slug, "Sec-Purpose", "prefetch").expect(200);
          assertThat(node.visit(slug, "User-Agent", "Slackbot 1.0").expect(200).text())
              .contains("<button")
              .doesNotContain("example.com");
        });
    assertThat(post(admin, slug, "", "User-Agent", "Slackbot 1.0").expect(303).location())
        .isEqualTo(TARGET);
    post(admin, slug, "").expect(410);
    post(admin, admin.shorten(TARGET), "").expect(405);
    await()
        .untilAsserted(() -> assertThat(admin.get("/links/" + slug).number("clicks")).isEqualTo(1));
  }

  @Test
  void oneTimeLinkSurvivesAScannerAndADoubleClick() {
    Client other = Shared.secondNode().admin();
    for (String password : List.of("", "sesame")) {
      String slug =
          admin.create(
              link()
                  .put("maxClicks", 1)
                  .putIfSet("password", password.isEmpty() ? null : password));
      assertThat(admin.visit(slug).expect(200).text())
          .as("a scanner with a browser's name")
          .doesNotContain("example.com");
      String form = ticketOf(admin.visit(slug)) + "&password=" + password;
      String latecomer = ticketOf(admin.visit(slug)) + "&password=" + password;

      assertThat(admin.submit(slug, form).expect(303).location()).isEqualTo(TARGET);
      await().until(() -> other.visit(slug).status() == 410);
      assertThat(other.submit(slug, form).expect(303).location()).isEqualTo(TARGET);
      other.submit(slug, latecomer).expect(410);

      assertThat(stores.number("select uses from link where slug = '" + slug + "'")).isOne();
      await().until(() -> admin.get("/links/" + slug).number("clicks") == 1);
    }
  }

  @Test
  void pageThatIsStillOpenLandsAfterItsPasswordIsRemoved() {
    String slug = admin.create(link().put("password", "sesame"));
    String form = ticketOf(admin.visit(slug)) + "&password=sesame";
    admin.edit(slug, "{\"password\":null}").expect(200);
    assertThat(admin.submit(slug, form).expect(303).location()).isEqualTo(TARGET);
  }

  @Test
  void linkThatHasNotStartedBlamesNoTypingMistake() {
    String slug = admin.create(link().put("startsAt", "2999-01-01T00:00:00Z"));
    assertThat(admin.visit(slug).expect(404).text())
        .contains("open yet")
        .doesNotContain("typing", "example.com");
  }

  private static String ticketOf(Reply page) {
    return page.expect(200)
        .text()
        .replaceFirst("(?s).*name=\"ticket\" value=\"([^\"]+)\".*", "ticket=$1");
  }

  @Test
  void onlyTheRightPasswordRedirectsAndCounts() {
    String slug = admin.create(link().put("password", "sésame ouvre"));
    int ways =
        everyWay(
            slug,
            node -> {
              assertThat(node.visit(slug).expect(200).text())
                  .contains("type=\"password\"")
                  .doesNotContain("example.com");
              assertThat(post(node, slug, "password=wrong").expect(403).text())
                  .contains("not the password")
                  .doesNotContain("example.com");
              assertThat(
                      post(node, slug, "password=s%C3%A9same+ouvre&referrer=https://news.example")
                          .expect(303)
                          .location())
                  .isEqualTo(TARGET);
            });
    await()
        .untilAsserted(
            () -> assertThat(admin.get("/links/" + slug).number("clicks")).isEqualTo(ways));
    assertThat(
            admin
                .get("/links/" + slug + "/stats")
                .objects("referrers")
                .getFirst()
                .getString("name"))
        .isEqualTo("news.example");

    admin.edit(slug, "{\"password\":null}").expect(200);
    admin.visit(slug).expect(302);
    assertThat(
            admin
                .api("POST", "/links/" + slug + "/history/1/restore", "")
                .json()
                .getBoolean("hasPassword"))
        .isTrue();
    admin.visit(slug).expect(200);
    assertThat(
            admin.get("/links/" + slug).text()
                + admin.get("/links/" + slug + "/history").text()
                + withoutRedis.log())
        .doesNotContain("ouvre", "pbkdf2");
    assertThat(stores.sql("select link::text from link where slug = '" + slug + "'").getFirst())
        .doesNotContain("ouvre");
  }

  @Test
  void queryIsForwardedRawOnlyIfAsked() {
    String plain = admin.shorten("https://example.com/?flag#part");
    String slug =
        admin.create(
            link().put("targetUrl", "https://example.com/?flag#part").put("forwardQuery", true));
    assertThat(admin.visit(plain + "?x").location()).isEqualTo("https://example.com/?flag#part");
    everyWay(
        slug,
        node ->
            assertThat(node.visit(slug + "?Sales%20Region=1&x").location())
                .isEqualTo("https://example.com/?flag&Sales%20Region=1&x#part"));
  }

  @Test
  void forwardedParameterReplacesTheTargetsOnlyIfAsked() {
    String target =
        "https://example.com/?utm_source=print&a+b=1&keep=%2f&utm_source=2#utm_source=x";
    String slug = admin.create(link().put("targetUrl", target).put("forwardQuery", true));
    String visit = slug + "?utm_source=mail&a%20b";
    assertThat(admin.visit(visit).location())
        .isEqualTo(target.replace("#", "&utm_source=mail&a%20b#"));

    admin.edit(slug, new JsonOutput().put("replaceQuery", true)).expect(200);

    everyWay(
        slug,
        node ->
            assertThat(node.visit(visit).location())
                .isEqualTo("https://example.com/?keep=%2f&utm_source=mail&a%20b#utm_source=x"));
    assertThat(admin.visit(slug).location()).isEqualTo(target);
  }

  @Test
  void rulesComeBeforeTheSplitAndStatisticsShowEachDestination() {
    String slug =
        admin.create(
            """
            {"targetUrl": "example.com/main",
             "rules": [{"device": "ios", "targetUrl": "example.com/ios"},
                       {"language": "de", "country": "at", "targetUrl": "example.com/at"}],
             "split": [{"targetUrl": "example.com/a", "weight": 1}, {"targetUrl": "example.com/b", "weight": 1}]}
            """);
    everyWay(
        slug,
        node -> {
          assertThat(
                  node.visit(slug, "User-Agent", IPHONE, "Accept-Language", "de", "X-Country", "AT")
                      .location())
              .endsWith("/ios");
          assertThat(
                  node.visit(slug, "Accept-Language", "de-AT,en;q=0.5", "X-Country", "AT")
                      .location())
              .endsWith("/at");
          assertThat(
                  IntStream.range(0, 30)
                      .mapToObj(
                          i ->
                              node.visit(slug, "Accept-Language", "de", "X-Country", "DE")
                                  .location()))
              .containsOnly("https://example.com/a", "https://example.com/b");
        });
    await()
        .untilAsserted(
            () ->
                assertThat(admin.get("/links/" + slug + "/stats").objects("destinations"))
                    .extracting(item -> item.getString("name").replace("https://example.com/", ""))
                    .containsExactlyInAnyOrder("ios", "at", "a", "b"));
  }

  @Test
  void everyBranchIsCheckedLikeTheMainTarget() {
    Function<JsonOutput, String> refusedField =
        body -> admin.api("POST", "/links", body).expect(400).string("field");
    JsonOutput share = link().put("weight", 1);
    assertThat(
            refusedField.apply(
                link()
                    .put(
                        "rules",
                        List.of(link().put("device", "ios").put("targetUrl", "javascript:1")))))
        .isEqualTo("rules[0].targetUrl");
    assertThat(
            refusedField.apply(
                link()
                    .put(
                        "split",
                        List.of(share, link().put("weight", 1).put("targetUrl", "javascript:1")))))
        .isEqualTo("split[1].targetUrl");
    assertThat(refusedField.apply(link().put("rules", List.of(link())))).isEqualTo("rules[0]");
    assertThat(refusedField.apply(link().put("split", List.of(link().put("weight", 0)))))
        .isEqualTo("split[0].weight");
    assertThat(refusedField.apply(link().put("split", Collections.nCopies(51, share))))
        .isEqualTo("split");
  }

  @Test
  void permanentIsA301ThatNoOtherControlCanJoin() {
    String slug = admin.create(link().put("permanent", true));
    everyWay(
        slug,
        node ->
            assertThat(node.visit(slug).expect(301).header("Cache-Control"))
                .isEqualTo("public, max-age=300"));
    for (String control :
        List.of(
            "\"expiresAt\":\"2040-01-01T00:00:00Z\"",
            "\"maxClicks\":1",
            "\"password\":\"x\"",
            "\"rules\":[{\"device\":\"ios\",\"targetUrl\":\"a.example\"}]",
            "\"split\":[{\"weight\":1,\"targetUrl\":\"a.example\"}]")) {
      assertThat(admin.edit(slug, "{" + control + "}").expect(400).string("field"))
          .isEqualTo("permanent");
    }
  }

  @Test
  void anotherDomainHasItsOwnLinksAndItsOwnPlaceForMissingOnes() {
    String host = Fixtures.unique("go") + ".example";
    String lost = "https://example.com/lost";
    admin
        .api("POST", "/domains", new JsonOutput().put("host", host).put("notFoundUrl", lost))
        .expect(201);
    for (Client node : nodes()) {
      assertThat(node.visit("nothing", "Host", host).location()).isEqualTo(lost);
    }
    String own = admin.shorten("https://example.com/default");
    admin.create(link().put("domain", host).put("slug", own));
    String early =
        admin.create(
            link()
                .put("domain", host)
                .put("slug", Fixtures.unique("early"))
                .put("startsAt", "2100-01-01T00:00:00Z"));

    Map.of(own, TARGET, early, lost, Fixtures.unique("unknown"), lost)
        .forEach(
            (slug, location) ->
                everyWay(
                    host + "/" + slug,
                    node ->
                        assertThat(node.visit(slug, "Host", host).expect(302).location())
                            .isEqualTo(location)));
  }

  /** A machine too slow to ask every node before the edge gets new links with twice the time. */
  private Schedule scheduleSeenBeforeItsEdge(Duration lead) {
    Instant edge = Instant.now().plus(lead).truncatedTo(ChronoUnit.MILLIS);
    String written =
        DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(edge.atOffset(ZoneOffset.ofHours(3)));
    var schedule =
        new Schedule(
            edge,
            admin.create(link().put("expiresAt", written)),
            admin.create(link().put("startsAt", written)));
    List<List<Integer>> seen = nodes().stream().map(schedule::statusesOn).toList();
    if (!Instant.now().isBefore(edge)) {
      return scheduleSeenBeforeItsEdge(lead.multipliedBy(2));
    }
    assertThat(seen).containsOnly(List.of(302, 404));
    return schedule;
  }

  /**
   * Visitors to a limited link queue for its row, and on a slow disk some are told to try again.
   */
  private static int statusOncePastTheQueue(Client node, String slug) {
    return await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .until(() -> node.visit(slug).status(), status -> status != 503);
  }

  /**
   * Returns how often it ran the check, which must hold every time. Only the cold cache and the
   * node without Redis may read PostgreSQL. A Redis call that times out adds a read by design, and
   * not always a fallback to the status, so a round with more reads is repeated, twice at most.
   */
  private int everyWay(String key, Consumer<Client> check) {
    Client second = Shared.secondNode().admin();
    int runs = 0;
    int rounds = 0;
    long reads;
    do {
      stores.feed("link", key);
      long before = reads(admin) + reads(second);
      for (Client node : List.of(admin, admin, second, withoutRedis.admin())) {
        check.accept(node);
        runs++;
      }
      reads = reads(admin) + reads(second) - before;
    } while (reads > 1 && ++rounds < 3);
    assertThat(reads).as("reads of PostgreSQL").isOne();
    return runs;
  }

  private List<Client> nodes() {
    return List.of(admin, Shared.secondNode().admin(), withoutRedis.admin());
  }

  private static long reads(Client node) {
    return node.get("/status").json().getJsonObject("cache").getInt("databaseReads");
  }

  private static Reply post(Client node, String slug, String form, String... headers) {
    var all = new ArrayList<>(List.of("Content-Type", "application/x-www-form-urlencoded"));
    all.addAll(List.of(headers));
    return node.send("POST", "/" + slug, form.getBytes(UTF_8), all.toArray(String[]::new));
  }

  private static JsonOutput link() {
    return new JsonOutput().put("targetUrl", TARGET);
  }
}
