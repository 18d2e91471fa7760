package shortlink.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static shortlink.testing.Fixtures.unique;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;

class BulkApiIT extends ServiceTest {
  private final Client member = newMember();

  @Test
  void badItemStopsNoOtherAndResultsKeepTheirOrder() {
    String slug = unique("one");
    Reply answer =
        member
            .api(
                "POST",
                "/bulk/create",
                """
        {"items": [{"targetUrl": "example.com"}, {"targetUrl": "example.com"}, {"targetUrl": "javascript:x"}, 7,
          {"targetUrl": "example.com", "slug": "%1$s"}, {"targetUrl": "example.org", "slug": "%1$s"}, {"target": "example.com"},
          {"targetUrl": "example.com", "externalId": "a"}, {"targetUrl": "example.com", "externalId": "a"}]}
        """
                    .formatted(slug))
            .expect(200);
    assertThat(answer.objects("items"))
        .map(
            item ->
                item.containsKey("link") ? "201" : item.getJsonObject("problem").getString("code"))
        .containsExactly(
            "201",
            "201",
            "invalid-target",
            "invalid-field",
            "201",
            "slug-taken",
            "unknown-field",
            "201",
            "external-id-taken");
    assertThat(member.get("/links").each("slug")).hasSize(4);
    assertThat(admin.visit(slug).location()).isEqualTo("https://example.com");
  }

  @Test
  void retryOfAThousandLinksMakesNoDuplicate() {
    JsonOutput plain =
        items(
            1_000,
            i -> new JsonOutput().put("targetUrl", "https://example.com/" + "x".repeat(900)));
    String first =
        member.api("POST", "/bulk/create", plain, "Idempotency-Key", "batch").expect(200).text();
    assertThat(member.api("POST", "/bulk/create", plain, "Idempotency-Key", "batch").text())
        .isEqualTo(first);

    JsonOutput named =
        items(
            1_000,
            i ->
                new JsonOutput().put("targetUrl", "example.com").put("externalId", "message-" + i));
    Fixtures.together(2, i -> member.api("POST", "/bulk/create", named).expect(200));
    assertThat(total("")).isEqualTo(2_000);

    member
        .api("POST", "/bulk/create", items(1_001, i -> new JsonOutput()))
        .expectProblem(400, "invalid-field");
    member
        .api(
            "POST",
            "/bulk/create",
            items(2, i -> new JsonOutput().put("title", "x".repeat(530_000))))
        .expectProblem(413, "too-large");
  }

  @Test
  void jobChangesEveryMatchAndCanRunAgain() {
    member
        .api(
            "POST",
            "/bulk/create",
            items(
                700,
                i ->
                    new JsonOutput()
                        .put("targetUrl", "example.com")
                        .put("permanent", i == 0)
                        .put("tags", List.of(i < 600 ? "spring" : "other"))))
        .expect(200);
    String visited = member.get("/links?tag=spring").each("slug").getFirst();
    admin.visit(visited).expect(302);
    String edit =
        "{\"set\":{\"expiresAt\":\"2020-01-01T00:00:00Z\"},\"addTags\":[\"past\"],\"removeTags\":[\"spring\"]}";
    assertThat(counts(member.api("POST", "/bulk/edit?tag=spring&dryRun=true", edit).expect(200)))
        .containsExactly(600L, 0L, 0L);

    String job =
        "/bulk/jobs/" + member.api("POST", "/bulk/edit?tag=spring", edit).expect(202).string("id");
    Reply done =
        await().until(() -> member.get(job), reply -> reply.string("state").equals("done"));
    assertThat(counts(done)).containsExactly(600L, 599L, 1L);
    assertThat(done.objects("refusals").getFirst().getString("reason")).contains("permanent");
    admin.visit(visited).expect(410);
    assertThat(counts(member.api("POST", "/bulk/edit?tag=past&wait=true", edit)))
        .containsExactly(599L, 0L, 0L);

    assertThat(
            counts(
                member
                    .api("POST", "/bulk/delete?expiredBefore=2021-01-01&wait=true", "")
                    .expect(200)))
        .containsExactly(599L, 599L, 0L);
    assertThat(total("")).isEqualTo(101);
    assertThat(total("&state=deleted")).isEqualTo(599);
  }

