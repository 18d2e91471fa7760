package shortlink.team;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static shortlink.testing.Fixtures.unique;

import java.net.URLEncoder;
import java.util.Locale;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shortlink.testing.Client;
import shortlink.testing.JsonOutput;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;

class TeamsApiIT extends ServiceTest {
  private final String team = unique("team");
  private final String path = "/teams/" + team;

  @BeforeEach
  void addTeam() {
    admin.api("POST", "/teams", named(team)).expect(201);
  }

  @Test
  void teamIsAddedChangedAndRemoved() {
    String name = unique("Vertrieb/Süd");
    String odd = "/teams/" + URLEncoder.encode(name, UTF_8);

    assertThat(
            admin
                .api("POST", "/teams", named(name).put("group", "sales"))
                .expect(201)
                .string("group"))
        .isEqualTo("sales");
    admin
        .api("POST", "/teams", named(name.toUpperCase(Locale.ROOT)))
        .expectProblem(409, "name-taken");
    assertThat(admin.api("PATCH", odd, "{}").expect(200).string("group")).isEqualTo("sales");
    assertThat(admin.api("PATCH", odd, "{\"group\":null}").expect(200).json().isNull("group"))
        .isTrue();
    admin.api("DELETE", odd, "").expect(204);
    admin.get(odd).expectProblem(404, "not-found");
  }

  @ParameterizedTest
  @ValueSource(strings = {" ", "-", "..", "a\nb"})
  void nameThatMeansSomethingElseIsRefused(String name) {
    assertThat(admin.api("POST", "/teams", named(name)).expect(400).string("field"))
        .isEqualTo("name");
  }

  @Test
  void managerManagesMembersAndTheChangeHoldsAtOnce() {
    Client manager = member("manager");
    String name = unique("member");
    Client colleague = admin.withKey(stores.addMember(name));
    String slug = manager.create(link());
    colleague.get(path + "/members").expect(404);

    manager.api("PUT", path + "/members/" + name, role("viewer")).expect(200);
    colleague.get("/links/" + slug).expect(200);
    assertThat(colleague.get("/teams").each("role")).containsExactly("viewer");
    assertThat(colleague.get(path + "/members").each("name")).contains(name).hasSize(2);
    colleague.api("PUT", path + "/members/" + name, role("manager")).expect(403);

    manager.api("DELETE", path + "/members/" + name, "").expect(204);
    colleague.get("/links/" + slug).expect(404);
    manager.api("DELETE", path + "/members/" + name, "").expect(404);
    manager.api("PUT", path + "/members/" + unique("nobody"), role("viewer")).expect(404);
    manager.api("DELETE", path, "").expect(403);
  }

  @Test
  void teamIsRemovedOnlyOnceItsLinksAreBeyondRestoring() {
    String slug = admin.create(link());
    admin.api("DELETE", path, "").expectProblem(409, "team-in-use");
    admin.api("DELETE", "/links/" + slug, "").expect(204);
    admin.api("DELETE", path, "").expectProblem(409, "team-in-use");

    stores.sql("update link set target_url = '' where slug = '" + slug + "'");
    admin.api("DELETE", path, "").expect(204);
  }

  @Test
  void teamsKeyReachesOnlyItsTeam() {
    Client manager = member("manager");
    String own = manager.shorten("https://example.com/own");
    long wideKey = manager.get("/keys").objects("items").getFirst().getInt("id");
    Client limited =
        admin.withKey(
            manager.api("POST", "/keys", named("CI").put("team", team)).expect(201).string("key"));

    limited.get("/links/" + own).expect(404);
    assertThat(limited.api("POST", "/keys", named("Child")).expect(201).string("team"))
        .isEqualTo(team);
    assertThat(limited.get("/keys").each("name")).containsExactly("Child", "CI");
    limited.api("DELETE", "/keys/" + wideKey, "").expect(404);
  }

  @Test
  void teamsKeysAreForItsManagers() {
    Client editor = member("editor");
    Client manager = member("manager");
    editor.api("POST", "/keys", named("Mine").put("team", team)).expect(403);
    editor.get("/keys?team=" + team).expect(403);
    newMember().api("POST", "/keys", named("Mine").put("team", team)).expect(400);

    Reply key = admin.api("POST", "/keys", named("Theirs").put("team", team)).expect(201);
    admin.withKey(key.string("key")).get("/users").expect(403);
    assertThat(manager.get("/keys?team=" + team).each("owner")).containsExactly("admin");
    editor.api("DELETE", "/keys/" + key.number("id"), "").expect(404);
    manager.api("DELETE", "/keys/" + key.number("id"), "").expect(204);
  }

  @Test
  void adminMakesAKeyForAnotherUser() {
    String name = unique("robot");
    stores.addMember(name);
    JsonOutput wanted = named("For a robot").put("owner", name);

    newMember().api("POST", "/keys", wanted).expect(403);
    Reply key = admin.api("POST", "/keys", wanted).expect(201);
    assertThat(admin.withKey(key.string("key")).get("/keys").each("owner")).containsOnly(name);
    admin.api("POST", "/keys", wanted.put("team", team)).expect(400);
  }

  @Test
  void keyExpiresAndMakesNothingThatOutlivesIt() {
    Client user = newMember();
    user.api("POST", "/keys", named("Past").put("expiresAt", "2001-01-01T00:00:00Z")).expect(400);
    Reply key =
        user.api("POST", "/keys", named("Brief").put("expiresAt", "2090-01-01T00:00:00Z"))
            .expect(201);
    Client brief = admin.withKey(key.string("key"));

    assertThat(brief.api("POST", "/keys", named("Child")).string("expiresAt"))
        .isEqualTo("2090-01-01T00:00:00Z");
    brief
        .api("POST", "/keys", named("Longer").put("expiresAt", "2091-01-01T00:00:00Z"))
        .expect(403);
    stores.sql("update api_key set expires_at = now() where id = " + key.number("id"));
    brief.get("/keys").expect(401);
  }

  @Test
  void keyShowsItsPrefixAndLastUse() {
    Client user = newMember();
    Reply key = user.api("POST", "/keys", named("Used")).expect(201);
    assertThat(key.string("key")).startsWith(key.string("prefix"));
    assertThat(key.json().isNull("lastUsedAt")).isTrue();

    admin.withKey(key.string("key")).get("/links").expect(200);
    await().until(() -> !user.get("/keys").objects("items").getFirst().isNull("lastUsedAt"));
  }

  private Client member(String role) {
    String name = unique(role);
    Client client = admin.withKey(stores.addMember(name));
    admin.api("PUT", path + "/members/" + name, role(role)).expect(200);
    return client;
  }

  private JsonOutput link() {
    return new JsonOutput().put("targetUrl", "https://example.com/").put("team", team);
  }

  private static JsonOutput named(String name) {
    return new JsonOutput().put("name", name);
  }

  private static JsonOutput role(String role) {
    return new JsonOutput().put("role", role);
  }
}
