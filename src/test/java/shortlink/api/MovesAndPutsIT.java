package shortlink.api;

import static org.assertj.core.api.Assertions.assertThat;
import static shortlink.testing.Fixtures.unique;

import jakarta.json.JsonObject;
import java.util.List;
import org.junit.jupiter.api.Test;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;
import shortlink.testing.TestTeam;

class MovesAndPutsIT extends ServiceTest {
  private static final String MOVE =
      "{\"moveTargets\":{\"from\":\"old.example/shop\",\"to\":\"https://new.example\"}}";

  private final Client member = newMember();

  @Test
  void moveChangesEveryUrlOfOnesOwnLinksAndCanBeUndone() {
    String plain = member.shorten("https://old.example/shop/1?a=b");
    String branched =
        member.create(
            """
            {"targetUrl": "https://other.example/", "goneUrl": "http://old.example/shop",
             "rules": [{"device": "ios", "targetUrl": "https://old.example/shop/ios"}],
             "split": [{"weight": 1, "targetUrl": "https://old.example/shop#b"}]}
            """);
    String alike = member.shorten("https://old.example/shopping");
    member.shorten("https://other.example/");
    String strangers = newMember().shorten("https://old.example/shop/1");

    Reply dry = member.api("POST", "/bulk/edit?dryRun=true", MOVE).expect(200);
    assertThat(
            dry.objects("sample").stream()
                .map(url -> url.getString("before") + " " + url.getString("after")))
        .containsExactlyInAnyOrder(
            "https://old.example/shop/1?a=b https://new.example/1?a=b",
            "http://old.example/shop https://new.example",
            "https://old.example/shop/ios https://new.example/ios",
            "https://old.example/shop#b https://new.example#b");
    assertThat(admin.visit(plain).location()).isEqualTo("https://old.example/shop/1?a=b");

    Reply job = member.api("POST", "/bulk/edit?wait=true", MOVE).expect(200);

    assertThat(List.of(job.number("matched"), job.number("changed"))).containsExactly(3L, 2L);
    assertThat(admin.visit(plain).location()).isEqualTo("https://new.example/1?a=b");
    assertThat(member.get("/links/" + plain).number("version")).isEqualTo(2);
    assertThat(member.get("/links/" + branched).text())
        .doesNotContain("old.example")
        .contains("other.example");
    assertThat(admin.visit(alike).location()).isEqualTo("https://old.example/shopping");
    assertThat(admin.visit(strangers).location()).isEqualTo("https://old.example/shop/1");

    member.api("POST", "/bulk/jobs/" + job.string("id") + "/undo?wait=true", "").expect(200);

    assertThat(admin.visit(plain).location()).isEqualTo("https://old.example/shop/1?a=b");
    assertThat(member.get("/links/" + branched).text()).doesNotContain("new.example");
  }

  @Test
  void moveIsCheckedLikeAnyTargetAndWidensNoOtherEdit() {
    String longest = member.shorten("https://old.example/shop/" + "a".repeat(7_970));

    assertThat(
            member
                .api("POST", "/bulk/edit", MOVE.replace("https://new", "javascript:new"))
                .expect(400)
                .string("field"))
        .isEqualTo("moveTargets.to");
    member
        .api("POST", "/bulk/edit", MOVE.replaceFirst("\\{", "{\"addTags\":[\"a\"],"))
        .expectProblem(400, "bad-request");
    assertThat(
            member
                .api(
                    "POST",
                    "/bulk/edit?wait=true",
                    MOVE.replace("new.example", "new.example/" + "b".repeat(40)))
                .objects("refusals"))
        .singleElement()
        .satisfies(refusal -> assertThat(refusal.toString()).contains(longest, "8000 bytes"));
  }

  @Test
  void putCreatesThenReplacesAndKeepsWhatItDoesNotName() {
    TestTeam team = TestTeam.create(stores, admin);
    Client editor = team.editor().client();
    String path = "/links/" + unique("put");
    JsonOutput first =
        team.link("example.com/a").put("title", "A").put("password", "secret").put("maxClicks", 5);

    assertThat(team.manager().client().api("PUT", path, first).expect(201).location())
        .endsWith(path);
    Reply read = editor.get(path);
    assertThat(editor.api("PUT", path, read.text()).expect(200).json()).isEqualTo(read.json());

    JsonObject replaced =
        editor
            .api("PUT", path, "{\"targetUrl\":\"example.com/b\"}", "If-Match", "\"1\"")
            .expect(200)
            .json();

    assertThat(replaced.getString("targetUrl")).isEqualTo("https://example.com/b");
    assertThat(replaced.isNull("title") && replaced.isNull("maxClicks")).isTrue();
    assertThat(replaced.getBoolean("hasPassword")).isTrue();
    assertThat(replaced.getString("team")).isEqualTo(team.name());
    assertThat(replaced.getString("owner")).isEqualTo(team.manager().name());
  }

  @Test
  void putRefusesWhatAnEditOrACreateWould() {
    TestTeam team = TestTeam.create(stores, admin);
    Client editor = team.editor().client();
    String path = "/links/" + editor.create(team.link("example.com/a"));
    String alias = unique("alias");
    String body = "{\"targetUrl\":\"example.com/b\"}";
    editor.api("POST", path + "/aliases", new JsonOutput().put("slug", alias)).expect(201);

    member.api("PUT", path, body).expectProblem(409, "slug-taken");
    team.viewer().client().api("PUT", path, body).expectProblem(403, "forbidden");
    editor.api("PUT", "/links/" + alias, body).expectProblem(409, "is-alias");
    editor.api("PUT", path, body, "If-Match", "\"1\"").expectProblem(412, "version-conflict");
    editor
        .api("PUT", "/links/" + unique("put"), body, "If-Match", "\"1\"")
        .expectProblem(412, "version-conflict");
    editor.api("PUT", path, "{\"title\":\"A\"}").expectProblem(400, "invalid-field");
    editor
        .api("PUT", path, body.replace("}", ",\"titel\":\"A\"}"))
        .expectProblem(400, "unknown-field");
    editor.api("PUT", "/links/a%20b", body).expectProblem(400, "invalid-slug");
    assertThat(editor.get(path).string("targetUrl")).isEqualTo("https://example.com/a");
  }

  @Test
  void putsAtOnceMakeOneLink() {
    String path = "/links/" + unique("put");

    assertThat(
            Fixtures.together(
                6,
                i -> member.api("PUT", path, "{\"targetUrl\":\"example.com/" + i + "\"}").status()))
        .containsExactlyInAnyOrder(201, 200, 200, 200, 200, 200);
  }
}
