package shortlink.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static shortlink.testing.Fixtures.unique;

import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import shortlink.testing.Client;
import shortlink.testing.JsonOutput;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;
import shortlink.testing.Shared;

class TakedownsIT extends ServiceTest {
  private static final String REASON = "{\"reason\":\"Phishing\"}";

  private final String name = unique("owner");
  private final Client owner = admin.withKey(stores.addMember(name));
  private final String slug = unique("bad");
  private final JsonOutput link =
      new JsonOutput()
          .put("slug", slug)
          .put("targetUrl", "https://example.com/" + slug)
          .put("goneUrl", "https://example.com/gone");

  @Test
  void bannedLinkStopsOnEveryNodeAndItsOwnerCannotBringItBack() {
    Client other = Shared.secondNode().admin();
    owner.create(link);
    other.visit(slug).expect(302);
    admin.api("PUT", "/links/" + slug + "/ban", REASON).expect(200);
    other.visit(slug).expect(410);
    Reply seen = owner.get("/links/" + slug);
    assertThat(List.of(seen.string("state"), seen.string("banReason")))
        .containsExactly("disabled", "Phishing");
    assertThat(owner.get("/links?banned=true&state=disabled").each("slug")).containsExactly(slug);

    owner.edit(slug, "{\"enabled\":true}").expectProblem(403, "link-banned");
    owner
        .api("POST", "/links/" + slug + "/history/1/restore", "")
        .expectProblem(403, "link-banned");
    owner.api("POST", "/links/" + slug + "/erase", "").expectProblem(403, "link-banned");
    assertThat(
            owner
                .api("POST", "/bulk/edit?banned=true&wait=true", "{\"set\":{\"enabled\":true}}")
                .number("refused"))
        .isEqualTo(1);
    owner.api("DELETE", "/links/" + slug, "").expect(204);
    owner
        .api("POST", "/links/" + slug + "/history/1/restore", "")
        .expectProblem(403, "link-banned");
    for (String same : List.of(slug, slug.toUpperCase(Locale.ROOT), slug + "!")) {
      owner.api("POST", "/links", link.put("slug", same)).expectProblem(409, "slug-taken");
    }
    assertThat(
            owner
                .api(
                    "POST",
                    "/imports?wait=true",
                    "slug,url\n" + slug + ",https://example.com/new\n")
                .number("rejectedCount"))
        .isEqualTo(1);
    other.visit(slug).expect(410);

    admin.api("DELETE", "/links/" + slug + "/ban", "").expect(204);
    owner.api("POST", "/links/" + slug + "/history/1/restore", "").expect(200);
    other.visit(slug).expect(302);
  }

  @Test
  void earlierLinkWithTheSameSlugCannotTakeABannedOnesPlace() {
    owner.api("DELETE", "/links/" + owner.create(link), "").expect(204);
    int earlier = owner.get("/links?state=deleted").objects("items").getFirst().getInt("deletedId");
    admin.api("PUT", "/links/" + owner.create(link) + "/ban", REASON).expect(200);
    owner.api("DELETE", "/links/" + slug, "").expect(204);
    owner
        .api("POST", "/links/" + slug + "/history/1/restore?deletedId=" + earlier, "")
        .expectProblem(409, "slug-taken");
    admin.visit(slug).expect(410);
  }

  @Test
  void earlierLinkCannotTakeAnErasedOnesPlaceAndCanBeErasedInTurn() {
    owner.api("DELETE", "/links/" + owner.create(link), "").expect(204);
    owner.api("POST", "/links/" + owner.create(link) + "/erase", "").expect(204);

    owner.api("POST", "/links/" + slug + "/history/1/restore", "").expectProblem(409, "slug-taken");
    owner.api("POST", "/links/" + slug + "/erase", "").expect(204);

    assertThat(tablesWith("example.com/" + slug)).isEmpty();
    admin.api("DELETE", "/users/" + name, "").expect(204);
    admin.api("POST", "/links", link).expectProblem(409, "slug-taken");
  }

  @Test
  void restoreTakesNoPathFromABannedLinkOrAnotherOwner() {
    String below = "/links/" + slug + "%2Flogin";
    owner.create(new JsonOutput().put("slug", slug + "/login").put("targetUrl", "example.com"));
    owner.api("DELETE", below, "").expect(204);
    owner.create(link.put("forwardPath", true));

    admin.api("PUT", "/links/" + slug + "/ban", REASON).expect(200);
    owner.api("POST", below + "/history/1/restore", "").expectProblem(409, "slug-taken");
    admin.api("DELETE", "/links/" + slug + "/ban", "").expect(204);
    admin.edit(slug, "{\"owner\":\"admin\"}").expect(200);
    owner.api("POST", below + "/history/1/restore", "").expectProblem(409, "slug-taken");
    admin.edit(slug, new JsonOutput().put("owner", name)).expect(200);
    owner.api("POST", below + "/history/1/restore", "").expect(200);
  }

