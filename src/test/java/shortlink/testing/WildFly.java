package shortlink.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import shortlink.launcher.Child;
import shortlink.launcher.Programs;

/**
 * WildFly Preview as {@code docs/running/larger-installations.md} sets it up. The build unpacks it,
 * and names its folder in {@code wildfly.home} for the tests that run on it.
 */
public final class WildFly {
  public static final boolean CHOSEN = System.getProperty("wildfly.home") != null;
  static final Path HOME = Path.of(System.getProperty("wildfly.home", ""));
  static final List<String> JAVA_OPTIONS =
      List.of(
          "-Xmx512m",
          "-XX:+UseSerialGC",
          "-XX:+ExitOnOutOfMemoryError",
          "-Dorg.wildfly.unsupported.skip.jakarta.transformer=true");

  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();
  private static @Nullable Path prepared;

  private WildFly() {}

  /** A new folder for one server's configuration, data and deployments. */
  static Path newBase() throws IOException {
    Path base = Fixtures.folder();
    FileUtils.copyDirectory(prepared().toFile(), base.toFile());
    return base;
  }

  static Child start(
      Path war,
      int port,
      String contextPath,
      Map<String, String> settings,
      ProcessBuilder.Redirect log,
      List<String> javaOptions)
      throws IOException {
    Path base = newBase();
    Files.copy(
        war,
        base.resolve("deployments" + (contextPath.isEmpty() ? "/ROOT" : contextPath) + ".war"));
    var command = new ArrayList<>(List.of(JAVA));
    command.addAll(JAVA_OPTIONS);
    command.addAll(javaOptions);
    command.addAll(module("org.jboss.as.standalone"));
    command.addAll(
        List.of(
            "-Djboss.home.dir=" + HOME,
            "-Djboss.server.base.dir=" + base,
            "-Djboss.http.port=" + port,
            "-Djboss.management.http.port=" + Programs.freePort()));
    var server = new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log);
    server.environment().keySet().removeIf(name -> name.startsWith("SHORTLINK_"));
    server.environment().putAll(settings);
    return Child.start(server, base.resolve("pid"), "TERM");
  }

  /** The port opens early in the start, and answers 503 until the WAR is deployed. */
  static boolean awaitService(Child server, String address) {
    return server.awaitWhileRunning(
        () -> {
          try {
            return new Client(address, null).visit("health/live").status() == 200;
          } catch (UncheckedIOException notListening) {
            return false;
          }
        });
  }

  private static synchronized Path prepared() throws IOException {
    if (prepared == null) {
      Path base = Fixtures.folder();
      FileUtils.copyDirectory(HOME.resolve("standalone").toFile(), base.toFile());
      var command =
          new ArrayList<>(
              List.of(JAVA, "-XX:TieredStopAtLevel=1", "-Djboss.server.base.dir=" + base));
      command.addAll(module("org.jboss.as.cli"));
      command.add("--file=" + Node.PROJECT.resolve("deploy/wildfly.cli"));
      var cli = new ProcessBuilder(command).redirectErrorStream(true);
      cli.environment().put("JBOSS_HOME", HOME.toString());
      Process process = cli.start();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      assertThat(process.onExit().join().exitValue()).as(output).isZero();
      prepared = base;
    }
    return prepared;
  }

  private static List<String> module(String name) {
    return List.of(
        "-jar",
        HOME.resolve("jboss-modules.jar").toString(),
        "-mp",
        HOME.resolve("modules").toString(),
        name);
  }
}
