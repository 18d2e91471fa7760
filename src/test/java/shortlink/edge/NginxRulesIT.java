package shortlink.edge;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shortlink.testing.Certificate;
import shortlink.testing.Nginx;
import shortlink.testing.Reply;

/** {@code deploy/nginx.conf} in real nginx, in front of nodes that record and misbehave. */
class NginxRulesIT {
  private static final int BURST = 120;
  private static final int PAST_BURST = BURST + 20;

  private final FakeNode first = new FakeNode();
  private final FakeNode second = new FakeNode();
  private final Nginx nginx = new Nginx().inFrontOf(first.port(), second.port());
  private final String site = nginx.address();
  private final Visitor visitor = new Visitor();

  @AfterEach
  void stop() {
    nginx.close();
    first.close();
    second.close();
  }

  @Test
  void forwardedAndCountryHeadersCannotBeForged() {
    nginx.start();
    for (String header :
        List.of(
            "X-Forwarded-For",
            "X-Forwarded-Proto",
            "X-Forwarded-Host",
            "X-Forwarded-Port",
            "X-Real-IP",
            "Forwarded",
            "X-Country",
            "CF-IPCountry",
            "CloudFront-Viewer-Country")) {
      visitor.get(site + "/abc", header, "203.0.113.9").expect(200);
    }
    assertThat(received())
        .hasSize(9)
        .allSatisfy(
            request -> {
              assertThat(request.headers().values().toString()).doesNotContain("203.0.113.9");
              assertThat(request.headers().get("X-Forwarded-For")).containsExactly(visitor.address);
              assertThat(request.headers().get("X-Forwarded-Proto")).containsExactly("https");
            });
  }

  @Test
  void aListedCdnNamesTheVisitorAndTheCountry() {
    nginx
        .with("# 192.0.2.0/24 1;", visitor.address + " 1;")
        .with("# set_real_ip_from 192.0.2.0/24;", "set_real_ip_from " + visitor.address + ";")
        .start();
    visitor.get(site + "/a", "X-Forwarded-For", "198.51.100.1, 203.0.113.9", "CF-IPCountry", "AT");
    assertThat(received().getFirst().headers())
        .containsEntry("X-forwarded-for", List.of("203.0.113.9"))
        .containsEntry("X-country", List.of("AT"));
  }

  @Test
  void requestsArriveUnchangedOverKeptConnections() {
    nginx.start();
    String uri = "/a%2Fb//c;d?q=%7C+x";
    assertThat(statuses(20, () -> visitor.get(site + uri))).containsOnly(200);
    for (FakeNode node : List.of(first, second)) {
      assertThat(node.requests).extracting(FakeNode.Request::uri).containsOnly(uri);
      assertThat(node.requests.stream().map(FakeNode.Request::peerPort).distinct()).hasSize(1);
    }
  }

  /** Payara would answer these itself, with an empty 200. No HTTP client agrees to send them. */
  @ParameterizedTest
  @ValueSource(strings = {"/sale50%", "/a%2", "/a%zz"})
  void strayPercentSignReachesNoNode(String path) throws IOException {
    nginx.start();
    try (Socket socket =
        Certificate.LOOPBACK
            .trust()
            .getSocketFactory()
            .createSocket(InetAddress.getLoopbackAddress(), URI.create(site).getPort())) {
      socket.getOutputStream().write(("GET " + path + " HTTP/1.0\r\n\r\n").getBytes(US_ASCII));
      assertThat(new String(socket.getInputStream().readNBytes(12), US_ASCII))
          .isEqualTo("HTTP/1.1 400");
    }
    assertThat(received()).isEmpty();
  }

