package shortlink.ops;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import shortlink.dashboard.Tab;
import shortlink.launcher.Programs;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;
import shortlink.testing.Shared;

class OpsIT extends ServiceTest {
  private static final Path RULES = Path.of("deploy/prometheus");

  @Test
  void healthIsOpenAndMetricsNeedAnAdminsKeyUnderAnyContextPath() {
    String memberKey = newMember().key();
    for (Client node : List.of(admin, Shared.secondNode().admin())) {
      assertThat(node.visit("health/live").expect(200).string("status")).isEqualTo("UP");
      assertThat(node.visit("health/ready").expect(200).json().getJsonArray("degraded")).isEmpty();
      node.visit("metrics").expectProblem(401, "unauthorized");
      node.visit("metrics", "Authorization", "Bearer " + memberKey).expect(403);
      for (String path :
          List.of(
              "metrics/base",
              "metrics?scope=base",
              "metrics;x",
              "%6detrics",
              "/metrics",
              "admin/../metrics")) {
        assertThat(node.visit(path).status()).as(path).isIn(400, 401, 404);
      }
      assertThat(scrape(node).text()).contains("shortlink_redis_up 1");
    }
  }

  @Test
  void hitRateCountsOnlyLinksThatExist() {
    // A machine so busy that Redis times out reads PostgreSQL by design, so such a round is
    // repeated.
    await().until(this::missesHitsAndUnknownOfOneRound, List.of(1L, 9L, 1L)::equals);
    await()
        .untilAsserted(
            () -> assertThat(sum(scrape(admin).text(), "redis_used_memory_bytes")).isPositive());
  }

  @Test
  void alertRulesPassTheirTestsAndUseOnlyWhatARealScrapeHas()
      throws IOException, InterruptedException {
    Path scrape = Files.writeString(Fixtures.folder().resolve("scrape"), scrape(admin).text());
    promtool(scrape, "check", "metrics");
    promtool(scrape, "check", "config", "--syntax-only", "prometheus.yml");
    promtool(scrape, "test", "rules", "alerts.test.yml");

    String text = Files.readString(scrape);
    assertThat(text).contains("jvm_memory_used_bytes{", "jvm_threads_current ");
    assertThat(
            Pattern.compile("shortlink_\\w+")
                .matcher(Files.readString(RULES.resolve("alerts.yml")))
                .results()
                .map(MatchResult::group))
        .isNotEmpty()
        .allMatch(name -> text.lines().anyMatch(line -> line.matches(name + "[ {].*")));
  }

  @Test
  void lastGoodBackupIsOnTheSystemPageAndInTheMetrics() {
    Tab tab = Tab.signIn(admin.address(), "admin");
    assertThat(tab.get("system").text()).contains("No checked backup");
    long takenAt =
        stores.number(
            "insert into last_backup (taken_at) values (date_trunc('second', now()) - interval '3 days') returning extract(epoch from taken_at)::bigint");

    await().until(() -> sum(scrape(admin).text(), "last_backup_timestamp_seconds") == takenAt);
    assertThat(tab.get("system").text()).contains("A backup is overdue.");

    long recent =
        stores.number(
            "update last_backup set taken_at = date_trunc('second', now()) - interval '150 minutes' returning extract(epoch from taken_at)::bigint");
    await().until(() -> sum(scrape(admin).text(), "last_backup_timestamp_seconds") == recent);
    assertThat(tab.get("system").text())
        .contains("A backup was taken 2 hours ago.")
        .containsPattern("state folder has (only )?[\\d.,]+ .B of [\\d.,]+ .B free")
        .containsPattern("The database takes [1-9]");
  }

  private List<Long> missesHitsAndUnknownOfOneRound() {
    String slug = admin.shorten("https://example.com/");
    String before = scrape(admin).text();
    for (int i = 0; i < 10; i++) {
      admin.visit(slug).expect(302);
    }
    admin.visit(Fixtures.unique("unknown")).expect(404);
    String after = scrape(admin).text();
    return Stream.of("cache_misses_total", "cache_hits_total", "cache_unknown_total")
        .map(name -> sum(after, name) - sum(before, name))
        .toList();
  }

  private static void promtool(Path input, String... arguments)
      throws IOException, InterruptedException {
    var command = new ProcessBuilder(Programs.require("promtool").toString());
    command.command().addAll(List.of(arguments));
    Process process =
        command
            .directory(RULES.toFile())
            .redirectInput(input.toFile())
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
  }

  private static Reply scrape(Client node) {
    return node.visit("metrics", "Authorization", "Bearer " + node.key()).expect(200);
  }

  private static long sum(String scrape, String name) {
    return scrape
        .lines()
        .filter(line -> line.startsWith("shortlink_" + name))
        .mapToLong(line -> (long) Double.parseDouble(line.split(" ")[1]))
        .sum();
  }
}
