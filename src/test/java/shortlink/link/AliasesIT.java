package shortlink.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;
import shortlink.testing.Shared;

/** A link with several addresses, through the API and on two nodes. */
class AliasesIT extends ServiceTest {
  private static final String OLD = "https://example.com/old";
  private static final String NEW = "https://example.com/new";

  private final Client owner = newMember();
  private final Client other = Shared.secondNode().admin();
  private final String slug = Fixtures.unique("menu");
  private final String alias = Fixtures.unique("poster");

  @BeforeEach
  void linkHasAnAlias() {
    other.visit(alias).expect(404);
    owner.create(new JsonOutput().put("slug", slug).put("targetUrl", OLD));
    add(owner, slug, new JsonOutput().put("slug", alias).put("label", "Ga Hà Nội")).expect(201);
    expectEverywhere(302);
  }

  @Test
  void editDeleteRestoreBanAndErasureAreFreshOnEveryAddress() {
    owner.edit(alias, new JsonOutput().put("targetUrl", NEW)).expect(200);
    assertThat(other.visit(alias).location()).isEqualTo(NEW);
    assertThat(other.visit(slug).location()).isEqualTo(NEW);

    assertThat(owner.api("DELETE", "/links/" + alias, "").expectProblem(409, "is-alias").text())
        .contains(slug);
    owner.api("POST", "/links/" + alias + "/erase", "").expectProblem(409, "is-alias");
    owner.api("DELETE", "/links/" + slug, "").expect(204);
    expectEverywhere(404);
    owner.api("POST", "/links/" + slug + "/history/1/restore", "").expect(200);
    expectEverywhere(302);

    admin.api("PUT", "/links/" + alias + "/ban", "{\"reason\":\"Spam\"}").expect(200);
    expectEverywhere(410);
    add(owner, slug, new JsonOutput().put("slug", alias + "x")).expectProblem(403, "link-banned");
    admin.api("DELETE", "/links/" + slug + "/ban", "").expect(204);
    expectEverywhere(302);

    owner.api("POST", "/links/" + slug + "/erase", "").expect(204);
    expectEverywhere(404);
    create(admin, alias).expectProblem(409, "slug-taken");
    assertThat(stores.sql("select l::text from link l where slug = '" + slug + "'"))
        .noneMatch(row -> row.contains("Nội"));
  }

  @Test
  void clickLimitIsShared() {
    String second = Fixtures.unique("second");
    String limited = owner.create(new JsonOutput().put("targetUrl", OLD).put("maxClicks", 2));
    add(owner, limited, new JsonOutput().put("slug", second)).expect(201);

    other.visit(second).expect(302);
    admin.visit(limited).expect(302);
    other.visit(second).expect(410);
    await().until(() -> other.visit(second, "User-Agent", "curl/8").status() == 410);
  }

  @Test
  void clicksAreCountedOnceAndByAddressThroughARenameAndARetirement() {
    String subscription =
        owner
            .api("POST", "/subscriptions", "{\"types\":[\"link.clicked\"]}")
            .expect(201)
            .string("id");
    String renamed = Fixtures.unique("lunch");
    Reply link =
        owner
            .api("POST", "/links/" + slug + "/rename", new JsonOutput().put("slug", renamed))
            .expect(200);
    assertThat(link.string("slug")).isEqualTo(renamed);
    assertThat(link.objects("aliases"))
        .extracting(one -> one.getString("slug"))
        .containsExactly(slug, alias);
    List.of(renamed, slug, alias, alias).forEach(address -> admin.visit(address).expect(302));

    await().until(() -> owner.get("/links/" + renamed).number("clicks") == 10);
    assertThat(owner.get("/links/" + slug + "/stats").objects("addresses"))
        .extracting(
            one -> one.getString("name") + " " + one.get("label") + " " + one.getInt("clicks"))
        .containsExactly(
            url(alias) + " \"Ga Hà Nội\" 6", url(slug) + " null 3", url(renamed) + " null 1");
    await()
        .untilAsserted(
            () ->
                assertThat(owner.get("/subscriptions/" + subscription + "/events").objects("items"))
                    .extracting(event -> event.getJsonObject("data").getString("address"))
                    .contains(url(alias), url(slug), url(renamed)));

    owner.api("DELETE", "/links/" + renamed + "/aliases/" + alias, "").expect(204);
    add(owner, renamed, new JsonOutput().put("slug", alias)).expect(201);
    admin.visit(alias).expect(302);
    await()
        .until(
            () ->
                owner
                        .get("/links/" + slug + "/stats")
                        .objects("addresses")
                        .getFirst()
                        .getInt("clicks")
                    == 7);
  }

