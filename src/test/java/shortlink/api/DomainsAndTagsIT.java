package shortlink.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.OwnDomain;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;
import shortlink.testing.Shared;
import shortlink.testing.TestTeam;

class DomainsAndTagsIT extends ServiceTest {
  private static final String TARGET = "https://example.com/";

  private final String host = Fixtures.unique("go") + ".example";

  @Test
  void sameSlugDiffersBetweenDomainsAndAStrangeHostGetsTheDefault() {
    String slug = admin.create(link("default").put("slug", Fixtures.unique("both")));
    assertThat(admin.visit(slug, "Host", host).location()).isEqualTo(TARGET + "default");

    assertThat(add(new JsonOutput().put("fallback", false)).expect(201).string("warning"))
        .contains("stops answering for the default domain's links");
    admin.visit(slug, "Host", host).expect(404);
    Reply made =
        admin.api("POST", "/links", link("own").put("slug", slug).put("domain", host)).expect(201);

    assertThat(made.string("shortUrl"))
        .isEqualTo(admin.address().replace("127.0.0.1", host) + "/" + slug);
    assertThat(admin.visit(slug, "Host", host.toUpperCase(Locale.ROOT) + ".:443").location())
        .isEqualTo(TARGET + "own");
    assertThat(admin.visit(slug).location()).isEqualTo(TARGET + "default");
    Client other = Shared.secondNode().admin();
    await()
        .untilAsserted(
            () -> assertThat(other.visit(slug, "Host", host).location()).isEqualTo(TARGET + "own"));
    assertThat(stores.<Boolean>redis(jedis -> jedis.exists("sl:" + host + "/" + slug))).isTrue();

    admin.edit(slug + "?domain=" + host, link("edited")).expect(200);
    assertThat(other.visit(slug, "Host", host).location()).isEqualTo(TARGET + "edited");
    assertThat(admin.get("/links?domain=" + host).each("targetUrl"))
        .containsExactly(TARGET + "edited");

    admin.api("DELETE", "/domains/" + host, "").expectProblem(409, "domain-in-use");
    admin.api("DELETE", "/links/" + slug + "?domain=" + host, "").expect(204);
    admin.api("DELETE", "/domains/" + host, "").expect(204);
    admin.visit(slug, "Host", host).expect(404);
  }

  @Test
  void addedDomainStopsNoAddressAndItsDeletedLinksNeverFallBack() {
    String slug =
        admin.create(link("default").put("slug", Fixtures.unique("both")).put("forwardPath", true));
    assertThat(add(new JsonOutput()).expect(201).json().getBoolean("fallback")).isTrue();
    assertThat(admin.visit(slug.toUpperCase(Locale.ROOT) + "/x", "Host", host).location())
        .isEqualTo(TARGET + "default/x");

    JsonOutput own = link("own").put("slug", slug).put("domain", host).put("forwardPath", true);
    admin.create(own);
    assertThat(admin.visit(slug, "Host", host).location()).isEqualTo(TARGET + "own");
    admin.api("DELETE", "/links/" + slug + "?domain=" + host, "").expect(204);
    for (String path : List.of(slug, slug + "/x", slug + ".", slug.toUpperCase(Locale.ROOT))) {
      admin.visit(path, "Host", host).expect(404);
    }

    admin.create(own);
    assertThat(admin.visit(slug, "Host", host).location()).isEqualTo(TARGET + "own");
  }

  @Test
  void strangerCannotTakeAnAddressThatFallsBack() {
    Client owner = newMember();
    String slug =
        owner.create(link("printed").put("slug", Fixtures.unique("menu")).put("forwardPath", true));
    add(new JsonOutput()).expect(201);

    Client stranger = newMember();
    for (String taken : List.of(slug, slug.toUpperCase(Locale.ROOT), slug + "/x")) {
      stranger
          .api("POST", "/links", link("").put("slug", taken).put("domain", host))
          .expectProblem(409, "slug-taken");
    }
    owner.create(link("own").put("slug", slug).put("domain", host));
    owner.edit(slug, new JsonOutput().put("targetUrl", host + "/" + slug)).expect(200);
    owner.api("DELETE", "/links/" + slug + "?domain=" + host, "").expect(204);
  }

