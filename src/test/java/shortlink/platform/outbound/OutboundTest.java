package shortlink.platform.outbound;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static shortlink.testing.LocalSite.status;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.zip.GZIPOutputStream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.apache.hc.client5.http.impl.InMemoryDnsResolver;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shortlink.platform.outbound.Exchange.Failure;
import shortlink.platform.settings.TlsTrust;
import shortlink.testing.Certificate;
import shortlink.testing.LocalSite;

/**
 * The client against servers of this test's own. Its resolver is a stand-in that knows only
 * 127.0.0.1.
 */
class OutboundTest {
  private final LocalSite site = new LocalSite();
  private final List<Outbound> clients = new ArrayList<>();
  private final Outbound outbound = client(true, TlsTrust.ofThisMachine(), Duration.ofMinutes(1));

  @AfterEach
  void close() {
    site.close();
    clients.forEach(Outbound::close);
  }

  @Test
  void connectsToNoPrivateAddressUnlessItIsAllowedWhateverItIsCalled() {
    site.on("/", status(204));
    Outbound strict = client(false, TlsTrust.ofThisMachine(), Outbound.DEADLINE);

    for (String host : List.of("127.0.0.1", "2130706433", "site.test")) {
      Endpoint endpoint = at("http://" + host + ":" + site.port());
      assertThat(strict.get(endpoint, 0)).isEqualTo(Failure.NOT_PUBLIC);
      assertThat(strict.postJson(endpoint, Map.of(), "{}")).isEqualTo(Failure.NOT_PUBLIC);
      assertThat(strict.refusesOutright(endpoint)).isEqualTo(!host.equals("site.test"));
    }
    assertThat(site.requests).isEmpty();
    assertThat(answer(outbound.get(at("http://site.test:" + site.port()), 0)).status())
        .isEqualTo(204);
  }

  @Test
  void keepsNoCookieFollowsNoRedirectAndSaysWhoItIs() {
    Endpoint start = at(site.on("/start", status(302, "Location", "/next", "Set-Cookie", "a=b")));

    assertThat(answer(outbound.get(start, 0)).location()).isEqualTo("/next");
    outbound.get(start, 0);

    assertThat(site.requests)
        .hasSize(2)
        .allSatisfy(
            request -> {
              assertThat(request.path()).isEqualTo("/start");
              assertThat(request.headers().keySet()).doesNotContain("Cookie", "Upgrade");
              assertThat(request.headers().getFirst("User-Agent")).isEqualTo("TestBot");
            });
  }

  @Test
  void readsNoMoreThanWasAskedForOfAnEndlessOrACompressedPage() throws IOException {
    var packed = new ByteArrayOutputStream();
    try (var gzip = new GZIPOutputStream(packed)) {
      gzip.write(new byte[20_000_000]);
    }
    site.on(
        "/packed",
        exchange -> {
          exchange.getResponseHeaders().add("Content-Encoding", "gzip");
          LocalSite.page("text/html", packed.toByteArray()).handle(exchange);
        });
    site.on("/endless", LocalSite.endless("", Duration.ZERO));

    assertThat(answer(outbound.get(at(site.url("/packed")), 50_000)).body())
        .hasBinaryContent(new byte[50_000]);
    assertThat(answer(outbound.get(at(site.url("/endless")), 1_000)).body().available())
        .isEqualTo(1_000);
    assertThat(answer(outbound.postJson(at(site.url("/endless")), Map.of(), "{}")).status())
        .isEqualTo(200);
  }

  @Test
  void deadlineEndsASilentServerAndATrickle() {
    Outbound hasty = client(true, TlsTrust.ofThisMachine(), Duration.ofSeconds(2));
    site.on("/silent", LocalSite.after(new CountDownLatch(1), status(200)));
    site.on("/trickle", LocalSite.endless("<title>", Duration.ofMillis(100)));

    assertThat(hasty.get(at(site.url("/silent")), 0)).isEqualTo(Failure.TIMED_OUT);
    assertThat(answer(hasty.get(at(site.url("/trickle")), 1_000_000)).body())
        .asString(UTF_8)
        .startsWith("<title>");
  }

