package shortlink.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import shortlink.launcher.Child;
import shortlink.launcher.Programs;

/**
 * The machine's own Caddy with {@code deploy/Caddyfile}. It listens only on 127.0.0.1, has no admin
 * port, installs no root, and asks no public authority.
 */
public final class Caddy implements Proxy {
  public final int port = Fixtures.io(Programs::freePort);
  public final int plainPort = Fixtures.io(Programs::freePort);

  private final Path home = Fixtures.folder();
  private final Server server = new Server(this::launch);
  private final List<String> nodes;
  private String config =
      Fixtures.io(() -> Files.readString(Node.PROJECT.resolve("deploy/Caddyfile")));
  private boolean hasIssuer;

  /** In front of the nodes on those ports, with the loopback certificate. */
  public Caddy(int... nodePorts) {
    nodes = Arrays.stream(nodePorts).mapToObj(node -> "127.0.0.1:" + node).toList();
    with(
        "on_demand_tls {",
        """
        admin off
        skip_install_trust
        ocsp_stapling off
        default_bind 127.0.0.1
        http_port %d
        https_port %d
        on_demand_tls {"""
            .formatted(plainPort, port));
  }

  /** Gets its certificates on demand, as shipped, but from that ACME directory alone. */
  public Caddy certifiedBy(String directory) {
    hasIssuer = true;
    return with(
        "admin off",
        """
        admin off
        cert_issuer acme {
          dir %s
          test_dir %s
          trusted_roots "%s"
        }"""
            .formatted(directory, directory, Certificate.LOOPBACK.chain()));
  }

  @Override
  public Caddy with(String text, String replacement) {
    config = replaced(text, replacement);
    return this;
  }

  @Override
  public Caddy start() {
    server.close();
    assertThat(
            server
                .start()
                .child()
                .awaitWhileRunning(() -> log().contains("serving initial configuration")))
        .as(this::log)
        .isTrue();
    return this;
  }

  @Override
  public String address() {
    return "https://127.0.0.1:" + port;
  }

  @Override
  public String plainAddress() {
    return "http://127.0.0.1:" + plainPort;
  }

  @Override
  public String log() {
    return Fixtures.io(() -> Files.readString(home.resolve("caddy.log")));
  }

  @Override
  public void close() {
    server.close();
  }

  private String replaced(String text, String replacement) {
    assertThat(config).contains(text);
    return config.replace(text, replacement);
  }

  private Child launch() throws IOException {
    String loopback =
        "tls \"%s\" \"%s\"".formatted(Certificate.LOOPBACK.chain(), Certificate.LOOPBACK.key());
    Files.writeString(
        home.resolve("Caddyfile"),
        hasIssuer ? config : replaced("tls {\n\t\ton_demand\n\t}", loopback));
    ProcessBuilder caddy =
        new ProcessBuilder(Programs.require("caddy").toString(), "run", "--config", "Caddyfile")
            .directory(home.toFile())
            .redirectErrorStream(true)
            .redirectOutput(home.resolve("caddy.log").toFile());
    caddy
        .environment()
        .putAll(
            Map.of(
                "XDG_DATA_HOME", home.toString(),
                "XDG_CONFIG_HOME", home.toString(),
                "SHORTLINK_NODES", String.join(" ", nodes),
                "SHORTLINK_ASK", nodes.getFirst()));
    // TERM would wait for the requests that a test has left unanswered.
    return Child.start(caddy, home.resolve("child.pid"), "QUIT");
  }
}
