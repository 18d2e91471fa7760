package shortlink.edge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.Proxy;

/**
 * One of two real nodes fails. Both proxies meet the same failure, because a recovery takes long.
 */
abstract class FailingNodeCases {
  private final Visitor visitor = new Visitor();
  private Site site;
  private List<Proxy> proxies;

  @BeforeEach
  void freshSite() {
    site = Site.fresh();
    proxies = List.of(site.nginx, site.caddy());
  }

  @Test
  void noVisitFailsWhenANodeIsKilled() {
    String slug = site.first.admin().shorten("https://example.com/");
    var visits = new AtomicInteger();
    var windDown = new AtomicBoolean();
    Fixtures.together(
        4,
        thread -> {
          if (thread == 0) {
            try {
              await().until(() -> visits.get() > 50);
              site.second.server.kill();
            } finally {
              windDown.set(true);
            }
          }
          int afterwards = 0;
          while (afterwards < 25) {
            proxies.forEach(proxy -> visitor.get(proxy.address() + "/" + slug).expect(302));
            visits.incrementAndGet();
            afterwards += windDown.get() ? 1 : 0;
          }
          return true;
        });

    for (Proxy proxy : proxies) {
      await()
          .untilAsserted(() -> assertThat(proxy.log()).contains("127.0.0.1:" + site.second.port));
      // Caddy may refuse a POST until a health check has failed.
      await()
          .pollInterval(Duration.ofSeconds(1))
          .untilAsserted(() -> new Visitor().shorten(proxy.address()).expect(201));
    }
  }

  @Test
  void noVisitFailsOrCountsTwiceWhenANodeIsCutOffFromPostgres() {
    Client admin = site.first.admin();
    Client cutOff = site.second.admin();
    String plain = admin.shorten("https://example.com/");
    String limited = admin.create("{\"targetUrl\":\"https://example.com/\",\"maxClicks\":20}");

    site.secondsPostgres.cut();
    try {
      await().until(cutOff::degraded, degraded -> degraded.contains("cut-off"));
      cutOff.visit(plain).expect(503);
      cutOff.visit(".well-known/shortlink?domain=127.0.0.1").expect(200);
      for (Proxy proxy : proxies) {
        for (String slug : List.of(plain, limited)) {
          for (int i = 0; i < 10; i++) {
            visitor.get(proxy.address() + "/" + slug).expect(302);
          }
        }
      }
    } finally {
      site.secondsPostgres.mend();
      await().until(cutOff::degraded, List::isEmpty);
    }

    cutOff.visit(limited).expect(410);
    // The node writes this click together with any that it counted while it was cut off.
    cutOff.visit(plain).expect(302);
    await()
        .untilAsserted(
            () -> assertThat(admin.get("/links/" + plain).number("clicks")).isEqualTo(21));
  }
}