  @Test
  void aliasCanBecomeTheNameAndARepeatChangesNothing() {
    for (int time = 0; time < 2; time++) {
      Reply link =
          owner
              .api("POST", "/links/" + slug + "/rename", new JsonOutput().put("slug", alias))
              .expect(200);
      assertThat(link.number("version")).isEqualTo(3);
      assertThat(link.objects("aliases"))
          .extracting(one -> one.getString("slug"))
          .containsExactly(slug);
    }
    expectEverywhere(302);
    assertThat(
            owner.get("/links/" + alias + "/history").objects("items").getFirst().getString("slug"))
        .isEqualTo(alias);
  }

  @Test
  void addressIsTakenByOneLinkAndStaysWithItsWorkspace() {
    Client stranger = newMember();
    String theirs = stranger.shorten(NEW);
    for (String taken : List.of(slug, alias, alias.toUpperCase(Locale.ROOT), alias + "+")) {
      create(stranger, taken).expectProblem(409, "slug-taken");
      add(stranger, theirs, new JsonOutput().put("slug", taken)).expectProblem(409, "slug-taken");
    }
    stranger.get("/links/" + alias).expect(404);

    owner.api("DELETE", "/links/" + slug + "/aliases/" + alias, "").expect(204);
    other.visit(alias).expect(404);
    owner.get("/links/" + alias).expect(404);
    create(stranger, alias).expectProblem(409, "slug-taken");
    create(owner, alias).expect(201);
    assertThat(other.visit(alias).location()).isEqualTo(NEW);
  }

  @Test
  void ofRacingAliasesAndLinksOneGetsTheAddress() {
    String wanted = Fixtures.unique("race");
    List<String> links = Stream.generate(() -> owner.shorten(OLD)).limit(8).toList();

    assertThat(
            Fixtures.together(
                8,
                i ->
                    (i % 2 == 0
                            ? create(owner, wanted)
                            : add(owner, links.get(i), new JsonOutput().put("slug", wanted)))
                        .status()))
        .containsOnlyOnce(201)
        .containsOnly(201, 409);
  }

  @Test
  void deletedLinkIsNotRestoredWhileAnotherHasItsAlias() {
    owner.api("DELETE", "/links/" + slug, "").expect(204);
    create(owner, alias).expect(201);

    assertThat(
            owner
                .api("POST", "/links/" + slug + "/history/1/restore", "")
                .expectProblem(409, "slug-taken")
                .text())
        .contains(alias);
  }

  @Test
  void erasureStopsTheRestoreOfOnlyThoseWhoHadTheAddressBefore() {
    String shared = Fixtures.unique("shared");
    create(owner, shared).expect(201);
    owner.api("DELETE", "/links/" + shared, "").expect(204);
    int deletedId =
        owner.get("/links?state=deleted").objects("items").getFirst().getInt("deletedId");
    add(owner, slug, new JsonOutput().put("slug", shared)).expect(201);
    String retired = Fixtures.unique("retired");
    String newer = owner.shorten(OLD);
    add(owner, newer, new JsonOutput().put("slug", retired)).expect(201);
    owner.api("DELETE", "/links/" + newer + "/aliases/" + retired, "").expect(204);
    add(owner, slug, new JsonOutput().put("slug", retired)).expect(201);

    owner.api("POST", "/links/" + newer + "/erase", "").expect(204);
    owner.api("DELETE", "/links/" + slug, "").expect(204);
    owner.api("POST", "/links/" + slug + "/history/1/restore", "").expect(200);

    owner.api("POST", "/links/" + slug + "/erase", "").expect(204);
    owner
        .api("POST", "/links/" + shared + "/history/1/restore?deletedId=" + deletedId, "")
        .expectProblem(409, "slug-taken");
  }

