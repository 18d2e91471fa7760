package shortlink.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static shortlink.stats.MadeUpClicks.idOf;
import static shortlink.stats.MadeUpClicks.person;
import static shortlink.stats.MadeUpClicks.report;

import jakarta.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import shortlink.click.ClickDetails;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;

/**
 * Links are clicked, retagged, moved, deleted, restored and erased at random. After each round, any
 * report must be the sum of the statistics of the links that the list finds with the same filters.
 */
class ReportPropertiesIT extends ServiceTest {
  private static final Instant START = Instant.parse("2025-03-24T00:00:00Z");
  private static final int DAYS = 12;
  private static final List<String> LISTS =
      List.of("referrers", "countries", "browsers", "systems", "devices", "destinations");
  private static final List<String> ZONES = List.of("UTC", "Europe/Vienna", "%2B05:45", "-09:30");

  private final Random random = new Random(17);
  private final String host = Fixtures.unique("report") + ".example";
  private final List<String> users = names("user", 2);
  private final List<String> teams = names("team", 2);
  private final List<String> tags = names("tag", 3);
  private final List<Made> links = new ArrayList<>();

  private static final class Made {
    String slug = "";
    String query = "";
    long id;
    boolean deleted;

    String path(String rest) {
      return "/links/" + slug + rest + query;
    }
  }

  @AfterEach
  void removeTheDomain() {
    links.stream().filter(l -> !l.deleted).forEach(l -> admin.api("DELETE", l.path(""), ""));
    admin.api("DELETE", "/domains/" + host, "").expect(204);
  }

  @Test
  void reportIsTheSumOfItsLinksWhateverHappensToThem() {
    admin.api("POST", "/domains", new JsonOutput().put("host", host)).expect(201);
    List<Client> members = users.stream().map(stores::addMember).map(admin::withKey).toList();
    for (String team : teams) {
      admin.api("POST", "/teams", new JsonOutput().put("name", team)).expect(201);
      for (String user : users) {
        admin
            .api("PUT", "/teams/" + team + "/members/" + user, "{\"role\":\"editor\"}")
            .expect(200);
      }
    }
    IntStream.range(0, 12).forEach(i -> create(pick(members)));

    long compared = 0;
    for (int round = 0; round < 8; round++) {
      click();
      IntStream.range(0, 4).forEach(i -> change(pick(links)));
      click();
      for (int i = 0; i < 4; i++) {
        compared += compare(pick(members), filters(), range());
      }
      compared +=
          compare(admin, filters().replaceFirst("&tag=[^&]*", "") + "&tag=" + pick(tags), range());
      compared += compare(admin, "domain=" + host, range());
    }
    assertThat(compared).as("clicks that the reports held").isGreaterThan(5_000);
  }

  private void create(Client member) {
    var link = new Made();
    JsonOutput fields =
        new JsonOutput().put("targetUrl", target(links.size())).put("tags", someTags());
    if (random.nextBoolean()) {
      fields.put("team", pick(teams));
    }
    if (random.nextInt(3) == 0) {
      fields.put("domain", host);
      link.query = "?domain=" + host;
    }
    link.slug = member.create(fields);
    link.id = idOf(stores, link.slug);
    links.add(link);
  }

  private void click() {
    var clicks = new MadeUpClicks(stores);
    for (int i = 0; i < 80; i++) {
      int index = random.nextInt(links.size());
      ClickDetails details =
          random.nextInt(8) == 0
              ? new ClickDetails.Bot()
              : ClickDetails.decode(
                  person(
                          pick(List.of("direct", "a.example", "b.example", "QR scan")),
                          target(index))
                      .encode()
                      .replace("|AT|", pick(List.of("|AT|", "|VN|", "|unknown|"))));
      clicks.add(links.get(index).id, time(), details, 1 + random.nextInt(9));
    }
    clicks.write();
  }

