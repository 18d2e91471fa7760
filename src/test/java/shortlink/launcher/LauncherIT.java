package shortlink.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.Node;
import shortlink.testing.Slow;

@Slow
class LauncherIT {
  private final Path data = Fixtures.folder();
  private final Path output = Fixtures.folder().resolve("output");
  private final int port = Fixtures.io(Programs::freePort);

  @Test
  void linksSurviveAKilledLauncherAndAStopLeavesNothingRunning()
      throws IOException, InterruptedException {
    Path password = Files.writeString(Fixtures.folder().resolve("password"), "a given password\n");
    Process first = run(Map.of("SHORTLINK_ADMIN_PASSWORD_FILE", password.toString()));
    Client client = awaitBanner(first);
    String slug = client.shorten("https://example.com/kept");
    assertThat(
            PosixFilePermissions.toString(
                Files.getPosixFilePermissions(data.resolve("credentials"))))
        .isEqualTo("rw-------");
    assertThat(refusal()).contains("Another ShortLink is running");

    first.destroyForcibly().waitFor();
    String base = "http://127.0.0.1:" + port + "/s";
    Process second = run(Map.of("SHORTLINK_BASE_URL", base));
    Client moved = awaitBanner(second);
    assertThat(moved.address()).isEqualTo(base);
    assertThat(moved.visit(slug).location()).isEqualTo("https://example.com/kept");
    assertThat(moved.get("/links/" + slug).string("shortUrl")).isEqualTo(base + "/" + slug);
    assertThat(Files.readString(output))
        .contains("left behind")
        .doesNotContainPattern("Password +\\p{XDigit}{20}");

    List<ProcessHandle> servers = second.children().toList();
    second.destroy();
    second.waitFor();
    assertThat(servers).hasSize(3).noneMatch(server -> Child.isRunning(server));
  }

  @Test
  void portInUseIsNamed() throws IOException, InterruptedException {
    try (var taken = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      assertThat(refusal())
          .contains("Port " + taken.getLocalPort() + " is in use", "SHORTLINK_PORT");
    }
  }

  @Test
  void dataOfAnotherPostgresVersionIsLeftAlone() throws IOException, InterruptedException {
    Path version = Files.createDirectory(data.resolve("postgres")).resolve("PG_VERSION");
    Files.writeString(version, "10\n");
    Files.writeString(data.resolve("credentials"), "");
    assertThat(refusal()).contains("from PostgreSQL 10", "Nothing was changed");
    assertThat(version).hasContent("10");
  }

  private Process run(Map<String, String> settings) throws IOException {
    var command = new ProcessBuilder(Node.PROJECT.resolve("shortlink").toString(), "run");
    command.environment().keySet().removeIf(name -> name.startsWith("SHORTLINK_"));
    command.environment().put("SHORTLINK_DATA_DIR", data.toString());
    command.environment().put("SHORTLINK_PORT", String.valueOf(port));
    command.environment().putAll(settings);
    Process process =
        command
            .directory(data.getParent().toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    Fixtures.atExit(
        () -> {
          process.destroy();
          process.waitFor();
        });
    return process;
  }

  private String refusal() throws IOException, InterruptedException {
    assertThat(run(Map.of()).waitFor()).isEqualTo(1);
    return Files.readString(output);
  }

  private Client awaitBanner(Process launcher) throws IOException {
    await()
        .atMost(Duration.ofMinutes(3))
        .until(() -> !launcher.isAlive() || Files.readString(output).contains("Ctrl-C"));
    String banner = Files.readString(output);
    assertThat(banner).contains("curl -H");
    return new Client(
        banner.replaceFirst("(?s).*is running at (\\S+).*", "$1"),
        banner.replaceFirst("(?s).*API key +(\\w+).*", "$1"));
  }
}
