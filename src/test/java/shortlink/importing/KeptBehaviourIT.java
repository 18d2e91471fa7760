package shortlink.importing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static shortlink.importing.Transfers.counts;
import static shortlink.importing.Transfers.exported;
import static shortlink.importing.Transfers.newDomain;
import static shortlink.importing.Transfers.run;
import static shortlink.importing.Transfers.sample;
import static shortlink.importing.Transfers.table;
import static shortlink.testing.Fixtures.unique;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import shortlink.testing.Client;
import shortlink.testing.JsonOutput;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;
import shortlink.url.Slug;

/** Links work here as they did in the service that they come from, or the job says why not. */
class KeptBehaviourIT extends ServiceTest {
  @Test
  void eachSourceBringsItsControls() {
    Client member = newMember();
    String options = "&acceptUnprotected=true&domain=" + newDomain(admin);
    String notes =
        Stream.of(
                "polr.csv",
                "golink.jsonl",
                "shlink-api.json",
                "rebrandly.json",
                "yourls-phpmyadmin.json",
                "dub.csv")
            .map(name -> run(member, sample(name), options).text())
            .collect(Collectors.joining());

    assertThat(
            exported(
                member,
                "slug",
                "state",
                "forwardQuery",
                "forwardPath",
                "clicks",
                "botClicks",
                "maxClicks",
                "expiresAt",
                "tags"))
        .containsExactlyInAnyOrder(
            "fair;active;false;false;4;0;;;",
            "recalled;disabled;false;false;1;0;;;",
            "draft;disabled;false;false;0;0;;;",
            "jira;active;true;true;6;0;;;",
            "handbook;active;true;true;0;0;;;",
            "ticket;used-up;true;false;5;0;5;;fair",
            "season;active;false;false;3;2;;2036-01-01T00:00:00Z;fair",
            "app;active;true;false;3;2;;;fair",
            "prices;active;true;false;8;0;;;sales",
            "lunch;active;false;false;2;0;;;",
            "launch;active;true;false;88;0;;;product|launch",
            "jobs;active;true;false;3;0;;;");
    assertThat(exported(member, "slug", "replaceQuery"))
        .filteredOn(link -> link.endsWith(";true"))
        .containsExactlyInAnyOrder(
            "ticket;true", "season;true", "app;true", "launch;true", "jobs;true");
    assertThat(notes)
        .contains(
            "It had redirect rules", "only those of .Path work", "Arrives used up", "polr-user")
        .doesNotContain("s3cr", "198.51");
  }

  @Test
  void printedLinksAreVisitedAsBefore() {
    Client member = newMember();
    String id = unique("p");
    String file =
        Stream.of(
                "%1$s+,,https://example.com/mail",
                "%1$s/2030,,https://example.com/report",
                "%1$s-gh,,%2$s/%1$s-github",
                "%1$s-github,,https://example.com/code")
            .collect(Collectors.joining("\n", "shortCode,shortUrl,longUrl\n", "\n"))
            .formatted(id, member.address());
    assertThat(counts(run(member, file, "&acceptUnprotected=true"))).containsExactly(4L, 0L, 0L);
    run(
        member,
        "{\"Short\":\"Go" + id + "\",\"Long\":\"https://example.com/{{.Path}}/view\"}\n",
        "&forwardQuery=false");

    assertThat(member.visit(id + "+?a=1").location()).isEqualTo("https://example.com/mail?a=1");
    assertThat(member.visit(id + "/2030").location()).isEqualTo("https://example.com/report");
    assertThat(member.visit(id + "-gh").location()).endsWith("/" + id + "-github");
    assertThat(member.visit("GO" + id + "/ABC-1?a=1").location())
        .isEqualTo("https://example.com/ABC-1/view");
  }

  @Test
  void cellThatNoVisitorSeesNeverCostsTheLink() {
    String slug = unique("lenient");
    String tags =
        IntStream.range(0, 60).mapToObj(i -> i + "t".repeat(70)).collect(Collectors.joining("|"));
    String row =
        String.join(
            ",",
            slug,
            "example.com",
            "\1" + "😀".repeat(501),
            tags,
            "many",
            "lately",
            "nobody-here",
            "no-team");
    Reply job = run(admin, "slug,url,title,tags,clicks,created,owner,team\n" + row, "&tag=moved");

    assertThat(job.objects("notes").getFirst().getString("note"))
        .contains(
            "title was cut",
            "tag was cut",
            "first 49 tags",
            "clicks was left out",
            "created was left out",
            "\"nobody-here\" is no user",
            "\"no-team\"");
    Reply link = admin.get("/links/" + slug);
    assertThat(link.string("title")).isEqualTo("😀".repeat(500));
    assertThat(link.json().getJsonArray("tags").getString(49)).isEqualTo("moved");
    admin.api("DELETE", "/links/" + slug, "").expect(204);
  }

