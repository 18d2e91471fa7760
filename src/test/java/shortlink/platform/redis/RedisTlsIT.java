package shortlink.platform.redis;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;
import shortlink.launcher.LocalRedis;
import shortlink.launcher.Programs;
import shortlink.platform.problem.CannotStart;
import shortlink.platform.settings.TlsTrust;
import shortlink.platform.text.Secrets;
import shortlink.testing.Certificate;
import shortlink.testing.Fixtures;
import shortlink.testing.Server;
import shortlink.testing.Stores;

/** {@code rediss://} to a real Redis, whose certificate is private and names only 127.0.0.1. */
class RedisTlsIT {
  private static final int PORT = Fixtures.io(Programs::freePort);
  private static final String PASSWORD = Secrets.base62(20);
  private static final String BUNDLE = Certificate.LOOPBACK.chain().toString();
  private static final Server REDIS =
      new Server(
          () ->
              new LocalRedis(Fixtures.folder(), PORT, PASSWORD)
                  .start(
                      "port 0",
                      "tls-port " + PORT,
                      "tls-auth-clients no",
                      "tls-cert-file \"" + BUNDLE + "\"",
                      "tls-key-file \"" + Certificate.LOOPBACK.key() + "\""));

  @BeforeAll
  static void start() {
    REDIS.start();
  }

  @AfterAll
  static void stop() {
    REDIS.close();
  }

  @Test
  void certificateInTheSystemsBundleIsAccepted() {
    assertAccepted(TlsTrust.of(BUNDLE, List.of()));
  }

  @Test
  void certificateInTheOperatorsTrustStoreIsAccepted() throws Exception {
    Path file = Fixtures.folder().resolve("trust.p12");
    KeyStore store = KeyStore.getInstance("PKCS12");
    store.load(null, null);
    try (InputStream pem = Files.newInputStream(Path.of(BUNDLE));
        OutputStream out = Files.newOutputStream(file)) {
      store.setCertificateEntry(
          "redis", CertificateFactory.getInstance("X.509").generateCertificate(pem));
      store.store(out, PASSWORD.toCharArray());
    }

    assertAccepted(
        TlsTrust.of(
            null,
            List.of(
                "-Djavax.net.ssl.trustStore=" + file,
                "-Djavax.net.ssl.trustStorePassword=" + PASSWORD)));
  }

  @Test
  void certificateThatNobodyVouchesForIsRefused() {
    assertRefused("127.0.0.1", TlsTrust.of(null, List.of()), "certification path");
  }

  @Test
  void trustedCertificateForAnotherNameIsRefused() {
    assertRefused("localhost", TlsTrust.of(BUNDLE, List.of()), "No name matching localhost");
  }

  @Test
  void namedFileThatCannotBeReadStopsTheStart() {
    String missing = Fixtures.folder().resolve("missing").toString();
    assertThatThrownBy(() -> TlsTrust.of(missing, List.of()))
        .isInstanceOf(CannotStart.class)
        .hasMessageContaining("SSL_CERT_FILE");
    assertThatThrownBy(() -> TlsTrust.of(null, List.of("-Djavax.net.ssl.trustStore=" + missing)))
        .isInstanceOf(CannotStart.class)
        .hasMessageContaining("javax.net.ssl.trustStore");
  }

  // Both try again, as a node does, because a first handshake may outlast the short time-out.
  private static void assertAccepted(SSLContext trust) {
    await().ignoreExceptions().until(() -> ping("127.0.0.1", trust).equals("PONG"));
  }

  private static void assertRefused(String host, SSLContext trust, String reason) {
    await()
        .untilAsserted(
            () ->
                assertThatThrownBy(() -> ping(host, trust))
                    .hasStackTraceContaining(SSLHandshakeException.class.getName())
                    .hasStackTraceContaining(reason));
  }

  private static String ping(String host, SSLContext trust) {
    var stores =
        new Stores(
            Map.of(
                "SHORTLINK_DB_URL", "jdbc:postgresql://127.0.0.1/unused",
                "SHORTLINK_DB_USER", "unused",
                "SHORTLINK_DB_PASSWORD", "unused",
                "SHORTLINK_REDIS_URL", "rediss://:" + PASSWORD + "@" + host + ":" + PORT));
    var servers = new RedisServers(stores.asSettings(), () -> trust);
    try (Jedis jedis = servers.connect(servers.masters().of("key"))) {
      return jedis.ping();
    }
  }
}
