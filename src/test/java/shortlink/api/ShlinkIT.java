package shortlink.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static shortlink.api.Shlink.invalid;
import static shortlink.api.Shlink.refused;

import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import shortlink.platform.json.Json;
import shortlink.platform.text.Percent;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;

class ShlinkIT extends ServiceTest {
  private static final String TARGET = "https://example.com/";

  private final Client member = newMember();
  private final Shlink shlink = new Shlink(member);

  @Test
  void healthIsOpenAndAllElseNeedsItsOwnHeader() {
    for (String path : List.of("rest/health", "rest/v1/health", "rest/v3/health")) {
      Reply health = admin.visit(path).expect(200);
      assertThat(health.header("Content-Type")).startsWith("application/health+json");
      assertThat(health.string("status")).isEqualTo("pass");
    }
    Reply missing =
        admin.visit(
            "rest/v2/short-urls",
            "Authorization",
            "Bearer " + admin.key(),
            "Origin",
            "https://app.example",
            "X-Request-Id",
            "abc-1");
    refused(missing, 401, "missing-authentication");
    assertThat(missing.header("Access-Control-Allow-Origin")).isEqualTo("*");
    assertThat(missing.header("X-Request-Id")).isEqualTo("abc-1");
    refused(
        new Shlink(admin.withKey("wrong")).call("POST", "/short-urls", link("")),
        401,
        "invalid-api-key");
    admin.visit("api/v1/links", "X-Api-Key", admin.key()).expectProblem(401, "unauthorized");
    refused(shlink.get("/nothing"), 404, "not-found");
    assertThat(
            refused(shlink.call("PUT", "/short-urls", ""), 405, "method-not-allowed")
                .header("Allow"))
        .isEqualTo("GET, POST");
  }

  @Test
  void aCreateTakesWhatClientsSendAndRefusesInShlinksTerms() {
    String slug = Fixtures.unique("menu");
    JsonOutput body =
        link("")
            .put("customSlug", slug)
            .put("pathPrefix", "p/")
            .put("deviceLongUrls", List.of())
            .put("title", null)
            .put("tags", null)
            .put("domain", null)
            .put("validSince", "2020-01-01T10:00:00.123+02:00");
    Reply made = shlink.call("POST", "/short-urls", body).expect(200);

    assertThat(made.json().keySet())
        .containsExactlyInAnyOrder(
            "shortCode",
            "shortUrl",
            "longUrl",
            "dateCreated",
            "visitsSummary",
            "tags",
            "meta",
            "domain",
            "title",
            "crawlable",
            "forwardQuery",
            "hasRedirectRules");
    assertThat(made.json().getJsonObject("meta"))
        .isEqualTo(
            Json.object(
                "{\"validSince\":\"2020-01-01T08:00:00+00:00\",\"validUntil\":null,\"maxVisits\":null}"));
    assertThat(admin.visit("p/" + slug + "?a=1").location()).isEqualTo(TARGET + "?a=1");
    assertThat(shlink.get("/short-urls/p%2F" + slug).expect(200).json())
        .containsEntry("longUrl", made.json().get("longUrl"));
    assertThat(shlink.create(link("").put("pathPrefix", "p/"))).matches("p/\\w{8}");
    assertThat(shlink.create(link("").put("shortCodeLength", 4))).hasSize(5);
    assertThat(shlink.create(link("").put("shortCodeLength", 12))).hasSize(12);
    assertThat(
            refused(shlink.call("POST", "/short-urls", body), 400, "non-unique-slug")
                .string("customSlug"))
        .isEqualTo("p/" + slug);
    refused(shlink.call("POST", "/short-urls", "{"), 400, "malformed-request-body");
    invalid(shlink.call("POST", "/short-urls", "{}"), "longUrl");
    Map.of(
            "longUrl",
            "javascript:alert(1)",
            "customSlug",
            "a b",
            "maxVisits",
            0,
            "validUntil",
            "soon",
            "domain",
            "unknown.example",
            "tags",
            List.of("a,b"))
        .forEach(
            (field, value) ->
                invalid(shlink.call("POST", "/short-urls", link("").put(field, value)), field));
    for (String query :
        List.of(
            "page=0",
            "itemsPerPage=-2",
            "orderBy=id-ASC",
            "tagsMode=some",
            "startDate=x",
            "apiKeyName=a",
            "searchTerm=a%00b")) {
      invalid(shlink.get("/short-urls?" + query), query.replaceFirst("=.*", ""));
    }
  }

