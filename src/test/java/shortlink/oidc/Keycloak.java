package shortlink.oidc;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Map;
import shortlink.launcher.Child;
import shortlink.launcher.Programs;
import shortlink.platform.text.Secrets;
import shortlink.testing.Fixtures;
import shortlink.testing.Node;
import shortlink.testing.Server;

/**
 * A real Keycloak on 127.0.0.1, with the realm in {@code oidc/realm.json}. Its log goes to {@code
 * target/nodes}.
 */
final class Keycloak implements AutoCloseable {
  /** The client's secret, and every user's password. */
  final String secret = Secrets.base62(24);

  private final int port = Fixtures.io(Programs::freePort);
  private final Path log = Node.PROJECT.resolve("target/nodes/keycloak.log");
  private final Server server;
  final String issuer = "http://127.0.0.1:" + port + "/realms/staff";

  /** Starts it, without waiting. */
  Keycloak(String callback) {
    server = new Server(() -> launch(callback)).start();
  }

  void awaitRealm() {
    await()
        .atMost(Duration.ofMinutes(4))
        .until(() -> !server.isRunning() || Files.readString(log).contains("Listening on"));
    assertThat(server.isRunning()).as(() -> Fixtures.io(() -> Files.readString(log))).isTrue();
  }

  private Child launch(String callback) throws IOException {
    String home = System.getProperty("keycloak.home", "");
    Path script = Path.of(home, "bin", "kc.sh");
    assertThat(script)
        .as("Keycloak is unpacked by the Maven profile outside. Run ./shortlink test --all.")
        .isRegularFile();
    Path imports = Files.createDirectories(Path.of(home, "data", "import"));
    Files.copy(
        Node.PROJECT.resolve("src/test/resources/oidc/realm.json"),
        imports.resolve("staff-realm.json"),
        StandardCopyOption.REPLACE_EXISTING);
    Files.createDirectories(log.getParent());
    // Without the host and the local cache, Keycloak would listen on every interface.
    var command =
        new ProcessBuilder(
                "sh",
                script.toString(),
                "start-dev",
                "--http-host=127.0.0.1",
                "--cache=local",
                "--http-port=" + port,
                "--db=dev-mem",
                "--import-realm")
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    command
        .environment()
        .putAll(
            Map.of(
                "JAVA_HOME",
                System.getProperty("java.home"),
                "JAVA_OPTS_APPEND",
                "-XX:TieredStopAtLevel=1",
                "TEST_SECRET",
                secret,
                "TEST_CALLBACK",
                callback));
    return Child.start(command, Fixtures.folder().resolve("keycloak.pid"), "TERM");
  }

  @Override
  public void close() {
    server.close();
  }
}
