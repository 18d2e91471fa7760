package shortlink.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import shortlink.testing.Fixtures;
import shortlink.testing.OwnDomain;
import shortlink.testing.ServiceTest;
import shortlink.testing.Slow;

/**
 * Runs real clients from npm against the service. Their scripts are in {@code
 * src/test/resources/clients}.
 */
@Slow
class NpmClientsIT extends ServiceTest {
  private static final Path FOLDER = Path.of("target/clients").toAbsolutePath();

  @BeforeAll
  static void install() throws IOException, InterruptedException {
    FileUtils.copyDirectory(Path.of("src/test/resources/clients").toFile(), FOLDER.toFile());
    run("npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", "--no-package-lock");
  }

  @Test
  void shlinksSdkCanCallEveryOperation() throws IOException, InterruptedException {
    try (var domain = new OwnDomain(admin)) {
      assertThat(
              run(
                  "node",
                  "shlink-sdk.js",
                  admin.address(),
                  newMember().key(),
                  admin.key(),
                  domain.host))
          .contains("Called all 23 operations.");
    }
  }

  @Test
  void aGeneratedClientCompilesAndRunsTheManualsExamples()
      throws IOException, InterruptedException {
    Files.write(
        FOLDER.resolve("openapi.json"), admin.visit("openapi").expect(200).response().body());
    run("node", "node_modules/.bin/openapi-typescript", "openapi.json", "--output", "api.ts");
    run(
        "node",
        "node_modules/.bin/tsc",
        "--strict",
        "--module",
        "nodenext",
        "--target",
        "es2022",
        "--skipLibCheck",
        "generated-client.ts");

    assertThat(
            run(
                "node",
                "generated-client.js",
                admin.address() + "/api/v1",
                newMember().key(),
                Fixtures.unique("menu")))
        .contains("Menu https://example.com/autumn print 1 2 1 3 slug-taken");
  }

  /**
   * Returns all that the command printed. It goes through a file, so that the test's time-out can
   * end the wait.
   */
  private static String run(String... command) throws IOException, InterruptedException {
    Path log = FOLDER.resolve("output.txt");
    Process process =
        new ProcessBuilder(command)
            .directory(FOLDER.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      int status = process.waitFor();
      String output = Files.readString(log);
      assertThat(status).as("%s %s printed:%n%s", command[0], command[1], output).isZero();
      return output;
    } finally {
      process.destroyForcibly();
    }
  }
}
