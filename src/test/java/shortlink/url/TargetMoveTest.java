package shortlink.url;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TargetMoveTest {
  @ParameterizedTest
  @CsvSource({
    "https://a.example, https://b.example, https://a.example/x?y#z, https://b.example/x?y#z",
    "https://a.example, https://b.example/, https://a.example/x, https://b.example/x",
    "https://a.example/, https://b.example, https://a.example/x, https://b.example/x",
    "https://a.example/, https://b.example/, https://a.example//x, https://b.example//x",
    "https://a.example/art, https://b.example/, https://a.example/art, https://b.example/",
    "https://a.example/art, https://b.example/k, HTTPS://A.Example/art?x, https://b.example/k?x",
    "a.example, b.example, http://a.example/x, https://b.example/x",
    "http://a.example, https://a.example, http://a.example/x, https://a.example/x",
    "bücher.example/é, b.example/ü, https://xn--bcher-kva.example/%C3%A9/1, https://b.example/%C3%BC/1",
    "a.example/show?id=, b.example/item, https://a.example/show?id=7, https://b.example/item/7",
    "a.example/item/, b.example/show?id=, https://a.example/item/7, https://b.example/show?id=7",
    "a.example/x, b.example/?from=a, https://a.example/x?q=1, https://b.example/?from=a&q=1",
    "a.example, b.example/?from=a, https://a.example/x?q=1#z, https://b.example/x?from=a&q=1#z",
    "a.example/p?id=1, b.example/p, https://a.example/p?id=1&q=1, https://b.example/p?q=1",
    "a.example/en, a.example, https://a.example/en/x, https://a.example/x",
    "a.example, a.example/old, https://a.example/x, https://a.example/old/x"
  })
  void replacesTheBeginning(String from, String to, String before, String after) {
    assertThat(TargetMove.parse("", from, to).apply(new TargetUrl(before))).hasToString(after);
  }

  @ParameterizedTest
  @CsvSource({
    "a.example, https://a.example.org/",
    "a.example, https://a.example:8443/",
    "a.example, https://www.a.example/",
    "a.example, https://c.example/?to=https://a.example/",
    "a.example, ftp://a.example/",
    "https://a.example, http://a.example/",
    "a.example/art, https://a.example/artists",
    "a.example/art, https://a.example/art&craft",
    "a.example/art, https://a.example/Art"
  })
  void leavesOtherUrlsAlone(String from, String url) {
    assertThat(TargetMove.parse("", from, "b.example").apply(new TargetUrl(url))).hasToString(url);
  }

  @Test
  void whateverMovesEndsOnTheNewHostAndMovesDownOnlyOnce() {
    var random = new Random(28);
    List<String> parts = List.of("/", "x", ".org", "@c.example", "?", "&", "=", "#", ":1", "/x/");
    Supplier<String> tail =
        () ->
            random.ints(random.nextInt(4), 0, parts.size()).mapToObj(parts::get).collect(joining());
    int moved = 0;
    for (int round = 0; round < 5_000; round++) {
      String from = "https://a.example" + (round % 2 == 0 ? "" : "/" + tail.get());
      var url = new TargetUrl(from + tail.get());
      TargetUrl next = TargetMove.parse("", from, "https://b.example").apply(url);
      if (!next.equals(url)) {
        moved++;
        assertThat(next.host().orElseThrow().name())
            .as("%s from %s", url, from)
            .isEqualTo("b.example");
      }
      TargetMove down = TargetMove.parse("", from, from + "/old");
      assertThat(down.apply(down.apply(url)))
          .as("%s from %s", url, from)
          .isEqualTo(down.apply(url));
    }
    assertThat(moved).isGreaterThan(2_000);
  }
}
