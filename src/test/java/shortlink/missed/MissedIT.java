package shortlink.missed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import jakarta.json.JsonObject;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import shortlink.domain.Domain;
import shortlink.domain.Domains;
import shortlink.platform.postgres.Database;
import shortlink.platform.text.Percent;
import shortlink.testing.Browser;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.ServiceTest;
import shortlink.testing.Stores;

class MissedIT extends ServiceTest {
  private final String host = Fixtures.unique("missed") + ".example";

  @BeforeEach
  void addDomain() {
    admin.api("POST", "/domains", new JsonOutput().put("host", host)).expect(201);
  }

  @Test
  void peoplesMissesAreListedUntilOneBecomesAnAlias() {
    String link = admin.shorten("https://example.com/right");
    String deleted = admin.shorten("https://example.com/");
    admin.api("DELETE", "/links/" + deleted, "").expect(204);
    admin.visit("by-a-bot", "Host", host, "User-Agent", "curl/8").expect(404);
    for (String path : List.of(deleted, "no%20slug", "thực-đơn", "mneu", "mneu", "mneu.")) {
      admin.visit(Percent.encode(path), "Host", host).expect(404);
    }

    await()
        .untilAsserted(
            () ->
                assertThat(admin.get("/missed?domain=" + host).objects("items"))
                    .extracting(item -> item.getString("slug") + " " + item.getInt("visits"))
                    .containsExactly("mneu 3", "thực-đơn 1"));

    try (var browser = new Browser().signIn(admin.address(), "admin", Stores.ADMIN_PASSWORD)) {
      browser.follow("Missed");
      browser.field("The link that mneu should lead to").fill(admin.address() + "/" + link);
      assertThat(browser.accessibilityFindings()).isEmpty();
      browser.field("The link that mneu should lead to").press("Enter");
      browser.page.getByText("now leads where").waitFor();
    }
    assertThat(admin.visit("mneu", "Host", host).location()).isEqualTo("https://example.com/right");
    assertThat(admin.get("/missed?domain=" + host).each("slug")).containsExactly("thực-đơn");
  }

  @Test
  void endlessScanTakesBoundedRoomAndHidesNoMisprint() {
    var database = new Database(stores.asSettings());
    database.open();
    try {
      var domains = new Domains(database, stores.asSettings());
      domains.reload();
      Domain domain = domains.named(host);
      var missed =
          new MissedSlugs(database, domains, Clock.offset(Clock.systemUTC(), Duration.ofDays(-2)));
      for (int i = 1; i <= 100_000; i++) {
        missed.count(domain, i % 200 == 0 ? "misprint" : "scan" + i);
        if (i % 20_000 == 0) {
          missed.store();
        }
      }

      String count = "select count(*) from missed_slug where domain_id = " + domain.id();
      assertThat(stores.number(count)).isEqualTo(MissedSlugs.PER_DAY_AND_DOMAIN);
      JsonObject first = admin.get("/missed?domain=" + host).objects("items").getFirst();
      assertThat(first.getString("slug")).isEqualTo("misprint");
      assertThat(first.getInt("visits")).isBetween(400, 500);

      new MissedSlugs(database, domains, Clock.offset(Clock.systemUTC(), Duration.ofDays(28)))
          .forgetOld();
      assertThat(stores.number(count)).isZero();
    } finally {
      database.close();
    }
  }
}
