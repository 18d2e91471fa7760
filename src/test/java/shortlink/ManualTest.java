package shortlink;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import shortlink.testing.Fixtures;

/** Holds the manual's links and lists to the repository. */
class ManualTest {
  @Test
  void everyLinkLeadsToAFileAndAHeading() {
    List<Path> pages = new ArrayList<>(files("docs", ".md"));
    pages.addAll(List.of(Path.of("README.md"), Path.of("CHANGELOG.md")));
    var broken = new ArrayList<String>();
    for (Path page : pages) {
      for (String link : matches("]\\((?!https?:)([^)]+)\\)", read(page))) {
        String[] parts = link.split("#", 2);
        Path file = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
        if (!Files.exists(file) || (parts.length == 2 && !anchors(file).contains(parts[1]))) {
          broken.add(page + ": " + link);
        }
      }
    }
    assertThat(broken).isEmpty();
  }

  @Test
  void listsJustTheBackgroundJobsThatExist() {
    assertThat(matches("`([a-z-]+)`", read(Path.of("docs/developing/background-jobs.md"))))
        .as("The jobs in docs/developing/background-jobs.md")
        .containsExactlyInAnyOrderElementsOf(
            matches("\\.every\\([^\"]*\"([a-z-]+)\"", text("src/main/java", ".java")));
  }

  private static List<String> anchors(Path page) {
    return matches("(?m)^#+ (.*)", read(page)).stream()
        .map(
            heading ->
                heading.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9 -]", "").replace(' ', '-'))
        .toList();
  }

  private static List<String> matches(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1)).toList();
  }

  private static String text(String folder, String ending) {
    return files(folder, ending).stream().map(ManualTest::read).collect(joining("\n"));
  }

  private static List<Path> files(String folder, String ending) {
    try (Stream<Path> files = Files.walk(Path.of(folder))) {
      return files.filter(file -> file.toString().endsWith(ending)).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String read(Path file) {
    return Fixtures.io(() -> Files.readString(file));
  }
}