  @Test
  void plainHttpMovesToTls() {
    nginx.start();
    assertThat(visitor.get("http://127.0.0.1:" + nginx.plainPort + "/a?b").expect(308).location())
        .isEqualTo("https://127.0.0.1/a?b");
    assertThat(visitor.get(site + "/a").header("Strict-Transport-Security")).isNotNull();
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
    nginx.with("rate=50r/s", "rate=1r/m").with("burst=600", "burst=150").start();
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
  void metricsAreNotPublic() {
    nginx.start();
    for (String path : List.of("/metrics", "//metrics", "/%6Detrics")) {
      visitor.get(site + path).expect(404);
    }
    assertThat(received()).isEmpty();
    visitor.get(site + "/metrics-2030").expect(200);
    visitor.get(site + "/metrics/2030").expect(200);
  }

  @Test
  void dashboardWithoutItsSlashIsLeftToTheNode() {
    nginx.start();
    visitor.get(site + "/admin").expect(200);
    assertThat(received()).hasSize(1);
  }

  @Test
  void onlyImportsMayBeLarge() {
    nginx.start();
    String body = "x".repeat(3_000_000);
    visitor.post(site + "/api/v1/imports?wait=true", body).expect(200);
    visitor.post(site + "/admin/import", body).expect(200);
    Reply refusal = visitor.post(site + "/api/v1/links", body).expectProblem(413, "too-large");
    assertThat(refusal.header("Access-Control-Allow-Origin")).isEqualTo("*");
    assertThat(received()).extracting(FakeNode.Request::bodyBytes).containsOnly(3_000_000L);
  }

  @Test
  void aNodesOwn503IsPassedOnAndDoesNotTakeItOut() {
    nginx.start();
    assertThat(statuses(5, () -> visitor.get(site + "/busy"))).containsOnly(503);
    assertThat(received()).hasSize(5);

    assertThat(statuses(5, () -> visitor.get(site + "/abc"))).containsOnly(200);
    assertThat(List.of(first.requests.size(), second.requests.size())).containsOnly(5);
  }

  @Test
  void aRequestThatASlowNodeMayCountGoesToNoOther() {
    nginx.with("proxy_read_timeout 10s", "proxy_read_timeout 1s").start();
    assertThat(visitor.get(site + "/silent").expect(503).header("Retry-After")).isNotNull();
    visitor.get(site + "/silent").expect(503);
    assertThat(received()).hasSize(2);

    // Both have now failed once, and are still asked.
    visitor.get(site + "/abc").expect(200);
  }

  @Test
  void aMachineThatAcceptsNoConnectionIsPassedOver() throws IOException {
    var waiting = new ArrayList<Socket>();
    try (var gone = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      fillBacklog(gone, waiting);
      nginx.inFrontOf(gone.getLocalPort(), second.port()).start();

      visitor.post(site + "/abc", "password=x").expect(200);

      await().untilAsserted(() -> assertThat(nginx.faults()).contains("504"));
      assertThat(second.requests).extracting(FakeNode.Request::bodyBytes).containsExactly(10L);
    } finally {
      for (Socket socket : waiting) {
        socket.close();
      }
    }
  }

  @Test
  void withNoNodeLeftTheAnswerIs503() {
    nginx.start();
    first.close();
    second.close();
    assertThat(visitor.get(site + "/abc").expect(503).header("Cache-Control"))
        .isEqualTo("no-store");
    visitor.shorten(site).expectProblem(503, "unavailable");
  }

  @Test
  void aRefusedConnectionIsLoggedWithoutTheVisitorOrTheLink() {
    nginx.start();
    visitor.get(site + "/private-slug").expect(200);
    assertThat(nginx.faults()).isEmpty();
    first.close();
    second.close();

    visitor.get(site + "/private-slug").expect(503);

    await()
        .untilAsserted(
            () -> assertThat(nginx.faults()).contains("127.0.0.1:" + first.port(), "502"));
    assertThat(nginx.log() + nginx.faults()).doesNotContain(visitor.address, "private-slug");
  }

  /** So that the burst runs out however slowly this machine sends it. */
  private void startWithSlowRefill() {
    nginx.with("rate=1r/s", "rate=1r/m").start();
  }

  /** The kernel then drops further attempts to connect, as a dead machine does. */
  private static void fillBacklog(ServerSocket server, List<Socket> waiting) throws IOException {
    try {
      while (true) {
        waiting.add(new Socket());
        waiting.getLast().connect(server.getLocalSocketAddress(), 300);
      }
    } catch (SocketTimeoutException full) {
      // That is the state wanted.
    }
  }

  private List<FakeNode.Request> received() {
    return Stream.concat(first.requests.stream(), second.requests.stream()).toList();
  }

  private static List<Integer> statuses(int count, Supplier<Reply> request) {
    return Stream.generate(request).limit(count).map(Reply::status).toList();
  }
}
