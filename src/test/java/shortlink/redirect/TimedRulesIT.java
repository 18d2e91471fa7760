package shortlink.redirect;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shortlink.platform.concurrent.Pause;
import shortlink.testing.Browser;
import shortlink.testing.Client;
import shortlink.testing.ServiceTest;
import shortlink.testing.Shared;
import shortlink.testing.Stores;

/** Rules by time, by a query parameter and by desktop system. */
class TimedRulesIT extends ServiceTest {
  private static final String TO = "https://example.com/";

  @Test
  void phaseBeginsOnEveryNodeWithoutAWrite() {
    Client other = Shared.secondNode().admin();
    Instant start = Instant.now().plusSeconds(3);
    String slug = create("{\"until\":\"" + start + "\"");
    var nodes = List.of(admin, other);

    for (boolean begun = false; !begun; ) {
      begun = Instant.now().isAfter(start);
      for (Client node : nodes) {
        String location = node.visit(slug).location();
        if (begun || Instant.now().isBefore(start)) {
          assertThat(location).isEqualTo(TO + (begun ? "main" : "rule"));
        }
      }
      Pause.of(Duration.ofMillis(50));
    }
    assertThat(admin.get("/links/" + slug).number("version")).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"name":"src"}                   | ?a=1&src          | rule
          {"name":"src"}                   | ?SRC=1&xsrc=1     | main
          {"name":"src","value":"a b"}     | ?src=x&src=a+b    | rule
          {"name":"größe","value":"a&b"}   | ?gr%C3%B6%C3%9Fe=a%26b | rule
          {"name":"src","value":"a"}       | ?src=ab           | main
          {"name":"src","value":""}        | ?src              | rule
          {"name":"src","value":""}        | ?src=a            | main
          {"name":"_qr"}                   | ?_qr              | rule
          """)
  void queryRuleHoldsForItsParameter(String condition, String query, String expected) {
    assertThat(admin.visit(create("{\"query\":" + condition) + query).location())
        .isEqualTo(TO + expected);
  }

  @ParameterizedTest
  @CsvSource({
    "windows, Windows NT 10.0; Win64; x64, rule",
    "windows, Macintosh; Intel Mac OS X 10_15_7, main",
    "macos, Macintosh; Intel Mac OS X 10_15_7, rule",
    "macos, iPhone; CPU iPhone OS 17_0 like Mac OS X, main",
    "linux, X11; Linux x86_64, rule",
    "linux, Linux; Android 14, main"
  })
  void deviceRuleKnowsDesktopSystems(String device, String platform, String expected) {
    String slug = create("{\"device\":\"" + device + "\"");

    assertThat(
            admin
                .visit(slug, "User-Agent", "Mozilla/5.0 (" + platform + ") Safari/537.36")
                .location())
        .isEqualTo(TO + expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"from":"2030-01-02T00:00:00Z","until":"2030-01-02T01:00:00+01:00" | rules[0].until
          {"from":"Friday"                                                   | rules[0].from
          {"query":"src"                                                     | rules[0].query
          {"query":{"name":"a=b"}                                            | rules[0].query
          {"query":{"value":"a"}                                             | rules[0].query.name
          """)
  void badConditionIsRefusedByName(String rule, String field) {
    assertThat(admin.api("POST", "/links", link(rule)).expect(400).string("field"))
        .isEqualTo(field);
  }

  @Test
  void formKeepsTheConditionsInTheViewersZoneAndShowsThePhases() {
    String slug = create("{\"query\":{\"name\":\"src\",\"value\":\"a=b\"}");
    try (var browser =
        new Browser(settings -> settings.setTimezoneId("Asia/Kathmandu"))
            .signIn(admin.address(), "admin", Stores.ADMIN_PASSWORD)) {
      browser.page.navigate(admin.address() + "/admin/edit?slug=" + slug);
      browser.page.locator("[name='rules[1].from']").fill("2020-01-01T12:00");
      browser.page.locator("[name='rules[1].targetUrl']").fill(TO + "tickets");
      browser.press("Save changes");

      assertThat(browser.page.locator(".timeline [aria-current]").innerText())
          .contains("From 1 Jan 2020, 12:00", "example.com/tickets");
      assertThat(browser.accessibilityFindings()).isEmpty();
      browser.page.navigate(admin.address() + "/admin/?q=" + slug);
      assertThat(browser.page.locator(".rows .target").innerText()).contains("example.com/tickets");
    }
    List<JsonObject> rules = admin.get("/links/" + slug).objects("rules");
    assertThat(rules.getFirst().getJsonObject("query").getString("value")).isEqualTo("a=b");
    assertThat(rules.getLast().getString("from")).isEqualTo("2020-01-01T06:15:00Z");
  }

  /** {@code rule} lacks its target and its closing brace. */
  private String create(String rule) {
    return admin.create(link(rule));
  }

  private static String link(String rule) {
    return "{\"targetUrl\":\"%1$smain\",\"rules\":[%2$s,\"targetUrl\":\"%1$srule\"}]}"
        .formatted(TO, rule);
  }
}
