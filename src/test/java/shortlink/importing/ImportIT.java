package shortlink.importing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static shortlink.importing.Transfers.counts;
import static shortlink.importing.Transfers.exported;
import static shortlink.importing.Transfers.newDomain;
import static shortlink.importing.Transfers.run;
import static shortlink.importing.Transfers.sample;
import static shortlink.importing.Transfers.sheet;
import static shortlink.importing.Transfers.table;
import static shortlink.testing.Fixtures.unique;

import java.util.List;
import org.junit.jupiter.api.Test;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;

class ImportIT extends ServiceTest {
  @Test
  void everySampleGivesItsLinks() {
    Client member = newMember();
    String onOwnDomain = "&domain=" + newDomain(admin);
    Reply bitly = run(member, sample("bitly.csv"), onOwnDomain);
    for (String name :
        List.of("shlink.csv", "yourls-table.csv", "yourls-plugin.csv", "dub.csv", "kutt.json")) {
      assertThat(counts(run(member, sample(name), onOwnDomain + "&acceptUnprotected=true")))
          .as(name)
          .containsExactly(2L, 0L, 0L);
    }

    assertThat(
            exported(
                member,
                "slug",
                "targetUrl",
                "title",
                "tags",
                "importedClicks",
                "enabled",
                "expiresAt"))
        .containsExactlyInAnyOrder(
            "3aB9xYz;https://shop.example.com/sale?utm_source=mail&utm_medium=a%20b;Spring sale, week 1;;0;true;",
            "spring-sale;https://shop.example.com/sale?utm_source=mail&utm_medium=a%20b;Spring sale, week 1;;1204;true;",
            "3Ab9xyZ;https://example.com/caf%C3%A9;Café menu;;7;true;",
            "Xk3pQ;https://example.com/map/1,2;Office map;office|maps;31;true;",
            "안내;https://example.com/guide;;;0;true;",
            "007;https://example.com/bond;Leading zeros stay;;12;true;",
            "docs;https://example.com/docs/c%2B%2B;'=1+1;;0;true;",
            "abc;https://example.com/abc;;;5;true;",
            "Abc;https://example.com/other;;;2;true;",
            "launch;https://example.com/launch#top;;product|launch;88;true;",
            "jobs;https://example.com/careers;;;3;true;",
            "team;https://example.com/team;Team page;;9;true;2035-01-01T00:00:00Z",
            "payroll;https://example.com/private;;;1;false;");
    assertThat(exported(member, "slug", "createdAt"))
        .contains("spring-sale;2024-03-14T09:26:53Z", "Xk3pQ;2023-01-23T03:16:00Z");
    assertThat(member.get("/imports/" + bitly.string("id") + "/report").text())
        .contains("3aB9xYz and spring-sale");
    assertThat(bitly.objects("foreignDomains"))
        .singleElement()
        .satisfies(
            foreign -> {
              assertThat(foreign.getInt("rows")).isEqualTo(2);
              assertThat(foreign.getString("advice")).contains("bit.ly stay with that service");
            });
  }

  @Test
  void clicksOfATakenCustomAddressArriveOnceWhenItIsMended() {
    Client member = newMember();
    String taken = newMember().shorten("https://example.com/other");
    String own = unique("own");
    String start = "Link,Custom Link,Long URL,Engagements\nbit.ly/" + own + ",bit.ly/";

    Reply job = run(member, start + taken + ",example.com,12", "");
    assertThat(job.objects("notes").getFirst().getString("note"))
        .contains("12 clicks were not imported");

    String mended = start + own + "-b,example.com,12";
    assertThat(counts(run(member, mended, ""))).containsExactly(1L, 1L, 0L);
    assertThat(counts(run(member, mended, ""))).containsExactly(0L, 2L, 0L);
    assertThat(exported(member, "clicks")).containsExactlyInAnyOrder("0", "12");
  }

  @Test
  void rowKeepsItsDomainIfThatIsOurs() {
    Client member = newMember();
    String ours = newDomain(admin);
    String picked = newDomain(admin);
    run(
        member,
        "short url,long url\nhttps://" + ours + "/a,example.com\nelsewhere.example/b,example.com",
        "&domain=" + picked);
    assertThat(exported(member, "domain", "slug"))
        .containsExactlyInAnyOrder(ours + ";a", picked + ";b");
  }

