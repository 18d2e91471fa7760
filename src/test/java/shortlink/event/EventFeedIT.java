package shortlink.event;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static shortlink.testing.Fixtures.unique;

import jakarta.json.JsonObject;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import shortlink.platform.text.Secrets;
import shortlink.testing.Client;
import shortlink.testing.FeedReader;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;

class EventFeedIT extends ServiceTest {
  private static final String TARGET = "https://example.com/";
  private static final String CHANGES =
      "{\"types\":[\"link.created\",\"link.updated\",\"link.deleted\"]}";
  private static final String CLICKS = "{\"types\":[\"link.clicked\"]}";

  private final String name = unique("member");
  private final Client member = admin.withKey(stores.addMember(name));

  @AfterEach
  void unsubscribe() {
    stores.sql("delete from subscription");
  }

  @Test
  void feedTellsALinksLifeInOrderAndNothingOfOthersLinks() {
    var feed = new FeedReader(member, CHANGES);
    admin.shorten(TARGET);
    String slug =
        member.create(new JsonOutput().put("targetUrl", TARGET).put("externalId", "Bestellung-ü"));
    member.edit(slug, "{\"title\":\"Menu\"}").expect(200);
    member.edit(slug, "{\"title\":\"Menu\"}").expect(200);
    member.edit(slug, "{\"maxClicks\":-1}").expect(400);
    member.api("DELETE", "/links/" + slug, "").expect(204);

    assertThat(feed.awaitEvents(3))
        .containsExactly("link.created " + slug, "link.updated " + slug, "link.deleted " + slug);
    assertThat(feed.data())
        .allSatisfy(
            data -> {
              assertThat(data.getString("externalId")).isEqualTo("Bestellung-ü");
              assertThat(data.getString("domain")).isEqualTo("127.0.0.1");
            });
    assertThat(member.get(feed.path() + "/events").objects("items")).isEqualTo(feed.events);
    newMember().get(feed.path() + "/events").expectProblem(404, "not-found");
  }

  @Test
  void clicksOfTheEventsAddUpAndCarryTheirDetails() {
    var feed = new FeedReader(member, CLICKS);
    String slug = member.shorten(TARGET + "old");
    for (int i = 0; i < 7; i++) {
      member.visit(slug, "Referer", "https://news.example/a", "X-Country", "AT").expect(302);
    }
    member.edit(slug, new JsonOutput().put("targetUrl", TARGET + "new")).expect(200);
    member.visit(slug).expect(302);
    member.visit(slug, "User-Agent", "curl/8").expect(302);

    await()
        .until(
            () ->
                feed.catchUp().stream()
                        .mapToInt(event -> event.getJsonObject("data").getInt("clicks"))
                        .sum()
                    >= 9);
    Map<String, Integer> clicks =
        feed.data().stream()
            .collect(
                groupingBy(
                    data ->
                        data.getBoolean("bot")
                            + " "
                            + data.getString("country", "-")
                            + " "
                            + data.getString("destination", "-"),
                    Collectors.summingInt(data -> data.getInt("clicks"))));
    assertThat(clicks)
        .isEqualTo(
            Map.of(
                "false AT " + TARGET + "old",
                7,
                "false unknown " + TARGET + "new",
                1,
                "true - -",
                1));
    assertThat(feed.data()).anyMatch(data -> data.getString("referrer", "").equals("news.example"));
    assertThat(member.get("/links/" + slug).number("clicks")).isEqualTo(8);
  }

  @Test
  void nothingIsWrittenWithoutASubscriber() {
    new FeedReader(newMember(), CLICKS);
    String slug = member.shorten(TARGET);
    member.visit(slug).expect(302);

    await().until(() -> member.get("/links/" + slug).number("clicks") == 1);
    assertThat(stores.sql("select id from event_chunk where '" + slug + "' = any(slugs)"))
        .isEmpty();
  }

  @Test
  void anEventThatCommitsLateIsNotSkipped() throws SQLException {
    var feed = new FeedReader(member, CHANGES);
    String first = member.shorten(TARGET);
    feed.awaitEvents(1);
    String early;
    try (Connection late =
        stores.holding(
            """
            insert into event_chunk (subscription_id, type, size, link_ids, slugs, hosts, external_ids, quarters, profiles, clicks)
            select subscription_id, 'link.updated', size, link_ids, slugs, hosts, external_ids, quarters, profiles, clicks
            from event_chunk where subscription_id = '%s'
            """
                .formatted(feed.id))) {
      early = member.shorten(TARGET);
      feed.awaitEvents(2);
      late.commit();
    }

    assertThat(feed.awaitEvents(3))
        .containsExactly("link.created " + first, "link.created " + early, "link.updated " + first);
  }

