package shortlink.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static shortlink.testing.Fixtures.unique;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import shortlink.testing.Client;
import shortlink.testing.JsonOutput;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;
import shortlink.testing.TestTeam;

/** Links in teams. {@code RoleMatrixIT} holds who may use each route. */
class WorkspacesIT extends ServiceTest {
  private final TestTeam team = TestTeam.create(stores, admin);
  private final Client editor = team.editor().client();
  private final Client manager = team.manager().client();

  @Test
  void linkMovesWithItsHistoryAndClicksAndLeavesOnlyWithAManager() {
    String slug = editor.shorten("https://example.com/");
    admin.visit(slug).expect(302);
    await().until(() -> editor.get("/links/" + slug).number("clicks") == 1);
    manager.get("/links/" + slug).expect(404);

    assertThat(
            editor
                .edit(slug, new JsonOutput().put("team", team.name().toUpperCase(Locale.ROOT)))
                .expect(200)
                .string("team"))
        .isEqualTo(team.name());
    Reply seen = team.viewer().client().get("/links/" + slug).expect(200);
    assertThat(seen.string("owner")).isEqualTo(team.editor().name());
    assertThat(seen.number("clicks")).isEqualTo(1);
    assertThat(Instant.parse(seen.string("lastClickAt")))
        .isAfter(Instant.parse(seen.string("createdAt")));
    assertThat(manager.get("/links/" + slug + "/history").objects("items")).hasSize(2);

    editor.edit(slug, "{\"team\":null}").expectProblem(403, "forbidden");
    manager.edit(slug, "{\"team\":null}").expect(200);
    manager.get("/links/" + slug).expect(404);
    editor.get("/links/" + slug).expect(200);
  }

  @Test
  void onlyAnEditorPutsLinksIntoATeam() {
    team.viewer()
        .client()
        .api("POST", "/links", team.link("example.com"))
        .expectProblem(403, "forbidden");
    newMember().api("POST", "/links", team.link("example.com")).expectProblem(400, "invalid-field");
  }

  @Test
  void teamsLinksOutliveItsMembers() {
    String slug = editor.create(team.link("https://example.com/kept"));
    admin.api("DELETE", "/users/" + team.editor().name(), "").expect(204);
    assertThat(manager.get("/links/" + slug).json().isNull("owner")).isTrue();
    assertThat(admin.visit(slug).location()).isEqualTo("https://example.com/kept");
    assertThat(admin.get("/links?public=true&limit=1000").each("slug")).doesNotContain(slug);
    assertThat(manager.edit(slug, "{\"team\":null}").expect(200).string("owner"))
        .isEqualTo(team.manager().name());
  }

  @Test
  void pagesMergeEveryWorkspaceInOrder() {
    TestTeam second = TestTeam.create(stores, admin);
    stores.sql(
        "insert into team_member select t.id, u.id, 'viewer' from team t, app_user u where t.name = '%s' and u.name = '%s'"
            .formatted(second.name(), team.editor().name()));
    var made = new ArrayList<String>();
    for (int i = 0; i < 3; i++) {
      made.add(
          editor.create(
              new JsonOutput().put("targetUrl", "example.com").put("tags", List.of("all"))));
      made.add(manager.create(team.link("example.com").put("tags", List.of("all", "ours"))));
      made.add(
          second.editor().client().create(second.link("example.com").put("tags", List.of("all"))));
      manager.shorten("https://example.com/private");
    }
    for (String query : List.of("", "&tag=all", "&sort=clicks", "&q=example")) {
      var listed = new ArrayList<String>();
      for (String cursor = ""; cursor != null; ) {
        Reply page = editor.get("/links?count=true&limit=2&cursor=" + cursor + query).expect(200);
        assertThat(page.number("total")).isEqualTo(9);
        listed.addAll(page.each("slug"));
        cursor = page.json().getString("nextCursor", null);
      }
      assertThat(listed).as(query).isEqualTo(made.reversed());
    }
    assertThat(editor.get("/links?team=-").each("slug")).hasSize(3);
    assertThat(editor.get("/links?team=" + team.name()).each("owner"))
        .containsOnly(team.manager().name())
        .hasSize(3);
    assertThat(editor.get("/links?owner=" + team.manager().name()).each("team"))
        .containsOnly(team.name())
        .hasSize(3);
    assertThat(editor.get("/tags").objects("items"))
        .map(tag -> tag.getString("name") + tag.getInt("links"))
        .containsExactly("all9", "ours3");

    assertThat(editor.api("PATCH", "/tags/all", "{\"name\":\"renamed\"}").number("links"))
        .as("not where they only view")
        .isEqualTo(6);
  }

  @Test
  void reservedDomainTakesOnlyItsTeamsLinks() {
    String host = unique("brand") + ".example";
    Reply domain =
        admin
            .api(
                "POST",
                "/domains",
                new JsonOutput().put("host", host).put("teams", List.of(team.name())))
            .expect(201);
    assertThat(domain.json().getJsonArray("teams").getString(0)).isEqualTo(team.name());
    editor
        .api("POST", "/links?domain=" + host, "{\"targetUrl\":\"example.com\"}")
        .expectProblem(403, "forbidden");
    String link = editor.create(team.link("example.com").put("domain", host)) + "?domain=" + host;
    manager.edit(link, "{\"team\":null}").expectProblem(403, "forbidden");
    manager.api("DELETE", "/links/" + link, "").expect(204);
    admin.api("DELETE", "/domains/" + host, "").expect(204);
  }

  @Test
  void externalIdIsUniqueWithinItsWorkspace() {
    String id = unique("order");
    String inTeam = editor.create(team.link("example.com").put("externalId", id));
    manager
        .api("POST", "/links", team.link("example.com").put("externalId", id))
        .expectProblem(409, "external-id-taken");
    String own =
        editor.create(new JsonOutput().put("targetUrl", "example.com").put("externalId", id));
    editor
        .edit(own, new JsonOutput().put("team", team.name()))
        .expectProblem(409, "external-id-taken");
    assertThat(manager.get("/links?externalId=" + id).each("slug")).containsExactly(inTeam);
  }
}