  @Test
  void linkThatClashesWithAnotherStopsNoOther() {
    String heir = unique("heir");
    String tag = unique("tag");
    String rival =
        admin
            .withKey(stores.addMember(heir))
            .create("{\"targetUrl\":\"example.com\",\"externalId\":\"3\"}");
    member
        .api(
            "POST",
            "/bulk/create",
            items(
                9,
                i ->
                    new JsonOutput()
                        .put("targetUrl", "example.com")
                        .put("externalId", "" + i)
                        .put("tags", List.of(tag))))
        .expect(200);

    Reply job =
        admin
            .api(
                "POST",
                "/bulk/edit?wait=true&tag=" + tag,
                new JsonOutput().put("set", new JsonOutput().put("owner", heir)))
            .expect(200);

    assertThat(job.string("state")).isEqualTo("done");
    assertThat(counts(job)).containsExactly(9L, 8L, 1L);
    assertThat(job.objects("refusals").getFirst().getString("reason")).contains(rival);
    assertThat(member.get("/links").each("externalId")).containsExactly("3");
  }

  @Test
  void changeWithoutAClearFilterOrWithABadValueStartsNoJob() {
    member.shorten("https://example.com/");
    for (String query :
        List.of(
            "",
            "?wait=true",
            "?tags=a",
            "?tag=",
            "?tag=a&tag=b",
            "?state=active&tag=%20",
            "?q=%C2%A0",
            "?state=active&q=%E2%80%8B%C2%AD",
            "?banned=false")) {
      member.api("POST", "/bulk/delete" + query, "").expect(400);
    }
    assertThat(member.api("POST", "/bulk/delete?wait=true&q=%25C2%25AD", "").number("matched"))
        .isZero();
    for (String body :
        List.of(
            "{}",
            "{\"set\":{\"targetUrl\":\"javascript:x\"}}",
            "{\"set\":{\"slug\":\"a\"}}",
            "{\"set\":{\"team\":\"none\"}}",
            "{\"addTags\":[\"a,b\"]}")) {
      member.api("POST", "/bulk/edit?state=active", body).expect(400);
    }
    assertThat(member.get("/links").objects("items").getFirst().getInt("version")).isEqualTo(1);
  }

  @Test
  void datesAndBlockedHostsFilter() {
    String host = unique("spam") + ".example";
    String blocked = member.shorten("https://www." + host);
    Reply later = member.api("POST", "/links", "{\"targetUrl\":\"https://not" + host + "\"}");
    assertThat(member.get("/links?createdAfter=" + later.string("createdAt")).each("slug"))
        .containsExactly(later.string("slug"));
    assertThat(member.get("/links?createdBefore=" + later.string("createdAt")).each("slug"))
        .containsExactly(blocked);
    admin.api("POST", "/blocked-hosts", new JsonOutput().put("host", host)).expect(201);
    assertThat(member.get("/links?blocked=true").each("slug")).containsExactly(blocked);
    admin.api("DELETE", "/blocked-hosts/" + host, "").expect(204);
  }

  @Test
  void undoTakesBackJustThatJob() {
    String earlier = member.create("{\"targetUrl\":\"example.com\",\"tags\":[\"a\"]}");
    String slug = member.create("{\"targetUrl\":\"example.com\",\"tags\":[\"a\"]}");
    member.api("DELETE", "/links/" + earlier, "").expect(204);
    Reply job = member.api("POST", "/bulk/delete?tag=a&wait=true", "").expect(200);
    assertThat(job.json().getBoolean("undoable")).isTrue();
    admin.visit(slug).expect(404);

    Reply undo =
        member.api("POST", "/bulk/jobs/" + job.string("id") + "/undo?wait=true", "").expect(200);

    assertThat(counts(undo)).containsExactly(1L, 1L, 0L);
    admin.visit(slug).expect(302);
    admin.visit(earlier).expect(404);
  }

  private long total(String filters) {
    return member.get("/links?count=true&limit=1" + filters).number("total");
  }

  private static List<Long> counts(Reply job) {
    return List.of(job.number("matched"), job.number("changed"), job.number("refused"));
  }

  private static JsonOutput items(int count, IntFunction<JsonOutput> item) {
    return new JsonOutput().put("items", IntStream.range(0, count).mapToObj(item).toList());
  }
}
