package shortlink.api;

import static org.assertj.core.api.Assertions.assertThat;
import static shortlink.testing.Fixtures.unique;

import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import shortlink.testing.Browser;
import shortlink.testing.ServiceTest;
import shortlink.testing.Shared;
import shortlink.testing.Stores;

/** A page on another origin, in Chromium. */
class CorsIT extends ServiceTest {
  private static final String CALL =
      """
      async ([url, headers, credentials]) => {
        const body = JSON.stringify({[url.includes("/rest/") ? "longUrl" : "targetUrl"]: "https://example.com/"});
        try {
          const answer = await fetch(url, {method: "POST", headers, credentials, body});
          return answer.status + " " + answer.headers.has("ETag");
        } catch (refused) {
          return "refused";
        }
      }
      """;

  @Test
  void bothApisTakeKeysFromAnyOriginAndNeverCookies() {
    try (var browser = new Browser()) {
      browser
          .signIn(admin.address(), "admin", Stores.ADMIN_PASSWORD)
          .page
          .navigate(Shared.secondNode().address() + "/health/live");
      BiFunction<String, List<Object>, Object> call =
          (path, options) ->
              browser.page.evaluate(
                  CALL, List.of(admin.address() + path, options.get(0), options.get(1)));
      Map<String, String> key =
          Map.of(
              "Authorization",
              "Bearer " + Stores.ADMIN_KEY,
              "Content-Type",
              "application/json",
              "Idempotency-Key",
              unique("cors"));

      assertThat(call.apply("/api/v1/links", List.of(key, "omit"))).isEqualTo("201 true");
      assertThat(call.apply("/api/v1/links", List.of(Map.of(), "omit"))).isEqualTo("401 false");
      assertThat(
              call.apply(
                  "/rest/v3/short-urls", List.of(Map.of("X-Api-Key", Stores.ADMIN_KEY), "omit")))
          .isEqualTo("200 false");
      assertThat(call.apply("/api/v1/links", List.of(key, "include"))).isEqualTo("refused");
      assertThat(call.apply("/admin/", List.of(Map.of(), "include"))).isEqualTo("refused");
    }
  }
}