  private void change(Made link) {
    if (link.deleted) {
      // An erased link is not found.
      link.deleted = admin.api("POST", link.path("/history/1/restore"), "").status() == 404;
      return;
    }
    int choice = random.nextInt(16);
    if (choice < 5) {
      patch(link, new JsonOutput().put("tags", someTags()));
    } else if (choice < 8) {
      patch(link, new JsonOutput().put("team", pick(teams)));
    } else if (choice < 12) {
      JsonOutput owner = new JsonOutput().put("owner", pick(users));
      patch(link, choice < 10 ? owner : "{\"team\":null," + owner.toString().substring(1));
    } else {
      link.deleted = true;
      (choice < 15
              ? admin.api("DELETE", link.path(""), "")
              : admin.api("POST", link.path("/erase"), ""))
          .expect(204);
    }
  }

  private void patch(Made link, Object fields) {
    admin.api("PATCH", link.path(""), fields).expect(200);
  }

  /** Returns the report's clicks. */
  private long compare(Client viewer, String filters, String range) {
    Map<String, Long> expected = new TreeMap<>();
    for (JsonObject link : viewer.get("/links?" + filters).expect(200).objects("items")) {
      String slug = link.getString("slug");
      String domain = link.getString("domain");
      Reply own = viewer.get("/links/" + slug + "/stats?domain=" + domain + range).expect(200);
      addFigures(own, expected);
      add(expected, "links " + domain + "/" + slug, own.number("clicks"));
    }

    Reply whole = report(viewer, filters + range);
    Map<String, Long> actual = new TreeMap<>();
    addFigures(whole, actual);
    List<JsonObject> top = whole.objects("links");
    top.forEach(
        link ->
            add(
                actual,
                "links " + link.getString("domain") + "/" + link.getString("slug"),
                link.getInt("clicks")));

    assertThat(actual).as(filters + range).isEqualTo(expected);
    assertThat(top.stream().map(link -> -link.getInt("clicks"))).isSorted();
    for (String list :
        Stream.concat(LISTS.stream(), Stream.of("series", "hours", "links")).toList()) {
      assertThat(whole.objects(list).stream().mapToLong(item -> item.getInt("clicks")).sum())
          .as("%s of %s", list, filters + range)
          .isEqualTo(whole.number("clicks"));
    }
    return whole.number("clicks");
  }

  private static void addFigures(Reply stats, Map<String, Long> sums) {
    for (String total : List.of("clicks", "botClicks", "scans")) {
      add(sums, total, stats.number(total));
    }
    add(sums, "previous", stats.json().getJsonObject("previous").getInt("clicks"));
    stats.objects("series").forEach(p -> add(sums, p.getString("start"), p.getInt("clicks")));
    stats
        .objects("hours")
        .forEach(
            h ->
                add(
                    sums,
                    "hours " + h.getInt("weekday") + " " + h.getInt("hour"),
                    h.getInt("clicks")));
    for (String list : LISTS) {
      stats
          .objects(list)
          .forEach(item -> add(sums, list + " " + item.getString("name"), item.getInt("clicks")));
    }
  }

  private static void add(Map<String, Long> sums, String name, long clicks) {
    if (clicks != 0) {
      sums.merge(name, clicks, Long::sum);
    }
  }

  private String filters() {
    return sometimes("tag", tags)
        + sometimes("team", List.of(teams.get(0), teams.get(1), "-"))
        + sometimes("owner", users)
        + sometimes("domain", List.of(host, "127.0.0.1"));
  }

  private String sometimes(String name, List<String> values) {
    return random.nextInt(3) == 0 ? "&" + name + "=" + pick(values) : "";
  }

  private String range() {
    Instant from = time();
    Instant to = from.plus(Duration.ofMinutes(1 + random.nextInt(pick(List.of(600, 15_000)))));
    int length = random.nextBoolean() ? "2025-03-24".length() : from.toString().length();
    return "&from=%s&to=%s&zone=%s&interval=%s"
        .formatted(
            from.toString().substring(0, length),
            to.toString().substring(0, length),
            pick(ZONES),
            pick(List.of("hour", "day", "week")));
  }

  private Instant time() {
    return START.plus(Duration.ofMinutes(random.nextInt(DAYS * 24 * 60)));
  }

  private List<String> someTags() {
    return tags.stream().filter(tag -> random.nextBoolean()).toList();
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static String target(int link) {
    return "https://example.com/" + link % 5;
  }

  private static List<String> names(String prefix, int count) {
    return IntStream.range(0, count).mapToObj(i -> Fixtures.unique(prefix)).toList();
  }
}
