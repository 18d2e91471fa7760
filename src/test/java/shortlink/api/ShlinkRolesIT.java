package shortlink.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static shortlink.api.Shlink.refused;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.ServiceTest;

class ShlinkRolesIT extends ServiceTest {
  private static final String TARGET = "https://example.com/";

  private final String team = Fixtures.unique("team");
  private final String tag = Fixtures.unique("tag");
  private final String slug = Fixtures.unique("shared");
  private final Client editor = admin.withKey(stores.addMember(team + "-editor"));
  private final Client viewer = admin.withKey(stores.addMember(team + "-viewer"));

  @BeforeEach
  void makeATeamWithALink() {
    admin.api("POST", "/teams", new JsonOutput().put("name", team)).expect(201);
    for (String role : List.of("editor", "viewer")) {
      admin
          .api(
              "PUT",
              "/teams/" + team + "/members/" + team + "-" + role,
              new JsonOutput().put("role", role))
          .expect(200);
    }
    editor.create(
        new JsonOutput()
            .put("targetUrl", TARGET)
            .put("slug", slug)
            .put("team", team)
            .put("tags", List.of(tag)));
  }

  @Test
  void aStrangerFindsNothing() {
    var stranger = new Shlink(newMember());
    for (String method : List.of("GET", "PATCH", "DELETE")) {
      assertThat(
              refused(
                      stranger.call(
                          method, "/short-urls/" + slug, method.equals("PATCH") ? "{}" : ""),
                      404,
                      "short-url-not-found")
                  .string("shortCode"))
          .isEqualTo(slug);
    }
    refused(stranger.get("/short-urls/" + slug + "/redirect-rules"), 404, "short-url-not-found");
    refused(stranger.call("PUT", "/tags", renaming()), 404, "tag-not-found");
    stranger.call("DELETE", "/tags?tags%5B%5D=" + tag, "").expect(204);
    admin.visit(slug).expect(302);
    await().until(() -> visits(new Shlink(viewer)) == 1);

    assertThat(visits(stranger)).isZero();
    assertThat(stranger.list("", "shortCode")).isEmpty();
    assertThat(stranger.get("/tags").text() + stranger.get("/tags/stats").text())
        .doesNotContain(tag);
    assertThat(new Shlink(admin).list("tags%5B%5D=" + tag, "shortCode")).containsExactly(slug);
  }

  @Test
  void aViewerAndAReadOnlyKeyReadAndChangeNothing() {
    var readOnly = new Shlink(keyOf(editor, new JsonOutput().put("readOnly", true)));
    for (Shlink reader : List.of(new Shlink(viewer), readOnly)) {
      assertThat(reader.list("", "shortCode")).containsExactly(slug);
      refused(reader.call("PATCH", "/short-urls/" + slug, "{\"title\":\"x\"}"), 403, "forbidden");
      refused(reader.call("DELETE", "/short-urls/" + slug, ""), 403, "forbidden");
      refused(
          reader.call("POST", "/short-urls/" + slug + "/redirect-rules", "{\"redirectRules\":[]}"),
          403,
          "forbidden");
      refused(
          reader.call("PATCH", "/domains/redirects", "{\"domain\":\"127.0.0.1\"}"),
          403,
          "forbidden");
      String type = reader.equals(readOnly) ? "forbidden" : "forbidden-tag-operation";
      refused(reader.call("PUT", "/tags", renaming()), 403, type);
      refused(reader.call("DELETE", "/tags?tags%5B%5D=" + tag, ""), 403, type);
    }
    refused(readOnly.call("POST", "/short-urls", reusing()), 403, "forbidden");
    assertThat(editor.get("/links/" + slug).number("version")).isOne();
  }

  @Test
  void aTeamsKeyMakesAndFindsLinksOnlyInItsTeam() {
    String own = new Shlink(editor).create(reusing());
    var limited =
        new Shlink(keyOf(admin, new JsonOutput().put("team", team).put("owner", team + "-editor")));

    assertThat(own).isNotEqualTo(slug);
    assertThat(limited.create(reusing())).isEqualTo(slug);
    String made = limited.create(new JsonOutput().put("longUrl", TARGET + "new"));
    assertThat(editor.get("/links/" + made).string("team")).isEqualTo(team);
    assertThat(limited.list("", "shortCode")).containsExactly(made, slug);
    refused(limited.get("/short-urls/" + own), 404, "short-url-not-found");
  }

  private Client keyOf(Client user, JsonOutput limits) {
    return user.withKey(
        user.api("POST", "/keys", limits.put("name", "Shlink client")).expect(201).string("key"));
  }

  private static int visits(Shlink shlink) {
    return shlink
        .get("/visits")
        .json()
        .getValue("/visits/nonOrphanVisits")
        .asJsonObject()
        .getInt("total");
  }

  private JsonOutput renaming() {
    return new JsonOutput().put("oldName", tag).put("newName", tag + "2");
  }

  private static JsonOutput reusing() {
    return new JsonOutput().put("longUrl", TARGET).put("findIfExists", true);
  }
}
