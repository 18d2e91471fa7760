package shortlink.account;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static shortlink.testing.Fixtures.unique;

import java.net.URLEncoder;
import java.util.List;
import org.junit.jupiter.api.Test;
import shortlink.testing.Client;
import shortlink.testing.FeedReader;
import shortlink.testing.JsonOutput;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;
import shortlink.testing.Shared;
import shortlink.testing.TestTeam;

class AccountsApiIT extends ServiceTest {
  @Test
  void userIsAddedChangedAndRemoved() {
    String name = unique("team/é");
    String path = "/users/" + URLEncoder.encode(name, UTF_8);

    Reply added = admin.api("POST", "/users", user(name, "a long password")).expect(201);

    assertThat(added.json().keySet())
        .containsExactlyInAnyOrder(
            "name",
            "role",
            "enabled",
            "createdAt",
            "lastSignInAt",
            "hasPassword",
            "secondFactor",
            "singleSignOn",
            "lapsed");
    assertThat(added.string("role")).isEqualTo("member");
    assertThat(
            stores.sql("select password_hash from app_user where name = '" + name + "'").getFirst())
        .startsWith("pbkdf2-sha256$600000$");
    admin
        .api("POST", "/users", user(name.replace("team", "TEAM"), "a long password"))
        .expectProblem(409, "name-taken");
    assertThat(admin.api("PATCH", path, "{\"role\":\"admin\"}").expect(200).string("role"))
        .isEqualTo("admin");
    assertThat(admin.get("/users").each("name")).contains(name);
    admin.api("DELETE", path, "").expect(204);
    admin.get(path).expectProblem(404, "not-found");
  }

  @Test
  void badUserIsRefusedByField() {
    assertThat(refusedField(user(" ", "a long password"))).isEqualTo("name");
    assertThat(refusedField(user("a\0", "a long password"))).isEqualTo("name");
    assertThat(refusedField(user("short", "short"))).isEqualTo("password");
    assertThat(refusedField(user("boss", "a long password").put("role", "boss"))).isEqualTo("role");
    admin.get("/users/a%01").expect(404);
  }

  @Test
  void nullDoesNotEnableAUser() {
    String name = unique("member");
    Client member = admin.withKey(stores.addMember(name));
    admin.api("PATCH", "/users/" + name, "{\"enabled\":false}").expect(200);

    Reply refusal = admin.api("PATCH", "/users/" + name, "{\"enabled\":null}");

    assertThat(refusal.expectProblem(400, "invalid-field").string("field")).isEqualTo("enabled");
    member.get("/links").expect(401);
  }

  @Test
  void userWithLinksIsNotRemoved() {
    String name = unique("member");
    Client member = admin.withKey(stores.addMember(name));
    member.shorten("https://example.com/");

    admin.api("DELETE", "/users/" + name, "").expectProblem(409, "user-has-links");

    member.get("/links").expect(200);
  }

  @Test
  void keyIsShownOnceAndStopsOnEveryNodeWhenRevoked() {
    Client member = newMember();
    Reply issued =
        member.api("POST", "/keys", "{\"name\":\"Prometheus\",\"readOnly\":true}").expect(201);
    Client reader = Shared.secondNode().admin().withKey(issued.string("key"));

    assertThat(reader.get("/keys").expect(200).text())
        .contains("Prometheus")
        .doesNotContain(issued.string("key"));
    assertThat(stores.sql("select key_hash from api_key")).doesNotContain(issued.string("key"));

    member.api("DELETE", "/keys/" + issued.number("id"), "").expect(204);
    reader.get("/keys").expectProblem(401, "unauthorized");
  }

  @Test
  void keyEndsWithTheKeyThatMadeIt() {
    Client member = newMember();
    String key = "{\"name\":\"Another\"}";
    Reply leaked = member.api("POST", "/keys", key).expect(201);
    Client child =
        member.withKey(
            member.withKey(leaked.string("key")).api("POST", "/keys", key).string("key"));
    Client grandchild = member.withKey(child.api("POST", "/keys", key).string("key"));
    grandchild.get("/links").expect(200);

    member.api("DELETE", "/keys/" + leaked.number("id"), "").expect(204);

    grandchild.get("/links").expect(401);
    assertThat(member.get("/keys").each("name")).containsExactly("test");
    assertThat(
            admin.get("/audit?action=key.revoked&actor=" + leaked.string("owner")).objects("items"))
        .hasSize(3);
  }

