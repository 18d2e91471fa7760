package shortlink.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import shortlink.testing.Fixtures;
import shortlink.testing.Node;
import shortlink.testing.Stores;

/** A build of ShortLink to measure. */
record Build(String name, Path project) {
  static final Build CURRENT = new Build("ShortLink", Node.PROJECT);

  /** Builds the commit in {@code BENCH_BASELINE}, or else the last release, unless that is done. */
  static Build baseline() {
    String commit = System.getenv().getOrDefault("BENCH_BASELINE", "0b95168");
    assertThat(commit).as("BENCH_BASELINE").matches("\\p{XDigit}{7,40}");
    Path project = Node.PROJECT.resolve("target/baseline-" + commit);
    if (!Files.exists(project.resolve("target/shortlink.war"))) {
      System.out.println("Building " + commit + ".");
      Path archive = Fixtures.folder().resolve("source.tar");
      run(Node.PROJECT, "git", "archive", "--output=" + archive, commit);
      run(Fixtures.io(() -> Files.createDirectories(project)), "tar", "-xf", archive.toString());
      run(project, "mvn", "--batch-mode", "--quiet", "-Dquick", "-Dmaven.test.skip", "package");
    }
    return new Build(commit, project);
  }

  /** With the build's own options and default settings, but no limit on one key's writes. */
  Node node(Stores stores) {
    Node node = Node.of(project, stores);
    node.javaOptions.clear();
    node.settings.keySet().removeIf(name -> name.matches(".*(POSTS_PER_MINUTE|PROXIES|HEADER)"));
    return node;
  }

  private static void run(Path folder, String... command) {
    var process = new ProcessBuilder(command).directory(folder.toFile()).inheritIO();
    assertThat(Fixtures.io(() -> process.start().waitFor())).as(command[0]).isZero();
  }
}
