package shortlink.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static shortlink.click.ClickPropertiesTest.person;

import jakarta.json.JsonObject;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import shortlink.click.ClickDetails;
import shortlink.click.ClickKey;
import shortlink.click.PostgresBatches;
import shortlink.click.Quarters;
import shortlink.platform.postgres.AdvisoryLock;
import shortlink.platform.postgres.Database;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;
import shortlink.testing.Shared;

class StatisticsIT extends ServiceTest {
  private static final String TARGET = "https://example.com/";
  private static final List<String> LISTS =
      List.of(
          "series",
          "hours",
          "referrers",
          "countries",
          "browsers",
          "systems",
          "devices",
          "destinations");
  private static final Database DATABASE = new Database(Shared.stores().asSettings());

  private final PostgresBatches batches = new PostgresBatches(DATABASE);

  @BeforeAll
  static void open() {
    DATABASE.open();
  }

  @AfterAll
  static void close() {
    DATABASE.close();
  }

  @Test
  void peopleAreBrokenDownBotsCountedApartAndHeadNotAtAll() {
    String slug = admin.shorten(TARGET);
    admin.send("HEAD", "/" + slug, new byte[0]).expect(302);
    admin.visit(slug, "User-Agent", "curl/8.0").expect(302);
    admin.visit(slug, "Referer", "https://www.news.example/story", "X-Country", "at").expect(302);
    Shared.secondNode()
        .admin()
        .visit(
            slug,
            "Referer",
            "x".repeat(4000),
            "User-Agent",
            Client.BROWSER + " " + "y".repeat(4000))
        .expect(302);

    await()
        .untilAsserted(() -> assertThat(admin.get("/links/" + slug).number("clicks")).isEqualTo(2));

    Reply stats = admin.get("/links/" + slug + "/stats").expect(200);
    assertThat(stats.number("botClicks")).isEqualTo(1);
    assertThat(items(stats, "referrers")).isEqualTo(Map.of("news.example", 1, "unknown", 1));
    assertThat(items(stats, "countries")).isEqualTo(Map.of("AT", 1, "unknown", 1));
    assertThat(items(stats, "browsers")).isEqualTo(Map.of("Chrome", 2));
    assertThat(items(stats, "systems")).isEqualTo(Map.of("Windows", 2));
    assertThat(items(stats, "devices")).isEqualTo(Map.of("desktop", 2));
    assertThat(items(stats, "destinations")).isEqualTo(Map.of(TARGET, 2));
    assertThat(stats.objects("series")).hasSize(30);
  }

  @Test
  void daysAndHoursFollowTheZoneThroughDaylightSavingBeforeAndAfterTheRollUp() {
    String slug = admin.shorten(TARGET);
    long id = id(slug);
    var random = new Random(1);
    var times = new ArrayList<Instant>();
    var counts = new HashMap<ClickKey, Long>();
    for (int i = 0; i < 3_000; i++) {
      Instant time = Instant.parse("2025-03-26T00:00:00Z").plusSeconds(random.nextInt(14 * 86_400));
      times.add(time);
      counts.merge(
          new ClickKey(id, Quarters.containing(time), person("site" + i % 7)), 1L, Long::sum);
    }
    DATABASE.write(
        sql -> {
          // The roll-up's lock, which keeps these clicks in the inbox meanwhile.
          AdvisoryLock.ROLL_UP.take(sql);
          batches.writeWhole(UUID.randomUUID(), counts);
          expectDays(slug, times);
        });
    rollUp();
    expectDays(slug, times);
    assertThat(
            admin
                .get(
                    "/links/"
                        + slug
                        + "/stats?from=2025-03-30&to=2025-03-30&zone=Europe/Vienna&interval=hour")
                .objects("series"))
        .hasSize(23);
  }

  @Test
  void batchCountsOnceWhoeverWritesItAndHoweverOften() {
    var random = new Random(2);
    String slug = admin.shorten(TARGET);
    long id = id(slug);
    long expected = 0;
    for (int round = 0; round < 20; round++) {
      UUID batch = UUID.randomUUID();
      var counts = new HashMap<ClickKey, Long>();
      var copies = new ArrayList<Map<ClickKey, Long>>();
      for (int click = 0; click < 10; click++) {
        counts.merge(new ClickKey(id, 1, person("site" + random.nextInt(3))), 1L, Long::sum);
        copies.add(Map.copyOf(counts));
      }
      List<Map<ClickKey, Long>> adopted =
          IntStream.range(0, 4).mapToObj(i -> copies.get(random.nextInt(10))).toList();
      batches.writeCopy(batch, adopted.getFirst());
      Fixtures.together(
          6,
          i -> {
            if (i < 4) {
              batches.writeCopy(batch, adopted.get(i));
            } else {
              batches.writeWhole(batch, counts);
            }
            return i;
          });
      expected += 10;
    }
    assertThat(admin.get("/links/" + slug).number("clicks")).isEqualTo(expected);
  }

  @Test
  void floodOfReferrersKeepsRowsSmallAndSumsRight() {
    String slug = admin.shorten(TARGET);
    long id = id(slug);
    var counts = new HashMap<ClickKey, Long>();
    IntStream.range(0, 25_000).forEach(i -> counts.put(now(id, "spam" + i + ".example"), 1L));
    counts.put(now(id, "real.example"), 49L);
    counts.put(now(id, ClickDetails.QR_SCAN), 1L);
    batches.writeWhole(UUID.randomUUID(), counts);
    rollUp();

    assertThat(stores.sql("select length(counts) < 10000 from click_period where link_id = " + id))
        .hasSizeLessThanOrEqualTo(4)
        .containsOnly("t");
    Reply stats = admin.get("/links/" + slug + "/stats");
    assertThat(items(stats, "referrers"))
        .containsEntry("real.example", 49)
        .containsEntry("QR scan", 1)
        .containsKey("other")
        .hasSizeLessThanOrEqualTo(102);
    assertThat(stats.number("scans")).isEqualTo(1);
    expectSums(stats, 25_050);
  }

