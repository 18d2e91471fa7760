package shortlink.api;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import jakarta.json.JsonObject;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.RawRequest;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;
import shortlink.testing.Stores;

class LinksApiIT extends ServiceTest {
  private static final String TARGET = "https://example.com/";

  @Test
  void createdLinkHasEveryFieldAndAShortUrlFromTheSettings() {
    Reply reply = admin.api("POST", "/links", link(), "Host", "forged.example").expect(201);
    String slug = reply.string("slug");
    assertThat(slug).matches("[2-9a-z]{8}");
    assertThat(reply.string("shortUrl")).isEqualTo(admin.address() + "/" + slug);
    assertThat(reply.location()).isEqualTo(admin.address() + "/api/v1/links/" + slug);
    assertThat(reply.header("ETag")).isEqualTo("\"1\"");
    assertThat(reply.header("Cache-Control")).isEqualTo("no-store");
    assertThat(reply.json().keySet())
        .contains(
            "domain",
            "owner",
            "title",
            "tags",
            "enabled",
            "startsAt",
            "expiresAt",
            "maxClicks",
            "hasPassword",
            "forwardQuery",
            "permanent",
            "rules",
            "split",
            "state",
            "version",
            "clicks",
            "botClicks",
            "createdAt",
            "updatedAt");
    assertThat(admin.get("/links/" + slug).json()).isEqualTo(reply.json());
  }

  @Test
  void twentyParallelCreatesGiveTwentyCodes() {
    assertThat(Fixtures.together(20, i -> admin.shorten(TARGET)))
        .hasSize(20)
        .doesNotHaveDuplicates();
  }

  @Test
  void ofTwoParallelCreatesOfOneSlugOneWins() {
    for (int round = 0; round < 10; round++) {
      String slug = Fixtures.unique("race");
      List<Reply> replies =
          Fixtures.together(
              2,
              i ->
                  admin.api(
                      "POST", "/links", link().put("slug", slug).put("targetUrl", TARGET + i)));
      assertThat(replies).extracting(Reply::status).containsExactlyInAnyOrder(201, 409);
      int winner = replies.get(0).status() == 201 ? 0 : 1;
      replies.get(1 - winner).expectProblem(409, "slug-taken");
      assertThat(admin.visit(slug).location()).isEqualTo(TARGET + winner);
    }
  }

  @Test
  void twoOwnersCannotShareASlugInDifferentCaseEvenInParallel() {
    List<Client> owners = List.of(newMember(), newMember());
    for (int round = 0; round < 10; round++) {
      String slug = Fixtures.unique("case");
      List<String> spellings = List.of(slug, slug.toUpperCase(Locale.ROOT));
      assertThat(
              Fixtures.together(
                  2,
                  i ->
                      owners
                          .get(i)
                          .api("POST", "/links", link().put("slug", spellings.get(i)))
                          .status()))
          .containsExactlyInAnyOrder(201, 409);
    }
  }

  @Test
  void deletedSlugGoesOnlyToItsOwnerOrAnAdmin() {
    Client owner = newMember();
    JsonOutput link = link().put("slug", Fixtures.unique("poster"));
    String slug = owner.create(link);
    owner.api("DELETE", "/links/" + slug, "").expect(204);
    owner.get("/links/" + slug).expectProblem(404, "not-found");
    newMember().api("POST", "/links", link).expectProblem(409, "slug-taken");
    owner.create(link);
    owner.api("DELETE", "/links/" + slug, "").expect(204);
    assertThat(admin.api("POST", "/links", link).expect(201).string("owner")).isEqualTo("admin");
  }

  @Test
  void restoreCannotTakeTheVisitorsOfAnotherOwnersLink() {
    Client owner = newMember();
    String slug = Fixtures.unique("poster");
    String capitals = owner.create(link().put("slug", slug.toUpperCase(Locale.ROOT)));
    owner.api("DELETE", "/links/" + capitals, "").expect(204);
    admin.create(link().put("slug", slug).put("targetUrl", TARGET + "new"));
    String restore = "/links/" + capitals + "/history/1/restore";

    owner.api("POST", restore, "").expectProblem(409, "slug-taken");
    assertThat(admin.visit(capitals).location()).isEqualTo(TARGET + "new");

    admin.api("DELETE", "/links/" + slug, "").expect(204);
    owner.api("POST", restore, "").expect(200);
  }

