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
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shortlink.testing.Certificate;
import shortlink.testing.Proxy;
import shortlink.testing.Reply;

/**
 * What each shipped configuration does in its real proxy, in front of nodes that record and
 * misbehave.
 */
abstract class ProxyRulesCases {
  final FakeNode first = new FakeNode();
  final FakeNode second = new FakeNode();
  final Visitor visitor = new Visitor();
  Proxy proxy;
  String site;

  /** Not yet started. */
  abstract Proxy inFrontOf(int... nodePorts);

  /** Makes it wait only a second or two, for an answer to a visit or for a node to come up. */
  abstract void shortenWaits();

  @BeforeEach
  void inFrontOfBoth() {
    use(first.port(), second.port());
  }

  @AfterEach
  void stop() {
    proxy.close();
    first.close();
    second.close();
  }

  @Test
  void forwardedAndCountryHeadersCannotBeForged() {
    proxy.start();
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
  void requestsArriveUnchangedOverKeptConnections() {
    proxy.start();
    String uri = "/a%2Fb//c;d?q=%7C+x";
    assertThat(statuses(20, () -> visitor.get(site + uri))).containsOnly(200);
    for (FakeNode node : List.of(first, second)) {
      assertThat(node.requests).extracting(FakeNode.Request::uri).containsOnly(uri);
      assertThat(node.requests.stream().map(FakeNode.Request::peerPort).distinct())
          .hasSizeBetween(1, 5);
    }
  }

  /** Payara would answer these itself, with an empty 200. No HTTP client agrees to send them. */
  @ParameterizedTest
  @ValueSource(strings = {"/sale50%", "/a%2", "/a%zz"})
  void strayPercentSignReachesNoNode(String path) throws IOException {
    proxy.start();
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
    proxy.start();
    assertThat(visitor.get(proxy.plainAddress() + "/a?b").expect(308).location())
        .isEqualTo("https://127.0.0.1/a?b");
    assertThat(visitor.get(site + "/a").header("Strict-Transport-Security")).isNotNull();
  }

  @Test
  void metricsAreNotPublic() {
    proxy.start();
    for (String path : List.of("/metrics", "//metrics", "/%6Detrics")) {
      visitor.get(site + path).expect(404);
    }
    assertThat(received()).isEmpty();
    visitor.get(site + "/metrics-2030").expect(200);
    visitor.get(site + "/metrics/2030").expect(200);
  }

  @Test
  void dashboardWithoutItsSlashIsLeftToTheNode() {
    proxy.start();
    visitor.get(site + "/admin").expect(200);
    assertThat(received()).hasSize(1);
  }

  @Test
  void importsMayBeLarge() {
    proxy.start();
    String body = "x".repeat(3_000_000);
    visitor.post(site + "/api/v1/imports?wait=true", body).expect(200);
    visitor.post(site + "/admin/import", body).expect(200);
    assertThat(received()).extracting(FakeNode.Request::bodyBytes).containsOnly(3_000_000L);
  }

  @Test
  void aVisitThatOneNodeRefusesGoesToTheOtherOnce() {
    proxy.start();
    for (FakeNode refusing : List.of(first, second)) {
      refusing.cutOff = true;
      assertThat(statuses(6, () -> visitor.get(site + "/abc"))).containsOnly(200);
      assertThat(refusing.requests).isNotEmpty();
      assertThat((refusing == first ? second : first).requests).hasSize(6);

      refusing.cutOff = false;
      first.requests.clear();
      second.requests.clear();
      proxy.start();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"/busy", "/dies"})
  void aPostThatReachedANodeIsNotRepeated(String path) {
    proxy.start();
    for (String body : List.of("", "", "password=x", "password=x")) {
      visitor.post(site + path, body).expect(503);
    }
    assertThat(received()).hasSize(4);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void whenEveryNodeRefusesItsOwn503IsPassedOnAndOtherLinksAreServed(int nodes) {
    use(Arrays.copyOf(new int[] {first.port(), second.port()}, nodes));
    proxy.start();
    for (int i = 0; i < 5; i++) {
      assertThat(visitor.get(site + "/busy").expect(503).header("X-Answered-By")).isEqualTo("node");
      visitor.get(site + "/abc").expect(200);
    }
    assertThat(received()).hasSize(5 * nodes + 5);
  }

  @Test
  void aRequestThatASlowNodeMayCountGoesToNoOther() {
    shortenWaits();
    proxy.start();
    assertThat(visitor.get(site + "/silent").expect(503).header("Retry-After")).isNotNull();
    visitor.get(site + "/silent").expect(503);
    assertThat(received()).hasSize(2);

    // Both have now failed once, and are still asked.
    visitor.get(site + "/abc").expect(200);
  }

  @Test
  void aMachineThatAcceptsNoConnectionIsPassedOver() throws IOException {
    withADeadMachine(
        () -> assertThat(statuses(2, () -> visitor.get(site + "/abc"))).containsOnly(200));
    assertThat(second.requests).hasSize(2);
  }

  @Test
  void withNoNodeLeftTheAnswerIs503AndTheLogNamesNeitherVisitorNorLink() {
    shortenWaits();
    proxy.start();
    first.close();
    second.close();

    assertThat(visitor.get(site + "/private-slug").expect(503).header("Cache-Control"))
        .isEqualTo("no-store");
    visitor.shorten(site).expectProblem(503, "unavailable");

    await().untilAsserted(() -> assertThat(proxy.log()).contains("127.0.0.1:" + first.port()));
    assertThat(proxy.log()).doesNotContain(visitor.address, "private-slug");
  }

  void use(int... nodePorts) {
    proxy = inFrontOf(nodePorts);
    site = proxy.address();
  }

  /** Starts the proxy with a first node that accepts no connection. */
  void withADeadMachine(Runnable requests) throws IOException {
    var waiting = new ArrayList<Socket>();
    try (var gone = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      fillBacklog(gone, waiting);
      use(gone.getLocalPort(), second.port());
      proxy.start();
      requests.run();
    } finally {
      for (Socket socket : waiting) {
        socket.close();
      }
    }
  }

  List<FakeNode.Request> received() {
    return Stream.concat(first.requests.stream(), second.requests.stream()).toList();
  }

  static List<Integer> statuses(int count, Supplier<Reply> request) {
    return Stream.generate(request).limit(count).map(Reply::status).toList();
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
}
