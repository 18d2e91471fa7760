package shortlink.bench;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.json.JsonObject;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.DoubleStream;
import shortlink.dashboard.Tab;
import shortlink.testing.Client;
import shortlink.testing.Reply;

/** How long a report on a year takes, as a whole request on loopback. */
final class YearReports {
  private static final int WARM_UPS = 10;
  private static final int ROUNDS = 11;
  private static final List<String> PARTS =
      List.of(
          "series",
          "hours",
          "referrers",
          "countries",
          "browsers",
          "systems",
          "devices",
          "destinations");

  private YearReports() {}

  static void run(Dataset data, Findings findings) {
    Client api = data.node.admin();
    LocalDate today = LocalDate.now(ZoneOffset.UTC);
    String year = "from=" + today.minusDays(366) + "&to=" + today.minusDays(1);
    String cutYear =
        "zone=America/St_Johns&from=" + today.minusDays(365) + "&to=" + today.minusDays(2);
    String campaign = "link_id in (select link_id from link_tag where tag = 'campaign')";
    Tab dashboard = Tab.signIn(api.address(), "admin");
    assertThat(api.get("/stats?" + year).number("clicks")).isEqualTo(data.clicks());
    assertThat(api.get("/stats?tag=campaign&" + year).number("clicks"))
        .isEqualTo(data.stores.number("select sum(clicks) from link_total where " + campaign));
    findings.figure(
        "Links with the tag",
        Findings.number(
            (double) data.stores.number("select count(*) from link_total where " + campaign)));

    var requests = new LinkedHashMap<String, Runnable>();
    requests.put("everything", () -> report(api, year));
    requests.put("one tag", () -> report(api, "tag=campaign&" + year));
    requests.put("everything, at -03:30", () -> report(api, cutYear));
    requests.put("one tag, at -03:30", () -> report(api, "tag=campaign&" + cutYear));
    requests.put("the Overview page", () -> dashboard.get("overview?" + year).expect(200));
    requests.forEach(
        (name, request) ->
            findings.atMost("A year's report, " + name + ": ms", millis(request), 1_000));
    findings.figure(
        "A quarter's report, everything: ms",
        Findings.number(millis(() -> report(api, "from=" + today.minusDays(91)))));
  }

  private static void report(Client api, String query) {
    Reply report = api.get("/stats?" + query).expect(200);
    JsonObject json = report.json();
    for (String part : PARTS) {
      assertThat(
              json.getJsonArray(part).stream()
                  .mapToLong(item -> item.asJsonObject().getJsonNumber("clicks").longValue())
                  .sum())
          .as(part)
          .isEqualTo(json.getJsonNumber("clicks").longValue());
    }
    assertThat(json.getJsonArray("links")).hasSize(100);
  }

  private static double millis(Runnable request) {
    return Findings.median(
        DoubleStream.generate(() -> Scale.millis(request)).limit(WARM_UPS + ROUNDS).skip(WARM_UPS));
  }
}
