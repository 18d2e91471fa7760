package shortlink.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import shortlink.launcher.Programs;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.Node;

/** Runs of {@code wrk} with one of the benchmark's scripts. */
record Wrk(String script, String argument) {
  static final int CONNECTIONS = 32;

  /**
   * {@code refused} are answers of 400 and above; {@code broken} are socket errors and time-outs.
   */
  record Run(long answers, double seconds, double p99Millis, long refused, long broken) {
    double rate() {
      return answers / seconds;
    }
  }

  static Wrk over(List<String> paths) {
    return new Wrk(
        "visit.lua",
        Fixtures.io(() -> Files.write(Fixtures.folder().resolve("paths"), paths)).toString());
  }

  /** Each run starts elsewhere in the sequence, and goes on from its end to its beginning. */
  Run run(String address, int connections, int seconds) {
    assertThat(address).matches("https?://127\\.0\\.0\\.1:\\d+");
    var command =
        new ProcessBuilder(
            Programs.require("wrk").toString(),
            "-t1",
            "-c" + connections,
            "-d" + seconds + "s",
            "--timeout=10s",
            "-s" + Node.PROJECT.resolve("src/test/resources/bench/" + script),
            address,
            "--",
            argument,
            Client.BROWSER,
            String.valueOf(ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE)));
    command.directory(Node.PROJECT.resolve("src/test/resources/bench").toFile());
    String output =
        Fixtures.io(
            () ->
                new String(
                    command.redirectErrorStream(true).start().getInputStream().readAllBytes(),
                    UTF_8));
    assertThat(output).contains("RESULT ");
    long[] result =
        Arrays.stream(output.split("RESULT ")[1].strip().split(" "))
            .mapToLong(Long::parseLong)
            .toArray();
    return new Run(result[0], result[1] / 1e6, result[2] / 1e3, result[3], result[4]);
  }
}