  @Test
  void editsLeaveWhatTheClientCannotSee() {
    List<JsonOutput> split =
        List.of(
            new JsonOutput().put("targetUrl", TARGET + "a").put("weight", 1),
            new JsonOutput().put("targetUrl", TARGET + "b").put("weight", 1));
    String slug =
        member.create(
            new JsonOutput()
                .put("targetUrl", TARGET)
                .put("password", "secret")
                .put("split", split)
                .put("title", "Old")
                .put("maxClicks", 5));
    String rules = "/short-urls/" + slug + "/redirect-rules";

    shlink
        .call(
            "POST",
            rules,
            rule(condition("language", "de_AT"), condition("geolocation-country-code", "at")))
        .expect(200);
    shlink
        .call(
            "PATCH",
            "/short-urls/" + slug,
            new JsonOutput().put("longUrl", null).put("maxVisits", null).put("crawlable", true))
        .expect(200);
    invalid(shlink.call("POST", rules, rule(condition("device", "chromeos"))), "redirectRules");
    invalid(
        shlink.call(
            "POST", rules, rule(condition("device", "ios"), condition("ip-address", "192.0.2.1"))),
        "redirectRules");
    invalid(
        shlink.call("POST", rules, rule(condition("language", "de"), condition("language", "fr"))),
        "redirectRules");
    invalid(shlink.call("POST", rules, "{}"), "redirectRules");

    Reply link = member.get("/links/" + slug);
    assertThat(link.objects("rules"))
        .containsExactly(
            Json.object(
                "{\"language\":\"de-AT\",\"country\":\"AT\",\"targetUrl\":\""
                    + TARGET
                    + "rule\"}"));
    assertThat(link.objects("split")).hasSize(2);
    assertThat(link.json())
        .containsEntry("hasPassword", JsonValue.TRUE)
        .containsEntry("maxClicks", JsonValue.NULL)
        .containsEntry("forwardQuery", JsonValue.FALSE);
    assertThat(link.string("title")).isEqualTo("Old");
    assertThat(member.get("/links/" + slug + "/history").each("action"))
        .containsExactly("edited", "edited", "created");
  }

  @Test
  void conditionsOnTheQueryAndTheDateComeBackAsTheyWereSent() {
    String rules = "/short-urls/" + shlink.create(link("")) + "/redirect-rules";
    for (JsonOutput condition :
        List.of(
            condition("query-param", "mail").put("matchKey", "src"),
            condition("any-value-query-param", null).put("matchKey", "src"),
            condition("valueless-query-param", null).put("matchKey", "src"),
            condition("after-date", "2030-01-01T00:00:00Z"),
            condition("before-date", "2030-01-01T00:00:00Z"),
            condition("device", "macos"))) {
      Reply saved = shlink.call("POST", rules, rule(condition)).expect(200);

      assertThat(saved.objects("redirectRules").getFirst().getJsonArray("conditions"))
          .containsExactly(Json.object(condition.toString()));
    }
  }

  @Test
  void findIfExistsMakesOneLinkWhenCallsRace() {
    for (String target :
        List.of("race", "Café 語?q=100%&r=%2F_\\#x", "long?" + "ab-cd%C3%A9".repeat(700))) {
      assertThat(Set.copyOf(Fixtures.together(6, i -> shlink.create(reusing(target))))).hasSize(1);
    }
    String slug = Fixtures.unique("once");
    assertThat(Fixtures.together(4, i -> shlink.create(reusing("slug").put("customSlug", slug))))
        .containsOnly(slug);
    assertThat(shlink.list("", "shortCode")).hasSize(4);
  }