  @Test
  void handOverCannotPartSlugsThatDifferOnlyInCase() {
    Client owner = newMember();
    String slug = owner.create(link().put("slug", Fixtures.unique("pair")));
    owner.create(link().put("slug", slug.toUpperCase(Locale.ROOT)));

    admin.edit(slug, "{\"owner\":\"admin\"}").expectProblem(409, "slug-taken");
    owner.get("/links/" + slug).expect(200);
  }

  @Test
  void patchKeepsWhatIsAbsentAndClearsWhatIsNull() {
    String slug =
        admin.create(
            link()
                .put("title", "Title")
                .put("tags", List.of("a"))
                .put("expiresAt", "2040-01-01T12:00:00+03:00"));
    JsonObject edited = admin.edit(slug, "{\"title\":null}").expect(200).json();
    assertThat(edited.isNull("title")).isTrue();
    assertThat(edited.getJsonArray("tags")).hasSize(1);
    assertThat(edited.getString("expiresAt")).isEqualTo("2040-01-01T09:00:00Z");
    assertThat(edited.getInt("version")).isEqualTo(2);
    assertThat(admin.edit(slug, "{\"title\":null}").number("version")).isEqualTo(2);
  }

  @Test
  void nullClearsADisabling() {
    String slug = admin.create(link().put("enabled", false));
    admin.edit(slug, "{\"enabled\":null}").expect(200);
    admin.visit(slug).expect(302);
  }

  @Test
  void staleIfMatchIsRefused() {
    String path = "/links/" + admin.shorten(TARGET);
    admin.api("PATCH", path, "{\"title\":\"first\"}", "If-Match", "\"1\"").expect(200);
    admin
        .api("PATCH", path, "{\"title\":\"second\"}", "If-Match", "\"1\"")
        .expectProblem(412, "version-conflict");
    admin.api("DELETE", path, "", "If-Match", "\"1\"").expect(412);
    assertThat(admin.get(path).string("title")).isEqualTo("first");
  }

  @Test
  void versionOfAReplacedLinkMatchesNothingInItsSuccessor() {
    JsonOutput link = link().put("slug", Fixtures.unique("again"));
    String path = "/links/" + admin.create(link);
    admin.api("DELETE", path, "").expect(204);
    admin.create(link);

    admin.api("PATCH", path, "{\"title\":\"stale\"}", "If-Match", "\"1\"").expect(412);
    Reply history = admin.get(path + "/history");
    assertThat(history.objects("items"))
        .extracting(item -> item.getInt("version"))
        .containsExactly(3);
    assertThat(history.json().isNull("nextCursor")).isTrue();
  }

  @Test
  void deletedLinkKeepsItsHistoryAndStatisticsWhenItsSlugIsUsedAgain() {
    Client owner = newMember();
    JsonOutput link = link().put("slug", Fixtures.unique("again"));
    String slug = owner.create(link);
    String path = "/links/" + slug;
    owner.visit(slug).expect(302);
    owner.api("DELETE", path, "").expect(204);
    assertThat(owner.api("POST", "/links", link).expect(201).json()).doesNotContainKey("deletedId");

    String old =
        "?deletedId="
            + owner.get("/links?state=deleted").objects("items").getFirst().get("deletedId");
    assertThat(owner.get(path + "/history" + old).each("action"))
        .containsExactly("deleted", "created");
    await().until(() -> owner.get(path + "/stats" + old).number("clicks") == 1);
    assertThat(owner.get(path + "/stats").number("clicks")).isZero();
    owner.api("POST", path + "/history/1/restore" + old, "").expectProblem(409, "slug-taken");
    owner.api("DELETE", path + old, "").expectProblem(404, "not-found");
    owner.get(path + "/history?deletedId=x").expectProblem(400, "invalid-field");
    owner.visit(slug).expect(302);
  }

