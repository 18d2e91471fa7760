package shortlink.report;

import static org.assertj.core.api.Assertions.assertThat;
import static shortlink.stats.MadeUpClicks.idOf;
import static shortlink.stats.MadeUpClicks.person;
import static shortlink.stats.MadeUpClicks.report;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import shortlink.stats.MadeUpClicks;
import shortlink.testing.Client;
import shortlink.testing.FeedReader;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;
import shortlink.testing.TestTeam;

class SharedReportsIT extends ServiceTest {
  private static final String OPEN = "https://open.example/page";

  private final String name = Fixtures.unique("maker");
  private final Client maker = admin.withKey(stores.addMember(name));
  private final Client guest = admin.withKey(null);
  private final String tag = Fixtures.unique("tag");

  @Test
  void addressShowsItsReportAndNothingElseUntilItIsRevoked() {
    String shown = clicked(link(OPEN).put("title", "Internal plan"), OPEN, 41);
    String other = clicked(new JsonOutput().put("targetUrl", OPEN), OPEN, 7);
    Reply made = share(maker, new JsonOutput().put("tag", tag));

    Reply page = view(made, "&tag=&slug=" + other + "&team=-").expect(200);

    assertThat(page.text())
        .contains("id=\"clicks\">41<", shown, "open.example/page")
        .doesNotContain("/" + other, "Internal plan", "href=\"/admin/", "method=\"post\"");
    assertThat(page.header("X-Robots-Tag")).contains("noindex");
    assertThat(page.header("Cache-Control")).isEqualTo("no-store");
    assertThat(page.header("Set-Cookie")).isNull();
    String token = made.string("url").replaceFirst(".*=", "");
    assertThat(
            stores.sql(
                "select r::text from shared_report r union all select a::text from audit_entry a"))
        .noneMatch(row -> row.contains(token));
    assertThat(maker.get("/shared-reports").each("tag")).containsExactly(tag);

    Client stranger = newMember();
    String path = "/shared-reports/" + made.number("id");
    assertThat(stranger.get("/shared-reports").objects("items")).isEmpty();
    stranger.api("DELETE", path, "").expectProblem(404, "not-found");
    maker.api("DELETE", path, "").expect(204);
    assertThat(view(made, "").expect(404).header("X-Robots-Tag")).contains("noindex");
    assertThat(
            stores.sql(
                "select action from audit_entry where actor = '"
                    + name
                    + "' and action like 'report.%' order by id"))
        .containsExactly("report.shared", "report.revoked");
  }

  @Test
  void protectedLinksTargetAndAddressAreNeverShown() {
    String secret = "https://secret.example/";
    var slugs = new ArrayList<String>();
    slugs.add(clicked(link(secret + 1).put("password", "open sesame"), secret + 1, 1));
    slugs.add(clicked(link(secret + 2).put("maxClicks", 50), secret + 2, 1));
    slugs.add(clicked(link(secret + 3).put("startsAt", "2999-01-01T00:00:00Z"), secret + 3, 1));
    slugs.add(clicked(link(secret + 4), secret + 4, 1));
    maker.edit(slugs.getLast(), "{\"password\":\"open sesame\"}").expect(200);
    slugs.add(clicked(link(secret + 5).put("password", "open sesame"), secret + 5, 1));
    maker.edit(slugs.getLast(), "{\"password\":null,\"targetUrl\":\"" + OPEN + "\"}").expect(200);
    slugs.add(clicked(link(secret + 6), secret + 6, 1));
    maker.edit(slugs.getLast(), "{\"enabled\":false}").expect(200);
    clicked(link(OPEN), OPEN, 1);

    assertThat(report(maker, "tag=" + tag).objects("destinations")).hasSize(7);
    assertThat(view(share(maker, new JsonOutput().put("tag", tag)), "").text())
        .contains("id=\"clicks\">7<", "open.example/page")
        .doesNotContain("secret.example");
    var stillProtected = new ArrayList<>(slugs);
    String opened = stillProtected.remove(4);
    assertThat(view(share(maker, new JsonOutput().put("tag", tag)), "").text())
        .contains(opened)
        .doesNotContain(stillProtected);
    assertThat(view(share(maker, new JsonOutput().put("slug", slugs.get(1))), "").text())
        .doesNotContain(slugs.get(1));
    for (String slug : slugs) {
      assertThat(view(share(maker, new JsonOutput().put("slug", slug)), "").expect(200).text())
          .contains("id=\"clicks\">1<")
          .doesNotContain("secret.example");
    }
  }