  @Test
  void reservedDomainHasNoFallbackUntilItIsGivenOne() {
    String slug = admin.create(link("default"));
    add(new JsonOutput().put("teams", List.of(TestTeam.create(stores, admin).name()))).expect(201);
    admin.visit(slug, "Host", host).expect(404);

    admin.api("PATCH", "/domains/" + host, "{\"fallback\":true}").expect(200);

    admin.visit(slug, "Host", host).expect(302);
    admin
        .api("PATCH", "/domains/127.0.0.1", "{\"fallback\":true}")
        .expectProblem(400, "invalid-field");
    admin
        .api("PATCH", "/domains/" + host, "{\"fallback\":null}")
        .expectProblem(400, "invalid-field");
    String loop = Fixtures.unique("loop");
    admin
        .api(
            "POST",
            "/links",
            new JsonOutput().put("slug", loop).put("targetUrl", host + "/" + loop))
        .expectProblem(400, "invalid-target");
  }

  @Test
  void removedDomainKeepsItsAddressesAndBansAlsoWhenItIsAddedAgain() {
    Client owner = newMember();
    Client stranger = newMember();
    add(new JsonOutput().put("fallback", false).put("rootUrl", TARGET)).expect(201);
    String printed = owner.create(link("printed").put("domain", host).put("title", host));
    String banned = owner.create(link("banned").put("domain", host));
    admin
        .api("PUT", "/links/" + banned + "/ban?domain=" + host, "{\"reason\":\"Spam\"}")
        .expect(200);
    admin.api("POST", "/bulk/delete?wait=true&domain=" + host, "").expect(200);

    admin.api("DELETE", "/domains/" + host, "").expect(204);

    stranger.create(link("taken").put("slug", printed));
    stranger.create(link("taken").put("slug", banned));
    for (String name : List.of(host, "www." + host)) {
      assertThat(admin.visit(printed, "Host", name).expect(404).text()).doesNotContain("/admin/");
      admin.visit(banned, "Host", name).expect(410);
      admin.visit(stranger.create(link("other")), "Host", name).expect(302);
    }
    assertThat(admin.get("/domains").each("host")).doesNotContain(host);
    assertThat(stores.number("select count(*) from link where title = '" + host + "'")).isZero();
    owner.api("POST", "/links", link("").put("domain", host)).expectProblem(400, "unknown-domain");

    assertThat(add(new JsonOutput()).expect(201).json().isNull("rootUrl")).isTrue();

    admin.visit(banned, "Host", host).expect(410);
    owner
        .api("POST", "/links", link("").put("slug", banned).put("domain", host))
        .expectProblem(409, "slug-taken");
    stranger
        .api("POST", "/links", link("").put("slug", printed).put("domain", host))
        .expectProblem(409, "slug-taken");
    owner.create(link("back").put("slug", printed).put("domain", host));
    assertThat(admin.visit(printed, "Host", host).location()).isEqualTo(TARGET + "back");
  }

  @Test
  void bodyThatNamesNoDomainLeavesTheChoiceToTheQuery() {
    add(new JsonOutput()).expect(201);
    for (String none : List.of("null", "\"\"")) {
      String body = "{\"targetUrl\":\"example.com\",\"domain\":" + none + "}";
      assertThat(admin.api("POST", "/links?domain=" + host, body).expect(201).string("domain"))
          .isEqualTo(host);
    }
  }

  @Test
  void domainSendsItsRootAndUnknownSlugsElsewhere() {
    add(new JsonOutput().put("rootUrl", TARGET + "home").put("notFoundUrl", TARGET + "lost"))
        .expect(201);
    assertThat(admin.visit("", "Host", host).location()).isEqualTo(TARGET + "home");
    assertThat(admin.visit("nothing", "Host", host).location()).isEqualTo(TARGET + "lost");

    assertThat(admin.api("PATCH", "/domains/" + host, "{\"notFoundUrl\":null}").string("rootUrl"))
        .isEqualTo(TARGET + "home");
    admin.visit("nothing", "Host", host).expect(404);
  }