  @Test
  void badRowsAreRejectedByNumberAndStopNoOther() {
    Client member = newMember();
    String taken = member.shorten("https://example.com/old");
    String theirs = newMember().shorten("https://example.com/secret");
    String good = unique("good");
    admin.visit(good).expect(404);
    String file =
        """
        slug,url,clicks,status,short url
        %s,https://example.com/new
        %1$s,https://example.com/old,50

        %s,https://example.com/secret
        admin,https://example.com/
        ,javascript:alert(1)
        ,https://example.com/,1,active,,surplus
        ,https://example.com/,,maybe
        7,https://example.com/,,,https://old.example/007
        ,https://example.com/caf\ufffd
        %s,https://example.com/good
        %3$s-off,https://example.com/off,,Inactive
        """
            .formatted(taken, theirs, good);

    Reply job = run(member, file, "");

    assertThat(counts(job)).containsExactly(2L, 1L, 8L);
    assertThat(job.objects("rejected"))
        .extracting(row -> row.getInt("row"))
        .containsExactly(2, 5, 6, 7, 8, 9, 10, 11);
    assertThat(job.objects("rejected").get(5).getString("reason")).startsWith("status: \"maybe\"");
    assertThat(job.objects("rejected").get(1).getString("reason")).doesNotContain("secret");
    assertThat(table(member.get("/imports/" + job.string("id") + "/report").text()))
        .filteredOn(line -> line.get("result").equals("rejected"))
        .hasSize(8)
        .noneMatch(line -> line.get("reason").isEmpty());
    assertThat(admin.visit(good).location()).isEqualTo("https://example.com/good");
    admin.visit(good + "-off").expect(410);
    assertThat(member.get("/links/" + taken).number("clicks")).isZero();
    assertThat(admin.visit(taken).location()).isEqualTo("https://example.com/old");
  }

  @Test
  void previewWritesNothingAndForetellsTheImportAcrossBatches() {
    Client member = newMember();
    String prefix = unique("p");
    String file =
        sheet(prefix, 1_200)
            + "%1$s0,https://example.com/other\n%1$s1,https://example.com/%1$s1\n,https://example.com/%1$s2\n"
                .formatted(prefix);

    Reply preview = run(member, file, "&dryRun=true");
    assertThat(member.get("/links").objects("items")).isEmpty();
    Reply job = run(member, file, "");

    assertThat(counts(preview)).isEqualTo(counts(job)).containsExactly(1_200L, 2L, 1L);
    assertThat(preview.objects("rejected")).isEqualTo(job.objects("rejected"));
    assertThat(exported(member, "slug")).hasSize(1_200).doesNotHaveDuplicates();
  }

  @Test
  void oneFileRunTwiceAtOnceMakesEachLinkOnce() {
    Client member = newMember();
    String file = sheet(unique("t"), 90);
    List<Reply> jobs = Fixtures.together(2, i -> run(member, file, ""));

    assertThat(jobs).extracting(job -> job.number("created")).containsExactlyInAnyOrder(90L, 0L);
    assertThat(exported(member, "clicks")).hasSize(90).containsOnly("1");
  }

  @Test
  void rowWithoutASlugIsMadeAgainOnlyOnceItsLinkIsDeleted() {
    Client member = newMember();
    String list = "https://example.com/listed\n";
    run(member, list, "");
    assertThat(counts(run(member, list, ""))).containsExactly(0L, 1L, 0L);
    assertThat(counts(run(newMember(), list, ""))).containsExactly(1L, 0L, 0L);

    member.api("DELETE", "/links/" + member.get("/links").each("slug").getFirst(), "").expect(204);
    assertThat(counts(run(member, list, ""))).containsExactly(1L, 0L, 0L);
  }

  @Test
  void jobIsForItsOwnerAndAdmins() {
    Client member = newMember();
    Reply accepted = member.api("POST", "/imports", sheet(unique("j"), 3)).expect(202);
    String job = "/imports/" + accepted.string("id");

    assertThat(accepted.location()).endsWith(job);
    await().until(() -> member.get(job).string("state").equals("done"));
    assertThat(admin.get(job).number("rowsDone")).isEqualTo(3);
    newMember().get(job).expectProblem(404, "not-found");
    newMember().get(job + "/report").expectProblem(404, "not-found");
    member.get("/imports/nonsense").expectProblem(404, "not-found");
  }

  @Test
  void unfitRequestMakesNoLink() {
    Client member = newMember();
    String good = "url,created\nhttps://example.com/,2024-01-01\n";
    member.api("POST", "/imports?dryrun=true", good).expectProblem(400, "unknown-field");
    member.api("POST", "/imports?dryRun=yes", good).expectProblem(400, "invalid-field");
    member
        .api("POST", "/imports?domain=nowhere.example", good)
        .expectProblem(400, "unknown-domain");
    member.api("POST", "/imports", "").expectProblem(400, "unreadable-file");
    member.api("POST", "/imports", good + "a".repeat(70_000)).expectProblem(413, "too-large");
    assertThat(
            member
                .api("POST", "/imports", good + "example.org,1/2/2024")
                .expectProblem(400, "ambiguous-file")
                .string("field"))
        .isEqualTo("dateOrder");
    assertThat(member.get("/links").objects("items")).isEmpty();
  }

