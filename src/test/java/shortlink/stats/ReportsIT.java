package shortlink.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static shortlink.stats.MadeUpClicks.idOf;
import static shortlink.stats.MadeUpClicks.person;
import static shortlink.stats.MadeUpClicks.report;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import shortlink.click.ClickDetails;
import shortlink.click.Quarters;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;

class ReportsIT extends ServiceTest {
  private static final String TARGET = "https://example.com/";
  private static final Instant NOON = Instant.parse("2025-06-10T12:00:00Z");
  private static final String DAY = "&from=2025-06-10&to=2025-06-10";

  private final Client member = newMember();
  private final MadeUpClicks clicks = new MadeUpClicks(stores);
  private final String tag = Fixtures.unique("tag");

  @Test
  void topLinksAreThoseOfTheRangeAndTheCsvHasEveryLink() {
    // More links than the first steps of the ranking take. The fewer clicks one has in the range,
    // the more it had before.
    int count = 1_100;
    var file = new StringBuilder("slug,url,tags\n");
    IntStream.range(0, count)
        .forEach(i -> file.append("%s-%d,%s,%1$s\n".formatted(tag, i, TARGET)));
    member.api("POST", "/imports?wait=true", file).expect(200);
    List<String> ids =
        stores.sql(
            "select id from link where '%s' = any(tags) order by length(slug), slug"
                .formatted(tag));
    for (int i = 0; i < count; i++) {
      long id = Long.parseLong(ids.get(i));
      clicks.add(id, NOON, person("direct", TARGET), i + 1);
      clicks.add(id, NOON.minus(Duration.ofHours(6)), person("direct", TARGET), 10_000 - 2 * i);
    }
    clicks.write();
    String afternoon = "tag=" + tag + "&from=2025-06-10T11:00:00Z&to=2025-06-12";

    Reply inRange = report(member, afternoon);
    Reply allDay = report(member, "tag=" + tag + DAY);
    List<String> csv = member.get("/stats.csv?" + afternoon).expect(200).text().lines().toList();

    // With this many rows in the range, the ranking walks on where it would have added them up.
    stores.sql(
        "insert into click_period select -n, 96, %d, '' from generate_series(1, 200000) n"
            .formatted(Quarters.dayOf(Quarters.containing(NOON))));
    Reply walked = report(member, afternoon);
    stores.sql("delete from click_period where link_id < 0");

    assertThat(walked.objects("links")).isEqualTo(inRange.objects("links"));
    assertThat(slugs(inRange))
        .isEqualTo(IntStream.range(0, 100).mapToObj(i -> tag + "-" + (count - 1 - i)).toList());
    assertThat(slugs(allDay))
        .isEqualTo(IntStream.range(0, 100).mapToObj(i -> tag + "-" + i).toList());
    assertThat(inRange.number("otherLinkClicks")).isEqualTo(1_000 * 1_001 / 2);
    assertThat(csv).contains("total,clicks," + count * (count + 1) / 2 + ",");
    assertThat(csv.stream().filter(line -> line.startsWith("links,")))
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, count)
                .mapToObj(i -> "links,%s/%s-%d,%d,".formatted(member.address(), tag, i, i + 1))
                .toList());
  }

  @Test
  void floodOfReferrersIsCutOffAndLeavesWithItsLinks() {
    List<String> slugs = IntStream.range(0, 6).mapToObj(i -> tagged(tag)).toList();
    for (int round = 0; round < 2; round++) {
      for (String slug : slugs) {
        long id = idOf(stores, slug);
        for (int i = 0; i < 220; i++) {
          clicks.add(id, NOON, person("s" + round + "-" + i + "-" + id, TARGET), 2 + round);
        }
        clicks.add(id, NOON, person(ClickDetails.QR_SCAN, TARGET), 1);
      }
      clicks.write();
      report(member, "");
    }
    long each = 220 * 5 + 2;

    for (int left = slugs.size(); left > 0; left--) {
      Reply stats = report(member, "tag=" + tag + DAY);
      assertThat(stats.number("scans")).isEqualTo(2L * left);
      assertThat(stats.objects("referrers").stream().mapToLong(item -> item.getInt("clicks")))
          .hasSize(102)
          .allMatch(number -> number > 0);
      assertThat(stats.objects("referrers").stream().mapToLong(i -> i.getInt("clicks")).sum())
          .isEqualTo(each * left);
      assertThat(stores.sql("select details from click_group_day where tag = '" + tag + "'"))
          .allMatch(details -> !details.contains("\t-"))
          .allMatch(details -> details.lines().count() < GroupTotals.REFERRERS_PER_DAY + 10);
      member.api("DELETE", "/links/" + slugs.get(left - 1), "").expect(204);
    }

    assertThat(report(member, DAY).number("clicks")).isZero();
    assertThat(stores.sql("select 1 from click_group_day where tag = '" + tag + "'")).isEmpty();
  }

  @Test
  void tagsAreComparedEachWithItsPeriodBefore() {
    String other = Fixtures.unique("tag");
    clicks
        .add(idOf(stores, tagged(tag)), NOON, person("direct", TARGET), 5)
        .add(idOf(stores, tagged(tag, other)), NOON, person("direct", TARGET), 2)
        .add(idOf(stores, tagged(other)), NOON.minusSeconds(86_400), person("direct", TARGET), 8)
        .write();
    report(member, "");
    String query = "compare=" + tag + "," + other + DAY;

    assertThat(report(member, query).objects("tags"))
        .extracting(
            row ->
                List.<Object>of(
                    row.getString("tag"),
                    row.getInt("clicks"),
                    row.getJsonObject("previous").getInt("clicks")))
        .containsExactly(List.of(tag, 7, 0), List.of(other, 2, 8));
    assertThat(member.get("/stats.csv?" + query).text().lines())
        .contains("tags," + other + ",2,", "series:" + tag + ",2025-06-10T00:00:00Z,7,");
  }

  @Test
  void nobodyReadsLinksThatTheyDoNotSee() {
    String slug = tagged(tag);
    String owner = member.get("/links/" + slug).string("owner");
    clicks.add(idOf(stores, slug), NOON, person("direct", TARGET), 5).write();
    Client stranger = newMember();

    assertThat(report(admin, "owner=" + owner + DAY).number("clicks")).isEqualTo(5);
    for (String filter : List.of("", "tag=" + tag, "owner=" + owner, "team=" + owner)) {
      assertThat(report(stranger, filter + DAY).number("clicks")).as(filter).isZero();
    }
    assertThat(report(admin, "owner=nobody" + DAY).number("clicks")).isZero();
    assertThat(report(admin, "team=nothing" + DAY).number("clicks")).isZero();
  }

  @Test
  void reportThatCannotCatchUpSaysSoAndNamesNoLinkThatHasLeft() throws SQLException {
    String slug = tagged(tag);
    clicks.add(idOf(stores, slug), NOON, person("direct", TARGET), 5).write();
    report(member, "");

    try (Connection rollingUp = stores.holding("select pg_advisory_xact_lock(2, 0)")) {
      admin.edit(slug, new JsonOutput().put("owner", "admin")).expect(200);
      Reply behind = member.get("/stats?" + DAY).expect(200);
      assertThat(behind.json().getBoolean("catchingUp")).isTrue();
      assertThat(behind.text()).doesNotContain(slug, TARGET);
      rollingUp.rollback();
    }

    assertThat(report(member, DAY).number("clicks")).isZero();
  }

  @Test
  void erasedLinkLeavesNoStatistics() {
    String referrer = Fixtures.unique("secret") + ".example";
    long kept = idOf(stores, tagged(tag));
    String slug = tagged(tag);
    long id = idOf(stores, slug);
    clicks.add(id, NOON, person(referrer, TARGET), 5);
    clicks.add(kept, NOON, person("direct", TARGET), 2).write();
    report(member, "");
    clicks.add(id, NOON, person(referrer, TARGET), 1).write();

    member.api("POST", "/links/" + slug + "/erase", "").expect(204);

    assertThat(
            stores.sql(
                """
                select counts from click_period where link_id = %1$d
                union all select tags::text from click_membership where link_id = %1$d
                union all select profile from click_inbox where link_id = %1$d and clicks > 0
                union all select details from click_group_day where details like '%%%2$s%%'
                """
                    .formatted(id, referrer)))
        .isEmpty();
    assertThat(report(member, DAY).number("clicks")).isEqualTo(2);
  }

  @Test
  void badParameterIsNamed() {
    Map.of(
            "compare=a,b,c,d,e,f,g", "compare",
            "tag=a,b", "tag",
            "domain=nowhere.example", "domain",
            "zone=Mars", "zone",
            "from=1970-01-01&interval=hour", "interval")
        .forEach(
            (query, field) -> {
              for (String path : List.of("/stats?", "/stats.csv?")) {
                assertThat(member.get(path + query).expect(400).string("field")).isEqualTo(field);
              }
            });
  }

  private String tagged(String... tags) {
    return member.create(new JsonOutput().put("targetUrl", TARGET).put("tags", List.of(tags)));
  }

  private static List<String> slugs(Reply report) {
    return report.objects("links").stream().map(link -> link.getString("slug")).toList();
  }
}
