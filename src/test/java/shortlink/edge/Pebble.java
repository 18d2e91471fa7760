package shortlink.edge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLContext;
import shortlink.launcher.Child;
import shortlink.launcher.Programs;
import shortlink.testing.Caddy;
import shortlink.testing.Certificate;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.Server;

/** A test authority that speaks ACME, with a name server that resolves every host to 127.0.0.1. */
final class Pebble implements AutoCloseable {
  private final Path home = Fixtures.folder();
  private final int port = Fixtures.io(Programs::freePort);
  private final int managementPort = Fixtures.io(Programs::freePort);
  private final List<Server> servers = new ArrayList<>();

  /** It looks for the answers to its challenges on that Caddy's ports. */
  Pebble(Caddy caddy) throws IOException {
    int dnsPort = freeUdpPort();
    int dnsManagementPort = Programs.freePort();
    start(
        dnsManagementPort,
        "pebble-challtestsrv",
        "-dns01=127.0.0.1:" + dnsPort,
        "-management=127.0.0.1:" + dnsManagementPort,
        "-defaultIPv4=127.0.0.1",
        "-defaultIPv6=",
        "-http01=",
        "-https01=",
        "-tlsalpn01=");
    JsonOutput settings =
        new JsonOutput()
            .put("listenAddress", "127.0.0.1:" + port)
            .put("managementListenAddress", "127.0.0.1:" + managementPort)
            .put("certificate", Certificate.LOOPBACK.chain().toString())
            .put("privateKey", Certificate.LOOPBACK.key().toString())
            .put("httpPort", caddy.plainPort)
            .put("tlsPort", caddy.port);
    Files.writeString(
        home.resolve("pebble.json"), new JsonOutput().put("pebble", settings).toString());
    start(port, "pebble", "-config=pebble.json", "-dnsserver=127.0.0.1:" + dnsPort);
  }

  String directory() {
    return "https://127.0.0.1:" + port + "/dir";
  }

  /** Trusts only the certificates that it issues. */
  SSLContext trust() throws IOException, GeneralSecurityException {
    await().until(() -> Programs.isListening(managementPort));
    byte[] root =
        new Visitor().get("https://127.0.0.1:" + managementPort + "/roots/0").response().body();
    KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
    store.load(null, null);
    store.setCertificateEntry(
        "root",
        CertificateFactory.getInstance("X.509")
            .generateCertificate(new ByteArrayInputStream(root)));
    return Certificate.trusting(store);
  }

  @Override
  public void close() {
    servers.forEach(Server::close);
  }

  private void start(int readyPort, String program, String... options) {
    var builder = new ProcessBuilder(Programs.require(program).toString());
    builder.command().addAll(List.of(options));
    builder.environment().putAll(Map.of("PEBBLE_VA_NOSLEEP", "1", "PEBBLE_WFE_NONCEREJECT", "0"));
    Path log = home.resolve(program + ".log");
    builder.directory(home.toFile()).redirectErrorStream(true).redirectOutput(log.toFile());
    var server = new Server(() -> Child.start(builder, home.resolve(program + ".pid"), "TERM"));
    servers.add(server);
    assertThat(server.start().child().awaitWhileRunning(() -> Programs.isListening(readyPort)))
        .as(() -> Fixtures.io(() -> Files.readString(log)))
        .isTrue();
  }

  /** {@link Programs#freePort} keeps the UDP port of its number for itself. */
  private static int freeUdpPort() throws IOException {
    try (var socket = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }
}
