package shortlink.redirect;

import static org.assertj.core.api.Assertions.assertThat;
import static shortlink.testing.Fixtures.unique;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shortlink.testing.Client;
import shortlink.testing.JsonOutput;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;
import shortlink.testing.Shared;
import shortlink.url.Slug;

/** Slugs with slashes and signs, and links that forward the rest of their path. */
class PathsIT extends ServiceTest {
  private final String base = unique("p");

  @ParameterizedTest
  @ValueSource(strings = {"/2030/report", "+", "&A", "~me@x=1", "!", "$'(a)*", ",b;c:", "/é/;x"})
  void slugWithSignsWorksInEveryCallAndBesideItsStem(String ending) {
    admin.create(link(base, "https://example.com/stem"));
    var slug = new Slug(base + ending);
    Reply made =
        admin.api("POST", "/links", link(slug.text(), "https://example.com/signs")).expect(201);
    assertThat(made.location()).endsWith("/links/" + slug.inApiPath());
    assertThat(admin.visit(slug.encoded()).location()).isEqualTo("https://example.com/signs");
    assertThat(admin.visit(slug.encoded() + ").").location())
        .isEqualTo("https://example.com/signs");
    assertThat(admin.visit(slug.encoded() + "&utm_source=x").location())
        .isEqualTo("https://example.com/signs");
    assertThat(admin.get("/export?q=" + base).text()).contains(slug.text());
    admin.get("/links/" + slug.inApiPath() + "/qr").expect(200);

    // Many clients leave a semicolon as it is.
    admin.api("DELETE", "/links/" + slug.inApiPath().replace("%3B", ";"), "").expect(204);
    admin.get("/links/" + slug.inApiPath()).expect(404);
    assertThat(admin.visit(base).location()).isEqualTo("https://example.com/stem");
  }

  @Test
  void nameIsFreeUnlessTheServiceAnswersThatVeryPath() {
    for (String slug :
        List.of(
            "health",
            "rest",
            "api",
            "api/docs",
            "assets/logo",
            "metrics/2030",
            "health/tips",
            "index.html")) {
      admin.create(link(slug, "https://example.com/" + slug));
      assertThat(admin.visit(slug).location()).isEqualTo("https://example.com/" + slug);
      admin.api("DELETE", "/links/" + new Slug(slug).inApiPath(), "").expect(204);
    }
    admin.visit("health/live").expect(200);
    admin
        .api("POST", "/links", link("health/live", "example.com"))
        .expectProblem(400, "invalid-slug");
  }

  @Test
  void restOfThePathReachesTheTargetAsTheVisitorMeantIt() {
    admin.create(forwarding(base, "https://example.com/browse?x=1#top").put("forwardQuery", true));
    admin.create(forwarding(base + "/s", "https://example.com/search?q={path}"));
    admin.create(link(base + "/exact", "https://example.com/exact"));
    Map.of(
            "",
            "https://example.com/browse?x=1#top",
            "/ABC-123?y=2",
            "https://example.com/browse/ABC-123?x=1&y=2#top",
            "/a%2Fb/%c3%a9;v=1/c.",
            "https://example.com/browse/a%2Fb/%c3%a9;v=1/c.?x=1#top",
            "/@evil.example",
            "https://example.com/browse/@evil.example?x=1#top",
            "/s",
            "https://example.com/search?q=",
            "/s/two/words",
            "https://example.com/search?q=two/words",
            "/s/R&D;a=C++",
            "https://example.com/search?q=R%26D%3Ba%3DC%2B%2B",
            "/R&D+",
            "https://example.com/browse/R&D+?x=1#top",
            "/exact",
            "https://example.com/exact",
            "/exact/more",
            "https://example.com/browse/exact/more?x=1#top")
        .forEach(
            (path, location) ->
                assertThat(admin.visit(base + path).location()).as(path).isEqualTo(location));
    assertThat(admin.visit(base.toUpperCase(Locale.ROOT) + "/Mixed").location())
        .contains("/browse/Mixed?");
    for (String climbing : List.of("/a/../b", "/%2e%2E", "/..%2Fb", "/a%5Cb", "/.", "/x/..;/b")) {
      admin.visit(base + climbing).expect(400);
    }
  }

  @Test
  void placeMayStandOnlyAfterTheHostsSlash() {
    for (String target :
        List.of(
            "https://{path}.example.com/",
            "https://example.com{path}",
            "https://example.com?{path}",
            "irc://example.com/")) {
      admin.api("POST", "/links", forwarding(base, target)).expectProblem(400, "invalid-target");
    }
    assertThat(admin.visit(admin.shorten("https://example.com/{path}")).location())
        .isEqualTo("https://example.com/{path}");
  }

  @Test
  void endlessPathsCostNoReadAndNoEntry() {
    admin.create(forwarding(base, "https://example.com/"));
    admin.visit(base + "/first").expect(302);
    for (int i = 0; i < 200; i++) {
      admin.visit(base + "/ticket-" + i).expect(302);
      admin.visit(base + "&id=" + i).expect(302);
    }
    // Every read of a link leaves its answer in Redis, also when there is no such link.
    assertThat(stores.<Set<String>>redis(jedis -> jedis.keys("sl:" + base + "*")))
        .containsExactly("sl:" + base);

    admin.create(link(base + "/ticket-7", "https://example.com/own"));
    assertThat(Shared.secondNode().admin().visit(base + "/ticket-7").location())
        .isEqualTo("https://example.com/own");
    assertThat(admin.visit(base + "/ticket-7").location()).isEqualTo("https://example.com/own");
  }

  @Test
  void nobodyTakesALinksVisitors() {
    Client owner = newMember();
    Client other = newMember();
    other.create(link(base + "/earlier", "https://example.com/earlier"));
    owner.create(forwarding(base, "https://example.com/"));
    for (String ending : List.of("/x", "/X/y", "!", "&a")) {
      other
          .api("POST", "/links", link(base + ending, "example.com"))
          .expectProblem(409, "slug-taken");
    }
    other.edit(base + "%2Fearlier", "{\"forwardPath\":true}").expectProblem(409, "slug-taken");
    owner.create(link(base + "/x", "example.com"));
    owner.edit(base, "{\"forwardPath\":false}").expect(200);
    other.create(link(base + "/free", "example.com"));
  }

  @Test
  void missedSlugIsCarriedOnOrOfferedToUsers() {
    assertThat(admin.visit(base + "/caf%C3%A9").expect(404).text())
        .contains("/admin/?q=" + base + "%2Fcaf%C3%A9", "/admin/?slug=" + base + "%2Fcaf%C3%A9");
    String host = base + ".example";
    admin
        .api(
            "POST",
            "/domains",
            new JsonOutput().put("host", host).put("notFoundUrl", "https://{path}.example.com/"))
        .expect(400);
    admin
        .api(
            "POST",
            "/domains",
            new JsonOutput()
                .put("host", host)
                .put("notFoundUrl", "https://example.com/find?q={path}&n=1"))
        .expect(201);
    assertThat(admin.visit("a/b%20&c=d", "Host", host).location())
        .isEqualTo("https://example.com/find?q=a/b%20%26c%3Dd&n=1");
    admin.api("DELETE", "/domains/" + host, "").expect(204);
  }

  private static JsonOutput link(String slug, String target) {
    return new JsonOutput().put("slug", slug).put("targetUrl", target);
  }

  private static JsonOutput forwarding(String slug, String target) {
    return link(slug, target).put("forwardPath", true);
  }
}