  @Test
  void moveKeepsTheOldAddressAndItsDomainAndRespectsAReservation() {
    String host = Fixtures.unique("go") + ".example";
    admin
        .api("POST", "/domains", new JsonOutput().put("host", host).put("fallback", false))
        .expect(201);
    owner
        .api("POST", "/links/" + slug + "/rename", new JsonOutput().put("domain", host))
        .expect(200);
    other.visit(slug, "Host", host).expect(302);
    expectEverywhere(302);

    owner.api("POST", "/links/" + slug + "/rename", new JsonOutput().put("slug", slug)).expect(200);
    admin.api("DELETE", "/domains/" + host, "").expectProblem(409, "domain-in-use");
    assertThat(owner.get("/links?q=" + host + "/").each("slug")).containsExactly(slug);

    String team = Fixtures.unique("team");
    admin.api("POST", "/teams", new JsonOutput().put("name", team)).expect(201);
    admin
        .api("PATCH", "/domains/" + host, new JsonOutput().put("teams", List.of(team)))
        .expect(200);
    add(owner, slug, new JsonOutput().put("slug", "x").put("domain", host)).expect(403);
    owner.api("DELETE", "/links/" + slug, "").expect(204);
    admin.api("DELETE", "/domains/" + host, "").expectProblem(409, "domain-in-use");
    assertThat(owner.get("/links?state=deleted&q=" + host + "/").each("slug"))
        .containsExactly(slug);
    owner.api("POST", "/links/" + slug + "/history/1/restore", "").expect(200);
    owner
        .api("DELETE", "/links/" + slug + "/aliases/" + slug + "?aliasDomain=" + host, "")
        .expect(204);
    admin.api("DELETE", "/domains/" + host, "").expect(204);
  }

  @Test
  void aliasThatWouldCloseALoopOrIsOneTooManyIsRefused() {
    String next = Fixtures.unique("next");
    add(owner, owner.shorten(url(next)), new JsonOutput().put("slug", next)).expect(400);

    for (int i = 2; i < 100; i++) {
      add(owner, slug, new JsonOutput().put("slug", alias + "." + i)).expect(201);
    }
    add(owner, slug, new JsonOutput().put("slug", next)).expect(400);
  }

  @Test
  void searchExportAndImportCarryAliases() {
    assertThat(owner.get("/links?q=" + alias).each("slug")).containsExactly(slug);
    assertThat(owner.get("/links?q=h%C3%A0").each("slug")).containsExactly(slug);

    String file = owner.get("/export").text().replace(slug, slug + "2").replace(alias, alias + "2");
    assertThat(owner.api("POST", "/imports?wait=true", file).number("created")).isEqualTo(1);
    assertThat(owner.get("/links/" + alias + "2").objects("aliases").getFirst().getString("label"))
        .isEqualTo("Ga Hà Nội");
    assertThat(owner.api("POST", "/imports?wait=true", file).number("unchanged")).isEqualTo(1);

    Reply sheet =
        owner.api(
            "POST",
            "/imports?wait=true",
            "slug,targetUrl,Aliases\n%1$s3,%3$s,\"%2$s3, %2$s4\"\n%1$s4,%3$s,%2$s4\n"
                .formatted(slug, alias, NEW));
    assertThat(other.visit(alias + "4").location()).isEqualTo(NEW);
    assertThat(sheet.text()).contains("Aliases: " + alias + "4: This slug is taken.");
    other.visit(slug + "4").expect(404);
  }

  @Test
  void golinksThatLeadToAnotherRowBecomeItsAliases() {
    String rows =
        """
        {"Short":"%1$s-b","Long":"/%1$s-BUGS"}
        {"Short":"%1$s-bugs","Long":"https://bugs.example/list"}
        {"Short":"%1$s-issues","Long":"http://go/%1$sb"}
        {"Short":"%1$s-lost","Long":"/nowhere"}
        """
            .formatted(slug);

    Reply job = owner.api("POST", "/imports?wait=true", rows);

    assertThat(job.number("created")).isEqualTo(1);
    assertThat(job.objects("rejected")).hasSize(1);
    assertThat(owner.get("/links/" + slug + "-bugs").objects("aliases"))
        .extracting(one -> one.getString("slug"))
        .containsExactly(slug + "-b", slug + "-issues");
    assertThat(other.visit(slug + "b/7").location()).isEqualTo("https://bugs.example/list/7");
  }

  /** The alias is also typed wrongly. */
  private void expectEverywhere(int status) {
    for (Client node : List.of(admin, other)) {
      for (String address : List.of(slug, alias, alias.replace("poster", "P0STER"))) {
        node.visit(address).expect(status);
      }
    }
  }

  private String url(String address) {
    return admin.address() + "/" + address;
  }

  private static Reply add(Client user, String link, JsonOutput body) {
    return user.api("POST", "/links/" + link + "/aliases", body);
  }

  private static Reply create(Client user, String address) {
    return user.api("POST", "/links", new JsonOutput().put("slug", address).put("targetUrl", NEW));
  }
}
