package shortlink.abuse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;
import shortlink.testing.Shared;

class BlockedHostsIT extends ServiceTest {
  private final String host = Fixtures.unique("spam") + ".example";

  @Test
  void onlyAdminsManageTheList() {
    Client member = newMember();
    member.get("/blocked-hosts").expectProblem(403, "forbidden");
    member.api("POST", "/blocked-hosts", body(host)).expectProblem(403, "forbidden");
    block(host);
    member.api("DELETE", "/blocked-hosts/" + host, "").expectProblem(403, "forbidden");
    assertThat(admin.get("/blocked-hosts").each("host")).contains(host);

    admin.api("DELETE", "/blocked-hosts/" + host, "").expect(204);
    admin.api("DELETE", "/blocked-hosts/" + host, "").expectProblem(404, "not-found");
    assertThat(admin.get("/blocked-hosts").each("host")).doesNotContain(host);
  }

  @Test
  void aHostIsListedOnceHoweverItWasTyped() {
    for (String typed :
        List.of(host.toUpperCase(Locale.ROOT), "*." + host + ".", " https://" + host + ":8/a?b")) {
      assertThat(block(typed).string("host")).isEqualTo(host);
    }
    assertThat(admin.get("/blocked-hosts").each("host")).containsOnlyOnce(host);
  }

  @Test
  void whatIsNoHostIsRefused() {
    for (String typed :
        List.of("", ".", "*", "a b", "a..b", "a@b", "a\0", "x.".repeat(200) + "x")) {
      admin.api("POST", "/blocked-hosts", body(typed)).expectProblem(400, "invalid-field");
    }
  }

  @Test
  void everySpellingAndSubdomainIsRefused() {
    block("bücher." + host);
    block("198.51.100.77");
    for (String target :
        List.of(
            "bücher." + host,
            "HTTP://BÜCHER." + host.toUpperCase(Locale.ROOT) + ".:8080/",
            "https://a.b.xn--bcher-kva." + host,
            "https://b%C3%BCcher%2E" + host,
            "https://ｂücher。" + host,
            "https://bü\u00adcher." + host + "\\@example.com",
            "https:bücher." + host,
            "http://198.51.100.77./",
            "http://3325256781/",
            "http://0xc6.063.25677/",
            "http://[::ffff:198.51.100.77]/")) {
      admin.api("POST", "/links", link(target)).expectProblem(400, "blocked-host");
    }
    admin.shorten("https://notbücher." + host);
    admin.shorten("https://" + host + "/bücher." + host);
  }

  @Test
  void everyWritePathRefusesIt() {
    String bad = "https://" + host + "/";
    String slug = admin.shorten(bad);
    admin.edit(slug, link("https://example.com/")).expect(200);
    block(host);

    JsonOutput rule = link(bad).put("device", "ios");
    List<JsonOutput> split =
        List.of(link("https://example.com/").put("weight", 50), link(bad).put("weight", 50));
    for (Reply reply :
        List.of(
            admin.edit(slug, link(bad)),
            admin.edit(slug, new JsonOutput().put("rules", List.of(rule))),
            admin.edit(slug, new JsonOutput().put("split", split)),
            admin.api("POST", "/links/" + slug + "/history/1/restore", ""))) {
      reply.expectProblem(400, "blocked-host");
    }
    String csv = "slug,targetUrl\n" + Fixtures.unique("imported") + "," + bad + "\n";
    assertThat(admin.api("POST", "/imports?wait=true", csv).expect(200).objects("rejected"))
        .singleElement()
        .satisfies(row -> assertThat(row.getString("reason")).contains("blocked"));
  }

  @Test
  void blockCoversTheExtraSchemes() {
    String target = "irc://" + host + "/room";
    String slug = admin.shorten(target);
    block(host);

    admin.api("POST", "/links", link(target)).expectProblem(400, "blocked-host");
    admin.visit(slug).expect(410);
  }

  @Test
  void existingLinksAreGoneOnEveryNodeUntilItIsUnblocked() {
    List<Client> nodes = List.of(admin, Shared.secondNode().admin());
    String slug = admin.shorten("https://www." + host + "/");
    nodes.forEach(node -> node.visit(slug).expect(302));

    block(host);
    for (Client node : nodes) {
      await().untilAsserted(() -> node.visit(slug).expect(410));
      assertThat(node.visit(slug).text()).doesNotContain(host);
    }

    admin.api("DELETE", "/blocked-hosts/" + host, "").expect(204);
    nodes.forEach(node -> await().untilAsserted(() -> node.visit(slug).expect(302)));
  }

  private Reply block(String typed) {
    return admin.api("POST", "/blocked-hosts", body(typed)).expect(201);
  }

  private static JsonOutput body(String typed) {
    return new JsonOutput().put("host", typed);
  }

  private static JsonOutput link(String target) {
    return new JsonOutput().put("targetUrl", target);
  }
}
