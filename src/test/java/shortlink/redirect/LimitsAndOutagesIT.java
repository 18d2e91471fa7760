package shortlink.redirect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import shortlink.testing.Browser;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.LocalStores;
import shortlink.testing.Node;
import shortlink.testing.Pictures;
import shortlink.testing.Reply;
import shortlink.testing.Timed;

/**
 * What visitors and Shlink's clients are told by a node that has rate limits, runs in a French
 * locale, and loses its stores.
 */
@Timed
class LimitsAndOutagesIT {
  private static final String LINK =
      "{\"targetUrl\":\"https://example.com/\",\"password\":\"secret\"}";

  private static LocalStores local;
  private static Node node;

  @BeforeAll
  static void start() {
    local = new LocalStores();
    node =
        new Node(local.stores, "/go")
            .with("SHORTLINK_POSTS_PER_MINUTE", "2")
            .with("SHORTLINK_API_WRITES_PER_MINUTE", "2");
    node.javaOptions.add("-Duser.language=fr");
    node.start();
  }

  @AfterAll
  static void stop() {
    node.close();
    local.close();
  }

  @Test
  void theRateLimitAndTheCaptchaSpeakTheVisitorsLanguage() {
    String slug = member().create(LINK);
    Supplier<Reply> guess =
        () ->
            node.admin()
                .send("POST", "/" + slug, "password=no".getBytes(UTF_8), "Accept-Language", "de");
    await()
        .untilAsserted(
            () ->
                assertThat(guess.get().expect(429).text())
                    .containsPattern("Versuchen Sie es in \\d+ s erneut"));
    local.stores.redis(
        jedis -> {
          jedis
              .keys("rate:*")
              .forEach(
                  bucket ->
                      jedis.hset(
                          bucket,
                          "captchaUntil",
                          Long.toString(System.currentTimeMillis() + 600_000)));
          jedis.keys("rate:*").forEach(bucket -> jedis.hincrBy(bucket, "at", -60_000));
          return true;
        });

    assertThat(guess.get().expect(403).text()).contains("Geben Sie das Passwort erneut ein.");
    try (var browser = new Browser(options -> options.setLocale("de-AT"))) {
      browser.page.navigate(node.address() + "/" + slug);
      browser.page.getByText("Browser geprüft.").waitFor();
      assertThat(browser.errors).isEmpty();
    }
  }

  @Test
  void aFormThatBreaksOffGetsATranslatedPage() throws IOException {
    String slug = member().create(LINK);
    try (var socket = new Socket(InetAddress.getLoopbackAddress(), node.port)) {
      socket.setSoTimeout(60_000);
      socket
          .getOutputStream()
          .write(
              ("POST /go/"
                      + slug
                      + " HTTP/1.1\r\nHost: a\r\nAccept-Language: es\r\nConnection: close\r\nContent-Length: 4000\r\n\r\n")
                  .getBytes(UTF_8));
      // A byte now and then keeps the connection open, until the service gives up on the body.
      await()
          .pollInterval(Duration.ofMillis(500))
          .until(
              () -> {
                boolean answered = socket.getInputStream().available() > 0;
                if (!answered) {
                  socket.getOutputStream().write('a');
                }
                return answered;
              });
      var answer = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));

      assertThat(answer.readLine()).contains(" 408");
      assertThat(answer.lines().filter(line -> line.contains("<title>")).findFirst().orElseThrow())
          .contains("La solicitud no llegó completa");
    }
  }

  @Test
  void writesThroughShlinksApiShareTheKeysLimit() {
    Client member = member();
    Supplier<Reply> create =
        () ->
            member.send(
                "POST",
                "/rest/v3/short-urls",
                "{\"longUrl\":\"example.com\"}".getBytes(UTF_8),
                "X-Api-Key",
                member.key());

    assertThat(create.get().expect(200).header("RateLimit-Remaining")).isEqualTo("1");
    member.shorten("https://example.com/");
    Reply refused = create.get().expect(429);

    assertThat(refused.string("type")).endsWith("/rate-limited");
    assertThat(refused.header("RateLimit-Remaining")).isEqualTo("0");
    assertThat(refused.header("Retry-After")).isNotNull();
  }

  @Test
  void pagesKeepTheirBrandingWithoutEitherStore() {
    Client admin = node.admin();
    admin.api("PATCH", "/domains/127.0.0.1", "{\"name\":\"Café Central\"}").expect(200);
    admin.api("PUT", "/domains/127.0.0.1/logo", Pictures.plain(0)).expect(200);
    String ended = member().create("{\"targetUrl\":\"https://example.com/\",\"enabled\":false}");
    assertThat(admin.visit(ended).expect(410).text()).contains("This link is no longer available");
    try {
      local.postgres.kill();
      local.redis.kill();
      await().until(() -> admin.visit("rest/health").status() == 503);

      assertThat(admin.visit(ended, "Accept-Language", "vi").expect(410).text())
          .contains("không còn khả dụng", "Café Central", "data:image/png");
      assertThat(admin.visit("unknown", "Accept-Language", "ja").expect(503).text())
          .contains("現在このリンクを開けません", "Café Central", "data:image/png");
      assertThat(
              admin
                  .visit("rest/v3/short-urls", "X-Api-Key", admin.key())
                  .expect(503)
                  .string("type"))
          .endsWith("/unavailable");
    } finally {
      local.postgres.start();
      local.redis.start();
      await().until(() -> admin.degraded().isEmpty());
    }
  }

  private static Client member() {
    return node.admin().withKey(local.stores.addMember(Fixtures.unique("member")));
  }
}
