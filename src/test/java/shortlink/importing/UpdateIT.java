package shortlink.importing;

import static org.assertj.core.api.Assertions.assertThat;
import static shortlink.importing.Transfers.run;
import static shortlink.testing.Fixtures.unique;

import jakarta.json.JsonObject;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import shortlink.testing.Client;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;
import shortlink.testing.Shared;
import shortlink.testing.TestTeam;

class UpdateIT extends ServiceTest {
  private static final String UPDATE = "&update=true";

  private final Client member = newMember();

  @Test
  void onlyTheColumnsOfTheFileChangeAndThePreviewShowsEachChange() {
    String slug =
        member.create(
            """
            {"targetUrl": "https://example.com/old", "title": "Old", "note": "Box 22", "tags": ["a"], "maxClicks": 9, "password": "secret"}
            """);
    String added = unique("added");
    String file =
        "slug,url,title,maxClicks\n%s,https://example.com/new,Neu – 新,\n%s,example.com/,,\n"
            .formatted(slug, added);
    assertThat(counts(run(member, file, "&dryRun=true"))).containsExactly(1L, 0L, 0L, 1L);

    Reply preview = run(member, file, UPDATE + "&dryRun=true&tag=moved");

    assertThat(counts(preview)).containsExactly(1L, 1L, 0L, 0L);
    assertThat(
            preview
                .objects("changes")
                .getFirst()
                .getJsonArray("fields")
                .getValuesAs(JsonObject.class))
        .extracting(
            change ->
                change.getString("field")
                    + " "
                    + change.getString("before")
                    + ">"
                    + change.getString("after"))
        .containsExactly(
            "targetUrl https://example.com/old>https://example.com/new",
            "maxClicks 9>",
            "title Old>Neu – 新",
            "tags a>a, moved");
    assertThat(member.get("/imports/" + preview.string("id") + "/report").text())
        .contains("2,updated,", "becomes");
    assertThat(member.get("/links/" + slug).number("version")).isEqualTo(1);

    assertThat(counts(run(member, file, UPDATE + "&tag=moved"))).containsExactly(1L, 1L, 0L, 0L);

    assertThat(
            Transfers.exported(
                member,
                "slug",
                "targetUrl",
                "title",
                "note",
                "tags",
                "maxClicks",
                "hasPassword",
                "enabled",
                "version"))
        .contains(slug + ";https://example.com/new;Neu – 新;Box 22;a|moved;;true;true;2");
    assertThat(counts(run(member, file, UPDATE + "&tag=moved"))).containsExactly(0L, 0L, 2L, 0L);
  }

  @Test
  void oldExportOverwritesNoLaterEditOrDelete() {
    List<String> slugs =
        Stream.of("a", "b", "c").map(end -> member.shorten("https://old.example/" + end)).toList();
    assertThat(admin.visit(slugs.get(0)).location()).isEqualTo("https://old.example/a");
    String edited = member.get("/export").text().replace("old.example", "new.example");
    member.edit(slugs.get(1), "{\"title\":\"Later\"}").expect(200);
    member.api("DELETE", "/links/" + slugs.get(2), "").expect(204);

    Reply job = run(member, edited, UPDATE);

    assertThat(counts(job)).containsExactly(0L, 1L, 0L, 2L);
    assertThat(job.text()).contains("from version 1 to 2", "was deleted after");
    assertThat(Shared.secondNode().admin().visit(slugs.get(0)).location())
        .isEqualTo("https://new.example/a");
    assertThat(admin.visit(slugs.get(0)).location()).isEqualTo("https://new.example/a");
    assertThat(member.get("/links/" + slugs.get(1)).string("title")).isEqualTo("Later");
    assertThat(counts(run(member, edited, UPDATE))).containsExactly(0L, 0L, 1L, 2L);
  }

  @Test
  void rowChangesOnlyALinkThatTheUserMayEditAndOnlyOnce() {
    TestTeam team = TestTeam.create(stores, admin);
    Client viewer = team.viewer().client();
    String ofTeam = team.editor().client().create(team.link("example.com/team"));
    String strangers = member.shorten("https://example.com/private");
    List<String> own =
        Stream.of("a", "b", "c").map(end -> viewer.shorten("example.com/" + end)).toList();
    String file =
        "slug,externalId\n%s,t\n%s,s\n%s,same\n%s,same\n%s,c\n%3$s,again\n"
            .formatted(ofTeam, strangers, own.get(0), own.get(1), own.get(2));

    Reply job = run(viewer, file, UPDATE);

    assertThat(job.objects("rejected"))
        .extracting(row -> row.getInt("row"))
        .containsExactly(2, 3, 5, 7);
    assertThat(job.text())
        .contains("You have no link at this address", "An earlier row")
        .doesNotContain("private");
    assertThat(Transfers.exported(viewer, "slug", "externalId"))
        .containsExactlyInAnyOrder(
            ofTeam + ";", own.get(0) + ";same", own.get(1) + ";", own.get(2) + ";c");
    assertThat(member.get("/links/" + strangers).number("version")).isEqualTo(1);
  }