  @Test
  void rejectedRowsAreMendedAndImportedWithTheSameOptions() {
    Client member = newMember();
    String slug = unique("mend");
    String file =
        "Code word;Ziel;Notiz\n%1$s;https://example.com/a;ok\n%1$s-2;nonsense;=1\n".formatted(slug);
    assertThat(
            member
                .api("POST", "/imports", file)
                .expectProblem(400, "ambiguous-file")
                .string("field"))
        .isEqualTo("columns");
    String options = "&delimiter=semicolon&columns=Code+word=slug,Ziel=targetUrl,Notiz=title";
    String path = "/imports/" + run(member, file, options).string("id") + "/rejected";

    String rejected = member.get(path).expect(200).text();
    assertThat(rejected)
        .startsWith("\ufeffCode word,Ziel,Notiz,rejectionReason\r\n" + slug + "-2,nonsense,'=1,");
    assertThat(counts(run(member, rejected.replace("nonsense", "example.com"), options)))
        .containsExactly(1L, 0L, 0L);
    assertThat(member.get("/links/" + slug + "-2").string("title")).isEqualTo("=1");
    newMember().get(path).expectProblem(404, "not-found");
  }

  @Test
  void exportOfEveryFieldImportsExactly() {
    String name = unique("editor");
    Client member = admin.withKey(stores.addMember(name));
    String team = newTeam(name, "editor");
    String host = newDomain(admin);
    member.create(
        new JsonOutput()
            .put("slug", "v1.example/" + unique("=a;-b"))
            .put("targetUrl", "https://example.com/{path}?a")
            .put("forwardPath", true)
            .put("replaceQuery", true)
            .put("goneUrl", "https://example.com/gone")
            .put("externalId", "-17")
            .put("team", team));
    String[] columns = {
      "slug",
      "targetUrl",
      "replaceQuery",
      "forwardPath",
      "goneUrl",
      "externalId",
      "watch",
      "team",
      "owner"
    };
    List<String> before = exported(member, columns);
    String export = member.get("/export").text();
    String slug = table(export).getFirst().get("slug");
    member.api("DELETE", "/links/" + new Slug(slug).inApiPath(), "").expect(204);

    assertThat(counts(run(member, export.replace("127.0.0.1", host), "")))
        .containsExactly(1L, 0L, 0L);
    assertThat(exported(member, columns)).isEqualTo(before);
  }

  @Test
  void teamTakesAnEditorAndItsKeySeesOnlyItsOwnJobs() {
    String name = unique("editor");
    Client member = admin.withKey(stores.addMember(name));
    String team = newTeam(name, "manager");
    String list = "https://example.com/listed\n";
    member
        .api("POST", "/imports?team=" + newTeam(name, "viewer"), list)
        .expectProblem(403, "forbidden");
    newMember().api("POST", "/imports?team=" + team, list).expectProblem(400, "invalid-field");
    String own = run(member, list, "").string("id");
    Client teamKey =
        member.withKey(
            member
                .api("POST", "/keys", new JsonOutput().put("name", "ci").put("team", team))
                .expect(201)
                .string("key"));

    assertThat(counts(run(teamKey, list, ""))).containsExactly(1L, 0L, 0L);
    assertThat(counts(run(member, list, "&team=" + team))).containsExactly(0L, 1L, 0L);
    assertThat(exported(member, "team")).containsExactlyInAnyOrder("", team);
    teamKey.get("/imports/" + own).expectProblem(404, "not-found");
  }

  @Test
  void jobEndsWhenItsUserIsDisabled() throws SQLException {
    String name = unique("leaver");
    Client member = admin.withKey(stores.addMember(name));
    String job;
    try (Connection blocker = stores.holding("lock table import_report")) {
      job =
          "/imports/"
              + member
                  .api("POST", "/imports?dryRun=true", Transfers.sheet(name, 3_000))
                  .expect(202)
                  .string("id");
      stores.sql("update app_user set enabled = false where name = '" + name + "'");
      blocker.rollback();
    }
    await().until(() -> !admin.get(job).string("state").equals("running"));
    assertThat(admin.get(job).string("error")).contains("lost its access");
  }

  @Test
  void importsAndExportsAreAuditedWithoutContentAndPreviewsAreNot() {
    String name = unique("audited");
    Client member = admin.withKey(stores.addMember(name));
    run(member, "https://example.com/hidden\n", "&dryRun=true");
    run(member, "https://example.com/hidden\n", "&tag=hidden");
    member.get("/export?tag=hidden").expect(200);

    assertThat(
            stores.sql(
                "select action || ' ' || details from audit_entry where actor = '"
                    + name
                    + "' order by id"))
        .containsExactly("import.started {\"rows\": 1}", "export.started {\"filtered\": true}");
  }

  private String newTeam(String user, String role) {
    String team = unique("team");
    admin.api("POST", "/teams", new JsonOutput().put("name", team)).expect(201);
    admin
        .api("PUT", "/teams/" + team + "/members/" + user, new JsonOutput().put("role", role))
        .expect(200);
    return team;
  }
}
