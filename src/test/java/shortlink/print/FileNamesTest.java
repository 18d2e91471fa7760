package shortlink.print;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FileNamesTest {
  @Test
  void namesAreSafeAndDistinctOnEverySystem() {
    List<String> pieces =
        List.of(
            "a",
            "A",
            "/",
            ".",
            "..",
            "-",
            "2",
            ":",
            "*",
            "con",
            "ß",
            "SS",
            "é",
            "e\u0301",
            "𠮷".repeat(30),
            "😀");
    var random = new Random(28);
    var names = new FileNames();

    List<String> made =
        Stream.generate(
                () ->
                    random
                        .ints(1 + random.nextInt(4), 0, pieces.size())
                        .mapToObj(pieces::get)
                        .collect(joining()))
            .limit(5_000)
            .map(names::next)
            .toList();

    assertThat(made)
        .allMatch(
            name ->
                name.matches("(?i)(?!con(\\.|$))[^/\\\\:*.-][^/\\\\:*.]*(\\.\\d+)?")
                    && name.getBytes(UTF_8).length < 250)
        .map(name -> Normalizer.normalize(name, Normalizer.Form.NFC).toUpperCase(Locale.ROOT))
        .doesNotHaveDuplicates();
    assertThat(Stream.of("007", "меню", "a/b", "A.B").map(new FileNames()::next))
        .containsExactly("007", "меню", "a-b", "A-B.2");
  }
}