  @Test
  void restoredLinkKeepsItsClicksAndAReusedSlugStartsFromZero() {
    JsonOutput link =
        new JsonOutput().put("slug", Fixtures.unique("again")).put("targetUrl", TARGET);
    String slug = admin.create(link);
    long old = id(slug);
    admin.api("DELETE", "/links/" + slug, "").expect(204);
    batches.writeWhole(UUID.randomUUID(), Map.of(now(old, "direct"), 5L));
    rollUp();
    assertThat(admin.api("POST", "/links/" + slug + "/history/1/restore", "").number("clicks"))
        .isEqualTo(5);

    admin.api("DELETE", "/links/" + slug, "").expect(204);
    admin.create(link);
    batches.writeWhole(
        UUID.randomUUID(), Map.of(now(old, "direct"), 3L, now(id(slug), "direct"), 1L));
    rollUp();

    assertThat(admin.get("/links/" + slug).number("clicks")).isEqualTo(1);
    assertThat(admin.get("/links/" + slug + "/stats?deletedId=" + old).number("clicks"))
        .isEqualTo(8);
  }

  @Test
  void lastClickIsAPersonsAndSurvivesTheRollUp() {
    String slug = admin.shorten(TARGET);
    long id = id(slug);
    int quarter = Quarters.containing(Instant.parse("2025-05-05T10:00:00Z"));
    batches.writeWhole(
        UUID.randomUUID(),
        Map.of(
            new ClickKey(id, quarter, person("direct")), 1L,
            new ClickKey(id, quarter + 9, new ClickDetails.Bot()), 1L));
    rollUp();
    batches.writeWhole(
        UUID.randomUUID(), Map.of(new ClickKey(id, quarter - 500, person("direct")), 1L));
    rollUp();

    assertThat(admin.get("/links/" + slug).string("lastClickAt")).isEqualTo("2025-05-05T10:15:00Z");
  }

  @Test
  void badRangeIsNamed() {
    String path = "/links/" + admin.shorten(TARGET) + "/stats?";
    Map.of(
            "zone=Mars",
            "zone",
            "interval=year",
            "interval",
            "from=soon",
            "from",
            "to=2025-02-30",
            "to",
            "from=2999-01-01",
            "to",
            "from=1970-01-01&interval=hour",
            "interval")
        .forEach(
            (query, field) ->
                assertThat(
                        admin.get(path + query).expectProblem(400, "invalid-field").string("field"))
                    .isEqualTo(field));
  }

  private void expectDays(String slug, List<Instant> times) {
    List<LocalDate> days =
        LocalDate.parse("2025-03-28").datesUntil(LocalDate.parse("2025-04-07")).toList();
    for (String zone :
        List.of(
            "UTC", "+05:45", "Asia/Kathmandu", "Europe/Vienna", "Australia/Lord_Howe", "-09:30")) {
      Reply stats =
          admin
              .get("/links/" + slug + "/stats?from=2025-03-28&to=2025-04-06&zone=" + zone)
              .expect(200);
      List<Long> expected =
          days.stream()
              .map(
                  day ->
                      times.stream()
                          .filter(time -> LocalDate.ofInstant(time, ZoneId.of(zone)).equals(day))
                          .count())
              .toList();
      assertThat(stats.objects("series").stream().map(point -> (long) point.getInt("clicks")))
          .as(zone)
          .isEqualTo(expected);
      assertThat(stats.objects("hours")).hasSize(168);
      assertThat(
              stats.objects("hours").stream()
                  .filter(hour -> hour.getInt("clicks") > 0)
                  .collect(
                      Collectors.toMap(
                          hour -> hour.getInt("weekday") + " " + hour.getInt("hour"),
                          hour -> (long) hour.getInt("clicks"))))
          .as(zone)
          .isEqualTo(
              times.stream()
                  .map(time -> time.atZone(ZoneId.of(zone)))
                  .filter(time -> days.contains(time.toLocalDate()))
                  .collect(
                      Collectors.groupingBy(
                          time -> time.getDayOfWeek().getValue() + " " + time.getHour(),
                          Collectors.counting())));
      expectSums(stats, expected.stream().mapToLong(Long::longValue).sum());
    }
  }

  private static void expectSums(Reply stats, long clicks) {
    assertThat(stats.number("clicks")).isEqualTo(clicks);
    LISTS.forEach(
        list ->
            assertThat(stats.objects(list).stream().mapToLong(item -> item.getInt("clicks")).sum())
                .as(list)
                .isEqualTo(clicks));
  }

  /** The nodes roll up too, but may be resting. */
  private void rollUp() {
    await()
        .until(
            () -> {
              new RollUp(DATABASE).pass();
              return stores.sql("select 1 from click_inbox limit 1").isEmpty();
            });
  }

  private static ClickKey now(long id, String referrer) {
    return new ClickKey(id, Quarters.containing(Instant.now()), person(referrer));
  }

  private long id(String slug) {
    return Long.parseLong(
        stores.sql("select max(id) from link where slug = '" + slug + "'").getFirst());
  }

  private static Map<String, Integer> items(Reply stats, String list) {
    var items = new HashMap<String, Integer>();
    for (JsonObject item : stats.objects(list)) {
      items.put(item.getString("name"), item.getInt("clicks"));
    }
    return items;
  }
}