  @Test
  void findIfExistsFindsOnlyALinkThatDoesWhatWasAskedFor() {
    String locked =
        member.create(new JsonOutput().put("targetUrl", TARGET).put("password", "secret"));
    String disabled =
        member.create(new JsonOutput().put("targetUrl", TARGET).put("enabled", false));
    String strangers = new Shlink(newMember()).create(link(""));
    String limited =
        shlink.create(reusing("").put("maxVisits", 3).put("validUntil", "2999-01-01T00:00:00Z"));
    String tagged = shlink.create(reusing("").put("tags", List.of("a", "b")));

    assertThat(
            List.of(
                locked,
                disabled,
                strangers,
                limited,
                tagged,
                shlink.create(reusing("").put("tags", List.of("a")))))
        .doesNotHaveDuplicates();
    assertThat(
            shlink.create(
                reusing("").put("maxVisits", 3).put("validUntil", "2999-01-01T01:00:00+01:00")))
        .isEqualTo(limited);
    assertThat(shlink.create(reusing("").put("tags", List.of("b", "a")))).isEqualTo(tagged);
    assertThat(shlink.create(reusing(""))).isEqualTo(tagged);
    refused(
        shlink.call("POST", "/short-urls", reusing("other").put("customSlug", tagged)),
        400,
        "non-unique-slug");
    shlink.call("DELETE", "/short-urls/" + tagged, "").expect(204);
    assertThat(shlink.create(reusing(""))).isNotEqualTo(tagged);
  }

  @Test
  void theListFiltersAndSorts() {
    String x = Fixtures.unique("x");
    String a =
        shlink.create(
            link("3")
                .put("title", "a")
                .put("customSlug", x + "2")
                .put("tags", List.of("red", "big"))
                .put("maxVisits", 2));
    String b =
        shlink.create(
            link("1").put("title", "b").put("customSlug", x + "3").put("tags", List.of("red")));
    shlink.create(
        link("2/autumn")
            .put("title", "c")
            .put("customSlug", x + "1")
            .put("validUntil", "2020-01-01T00:00:00Z"));
    String second = Percent.encode(member.get("/links/" + b).string("createdAt"));
    List.of(a, a, b).forEach(slug -> admin.visit(slug).expect(302));
    List.of(b, b).forEach(slug -> admin.visit(slug, "User-Agent", "curl/8").expect(302));

    await()
        .untilAsserted(
            () ->
                assertThat(titles("orderBy=visits-DESC") + titles("orderBy=nonBotVisits-DESC"))
                    .isEqualTo("bac" + "abc"));
    Map.ofEntries(
            Map.entry("", "cba"),
            Map.entry("orderBy=dateCreated-ASC", "abc"),
            Map.entry("orderBy=title-DESC", "cba"),
            Map.entry("orderBy=longUrl-ASC", "bca"),
            Map.entry("orderBy=shortCode-ASC", "cab"),
            Map.entry("searchTerm=AUTUMN", "c"),
            Map.entry("tags%5B%5D=red&tags%5B%5D=big", "ba"),
            Map.entry("tags%5B%5D=red&tags%5B%5D=big&tagsMode=all", "a"),
            Map.entry("excludeTags%5B%5D=red&excludeTags%5B%5D=big", "c"),
            Map.entry("excludeTags%5B%5D=red&excludeTags%5B%5D=big&excludeTagsMode=all", "cb"),
            Map.entry("startDate=" + second, "cb"),
            Map.entry("endDate=" + second, "ba"),
            Map.entry("excludeMaxVisitsReached=true", "cb"),
            Map.entry("excludePastValidUntil=true", "ba"),
            Map.entry("domain=DEFAULT", "cba"),
            Map.entry("itemsPerPage=2&page=2", "a"),
            Map.entry("page=999999999&itemsPerPage=999999999", ""))
        .forEach((query, titles) -> assertThat(titles(query)).as(query).isEqualTo(titles));
    assertThat(
            shlink
                .get("/short-urls?itemsPerPage=2&page=2")
                .json()
                .getValue("/shortUrls/pagination"))
        .isEqualTo(
            Json.object(
                "{\"currentPage\":2,\"pagesCount\":2,\"itemsPerPage\":2,\"itemsInCurrentPage\":1,\"totalItems\":3}"));
    assertThat(
            shlink
                .get("/tags/stats?orderBy=visits-DESC&itemsPerPage=1")
                .json()
                .getValue("/tags/data/0"))
        .isEqualTo(
            Json.object(
                "{\"tag\":\"red\",\"shortUrlsCount\":2,\"visitsSummary\":{\"total\":5,\"nonBots\":3,\"bots\":2}}"));
    assertThat(shlink.get("/tags?searchTerm=BI").json().getValue("/tags/data"))
        .hasToString("[\"big\"]");
  }