  @Test
  void fileThatCannotSayWhichLinksWereProtectedWaitsForConsent() {
    Client member = newMember();
    String domain = "&domain=" + newDomain(admin);
    for (String name : List.of("dub.csv", "shlink.csv")) {
      Reply refusal =
          member
              .api("POST", "/imports?wait=true" + domain, sample(name))
              .expectProblem(400, "ambiguous-file");
      assertThat(refusal.string("field")).isEqualTo("acceptUnprotected");
      assertThat(counts(run(member, sample(name), domain + "&dryRun=true")))
          .containsExactly(2L, 0L, 0L);
    }
    assertThat(member.get("/links").objects("items")).isEmpty();
    assertThat(run(member, sample("shlink-api.json"), domain).number("created")).isEqualTo(3);
  }

  @Test
  void everyRowIsAccountedForWhereverTheHeaderIs() {
    Client member = newMember();
    String slug = unique("row");
    String file =
        "Code;Wohin;Text\n%1$s;;A\n%1$s-b;example.com/b;B\n%1$s-c;example.com/c;C\n"
            .formatted(slug);
    String columns = "&columns=%231=slug,%232=targetUrl";

    Reply job = run(member, file, columns);
    assertThat(counts(job)).containsExactly(2L, 0L, 1L);
    assertThat(job.objects("rejected").getFirst().getInt("row")).isEqualTo(2);
    assertThat(counts(run(member, "Meine;Links;im;Mai\n" + file, columns + "&headerRow=2")))
        .containsExactly(0L, 2L, 2L);
  }

  @Test
  void offsetNeedsNoEncodedPlus() {
    Client member = newMember();
    run(member, "url,created\nexample.com,2024-03-14 05:45\n", "&zone=+05:45");
    assertThat(exported(member, "createdAt")).containsExactly("2024-03-14T00:00:00Z");
  }

  @Test
  void exportTakesTheListsFilters() {
    Client member = newMember();
    run(
        member,
        "url,tags,enabled\nexample.com/one,x,yes\nexample.com/two,x,no\nexample.com/three,y,yes",
        "");
    Reply export = member.get("/export?tag=x&state=active").expect(200);

    assertThat(export.header("Content-Type")).startsWith("text/csv");
    assertThat(export.text()).startsWith("\ufeffslug,").endsWith("\r\n");
    assertThat(table(export.text()))
        .extracting(link -> link.get("targetUrl"))
        .containsExactly("https://example.com/one");
    assertThat(table(member.get("/export?q=three").text())).hasSize(1);
    member.get("/export?state=odd").expectProblem(400, "invalid-field");
  }

  @Test
  void statisticsExportKeepsImportedClicksOutOfTheSeries() {
    Client member = newMember();
    String slug = unique("s");
    run(member, "slug,url,clicks\n" + slug + ",example.com,40", "");
    member.visit(slug, "Referer", "https://news.example/a").expect(302);
    await().until(() -> member.get("/links/" + slug).number("clicks") == 41);

    String csv = member.get("/links/" + slug + "/stats.csv").expect(200).text();
    assertThat(csv)
        .contains(
            "total,clicks,1\r\n", "total,importedClicks,40\r\n", "referrers,news.example,1\r\n");
    assertThat(
            table(csv).stream()
                .filter(line -> line.get("section").equals("series"))
                .mapToInt(line -> Integer.parseInt(line.get("clicks")))
                .sum())
        .isEqualTo(1);
    newMember().get("/links/" + slug + "/stats.csv").expectProblem(404, "not-found");
  }

  @Test
  void runningAFileAgainLeavesADeletedLinkRestorable() {
    Client member = newMember();
    String slug = unique("gone");
    String file = "slug,url\n" + slug + ",https://example.com/\n";
    run(member, file, "");
    member.api("DELETE", "/links/" + slug, "").expect(204);

    for (String options : List.of("&dryRun=true", "")) {
      Reply job = run(member, file, options);
      assertThat(counts(job)).containsExactly(0L, 0L, 1L);
      assertThat(job.objects("rejected").getFirst().getString("reason")).contains("Restore");
    }
    member.api("POST", "/links/" + slug + "/history/1/restore", "").expect(200);
  }

  @Test
  void secondRowWithoutASlugIsToldThatItsCellsWereNotUsed() {
    Reply job = run(newMember(), "url,title\nexample.com/same,One\nexample.com/same,Two\n", "");

    assertThat(counts(job)).containsExactly(1L, 1L, 0L);
    assertThat(job.objects("notes")).extracting(note -> note.getInt("row")).containsExactly(3);
    assertThat(job.objects("notes").getFirst().getString("note")).contains("were not used");
  }

  @Test
  void rowWithoutASlugIsNotPairedWithALinkThatNowLeadsElsewhere() {
    Client member = newMember();
    String list = "https://example.com/listed\n";
    run(member, list, "");
    String edited = member.get("/links").each("slug").getFirst();
    member.edit(edited, "{\"targetUrl\":\"https://example.com/moved\"}").expect(200);

    assertThat(counts(run(member, list, ""))).containsExactly(1L, 0L, 0L);
    Reply again = run(member, list, "");
    assertThat(counts(again)).containsExactly(0L, 1L, 0L);
    assertThat(member.get("/imports/" + again.string("id") + "/report").text())
        .doesNotContain(edited);
  }
}
