package shortlink.importing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static shortlink.importing.Transfers.counts;
import static shortlink.importing.Transfers.exported;
import static shortlink.importing.Transfers.run;
import static shortlink.testing.Fixtures.unique;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;

class VisitLogIT extends ServiceTest {
  private static final String HEADER =
      "click_id,click_time,shorturl,referrer,user_agent,ip_address,country_code\n";
  private static final String MARCH = "/stats.csv?from=2024-03-01&to=2024-03-31";

  private final String slug = unique("logged");

  @Test
  void logFillsTheChartsWithoutDoublingTheTotal() {
    Client member = memberWith(12);
    String log =
        HEADER
            + visit("14 10:05:00", "https://www.news.example/a")
            + visit("15 18:40:00", "direct");

    assertThat(counts(run(member, log, "&dryRun=true"))).containsExactly(2L, 0L, 0L);
    assertThat(member.get("/links/" + slug + MARCH).text()).contains("total,clicks,0\r");
    assertThat(counts(run(member, log, ""))).containsExactly(2L, 0L, 0L);
    assertThat(counts(run(member, log, "&zone=Asia/Tokyo"))).containsExactly(0L, 2L, 0L);

    assertThat(exported(member, "clicks", "importedClicks")).containsExactly("12;10");
    await()
        .until(
            () ->
                stores.number(
                        "select count(*) from click_inbox join link on id = link_id where slug = '"
                            + slug
                            + "'")
                    == 0);
    assertThat(exported(member, "clicks", "importedClicks")).containsExactly("12;10");
    assertThat(member.get("/links/" + slug + MARCH).text())
        .contains(
            "total,clicks,2\r",
            "referrers,news.example,1\r",
            "referrers,direct,1\r",
            "countries,AT,2\r",
            "browsers,Chrome,2\r");
  }

  @Test
  void alikeVisitsCountAcrossBatchesAndAnOverlappingLogAddsOnlyTheRest() {
    Client member = memberWith(1_000);
    String same = visit("14 10:05:00", "direct");

    assertThat(counts(run(member, HEADER + same.repeat(1_200), "")))
        .containsExactly(1_200L, 0L, 0L);
    assertThat(counts(run(member, HEADER + same.repeat(1_500), "")))
        .containsExactly(300L, 1_200L, 0L);
    assertThat(exported(member, "clicks", "importedClicks")).containsExactly("1500;0");
  }

  @Test
  void botsLeaveATotalThatIncludedThem() {
    Client member = memberWith(10);
    String person = visit("14 10:05:00", "direct");
    String bot = visit("14 11:05:00", "direct").replace(Client.BROWSER, "Googlebot/2.1");

    run(member, HEADER + person.repeat(6) + bot.repeat(4), "");

    assertThat(exported(member, "clicks", "botClicks", "importedClicks")).containsExactly("6;4;0");
  }

  @Test
  void oneLogRunTwiceAtOnceCountsOnce() {
    Client member = memberWith(0);
    String log =
        HEADER
            + IntStream.range(10, 60)
                .mapToObj(second -> visit("14 10:05:" + second, "direct"))
                .collect(Collectors.joining());
    Fixtures.together(2, i -> run(member, log, ""));
    assertThat(exported(member, "clicks")).containsExactly("50");
  }

  @Test
  void shlinksTwoFormsOfOneLogCountOnceAndBotsAreNotDoubled() {
    Client member = newMember();
    run(member, "slug,url,clicks,bot clicks\n" + slug + ",example.com,5,2\n", "");
    String csv =
        """
        date,potentialBot,browser,os,referer,country,city,latitude,longitude
        2024-03-14T11:00:00+01:00,false,Microsoft Edge,Windows,news.example,Austria,Graz,47.1,15.4
        2024-03-14T12:00:00+01:00,true,Others,Others,Direct,Unknown,Unknown,,
        """;
    String json =
        """
        {"visits": {"data": [
          {"referer": "https://news.example/a", "date": "2024-03-14T10:00:00+00:00", "userAgent": "%1$s", "potentialBot": false,
           "visitLocation": {"countryCode": "AT"}, "visitedUrl": "https://s.example.org/%2$s?utm_source=x"},
          {"referer": "", "date": "2024-03-14T11:00:00+00:00", "userAgent": "curl/8", "potentialBot": true,
           "visitLocation": null, "visitedUrl": "https://s.example.org/%2$s"}]}}
        """
            .formatted(Client.BROWSER, slug);

    assertThat(counts(run(member, csv, "&slug=" + slug))).containsExactly(2L, 0L, 0L);
    assertThat(counts(run(member, json, ""))).containsExactly(0L, 2L, 0L);
    assertThat(exported(member, "clicks", "botClicks")).containsExactly("5;2");
    assertThat(member.get("/links/" + slug + MARCH).text())
        .contains("countries,AT,1\r", "browsers,Edge,1\r", "systems,Windows,1\r");
  }

  @Test
  void visitsOfAnothersLinkAreRejectedAndNoAddressIsKept() {
    Client owner = memberWith(0);
    Client stranger = newMember();
    Reply job =
        run(stranger, HEADER + visit("14 10:05:00", "direct") + visit("32 10:05:00", "direct"), "");

    assertThat(counts(job)).containsExactly(0L, 0L, 2L);
    assertThat(
            stores.sql("select t::text from job t union all select t::text from import_report t"))
        .noneMatch(row -> row.contains("203.0.113.99"));
    String rejected = stranger.get("/imports/" + job.string("id") + "/rejected").text();
    assertThat(counts(run(owner, rejected, ""))).containsExactly(1L, 0L, 1L);

    String ofLink =
        "select count(*) from imported_visit join link on id = link_id where slug = '" + slug + "'";
    assertThat(stores.number(ofLink)).isOne();
    String ofOneVisit = HEADER + visit("14 10:05:00", "direct");
    String upload = keepUpload(run(owner, ofOneVisit, "&dryRun=true"), ofOneVisit);
    String longerSlug = ofOneVisit.replace(slug, slug + "2");
    String ofOthers = keepUpload(run(owner, longerSlug, "&dryRun=true"), longerSlug);
    owner.api("POST", "/links/" + slug + "/erase", "").expect(204);
    assertThat(stores.number(ofLink)).isZero();
    assertThat(stores.sql("select id from import_file")).contains(ofOthers).doesNotContain(upload);
  }

  @Test
  void onlyAnAdminAddsVisitsToABannedLink() {
    Client owner = memberWith(0);
    admin.api("PUT", "/links/" + slug + "/ban", "{\"reason\":\"Spam\"}").expect(200);
    String log = HEADER + visit("14 10:05:00", "direct");

    assertThat(counts(run(owner, log, ""))).containsExactly(0L, 0L, 1L);
    assertThat(counts(run(admin, log, ""))).containsExactly(1L, 0L, 0L);
  }

  private String keepUpload(Reply job, String content) {
    return stores
        .sql(
            "with job as (update job set file_id = id where id = '%s' returning *) insert into import_file select id, 0, user_id, '%s' from job returning id"
                .formatted(job.string("id"), content))
        .getFirst();
  }

  private Client memberWith(int clicks) {
    Client member = newMember();
    run(member, "slug,url,clicks\n" + slug + ",example.com," + clicks + "\n", "");
    return member;
  }

  /** {@code time} begins with a day of March 2024. */
  private String visit(String time, String referrer) {
    return "1,2024-03-%s,%s,%s,\"%s\",203.0.113.99,AT\n"
        .formatted(time, slug, referrer, Client.BROWSER);
  }
}