  @Test
  void titlesAreShownOnlyIfChosenAndNeverThoseOfProtectedLinks() {
    String open =
        clicked(link(OPEN).put("title", "Spring <b>poster").put("note", "Box 22"), OPEN, 2);
    String locked =
        clicked(link(OPEN).put("title", "Merger").put("password", "open sesame"), OPEN, 1);

    for (Map<String, String> subject : List.of(Map.of("tag", tag), Map.of("slug", open))) {
      var body = new JsonOutput();
      subject.forEach(body::put);
      assertThat(view(share(maker, body), "&showTitles=true").text())
          .contains(open)
          .doesNotContain("Spring");
      Reply made = share(maker, body.put("showTitles", true));
      assertThat(made.json().getBoolean("showTitles")).isTrue();
      assertThat(view(made, "").text())
          .contains("Spring &lt;b&gt;poster", open)
          .doesNotContain("Merger", locked, "Box 22");
    }
    assertThat(
            view(share(maker, new JsonOutput().put("slug", locked).put("showTitles", true)), "")
                .expect(200)
                .text())
        .doesNotContain("Merger", locked);
  }

  @Test
  void addressShowsNoMoreThanItsMakerStillSees() {
    String team = team();
    String inTeam = clicked(link(OPEN).put("team", team), OPEN, 30);
    String own = clicked(link(OPEN), OPEN, 4);
    Reply ofTeam = share(maker, new JsonOutput().put("team", team));
    Reply ofTag = share(maker, new JsonOutput().put("tag", tag));
    Reply ofTeamLink = share(maker, new JsonOutput().put("slug", inTeam));
    Reply ofOwnLink = share(maker, new JsonOutput().put("slug", own));
    assertThat(view(ofTeam, "").text()).contains("id=\"clicks\">30<");
    assertThat(view(ofTag, "").text()).contains("id=\"clicks\">34<");

    stores.sql("delete from team_member where user_id = user_named('" + name + "')");
    view(ofTeam, "").expect(404);
    view(ofTeamLink, "").expect(404);
    assertThat(view(ofTag, "").text()).contains("id=\"clicks\">4<").doesNotContain(inTeam);

    view(ofOwnLink, "").expect(200);
    maker.api("DELETE", "/links/" + own, "").expect(204);
    maker.create(link(OPEN).put("slug", own));
    view(ofOwnLink, "").expect(404);

    admin.api("PATCH", "/users/" + name, "{\"enabled\":false}").expect(200);
    view(ofTag, "").expect(404);
  }

  @Test
  void keySharesNoFurtherAndNoLongerThanItself() {
    String team = team();
    clicked(link(OPEN).put("team", team), OPEN, 30);
    clicked(link(OPEN), OPEN, 4);
    Reply byTheUser = share(maker, new JsonOutput().put("team", "-"));
    String end = "2900-01-01T00:00:00Z";
    Reply key =
        maker
            .api(
                "POST",
                "/keys",
                new JsonOutput().put("name", "team").put("team", team).put("expiresAt", end))
            .expect(201);
    Client limited = admin.withKey(key.string("key"));

    Reply made = share(limited, new JsonOutput().put("tag", tag));

    assertThat(made.string("expiresAt")).isEqualTo(end);
    assertThat(view(made, "").text()).contains("id=\"clicks\">30<");
    assertThat(limited.get("/shared-reports").objects("items")).hasSize(1);
    limited.api("DELETE", "/shared-reports/" + byTheUser.number("id"), "").expect(404);
    limited
        .api("POST", "/shared-reports", "{\"tag\":\"a\",\"expiresAt\":\"2901-01-01T00:00:00Z\"}")
        .expect(403);
    maker.api("DELETE", "/keys/" + key.number("id"), "").expect(204);
    view(made, "").expect(404);
  }

  @Test
  void addressExpires() {
    Reply made =
        share(maker, new JsonOutput().put("tag", tag).put("expiresAt", "2900-01-01T00:00:00Z"));
    view(made, "").expect(200);

    stores.sql(
        "update shared_report set expires_at = now() - interval '1 s' where id = "
            + made.number("id"));

    view(made, "").expect(404);
    guest.visit("admin/shared").expect(404);
  }