  @Test
  void totalsHaveEachClickOnceWhereverItIsAndNoneOfADeletedLink() throws SQLException {
    JsonOutput link = new JsonOutput().put("targetUrl", TARGET).put("tags", List.of("sum"));
    List<String> slugs = List.of(member.create(link), member.create(link), member.create(link));
    String ids =
        "link_id in (select id from link where slug in ('" + String.join("', '", slugs) + "'))";
    List<String> visited = slugs.subList(0, 2);
    visited.forEach(slug -> member.visit(slug).expect(302));
    await().until(() -> stores.number("select sum(clicks) from link_total where " + ids) == 2);
    Connection noRollUp = stores.holding("select pg_advisory_xact_lock(2, 0)");
    try (noRollUp) {
      visited.forEach(slug -> member.visit(slug).expect(302));
      member.visit(slugs.getLast(), "User-Agent", "curl/8").expect(302);
      await()
          .until(
              () ->
                  stores.number("select coalesce(sum(clicks), 0) from click_inbox where " + ids)
                      == 3);
      member.api("DELETE", "/links/" + slugs.getFirst(), "").expect(204);

      JsonObject expected = Json.object("{\"total\":3,\"nonBots\":2,\"bots\":1}");
      assertThat(shlink.get("/visits").json().getValue("/visits/nonOrphanVisits"))
          .isEqualTo(expected);
      assertThat(shlink.get("/tags/stats").json().getValue("/tags/data/0/visitsSummary"))
          .isEqualTo(expected);
    }
  }

  @Test
  void onePageCanHoldMoreLinksThanOneReadDoes() {
    List<String> titles = IntStream.range(0, 700).mapToObj("%03d"::formatted).toList();
    for (int from = 0; from < titles.size(); from += 100) {
      // The first 200 are so large that a read ends at its bytes, and the next at its number of
      // ids.
      String target = TARGET + "a".repeat(from < 200 ? 7_000 : 0);
      List<JsonOutput> items =
          titles.subList(from, from + 100).stream()
              .map(title -> new JsonOutput().put("targetUrl", target).put("title", title))
              .toList();
      member.api("POST", "/bulk/create", new JsonOutput().put("items", items)).expect(200);
    }

    assertThat(shlink.list("itemsPerPage=-1&orderBy=title-ASC", "title")).isEqualTo(titles);
  }

  @Test
  void longTitleIsCutAndAVisitorsParameterReplacesTheTargets() {
    String slug =
        shlink.create(
            link("").put("longUrl", TARGET + "?utm_source=print").put("title", "🙂".repeat(651)));

    assertThat(admin.get("/links/" + slug).string("title")).isEqualTo("🙂".repeat(500));
    assertThat(admin.visit(slug + "?utm_source=mail").location())
        .isEqualTo(TARGET + "?utm_source=mail");
  }

  private String titles(String query) {
    return String.join("", shlink.list(query, "title"));
  }

  private static JsonOutput link(String path) {
    return new JsonOutput().put("longUrl", TARGET + path);
  }

  private static JsonOutput reusing(String path) {
    return link(path).put("findIfExists", true);
  }

  private static JsonOutput condition(String type, String value) {
    return new JsonOutput().put("type", type).put("matchKey", null).put("matchValue", value);
  }

  private static JsonOutput rule(JsonOutput... conditions) {
    return new JsonOutput()
        .put("redirectRules", List.of(link("rule").put("conditions", List.of(conditions))));
  }
}
