package shortlink.importing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static shortlink.importing.Transfers.counts;
import static shortlink.importing.Transfers.run;
import static shortlink.importing.Transfers.table;
import static shortlink.testing.Fixtures.unique;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.Node;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;
import shortlink.testing.Shared;
import shortlink.testing.Slow;
import shortlink.testing.Stores;

/** Moving into a second, empty service, which may be killed on the way. */
@Slow
class MovingIT extends ServiceTest {
  private static final List<String> AWKWARD =
      List.of("=", "+", "-", "@", "'", "\"", ";", "a", "é", "😀", "007", "%20");
  private static final Stores EMPTY = Shared.stores().another(9);
  private static final Node NODE = new Node(EMPTY, "");

  @AfterAll
  static void stop() {
    NODE.close();
  }

  @Test
  void exportImportedElsewhereExportsTheSame() {
    String owner = unique("mover");
    Client member = admin.withKey(stores.addMember(owner));
    var random = new Random(7);
    for (int i = 0; i < 40; i++) {
      member.create(randomLink(random));
    }
    run(
        member,
        "url,clicks,bot clicks,max clicks,created\nexample.com/used,5,2,5,2020-02-29 10:00",
        "");
    String locked =
        member.create(
            "{\"targetUrl\":\"https://example.com/private\",\"password\":\"open sesame\"}");
    String export = member.get("/export").text();
    Client there = NODE.start().admin();
    EMPTY.addMember(owner);

    assertThat(counts(run(there, export, ""))).containsExactly(42L, 0L, 0L);

    Map<String, Map<String, String>> expected = bySlug(export);
    expected
        .get(locked)
        .putAll(Map.of("hasPassword", "false", "enabled", "false", "state", "disabled"));
    assertThat(bySlug(there.get("/export?owner=" + owner).text())).isEqualTo(expected);
    assertThat(export).doesNotContain("sesame", "pbkdf2");
    there.visit(locked).expect(410);
    assertThat(counts(run(member, export, ""))).containsExactly(0L, 42L, 0L);
  }

  @Test
  void importKilledHalfWayIsFinishedByRunningItAgain() throws SQLException {
    NODE.start();
    Client member = NODE.admin().withKey(EMPTY.addMember("crashed"));
    String file = Transfers.sheet("k", 2_400);
    String job;
    try (Connection blocker = EMPTY.connect();
        Statement statement = blocker.createStatement()) {
      // An uncommitted link with a slug of the second batch holds the import there.
      blocker.setAutoCommit(false);
      statement.execute(
          """
          insert into link (domain_id, slug, slug_fold, target_url, tags, enabled, uses, forward_query, permanent,
                            rules, split, version, created_at, updated_at)
          values (0, 'k1500', 'k1500', '', '{}', true, 0, false, false, '[]', '[]', 1, now(), now())
          """);
      job = "/imports/" + member.api("POST", "/imports", file).expect(202).string("id");
      await().atMost(Duration.ofMinutes(1)).until(() -> member.get(job).number("created") == 1_000);
      assertThat(member.get(job).string("state")).isEqualTo("running");
      NODE.server.kill();
      blocker.rollback();
    }
    NODE.start();
    EMPTY.sql("update job set leased_until = leased_until - interval '1 minute'");

    Reply dead = member.get(job);
    assertThat(dead.string("state")).isEqualTo("failed");
    assertThat(dead.string("error")).contains("Import the file again");
    assertThat(counts(run(member, file, ""))).containsExactly(1_400L, 1_000L, 0L);
    assertThat(table(member.get("/export").text()))
        .hasSize(2_400)
        .allMatch(link -> link.get("clicks").equals("1"));
  }

  private static JsonOutput randomLink(Random random) {
    boolean controlled = random.nextBoolean();
    var link =
        new JsonOutput()
            .put(
                "slug", List.of("-", "007", "안내", "Mixed.Case").get(random.nextInt(4)) + unique(""))
            .put("targetUrl", "https://example.com/1,2?" + text(random))
            .put("title", text(random) + ", " + text(random))
            .put("tags", List.of(text(random), text(random)))
            .put("enabled", random.nextInt(4) > 0)
            .put("forwardQuery", random.nextBoolean())
            .put("permanent", !controlled);
    if (controlled) {
      String branch = "https://example.com/" + text(random);
      link.put(
              "startsAt",
              random.nextBoolean() ? "2001-01-01T00:00:00.000001Z" : "2090-01-01T00:00:00Z")
          .put("expiresAt", "2091-01-01T00:00:00+05:45")
          .put("maxClicks", 1 + random.nextInt(5_000))
          .put("rules", List.of(new JsonOutput().put("device", "ios").put("targetUrl", branch)))
          .put("split", List.of(new JsonOutput().put("weight", 3).put("targetUrl", branch)));
    }
    return link;
  }

  private static String text(Random random) {
    return random
        .ints(1 + random.nextInt(4), 0, AWKWARD.size())
        .mapToObj(AWKWARD::get)
        .collect(Collectors.joining());
  }

  /** Without what belongs to the service and not to the link. */
  private static Map<String, Map<String, String>> bySlug(String export) {
    var links = new HashMap<String, Map<String, String>>();
    for (Map<String, String> link : table(export)) {
      link.keySet().removeAll(List.of("shortUrl", "updatedAt"));
      links.put(link.get("slug"), link);
    }
    return links;
  }

  @Test
  void adminsImportKeepsPairsThatAnEarlierReleaseAllowed() {
    String name = Fixtures.unique("p");
    String other = Fixtures.unique("other");
    Client member = admin.withKey(stores.addMember(other));
    admin.create(new JsonOutput().put("slug", name + "pay").put("targetUrl", "example.com"));
    String file =
        "slug,url,owner\n%1$sрау,example.com/a,%2$s\n%1$spay+,example.com/b,%2$s\n"
            .formatted(name, other);

    assertThat(member.api("POST", "/imports?wait=true", file).expect(200).number("created"))
        .isZero();
    assertThat(admin.api("POST", "/imports?wait=true", file).expect(200).number("created"))
        .isEqualTo(2);
  }
}
