package shortlink.edge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import shortlink.testing.Caddy;
import shortlink.testing.Fixtures;
import shortlink.testing.Proxy;
import shortlink.testing.Reply;
import shortlink.testing.Slow;

/** {@code deploy/Caddyfile} in real Caddy. Only Caddy holds a request while no node is up. */
@Slow
class CaddyRulesIT extends ProxyRulesCases {
  @Override
  Proxy inFrontOf(int... nodePorts) {
    return new Caddy(nodePorts);
  }

  @Override
  void shortenWaits() {
    proxy
        .with("lb_try_duration 20s", "lb_try_duration 2s")
        .with("response_header_timeout 20s", "response_header_timeout 2s");
  }

  @Test
  void requestsWaitWhileTheOnlyNodeRestartsAndArriveOnce() {
    use(first.port());
    proxy.start();
    first.close();
    awaitFailedChecks(2);

    CompletableFuture<List<Reply>> replies =
        CompletableFuture.supplyAsync(
            () ->
                Fixtures.together(
                    2,
                    i ->
                        i == 0
                            ? visitor.get(site + "/abc")
                            : visitor.post(site + "/api/v1/links", "{}")));
    awaitFailedChecks(4);
    first.startAgain();

    assertThat(replies.join()).extracting(Reply::status).containsOnly(200);
    assertThat(first.requests)
        .extracting(FakeNode.Request::bodyBytes)
        .containsExactlyInAnyOrder(0L, 2L);
  }

  /** Visits and the API each have their own health check, so the rounds are twice as many lines. */
  private void awaitFailedChecks(int rounds) {
    await()
        .until(
            () ->
                proxy.log().lines().filter(line -> line.contains("HTTP request failed")).count()
                    >= 2L * rounds);
  }
}