  @Test
  void badRequestIsNamed() {
    Map.of(
            "{}",
            "tag",
            "{\"slug\":\"a\",\"tag\":\"b\"}",
            "slug",
            "{\"team\":\"nothing\"}",
            "team",
            "{\"team\":\"-\",\"tag\":\" \"}",
            "tag",
            "{\"tag\":\"a\",\"from\":\"1990-01-01\"}",
            "from",
            "{\"owner\":\"admin\"}",
            "owner",
            "{\"owner\":\"nobody\"}",
            "owner",
            "{\"tag\":\"a\",\"zone\":\"Mars\"}",
            "zone",
            "{\"tag\":\"a\",\"expiresAt\":\"2001-01-01T00:00:00Z\"}",
            "expiresAt")
        .forEach(
            (body, field) ->
                assertThat(maker.api("POST", "/shared-reports", body).expect(400).string("field"))
                    .isEqualTo(field));
    maker
        .api("POST", "/shared-reports", new JsonOutput().put("slug", admin.shorten(OPEN)))
        .expectProblem(404, "not-found");
  }

  @Test
  void workspaceThatUsesTheTagLaterNeverJoins() {
    String team = team();
    clicked(link(OPEN).put("team", team), OPEN, 30);
    Reply made = share(admin, new JsonOutput().put("tag", tag));
    assertThat(made.objects("workspaces"))
        .extracting(workspace -> workspace.getString("team"))
        .containsExactly(team);

    String personal = clicked(link("https://private.example/"), "https://private.example/", 4);
    clicked(link(OPEN).put("team", team), OPEN, 2);

    assertThat(view(made, "").text())
        .contains("id=\"clicks\">32<")
        .doesNotContain(personal, "private.example");
  }

  @Test
  void guestStaysInTheRangeThatWasShared() {
    String slug = clicked(link(OPEN), OPEN, 4);
    new MadeUpClicks(stores)
        .add(idOf(stores, slug), Instant.parse("2024-03-05T12:00:00Z"), person("direct", OPEN), 9)
        .write();
    report(maker, "");

    Reply made =
        share(
            maker,
            new JsonOutput().put("tag", tag).put("from", "2024-03-04").put("to", "2024-03-10"));

    for (String more : List.of("", "&range=30d", "&from=2024-01-01")) {
      assertThat(view(made, more).text()).contains("id=\"clicks\">9<", "4 Mar 2024", "10 Mar 2024");
    }
  }

  @Test
  void managerListsAndRevokesWhatAViewerSharedOfTheTeam() {
    TestTeam team = TestTeam.create(stores, admin);
    Client viewer = team.viewer().client();
    String slug = team.editor().client().create(team.link(OPEN).put("tags", List.of(tag)));
    viewer.create(link(OPEN));
    share(viewer, new JsonOutput().put("team", "-").put("name", "Own"));
    share(viewer, new JsonOutput().put("slug", slug).put("name", "One link"));
    Reply made = share(viewer, new JsonOutput().put("tag", tag).put("name", "Für die Druckerei"));
    String path = "/shared-reports/" + made.number("id");

    Reply listed = team.manager().client().get("/shared-reports");
    assertThat(listed.each("name")).containsExactly("Für die Druckerei", "One link");
    assertThat(listed.objects("items").getFirst().getJsonArray("workspaces")).hasSize(1);
    assertThat(view(made, "").text()).doesNotContain("Druckerei");
    assertThat(team.editor().client().get("/shared-reports").objects("items")).isEmpty();
    team.editor().client().api("DELETE", path, "").expect(404);
    team.manager().client().api("DELETE", path, "").expect(204);
    view(made, "").expect(404);
  }

  @Test
  void reportAndFeedFollowARenameAndEndWithTheTag() {
    String slug = clicked(link(OPEN), OPEN, 5);
    Reply made = share(maker, new JsonOutput().put("tag", tag));
    FeedReader feed = subscribe(maker);

    rename(maker, tag, tag + "-old", "").expect(200);
    String later = clicked(link(OPEN), OPEN, 70);
    maker.edit(later, "{\"title\":\"The new campaign\"}").expect(200);
    maker.edit(slug, "{\"title\":\"The old one\"}").expect(200);

    assertThat(view(made, "").text()).contains("id=\"clicks\">5<").doesNotContain(later);
    assertThat(maker.get(feed.path()).string("tag")).isEqualTo(tag + "-old");

    maker.api("DELETE", "/tags/" + tag + "-old", "").expect(204);
    rename(maker, tag, tag + "-old", "").expect(200);

    view(made, "").expect(404);
    assertThat(maker.get(feed.path()).string("state")).isEqualTo("ended");
    assertThat(feed.awaitEvents(2)).containsExactly("link.updated " + slug, "link.updated " + slug);
    stores.sql(
        "update subscription set ended_at = now() - interval '2 minutes' where id = '"
            + feed.id
            + "'");
    feed.readPage(maker, 10).expectProblem(410, "subscription-ended");
    feed.rewind();
    assertThat(feed.readPage(maker, 10).expect(200).objects("items")).hasSize(2);
  }