  @Test
  void banIsLiftedFromALinkOfWhichOnlyTheSlugIsLeft() {
    admin.api("PUT", "/links/" + owner.create(link) + "/ban", REASON).expect(200);
    admin.api("POST", "/links/" + slug + "/erase", "").expect(204);
    admin.visit(slug).expect(410);

    admin.api("DELETE", "/links/" + slug + "/ban", "").expect(204);

    admin.visit(slug).expect(404);
    admin.api("DELETE", "/links/" + slug + "/ban", "").expect(404);
  }

  @Test
  void erasureWithdrawsAKeptPreviewOfTheLink() {
    String file = "url\nhttps://example.com/" + slug + "\n";
    String[] once = {"Idempotency-Key", slug};
    assertThat(owner.api("POST", "/imports?dryRun=true&wait=true", file, once).text())
        .contains(slug);

    owner.api("POST", "/links/" + owner.create(link) + "/erase", "").expect(204);

    owner.api("POST", "/imports?dryRun=true&wait=true", file, once).expect(404);
  }

  @Test
  void onlyAnAdminsErasureTakesAnAdminsImportWithTheSameTarget() {
    String file = "url\nhttps://example.com/" + slug + "\n";
    String report =
        "/imports/" + admin.api("POST", "/imports?wait=true", file).string("id") + "/report";

    owner.api("POST", "/links/" + owner.create(link) + "/erase", "").expect(204);
    assertThat(admin.get(report).expect(200).text()).contains(slug);

    admin
        .api("POST", "/links/" + owner.create(link.put("slug", slug + "2")) + "/erase", "")
        .expect(204);
    admin.get(report).expect(404);
  }

  @Test
  void banningAUserStopsTheirKeysAndAllTheirLinks() {
    List<String> slugs = List.of(owner.create(link), owner.shorten("https://example.com/"));
    owner.api("DELETE", "/links/" + slug, "").expect(204);
    assertThat(admin.api("POST", "/users/" + name + "/ban", "").expect(200).number("links"))
        .isEqualTo(2);
    slugs.forEach(each -> admin.visit(each).expect(410));
    owner.get("/links").expect(401);
    admin.api("PATCH", "/users/" + name, "{\"enabled\":true}").expect(200);
    slugs.forEach(each -> admin.visit(each).expect(410));
  }

  @Test
  void erasureLeavesTheContentInNoTableAndRetiresTheSlug() {
    String secret = unique("private");
    owner
        .api(
            "POST",
            "/subscriptions",
            "{\"types\":[\"link.created\",\"link.updated\",\"link.clicked\"]}")
        .expect(201);
    owner
        .api(
            "POST",
            "/imports?wait=true",
            "slug,url,title,tags,externalId\n%s,https://example.com/%2$s,%2$s,%2$s,%2$s\n"
                .formatted(slug, secret))
        .expect(200);
    owner
        .edit(
            slug,
            new JsonOutput()
                .put("targetUrl", "https://example.com/second-" + secret)
                .put("goneUrl", "https://example.com/gone-" + secret))
        .expect(200);
    String[] once = {"Idempotency-Key", secret};
    owner.api("POST", "/links/" + slug + "/history/2/restore", "", once).expect(200);
    admin.visit(slug, "Referer", "https://" + secret + ".example/").expect(302);
    await().until(() -> tablesWith(secret).contains("click_period"));
    assertThat(tablesWith(secret)).contains("link", "link_version", "link_tag", "import_report");

    owner.api("POST", "/links/" + slug + "/erase", "").expect(204);

    assertThat(tablesWith(secret)).isEmpty();
    assertThat(stores.<String>redis(jedis -> jedis.get("sl:" + slug))).isNull();
    admin.visit(slug).expect(404);
    admin.get("/links/" + slug + "/history").expect(404);
    assertThat(
            owner
                .api("POST", "/links/" + slug + "/history/2/restore", "", once)
                .expect(404)
                .string("detail"))
        .contains("erased");
    owner.api("POST", "/links", link).expectProblem(409, "slug-taken");
    admin.api("POST", "/links", link).expectProblem(409, "slug-taken");
  }

  /** Looks through every table, so that a new one that keeps a copy fails this test. */
  private List<String> tablesWith(String text) {
    return stores.sql("select tablename from pg_tables where schemaname = 'public'").stream()
        .filter(
            table ->
                stores.number(
                        "select count(*) from %s t where strpos(t::text, '%s') > 0"
                            .formatted(table, text))
                    > 0)
        .toList();
  }
}
