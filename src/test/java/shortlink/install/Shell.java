package shortlink.install;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import shortlink.testing.Fixtures;

/** Runs a command to its end. */
record Shell(int status, String output) {
  static Shell run(Map<String, String> environment, List<String> command) {
    return Fixtures.io(
        () -> {
          Path output = Fixtures.folder().resolve("output");
          var builder =
              new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(output.toFile());
          builder.environment().putAll(environment);
          Process process = builder.start();
          process.getOutputStream().close();
          try {
            return new Shell(
                process.waitFor(), new String(Files.readAllBytes(output), UTF_8).strip());
          } finally {
            process.destroy();
          }
        });
  }

  /** The script gets the arguments as $1 and so on. */
  static Shell script(String script, Object... arguments) {
    return run(
        Map.of(),
        Stream.concat(
                Stream.of("bash", "-ec", script, "bash"),
                Stream.of(arguments).map(Object::toString))
            .toList());
  }

  String succeeds() {
    assertThat(status).as(output).isZero();
    return output;
  }

  String fails() {
    assertThat(status).as(output).isNotZero();
    return output;
  }
}