  @Test
  void invisibleCharactersAfterASlugAreDroppedUnlessTheyArePartOfIt() {
    String plain = Fixtures.unique("seen");
    admin.create(link().put("slug", plain));
    admin.create(link().put("slug", plain + "❤").put("targetUrl", TARGET + "text"));
    admin.create(link().put("slug", plain + "❤️").put("targetUrl", TARGET + "emoji"));

    for (String end :
        List.of("%E2%80%8B", "%E2%80%8D", "%EF%B8%8F", ".%E2%80%8C", "&utm_source=x")) {
      assertThat(admin.visit(plain + end).location()).as(end).isEqualTo(TARGET);
    }
    assertThat(admin.visit(plain + "%E2%9D%A4").location()).isEqualTo(TARGET + "text");
    assertThat(admin.visit(plain + "%E2%9D%A4%EF%B8%8F%E2%80%8B").location())
        .isEqualTo(TARGET + "emoji");
  }

  @Test
  void historyRestoresAnOldVersionEvenOfADeletedLink() {
    String slug = admin.shorten(TARGET + "1");
    admin.edit(slug, link().put("targetUrl", TARGET + "2")).expect(200);
    admin.api("DELETE", "/links/" + slug, "").expect(204);

    assertThat(
            admin
                .api("POST", "/links/" + slug + "/history/1/restore", "")
                .expect(200)
                .number("version"))
        .isEqualTo(4);

    assertThat(admin.visit(slug).location()).isEqualTo(TARGET + "1");
    Reply history = admin.get("/links/" + slug + "/history");
    assertThat(history.each("action")).containsExactly("restored", "deleted", "edited", "created");
    assertThat(history.each("targetUrl"))
        .containsExactly(TARGET + "1", TARGET + "2", TARGET + "2", TARGET + "1");
    assertThat(history.each("changedBy")).containsOnly("admin");
    admin.api("POST", "/links/" + slug + "/history/9/restore", "").expect(404);
  }

  @Test
  void listPagesWithoutGapsAndFilters() {
    Client owner = newMember();
    var made = new ArrayList<String>();
    for (int i = 0; i < 7; i++) {
      made.addFirst(
          owner.create(
              link()
                  .put("title", i == 3 ? "Größe 100%" : "Other 1000")
                  .put("tags", List.of(i % 2 == 0 ? "even" : "odd"))
                  .put("enabled", i != 5)));
    }
    for (String sort : List.of("newest", "clicks")) {
      var listed = new ArrayList<String>();
      for (String cursor = ""; cursor != null; ) {
        Reply page = owner.get("/links?limit=3&sort=" + sort + "&cursor=" + cursor).expect(200);
        listed.addAll(page.each("slug"));
        cursor = page.json().getString("nextCursor", null);
      }
      assertThat(listed).isEqualTo(made);
    }
    assertThat(owner.get("/links?q=GR%C3%96").each("slug")).containsExactly(made.get(3));
    assertThat(owner.get("/links?q=100%25").each("slug")).containsExactly(made.get(3));
    assertThat(owner.get("/links?q=" + admin.address() + "/" + made.get(2)).each("slug"))
        .containsExactly(made.get(2));
    assertThat(owner.get("/links?tag=odd&state=active").each("slug"))
        .containsExactly(made.get(3), made.get(5));
    assertThat(owner.get("/links?state=disabled").each("slug")).containsExactly(made.get(1));
    owner.api("DELETE", "/links/" + made.get(0), "").expect(204);
    assertThat(owner.get("/links?state=deleted&tag=even").each("slug"))
        .containsExactly(made.get(0));
    assertThat(owner.get("/links").each("slug")).hasSize(6);
  }

  @Test
  void searchFindsAWordAsTyped() {
    String word = Fixtures.unique("w").replace("-", "");
    List<String> between = List.of(".", "-", "_", "%", "\\", "x");
    List<String> slugs =
        between.stream()
            .map(mark -> admin.create(link().put("title", word + mark + "Sale")))
            .toList();

    for (int i = 0; i < slugs.size(); i++) {
      String phrase = URLEncoder.encode(word + between.get(i) + "sale", UTF_8);
      assertThat(admin.get("/links?q=" + phrase).each("slug")).containsExactly(slugs.get(i));
    }
  }