  @Test
  void keyThatAnAdminIssuedToSomeoneElseOutlivesThatAdmin() {
    String leaver = unique("leaver");
    String colleague = unique("member");
    Client asLeaver = admin.withKey(stores.addMember(leaver));
    stores.addMember(colleague);
    admin.api("PATCH", "/users/" + leaver, "{\"role\":\"admin\"}").expect(200);
    String key =
        asLeaver
            .api("POST", "/keys", new JsonOutput().put("name", "CI").put("owner", colleague))
            .string("key");

    admin.api("DELETE", "/users/" + leaver, "").expect(204);

    admin.withKey(key).get("/links").expect(200);
  }

  @Test
  void keyThatExpiresGivesNobodyLastingAccessButCanTakeItAway() {
    Reply key =
        admin.api("POST", "/keys", "{\"name\":\"Brief\",\"expiresAt\":\"2090-01-01T00:00:00Z\"}");
    Client brief = admin.withKey(key.expect(201).string("key"));
    TestTeam team = TestTeam.create(stores, admin);
    String user = "/users/" + team.viewer().name();
    String teamPath = "/teams/" + team.name();
    String member = teamPath + "/members/" + team.viewer().name();
    JsonOutput named = new JsonOutput().put("name", unique("new"));
    var hook =
        new FeedReader(
            team.manager().client(),
            "{\"types\":[\"link.broken\"],\"url\":\"http://127.0.0.1:9/\"}");
    stores.sql("update app_user set subject = name where name = '" + team.viewer().name() + "'");
    brief.api("PATCH", user, "{\"role\":\"member\",\"enabled\":false}").expect(200);

    assertThat(
            List.of(
                brief.api("POST", "/users", user(unique("new"), "a long password")),
                brief.api("PATCH", user, "{\"password\":\"a long password\"}"),
                brief.api("PATCH", user, "{\"role\":\"admin\"}"),
                brief.api("PATCH", user, "{\"enabled\":true}"),
                brief.api("PATCH", user, "{\"singleSignOn\":false}"),
                brief.api("DELETE", user, ""),
                brief.api("POST", "/users/" + team.editor().name() + "/password-reset", ""),
                brief.api("POST", "/invitations", named),
                brief.api("POST", hook.path() + "/secret", ""),
                brief.api("PUT", member, "{\"role\":\"manager\"}"),
                brief.api("PATCH", teamPath, "{\"group\":\"everyone\"}"),
                brief.api("POST", "/teams", "{\"name\":\"New\",\"group\":\"everyone\"}")))
        .allSatisfy(
            reply ->
                assertThat(reply.expectProblem(403, "forbidden").string("detail"))
                    .contains("expires at 2090"));

    assertThat(
            brief
                .api("POST", "/keys", named.put("owner", team.editor().name()))
                .string("expiresAt"))
        .isEqualTo(key.string("expiresAt"));
    brief.api("PATCH", teamPath, "{\"group\":null}").expect(200);
    brief.api("DELETE", member, "").expect(204);
    brief.api("DELETE", "/users/" + team.editor().name(), "").expect(204);
    admin.api("DELETE", "/keys/" + key.number("id"), "").expect(204);
  }

  @Test
  void onlyAnAdminListsAnothersKeys() {
    String name = unique("member");
    stores.addMember(name);

    assertThat(admin.get("/keys?owner=" + name).each("name")).containsExactly("test");
    newMember().get("/keys?owner=" + name).expectProblem(403, "forbidden");
  }

  @Test
  void userHasAtMostFiftyKeys() {
    Client member = newMember();
    String key = "{\"name\":\"Another\"}";
    for (int held = 1; held < ApiKeys.MAX_PER_USER - 1; held++) {
      member.api("POST", "/keys", key).expect(201);
    }
    long last = member.api("POST", "/keys", key).expect(201).number("id");

    member.api("POST", "/keys", key).expectProblem(409, "too-many-keys");
    member.api("DELETE", "/keys/" + last, "").expect(204);
    member.api("POST", "/keys", key).expect(201);
  }

  private String refusedField(JsonOutput user) {
    return admin.api("POST", "/users", user).expect(400).string("field");
  }

  private static JsonOutput user(String name, String password) {
    return new JsonOutput().put("name", name).put("password", password);
  }
}