  @Test
  void pagesOfAnySizeGiveEachEventOnceWhileOthersWrite() {
    var feed = new FeedReader(member, CHANGES);
    var writers =
        CompletableFuture.runAsync(
            () -> Fixtures.together(4, writer -> createMany(writer == 0 ? 700 : 100)));
    var random = new Random(1);

    await()
        .pollInterval(Duration.ofMillis(10))
        .until(
            () -> {
              feed.readPage(member, random.nextInt(1, 90)).expect(200);
              return feed.events.size() >= 1_000;
            });
    writers.join();

    assertThat(feed.awaitEvents(1_000)).hasSize(1_000).doesNotHaveDuplicates();
    assertThat(feed.events.stream().map(event -> event.getString("id"))).doesNotHaveDuplicates();
    assertThat(member.get(feed.path() + "/events").objects("items")).isEqualTo(feed.events);
  }

  @Test
  void coversWhatItsOwnerMaySeeAtTheTimeOrOneTeamOrTag() {
    String team = unique("team");
    long teamId = stores.number("insert into team (name) values ('" + team + "') returning id");
    stores.sql(
        "insert into team_member select %d, id, 'viewer' from app_user where name = '%s'"
            .formatted(teamId, name));
    String teamKey = Secrets.base62(40);
    stores.sql(
        "insert into api_key (user_id, name, key_hash, can_write, team_id) select id, 'team', encode(sha256('%s'), 'hex'), true, %d from app_user where name = 'admin'"
            .formatted(teamKey, teamId));
    var everything = new FeedReader(member, CHANGES);
    var ofTeam = new FeedReader(member, created().put("team", team));
    var own = new FeedReader(member, created().put("team", "-"));
    var tagged = new FeedReader(admin, created().put("tag", team));
    var ofKey = new FeedReader(admin.withKey(teamKey), CHANGES);

    String mine = member.create("{\"targetUrl\":\"%s\",\"tags\":[\"%s\"]}".formatted(TARGET, team));
    String before = admin.create(new JsonOutput().put("targetUrl", TARGET).put("team", team));
    stores.sql("delete from team_member where team_id = " + teamId);
    String after = admin.create(new JsonOutput().put("targetUrl", TARGET).put("team", team));
    String last = member.shorten(TARGET);

    assertThat(everything.awaitEvents(3)).isEqualTo(creations(mine, before, last));
    assertThat(ofTeam.awaitEvents(1)).isEqualTo(creations(before));
    assertThat(own.awaitEvents(2)).isEqualTo(creations(mine, last));
    assertThat(tagged.awaitEvents(1)).isEqualTo(creations(mine));
    assertThat(ofKey.awaitEvents(2)).isEqualTo(creations(before, after));
    assertThat(admin.withKey(teamKey).get("/subscriptions").each("id")).containsExactly(ofKey.id);
    member
        .api("POST", "/subscriptions", created().put("team", team))
        .expectProblem(400, "invalid-field");
  }

  @Test
  void endsWithTheKeyThatMadeIt() {
    stores.sql(
        "update api_key set expires_at = '2999-01-01Z' where user_id = (select id from app_user where name = '"
            + name
            + "')");
    var feed = new FeedReader(member, CHANGES);
    member.shorten(TARGET);
    feed.awaitEvents(1);
    assertThat(member.get(feed.path()).string("expiresAt")).startsWith("2999-01-01");

    member
        .api("DELETE", "/keys/" + member.get("/keys").objects("items").getFirst().getInt("id"), "")
        .expect(204);

    admin.get(feed.path()).expectProblem(404, "not-found");
    await()
        .until(
            () ->
                stores
                    .sql(
                        "select 1 from event_chunk where subscription_id = '%1$s' union select 1 from event_feed where subscription_id = '%1$s'"
                            .formatted(feed.id))
                    .isEmpty());
  }