  @Test
  void noTargetLeadsBackToItselfOnAnyOfOurDomains() {
    String own = admin.address().replace("127.0.0.1", host) + "/abc";
    assertThat(add(new JsonOutput().put("notFoundUrl", own)).expect(400).string("field"))
        .isEqualTo("notFoundUrl");
    add(new JsonOutput()).expect(201);
    add(new JsonOutput()).expectProblem(409, "domain-taken");
    for (String target :
        List.of(
            own, "https://" + host + "/abc", "http://" + host.toUpperCase(Locale.ROOT) + "./abc")) {
      admin
          .api(
              "POST",
              "/links",
              new JsonOutput().put("targetUrl", target).put("domain", host).put("slug", "abc"))
          .expectProblem(400, "invalid-target");
    }
  }

  @Test
  void wwwReachesADomainUnlessItHasThatSlugItself() {
    add(new JsonOutput()).expect(201);
    String slug = admin.create(link("cafe").put("domain", host));
    String www = "WWW." + host;
    assertThat(admin.visit(slug, "Host", www).location()).isEqualTo(TARGET + "cafe");
    admin
        .api("POST", "/links", new JsonOutput().put("targetUrl", www + "/our-own-site"))
        .expect(201);

    admin.api("POST", "/domains", new JsonOutput().put("host", www)).expect(201);
    assertThat(admin.visit(slug, "Host", www).location()).isEqualTo(TARGET + "cafe");
    admin.create(link("own").put("slug", slug).put("domain", www));
    assertThat(admin.visit(slug, "Host", www).location()).isEqualTo(TARGET + "own");
  }

  @Test
  void domainMayBeNamedWithItsSchemeAndPort() {
    add(new JsonOutput()).expect(201);
    for (String typed : List.of(host + ":8080", "https://" + host, "HTTP://" + host + ":80/")) {
      assertThat(
              admin
                  .api("POST", "/links", link("").put("domain", typed))
                  .expect(201)
                  .string("domain"))
          .isEqualTo(host);
    }
  }

  @Test
  void unknownSlugsMayLeadToOurHomePageButTheRootMayNot() {
    String home = admin.address().replace("127.0.0.1", host) + "/";
    add(new JsonOutput().put("rootUrl", home)).expectProblem(400, "invalid-target");
    add(new JsonOutput().put("notFoundUrl", home + "/")).expectProblem(400, "invalid-target");
    add(new JsonOutput().put("notFoundUrl", home)).expect(201);

    assertThat(admin.visit("nothing", "Host", host).location()).isEqualTo(home);
    admin.visit("", "Host", host).expect(200);
  }

  @Test
  void parallelCreatesShareANewTagThatCanBeRenamedAndDeleted() {
    Client owner = newMember();
    Client other = newMember();
    String theirs = other.create(link("").put("tags", List.of("a/b")));
    List<String> slugs =
        Fixtures.together(8, i -> owner.create(link("").put("tags", List.of("a/b", "kept"))));
    assertThat(owner.get("/tags").each("name")).containsExactly("a/b", "kept");

    assertThat(owner.api("PATCH", "/tags/a/b", "{\"name\":\"new\"}").expect(200).number("links"))
        .isEqualTo(8);
    assertThat(owner.get("/links?tag=new").each("slug")).containsExactlyInAnyOrderElementsOf(slugs);
    owner.api("DELETE", "/tags/new", "").expect(204);
    owner.api("DELETE", "/tags/new", "").expect(404);

    assertThat(owner.get("/tags").each("name")).containsExactly("kept");
    assertThat(owner.get("/links/" + slugs.getFirst() + "/history").objects("items")).hasSize(3);
    assertThat(other.get("/links?tag=a/b").each("slug")).containsExactly(theirs);
  }

  private Reply add(JsonOutput fields) {
    return admin.api("POST", "/domains", fields.put("host", host));
  }

  private static JsonOutput link(String path) {
    return new JsonOutput().put("targetUrl", TARGET + path);
  }

  @Test
  void aProxyLearnsWithoutAKeyWhichHostsAreTheServices() {
    String ask = ".well-known/shortlink?domain=";
    String host;
    try (var domain = new OwnDomain(admin)) {
      host = domain.host;
      for (String own : List.of("127.0.0.1", host, "www." + host, host.toUpperCase(Locale.ROOT))) {
        admin.visit(ask + own).expect(200);
      }
      for (String other : List.of("", "www.", "a." + host, "www.www." + host, host + ".example")) {
        admin.visit(ask + other).expect(404);
      }
    }
    admin.visit(ask + host).expect(404);
    admin.visit(".well-known/shortlink").expect(404);
  }
}