  @Test
  void anotherServicesFileOpensNoLinkAndKeepsItsOwner() {
    String locked = unique("locked");
    String open = unique("open");
    String file =
        "slug,url,password,enabled,owner\n%s,example.com/a,yes,true,amy\n%s,example.com/a,,true,amy\n"
            .formatted(locked, open);
    run(member, file, "");

    Reply job = run(member, file.replace("/a,", "/b,"), UPDATE);

    assertThat(counts(job)).containsExactly(0L, 1L, 0L, 1L);
    assertThat(job.text()).contains("had a password, and has none here", "The owner stays");
    admin.visit(locked).expect(410);
    assertThat(admin.visit(open).location()).isEqualTo("https://example.com/b");
  }

  @Test
  void linkThatTheFileMarksAsBannedStaysDisabled() {
    String slug = unique("banned");
    String file = "slug,url,active,banned\n" + slug + ",example.com/a,true,true\n";
    run(member, file, "");

    run(member, file, UPDATE);

    admin.visit(slug).expect(410);
  }

  @Test
  void erasureTakesALinksRejectedRowOutOfTheJob() {
    String slug = member.shorten("https://example.com/a");
    String job =
        "/imports/"
            + run(member, "slug,title,version\n" + slug + ",Secret plan,7\n", UPDATE).string("id");
    assertThat(member.get(job + "/rejected").text()).contains("Secret plan");

    member.api("POST", "/links/" + slug + "/erase", "").expect(204);

    assertThat(member.get(job + "/rejected").text()).doesNotContain("Secret plan");
  }

  @Test
  void erasureTakesALinksChangesOutOfTheJob() {
    String slug = member.shorten("https://example.com/secret-plan");
    String job =
        "/imports/" + run(member, "slug,url\n" + slug + ",example.com/b\n", UPDATE).string("id");
    assertThat(member.get(job).text()).contains("secret-plan");

    member.api("POST", "/links/" + slug + "/erase", "").expect(204);

    assertThat(member.get(job).text() + member.get(job + "/report").text())
        .doesNotContain("secret-plan");
  }

  @Test
  void workbookImportsAgainExactly() {
    String[] columns = {
      "slug",
      "targetUrl",
      "title",
      "tags",
      "note",
      "expiresAt",
      "maxClicks",
      "rules",
      "enabled",
      "createdAt"
    };
    String host = Transfers.newDomain(admin);
    member.create(
        """
        {"slug": "007", "domain": "%s", "targetUrl": "https://example.com/a;-b", "title": "=1+1", "tags": ["-x", "03/04"],
         "note": "'@a\\n\\t+b", "expiresAt": "2040-01-01T00:00:00Z", "maxClicks": 5, "enabled": false,
         "rules": [{"device": "ios", "targetUrl": "https://example.com/ios"}]}
        """
            .formatted(host));
    String before = Transfers.exported(member, columns).getFirst();
    Reply workbook = member.get("/export?format=xlsx").expect(200);
    byte[] bytes = workbook.response().body();

    assertThat(workbook.header("Content-Disposition")).contains("links.xlsx");
    assertThat(counts(member.api("POST", "/imports?wait=true" + UPDATE, bytes)))
        .containsExactly(0L, 0L, 1L, 0L);
    String elsewhere =
        "&zone=Asia/Tokyo&columns=domain=ignore,shortUrl=ignore&domain="
            + Transfers.newDomain(admin);
    assertThat(counts(member.api("POST", "/imports?wait=true" + elsewhere, bytes)))
        .containsExactly(1L, 0L, 0L, 0L);
    assertThat(Transfers.exported(member, columns)).containsExactly(before, before);
  }

  /** Created, updated, unchanged and rejected. */
  private static List<Long> counts(Reply job) {
    return Stream.of("created", "updated", "unchanged", "rejectedCount")
        .map(job.expect(200)::number)
        .toList();
  }
}