  @Test
  void aCursorThatWouldLeaveAGapIsRefused() {
    var aged = new FeedReader(member, CHANGES);
    var flooded = new FeedReader(member, CHANGES);
    aged.catchUp();
    String start = aged.cursor();
    member.shorten(TARGET);
    aged.awaitEvents(1);
    String afterFirst = aged.cursor();
    String second = member.shorten(TARGET);
    flooded.awaitEvents(2);

    // After a restore, a cursor is past the end, or another event has its position.
    member.get(aged.path() + "/events?cursor=3").expectProblem(410, "cursor-expired");
    member
        .get(aged.path() + "/events?cursor=" + flooded.cursor())
        .expectProblem(410, "cursor-expired");
    member.get(aged.path() + "/events?cursor=x").expectProblem(400, "invalid-field");

    stores.sql(
        "update event_chunk set at = now() - interval '8 days' where last_position = 1 and subscription_id = '"
            + aged.id
            + "'");
    stores.sql("update event_feed set head = 5000001 where subscription_id = '" + flooded.id + "'");
    for (FeedReader feed : List.of(aged, flooded)) {
      await().until(() -> member.get(feed.path() + "/events?cursor=" + start).status() == 410);
      assertThat(member.get(feed.path() + "/events").objects("items"))
          .singleElement()
          .asString()
          .contains(second);
    }
    assertThat(member.get(aged.path() + "/events?cursor=" + afterFirst).objects("items"))
        .hasSize(1);
  }

  @Test
  void erasingALinkTakesItsEventsAndMovesNoOthers() {
    var feed = new FeedReader(member, CHANGES);
    String secret = unique("order");
    List<JsonObject> made =
        member
            .api(
                "POST",
                "/bulk/create",
                "{\"items\":[{\"targetUrl\":\"%1$s\",\"externalId\":\"%2$s\"},{\"targetUrl\":\"%1$s\"}]}"
                    .formatted(TARGET, secret))
            .expect(200)
            .objects("items");
    String slug = made.getFirst().getJsonObject("link").getString("slug");
    feed.awaitEvents(2);
    String stored = "select id from event_chunk c where c::text like '%" + secret + "%'";
    stores.sql(
        "create table "
            + secret.replace('-', '_')
            + " as select * from event_chunk where id in ("
            + stored
            + ")");

    member.api("POST", "/links/" + slug + "/erase", "").expect(204);

    List<JsonObject> others =
        feed.events.stream().filter(event -> !event.toString().contains(slug)).toList();
    assertThat(member.get(feed.path() + "/events?limit=1").objects("items"))
        .hasSize(1)
        .isEqualTo(others);
    assertThat(stores.sql(stored)).isEmpty();

    // As if these had been written during the erasure.
    stores.sql(
        """
        insert into event_chunk (subscription_id, type, size, link_ids, slugs, hosts, external_ids, quarters, profiles, clicks)
        select subscription_id, type, size, link_ids, slugs, hosts, external_ids, quarters, profiles, clicks from %1$s; drop table %1$s
        """
            .formatted(secret.replace('-', '_')));
    assertThat(feed.awaitEvents(3)).hasSize(3).last().asString().doesNotContain(slug);
    stores.sql("update event_erasure set erased_at = now() - interval '1 hour'");
    await()
        .until(
            () ->
                stores.sql(stored).isEmpty()
                    && stores.sql("select 1 from event_erasure").isEmpty());
  }

  @Test
  void badRequestsNameTheirField() {
    Map.of(
            "{}",
            "types",
            "{\"types\":[\"link.visited\"]}",
            "types",
            created().put("url", "ftp://127.0.0.1/").toString(),
            "url",
            created().put("tag", "a\nb").toString(),
            "tag")
        .forEach(
            (body, field) ->
                assertThat(member.api("POST", "/subscriptions", body).expect(400).string("field"))
                    .isEqualTo(field));
    member.get("/subscriptions/1").expectProblem(404, "not-found");
    member
        .api("POST", new FeedReader(member, CLICKS).path() + "/test", "")
        .expectProblem(409, "not-a-webhook");

    List<Integer> statuses =
        Fixtures.together(22, i -> member.api("POST", "/subscriptions", CLICKS).status());
    assertThat(statuses).containsOnly(201, 409).filteredOn(status -> status == 201).hasSize(19);
  }

  private Reply createMany(int count) {
    String items =
        String.join(",", Collections.nCopies(count, "{\"targetUrl\":\"" + TARGET + "\"}"));
    return member.api("POST", "/bulk/create", "{\"items\":[" + items + "]}").expect(200);
  }

  private static JsonOutput created() {
    return new JsonOutput().put("types", List.of("link.created"));
  }

  private static List<String> creations(String... slugs) {
    return Arrays.stream(slugs).map(slug -> "link.created " + slug).toList();
  }
}
