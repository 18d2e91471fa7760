package shortlink.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import shortlink.dashboard.Tab;
import shortlink.platform.http.UrlEncoded;
import shortlink.testing.Client;
import shortlink.testing.Reply;

/** Whether the API stays quick with ten times the data. Times are whole requests on loopback. */
final class Scale {
  private static final int WARM_UPS = 150;
  private static final int ROUNDS = 31;

  private Scale() {}

  static void run(Dataset large, Dataset small, Findings findings) {
    Map<String, Runnable> atLarge = requests(large);
    Map<String, Runnable> atSmall = requests(small);
    findings.figure("Clicks in the large database", Findings.number((double) large.clicks()));
    findings.atMost("Seconds to start", large.startTime.toMillis() / 1e3, 20);
    for (String name : atLarge.keySet()) {
      double[] largeTimes = new double[WARM_UPS + ROUNDS];
      double[] smallTimes = new double[WARM_UPS + ROUNDS];
      for (int i = 0; i < largeTimes.length; i++) {
        largeTimes[i] = millis(atLarge.get(name));
        smallTimes[i] = millis(atSmall.get(name));
      }
      double time = Findings.median(DoubleStream.of(largeTimes).skip(WARM_UPS));
      findings.atMost(name + ": ms", time, 200);
      findings.atMost(
          name + ": times a tenth of the data",
          time / Findings.median(DoubleStream.of(smallTimes).skip(WARM_UPS)),
          2);
    }
  }

  private static Map<String, Runnable> requests(Dataset data) {
    Client api = data.node.admin();
    String busiest = data.stores.sql("select slug from link where id = 1").getFirst();
    String oneSlug =
        data.stores
            .sql("select slug from link where id = " + Math.min(12_345, data.links))
            .getFirst();
    String deep =
        data.stores
            .sql(
                "select 'n' || (extract(epoch from created_at) * 1000000)::bigint || '.' || id from link where id = "
                    + data.links / 10)
            .getFirst();
    String year = "from=" + LocalDate.now(ZoneOffset.UTC).minusDays(365) + "&zone=Asia/Kathmandu";
    Client inTeams = api.withKey(data.stores.addMember("everywhere"));
    data.stores.sql(
        "insert into team_member select id, user_named('everywhere'), 'viewer' from team");
    var requests = new LinkedHashMap<String, Runnable>();
    requests.put("First page", items(50, () -> api.get("/links")));
    requests.put("A deep page", items(50, () -> api.get("/links?cursor=" + deep)));
    requests.put("Sorted by clicks", items(50, () -> api.get("/links?sort=clicks")));
    requests.put("A tag", items(page(data, "tag = 'tag7'"), () -> api.get("/links?tag=tag7")));
    requests.put("In 50 teams, first page", items(50, () -> inTeams.get("/links")));
    requests.put("In 50 teams, by clicks", items(50, () -> inTeams.get("/links?sort=clicks")));
    requests.put(
        "In 50 teams, a tag",
        items(
            page(data, "tag = 'campaign' and workspace_id in (select id from team)"),
            () -> inTeams.get("/links?tag=campaign")));
    requests.put("Search, many hits", items(50, () -> api.get("/links?q=webinar")));
    requests.put("Search, one hit", items(1, () -> api.get("/links?q=" + oneSlug)));
    requests.put("Search, no hit", items(0, () -> api.get("/links?q=autumn+catalogue")));
    // A link has four of these words at most.
    requests.put(
        "Search, no hit, common words",
        items(0, () -> api.get("/links?q=sale+spring+survey+ticket+guide")));
    requests.put("Search, hits among old links", items(50, () -> api.get("/links?q=campaign")));
    Tab dashboard = Tab.signIn(api.address(), "admin");
    String known = data.stores.sql("select target_url from link where id = 2").getFirst();
    requests.put("The list's page", () -> dashboard.get("").expect(200));
    requests.put("The list's page, a search", () -> dashboard.get("?q=webinar").expect(200));
    requests.put(
        "The form for a known URL",
        () ->
            assertThat(dashboard.get("new" + new UrlEncoded().with("url", known).toQuery()).text())
                .contains("already"));
    requests.put(
        "Create in the dashboard",
        () -> dashboard.post("", "action", "create", "targetUrl", known).expect(303));
    api.api("POST", "/blocked-hosts", "{\"host\":\"nowhere.test\"}").expect(201);
    requests.put("Links on a blocked host", items(0, () -> api.get("/links?blocked=true")));
    requests.put(
        "A link's year",
        () ->
            assertThat(api.get("/links/" + busiest + "/stats?" + year).number("clicks"))
                .isGreaterThan(data.links * 4L));

    requests.put("Create", () -> api.shorten("https://example.com/new"));
    return requests;
  }

  /** The size of the first page of tagged links, which is not full in a small dataset. */
  private static int page(Dataset data, String condition) {
    return (int) data.stores.number("select least(count(*), 50) from link_tag where " + condition);
  }

  private static Runnable items(int count, Supplier<Reply> request) {
    return () ->
        assertThat(request.get().expect(200).text().split("\"shortUrl\"")).hasSize(count + 1);
  }

  static double millis(Runnable request) {
    long began = System.nanoTime();
    request.run();
    return (System.nanoTime() - began) / 1e6;
  }
}
