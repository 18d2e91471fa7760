package shortlink.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static shortlink.testing.Fixtures.unique;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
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
  void onlyAnAdminsErasureTakesAnAdminsPreviewOfTheSameTarget() {
    String report = report(admin, "url\nhttps://example.com/" + slug + "\n", "&dryRun=true");

    owner.api("POST", "/links/" + owner.create(link) + "/erase", "").expect(204);
    assertThat(admin.get(report).expect(200).text()).contains(slug);

    admin
        .api("POST", "/links/" + owner.create(link.put("slug", slug + "2")) + "/erase", "")
        .expect(204);
    assertThat(admin.get(report).expect(200).text()).contains("2,erased,").doesNotContain(slug);
  }

  @Test
  void erasureTakesThePreviewOfTheAdminWhoImportedTheLink() {
    String file = "url,owner\nexample.com/" + slug + "," + name + "\n";
    report(admin, file, "&dryRun=true");
    report(admin, file, "");

    owner
        .api("POST", "/links/" + owner.get("/links").each("slug").getFirst() + "/erase", "")
        .expect(204);

    assertThat(tablesWith("example.com/" + slug)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void erasureTakesTheLinksRowsFromImportsAndLeavesAllOthers(boolean storedByAnEarlierRelease) {
    String secret = unique("private");
    String target = "example.com/é-" + secret;
    String others = slug + "-b,example.com/b,B,\n" + slug + "-c,nonsense,\" C, \"\"c\"\"\",\n";
    String top = "slug,url,title,created\n";
    String file = top + "%s,%s,%s,lately\n".formatted(slug, target, secret) + others;
    String preview = report(owner, file, "&dryRun=true");
    report(owner, target + "\n", "&dryRun=true");
    String shifted =
        report(owner, top + "x,y," + target + "," + secret + ",,\n" + others, "&dryRun=true");
    String done = report(owner, file, "&tag=" + slug + "-tag");
    report(owner, top + slug + ",example.com/elsewhere\n", "");
    String rejected = owner.get(done.replace("report", "rejected")).text();
    String upload = keepUpload(preview);
    String ofOthers = keepUpload(report(owner, top + others, "&dryRun=true"));
    if (storedByAnEarlierRelease) {
      stores.sql(
          "update import_report set subjects = null where job_id in (select id from job where user_id = (select id from app_user where name = '"
              + name
              + "'))");
    }

    owner.api("POST", "/links/" + slug + "/erase", "").expect(204);

    assertThat(tablesWith(secret)).isEmpty();
    assertThat(stores.sql("select options from job where options is not null"))
        .noneMatch(text -> text.contains(slug));
    assertThat(stores.sql("select id from import_file")).contains(ofOthers).doesNotContain(upload);
    for (String report : List.of(preview, shifted, done)) {
      assertThat(owner.get(report).text()).contains("2,erased,,,", "3,created,", "4,rejected,");
      assertThat(owner.get(report.replace("report", "rejected")).text()).isEqualTo(rejected);
      assertThat(owner.get(report.replace("/report", "")).objects("sample")).hasSize(1);
    }
  }

  @Test
  void erasureLeavesTheRowsOfLinksWithTheSameOrALongerTarget() {
    String file = "slug,url\n%1$s-b,example.com/%1$s\n%1$s-c,example.com/%1$s/c\n".formatted(slug);
    String report = report(owner, file, "");
    String before = owner.get(report).text();

    owner.api("POST", "/links/" + owner.create(link) + "/erase", "").expect(204);

    assertThat(owner.get(report).text()).isEqualTo(before);
  }

  @Test
  void runningImportDoesNotWriteAnErasedRowAgain() throws SQLException {
    String secret = unique("private");
    String file =
        "slug,url\n"
            + slug
            + ",example.com/"
            + secret
            + "\n"
            + ",nonsense\n".repeat(1_999)
            + ",example.com\n";
    String job;
    // Only a batch with a link that has no slug waits for this lock, so the job stops at its last
    // row.
    try (Connection blocker =
        stores.holding(
            "select pg_advisory_xact_lock(5, id::int) from app_user where name = '" + name + "'")) {
      job = "/imports/" + owner.api("POST", "/imports", file).expect(202).string("id");
      await().until(() -> owner.get(job + "/report").text().contains(secret));
      owner.api("POST", "/links/" + slug + "/erase", "").expect(204);
      assertThat(owner.get(job).string("state")).isEqualTo("running");
      blocker.rollback();
    }
    await().until(() -> owner.get(job).string("state").equals("done"));

    assertThat(tablesWith(secret)).isEmpty();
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

  /** Runs an import, and returns the path of its report. */
  private static String report(Client client, String file, String options) {
    return "/imports/"
        + client.api("POST", "/imports?wait=true" + options, file).expect(200).string("id")
        + "/report";
  }

  /** Gives the job an upload, as the dashboard does, and returns its id. */
  private String keepUpload(String report) {
    return stores
        .sql(
            "with job as (update job set file_id = id, file_name = 'a.csv' where id = '%s' returning *) insert into import_file select id, 0, user_id, '' from job returning id"
                .formatted(report.split("/", -1)[2]))
        .getFirst();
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
