package shortlink.edge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shortlink.testing.Nginx;
import shortlink.testing.Proxy;
import shortlink.testing.Reply;

/** {@code deploy/nginx.conf} in real nginx. Only nginx limits rates and sizes itself. */
class NginxRulesIT extends ProxyRulesCases {
  private static final int BURST = 120;
  private static final int PAST_BURST = BURST + 20;

  @Override
  Proxy inFrontOf(int... nodePorts) {
    return new Nginx().inFrontOf(nodePorts);
  }

  @Override
  void shortenWaits() {
    proxy.with("proxy_read_timeout 10s", "proxy_read_timeout 1s");
  }

  @Test
  void aListedCdnNamesTheVisitorAndTheCountry() {
    proxy
        .with("# 192.0.2.0/24 1;", visitor.address + " 1;")
        .with("# set_real_ip_from 192.0.2.0/24;", "set_real_ip_from " + visitor.address + ";")
        .start();
    visitor.get(site + "/a", "X-Forwarded-For", "198.51.100.1, 203.0.113.9", "CF-IPCountry", "AT");
    assertThat(received().getFirst().headers())
        .containsEntry("X-forwarded-for", List.of("203.0.113.9"))
        .containsEntry("X-country", List.of("AT"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"/api/v1/links", "/api/v1//%6Cinks;x/", "/", "/admin/?q=a"})
  void creatingIsLimitedForEachAddress(String path) {
    startWithSlowRefill();
    List<Reply> replies =
        Stream.generate(() -> visitor.post(site + path, "x")).limit(PAST_BURST).toList();

    assertThat(replies.subList(0, BURST + 1)).extracting(Reply::status).containsOnly(200);
    Reply refusal = replies.stream().filter(r -> r.status() != 200).findFirst().orElseThrow();
    assertThat(refusal.expect(429).header("Retry-After")).isEqualTo("1");
    if (path.startsWith("/api/")) {
      refusal.expectProblem(429, "rate-limited");
    } else {
      assertThat(refusal.text()).startsWith("Too many requests.");
    }
    new Visitor().post(site + path, "x").expect(200);
  }

  @Test
  void aKeyGetsARoomierZoneThatStillEnds() {
    proxy.with("rate=50r/s", "rate=1r/m").with("burst=600", "burst=150").start();
    List<Integer> statuses =
        statuses(
            170, () -> visitor.shorten(site, "Authorization", "Bearer key" + System.nanoTime()));
    assertThat(statuses.subList(0, 151)).containsOnly(200);
    assertThat(statuses).contains(429);
  }

  @Test
  void aKeyDoesNotWidenTheHomePagesZone() {
    startWithSlowRefill();
    assertThat(
            statuses(PAST_BURST, () -> visitor.post(site + "/", "x", "Authorization", "Bearer x")))
        .contains(429);
  }

  @Test
  void redirectsReadsAndOtherPostsAreNeverLimited() {
    startWithSlowRefill();
    assertThat(statuses(PAST_BURST, () -> visitor.shorten(site))).contains(429);
    assertThat(statuses(40, () -> visitor.get(site + "/abc"))).containsOnly(200);
    assertThat(statuses(40, () -> visitor.get(site + "/api/v1/links"))).containsOnly(200);
    assertThat(statuses(40, () -> visitor.post(site + "/abc", "password=x"))).containsOnly(200);
  }

  @Test
  void onlyImportsMayBeLarge() {
    proxy.start();
    Reply refusal =
        visitor.post(site + "/api/v1/links", "x".repeat(3_000_000)).expectProblem(413, "too-large");
    assertThat(refusal.header("Access-Control-Allow-Origin")).isEqualTo("*");
    assertThat(received()).isEmpty();
  }

  @Test
  void aPostPassesOverAMachineThatAcceptsNoConnection() throws IOException {
    withADeadMachine(() -> visitor.post(site + "/abc", "password=x").expect(200));

    await().untilAsserted(() -> assertThat(proxy.log()).contains("504"));
    assertThat(second.requests).extracting(FakeNode.Request::bodyBytes).containsExactly(10L);
  }

  /** So that the burst runs out however slowly this machine sends it. */
  private void startWithSlowRefill() {
    proxy.with("rate=1r/s", "rate=1r/m").start();
  }
}