  @Test
  void memberNeitherMovesNorEndsAnAdminsSubscriptionToEverything() {
    FeedReader feed = subscribe(admin);
    maker.create(link(OPEN));

    rename(maker, tag, "mine", "").expectProblem(409, "tag-in-use");
    maker.api("DELETE", "/tags/" + tag, "").expect(204);

    Reply subscription = admin.get(feed.path());
    assertThat(List.of(subscription.string("tag"), subscription.string("state")))
        .containsExactly(tag, "active");
    admin.api("DELETE", feed.path(), "").expect(204);
  }

  @Test
  void mergeNamesWhatItWouldEndAndAsks() {
    String slug = clicked(link(OPEN), OPEN, 5);
    clicked(link(OPEN).put("tags", List.of("secret")), OPEN, 70);
    Reply made = share(maker, new JsonOutput().put("tag", tag).put("name", "Printer"));
    FeedReader feed = subscribe(maker);

    assertThat(rename(maker, "secret", tag, "").expectProblem(409, "tag-in-use").string("detail"))
        .contains("“Printer” would gain these links");
    assertThat(rename(maker, tag, "secret", "").expectProblem(409, "tag-in-use").string("detail"))
        .contains(
            "the shared report “Printer” would end", "an event feed of " + name + " would end");
    assertThat(maker.get("/links?tag=" + tag).each("slug")).containsExactly(slug);
    view(made, "").expect(200);

    rename(maker, tag, "secret", "?confirm=true").expect(200);
    view(made, "").expect(404);
    assertThat(maker.get(feed.path()).string("state")).isEqualTo("ended");
  }

  @Test
  void changeToATagInOneWorkspaceEndsNothingThatAlsoCoversAnother() {
    Client colleague = newMember();
    Client third = newMember();
    clicked(link(OPEN), OPEN, 5);
    colleague.create(link(OPEN));
    third.create(link(OPEN));
    Reply made = share(admin, new JsonOutput().put("tag", tag).put("name", "Board"));
    Reply own = share(maker, new JsonOutput().put("tag", tag));

    assertThat(rename(colleague, tag, "mine", "").expectProblem(409, "tag-in-use").string("detail"))
        .contains("a report that admin has shared would lose these links")
        .doesNotContain("Board", name);
    rename(colleague, tag, "mine", "?confirm=true").expect(200);
    third.api("DELETE", "/tags/" + tag, "").expect(204);
    new MadeUpClicks(stores)
        .add(idOf(stores, third.create(link(OPEN))), Instant.now(), person("direct", OPEN), 70)
        .write();
    report(third, "");

    assertThat(List.of(made, own))
        .allSatisfy(each -> assertThat(view(each, "").text()).contains("id=\"clicks\">5<"));
  }

  private FeedReader subscribe(Client client) {
    return new FeedReader(
        client, new JsonOutput().put("types", List.of("link.updated")).put("tag", tag));
  }

  private static Reply rename(Client client, String from, String to, String query) {
    return client.api("PATCH", "/tags/" + from + query, new JsonOutput().put("name", to));
  }

  private String team() {
    String team = Fixtures.unique("team");
    admin.api("POST", "/teams", new JsonOutput().put("name", team)).expect(201);
    admin.api("PUT", "/teams/" + team + "/members/" + name, "{\"role\":\"manager\"}").expect(200);
    return team;
  }

  private JsonOutput link(String target) {
    return new JsonOutput().put("targetUrl", target).put("tags", List.of(tag));
  }

  private String clicked(JsonOutput link, String target, long clicks) {
    String slug = maker.create(link);
    new MadeUpClicks(stores)
        .add(idOf(stores, slug), Instant.now(), person("direct", target), clicks)
        .write();
    report(maker, "");
    return slug;
  }

  private static Reply share(Client client, JsonOutput what) {
    return client.api("POST", "/shared-reports", what).expect(201);
  }

  private Reply view(Reply made, String more) {
    assertThat(made.string("url")).startsWith(guest.address() + "/admin/shared?token=");
    return guest.visit(made.string("url").substring(guest.address().length() + 1) + more);
  }
}
