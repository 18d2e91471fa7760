package shortlink.install;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import jakarta.json.JsonObject;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import shortlink.launcher.Child;
import shortlink.launcher.DataFolder;
import shortlink.launcher.Programs;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.Server;
import shortlink.testing.Shared;
import shortlink.testing.Slow;
import shortlink.testing.Stores;

/** Builds the image with buildah on a new Debian 13, and runs it on this machine's network. */
@Slow
@Tag("root")
class ContainerIT {
  private final Path home = Fixtures.folder();

  /** buildah's storage cannot have a space in its path. */
  private final Path storage = Fixtures.io(() -> Files.createTempDirectory("shortlink-images"));

  @Test
  @Timeout(value = 20, unit = TimeUnit.MINUTES)
  void imageFromAWindowsCheckoutIsHealthyAndWritesItsClicksAsItStops() throws Exception {
    Fixtures.atExit(() -> DataFolder.remove(storage));
    Path checkout = home.resolve("checkout");
    // With the working files' changes, and with neither Unix line ends nor permissions unless the
    // repository asks.
    Shell.script(
            """
        mkdir "$1" && git ls-files --cached --others --exclude-standard -z | tar -c --null --ignore-failed-read -T - | tar -x -C "$1"
        cd "$1" && git init --quiet && git add --all && git ls-files -z | xargs -0 rm
        git -c core.autocrlf=true checkout-index --all && find . -type f -exec chmod 644 {} +
        """,
            checkout)
        .succeeds();
    buildah("from", "--name", "base", "scratch");
    buildah("add", "base", DebianMachine.base().toString(), "/");
    buildah("commit", "--rm", "base", "localhost/debian");
    Path repository = Path.of(System.getProperty("maven.repository"));
    Shell.run(
            Map.of(),
            isolated(
                "bud",
                "--format=docker",
                "--pull-never",
                "--build-arg=BASE=localhost/debian",
                "--volume=" + repository + ":/root/.m2/repository",
                "--file=" + checkout.resolve("deploy/Dockerfile"),
                "--tag=shortlink",
                checkout.toString()))
        .succeeds();
    Shell.run(Map.of(), isolated("from", "--name=node", "--pull-never", "shortlink")).succeeds();
    JsonObject config =
        jakarta.json.Json.createReader(
                new StringReader(buildah("inspect", "--type=image", "shortlink")))
            .readObject()
            .getJsonObject("Docker")
            .getJsonObject("config");

    int port = Programs.freePort();
    var client = new Client("http://127.0.0.1:" + port, Stores.ADMIN_KEY);
    Stores stores = Shared.stores().another(13);
    Map<String, String> settings = stores.settingsFor(client.address());
    settings.putAll(
        Map.of(
            "SHORTLINK_LISTEN_ADDRESS",
            "127.0.0.1",
            "SHORTLINK_PORT",
            String.valueOf(port),
            "SHORTLINK_JAVA_OPTIONS",
            "-XX:TieredStopAtLevel=1"));
    List<String> healthCheck =
        inContainer(
            settings,
            "sh",
            "-c",
            config.getJsonObject("Healthcheck").getJsonArray("Test").getString(1));
    String entryPoint = config.getJsonArray("Entrypoint").getString(0);
    Shell.run(Map.of(), healthCheck).fails();

    Path log = home.resolve("log");
    var start =
        new ProcessBuilder(inContainer(settings, entryPoint))
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    try (var container =
        new Server(() -> Child.start(start, home.resolve("pid"), "TERM")).start()) {
      await()
          .atMost(Duration.ofMinutes(3))
          .pollInterval(Duration.ofSeconds(1))
          .until(() -> !container.isRunning() || Programs.isListening(port));
      assertThat(container.isRunning()).as(Files.readString(log)).isTrue();
      await().until(() -> Shell.run(Map.of(), healthCheck).status() == 0);
      ProcessHandle java =
          container
              .child()
              .process()
              .descendants()
              .filter(process -> process.info().command().orElse("").endsWith("/java"))
              .findAny()
              .orElseThrow();
      assertThat(Files.getAttribute(Path.of("/proc/" + java.pid()), "unix:uid")).isEqualTo(10_001);
      String slug = client.shorten("https://example.com/");
      IntStream.range(0, 20).forEach(i -> client.visit(slug).expect(302));

      java.parent().orElseThrow().destroy();
      await().until(() -> !container.isRunning());
      // Written clicks are in the inbox until a running node adds them to the total.
      assertThat(
              stores.number(
                  "select coalesce((select sum(clicks) from click_inbox), 0) + coalesce((select sum(clicks + bot_clicks) from link_total), 0)"))
          .as(Files.readString(log))
          .isEqualTo(20);
    }
  }

  private List<String> inContainer(Map<String, String> settings, String... command) {
    List<String> arguments = command("run", "--isolation=chroot", "--hostname=localhost");
    settings.forEach((name, value) -> arguments.add("--env=" + name + "=" + value));
    arguments.addAll(List.of("node", "--"));
    arguments.addAll(List.of(command));
    return arguments;
  }

  /** A chroot needs no control groups, and so works inside another container too. */
  private List<String> isolated(String verb, String... arguments) {
    List<String> command =
        command(
            verb, "--isolation=chroot", "--ulimit=nofile=8192:8192", "--ulimit=nproc=4096:4096");
    command.addAll(List.of(arguments));
    return command;
  }

  private String buildah(String... arguments) {
    return Shell.run(Map.of(), command(arguments)).succeeds();
  }

  private List<String> command(String... arguments) {
    var command =
        new ArrayList<>(
            List.of(
                "buildah",
                "--storage-driver=vfs",
                "--root=" + storage.resolve("root"),
                "--runroot=" + storage.resolve("run")));
    command.addAll(List.of(arguments));
    return command;
  }
}