  @Test
  void requestWithoutARightKeyChangesNothing() {
    String slug = admin.shorten(TARGET);
    for (Client stranger : List.of(admin.withKey(null), admin.withKey("wrong"))) {
      stranger.api("POST", "/links", link()).expectProblem(401, "unauthorized");
      stranger.edit(slug, "{\"enabled\":false}").expect(401);
      assertThat(
              stranger.api("DELETE", "/links/" + slug, "").expect(401).header("WWW-Authenticate"))
          .isEqualTo("Bearer");
    }
    assertThat(admin.get("/links/" + slug).number("version")).isEqualTo(1);
    assertThat(stores.sql("select api_key::text from api_key"))
        .noneMatch(row -> row.contains(Stores.ADMIN_KEY));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"targetUrl":"a.example","colour":1}           | unknown-field  | colour
          {}                                             | invalid-target | targetUrl
          {"targetUrl":7}                                | invalid-field  | targetUrl
          {"targetUrl":"a.example","slug":"Admin"}       | invalid-slug   | slug
          {"targetUrl":"a.example","title":"a\\u0000b"}  | invalid-field  | title
          {"targetUrl":"a.example","tags":["a",1]}       | invalid-field  | tags[1]
          {"targetUrl":"a.example","expiresAt":"2040"}   | invalid-field  | expiresAt
          {"targetUrl":"a.example","maxClicks":1e999999} | invalid-field  | maxClicks
          {"targetUrl":"a.example","owner":"nobody"}     | invalid-field  | owner
          {"targetUrl":"a.example","domain":"b.example"} | unknown-domain | domain
          """)
  void badFieldIsNamed(String body, String code, String field) {
    assertThat(admin.api("POST", "/links", body).expectProblem(400, code).string("field"))
        .isEqualTo(field);
  }

  @Test
  void badRequestsGetProblems() {
    for (String body : List.of("", "{", "[]", "{} {}", "{\"a\":".repeat(20_000))) {
      admin.api("POST", "/links", body).expectProblem(400, "malformed-json");
    }
    admin
        .api("POST", "/links", new byte[] {'{', '"', (byte) 0xe9, '"', ':', '1', '}'})
        .expectProblem(400, "malformed-json");
    admin
        .api("POST", "/links", link().put("title", "a".repeat(300_000)))
        .expectProblem(413, "too-large");
    for (String query : List.of("limit=0", "limit=x", "cursor=x", "sort=x", "state=x", "q=%00")) {
      admin.get("/links?" + query).expectProblem(400, "invalid-field");
    }
    admin.get("/nothing").expectProblem(404, "not-found");
    admin.get("/").expectProblem(404, "not-found");
    admin.api("PUT", "/links", "{}").expectProblem(405, "method-not-allowed");
    admin
        .api("POST", "/links", link(), "Content-Type", "application/x-www-form-urlencoded")
        .expect(201);
  }

  private static JsonOutput link() {
    return new JsonOutput().put("targetUrl", TARGET);
  }

  @Test
  @Tag("payara-only")
  void queryMayHoldUnescapedUtf8() {
    String slug = Fixtures.unique("raw");
    admin.create(
        new JsonOutput()
            .put("slug", slug)
            .put("targetUrl", "https://example.com/")
            .put("forwardQuery", true));
    String cafe = new String("café".getBytes(UTF_8), ISO_8859_1);

    try (var visit =
        new RawRequest(
            admin.address(), "GET /%s?q=%s HTTP/1.1\nHost: 127.0.0.1\n\n".formatted(slug, cafe))) {
      assertThat(visit.header("Location")).isEqualTo("https://example.com/?q=caf%C3%A9");
    }
    String request =
        "POST /api/v1/imports?wait=true&tag=%s%s HTTP/1.1\nHost: 127.0.0.1\nAuthorization: Bearer %s\nContent-Length: 13\n\nexample.com/a"
            .formatted(slug, cafe, admin.key());
    try (var call = new RawRequest(admin.address(), request)) {
      assertThat(call.status()).isEqualTo(200);
    }
    assertThat(admin.get("/links?tag=" + slug + "caf%C3%A9").each("slug")).hasSize(1);
  }
}