  @Test
  void unreadAnswersLeakNoConnectionAndReadOnesShareOne() {
    var ports = ConcurrentHashMap.<Integer>newKeySet();
    Endpoint page = at(site.on("/page", LocalSite.page("text/html", new byte[100])));
    Endpoint hook =
        at(
            site.on(
                "/hook",
                exchange -> {
                  ports.add(exchange.getRemoteAddress().getPort());
                  LocalSite.page("text/plain", new byte[2]).handle(exchange);
                }));

    for (int i = 0; i < 140; i++) {
      assertThat(answer(outbound.get(page, 0)).status()).isEqualTo(200);
    }
    for (int i = 0; i < 5; i++) {
      assertThat(answer(outbound.postJson(hook, Map.of(), "{}")).status()).isEqualTo(200);
    }
    assertThat(ports).hasSize(1);
  }

  @Test
  void tellsAnUnknownNameFromAServerThatHangsUp() {
    assertThat(outbound.get(at("http://gone.test:" + site.port()), 0))
        .isEqualTo(Failure.UNKNOWN_NAME);
    assertThat(outbound.get(at(site.on("/rude", exchange -> {})), 0)).isEqualTo(Failure.BROKEN_OFF);
    assertThat(site.requests).hasSize(1);
  }

  @Test
  void refusesACertificateThatIsUntrustedOrForAnotherName() throws Exception {
    HttpsServer server = HttpsServer.create(new InetSocketAddress(LocalSite.ADDRESS, 0), 0);
    server.setHttpsConfigurator(new HttpsConfigurator(serving()));
    server.createContext("/", status(204));
    server.start();
    try {
      int port = server.getAddress().getPort();
      Outbound trusting = client(true, Certificate.LOOPBACK.trust(), Duration.ofMinutes(1));

      assertThat(answer(trusting.get(at("https://127.0.0.1:" + port), 0)).status()).isEqualTo(204);
      assertThat(trusting.get(at("https://site.test:" + port), 0))
          .isEqualTo(Failure.BAD_CERTIFICATE);
      assertThat(outbound.get(at("https://127.0.0.1:" + port), 0))
          .isEqualTo(Failure.BAD_CERTIFICATE);
    } finally {
      server.stop(0);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "120|120",
        "Tue, 01 Jan 2030 00:01:00 GMT|60",
        "Mon, 01 Jan 2029 00:00:00 GMT|0",
        "soon|0",
        "-5|0",
        "999999999999|86400"
      })
  void readsRetryAfter(String header, long seconds) {
    assertThat(Outbound.retryAfter(header, Instant.parse("2030-01-01T00:00:00Z")))
        .hasSeconds(seconds);
  }

  private Outbound client(boolean allowLoopback, SSLContext trust, Duration deadline) {
    var names = new InMemoryDnsResolver();
    names.add("127.0.0.1", LocalSite.ADDRESS);
    names.add("site.test", LocalSite.ADDRESS);
    var policy =
        new AddressPolicy(
            allowLoopback ? List.of(AddressPolicyTest.address("127.0.0.1")) : List.of());
    clients.add(new Outbound(policy, names, trust, deadline, "TestBot"));
    return clients.getLast();
  }

  private static Endpoint at(String url) {
    return Endpoint.parse(url).orElseThrow();
  }

  private static Exchange.Answer answer(Exchange exchange) {
    assertThat(exchange).isInstanceOf(Exchange.Answer.class);
    return (Exchange.Answer) exchange;
  }

  private static SSLContext serving() throws Exception {
    byte[] key =
        Base64.getMimeDecoder()
            .decode(Files.readString(Certificate.LOOPBACK.key()).replaceAll("-----.*-----", ""));
    var chain =
        CertificateFactory.getInstance("X.509")
            .generateCertificate(
                new ByteArrayInputStream(Files.readAllBytes(Certificate.LOOPBACK.chain())));
    char[] password = "test".toCharArray();
    KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
    store.load(null, null);
    store.setKeyEntry(
        "test",
        KeyFactory.getInstance("EC").generatePrivate(new PKCS8EncodedKeySpec(key)),
        password,
        new java.security.cert.Certificate[] {chain});
    var keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(store, password);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), null, null);
    return context;
  }
}
