package shortlink.dashboard.links;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UtmTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      textBlock =
          """
      https://a.example/ https://a.example/?utm_source=x
      https://a.example/? https://a.example/?utm_source=x
      https://a.example/?flag&a+b=%7e|#part https://a.example/?flag&a+b=%7e|&utm_source=x#part
      https://a.example/#/app?utm_source=kept https://a.example/?utm_source=x#/app?utm_source=kept
      https://a.example/?utm_source=old&z https://a.example/?utm_source=x&z
      https://a.example/?z&utm_source#part https://a.example/?z&utm_source=x#part
      https://a.example/?my_utm_source=1&utm_sources=2 https://a.example/?my_utm_source=1&utm_sources=2&utm_source=x
      """)
  void setsOneParameterAndKeepsEveryOtherByte(String target, String expected) {
    assertThat(Utm.with(target, "utm_source", "x")).isEqualTo(expected);
  }

  @Test
  void valueIsEncodedAndABlankOneChangesNothing() {
    assertThat(Utm.with("a.example", "utm_term", "tea & café"))
        .isEqualTo("a.example?utm_term=tea%20%26%20caf%C3%A9");
    assertThat(Utm.with("a.example?utm_term=kept", "utm_term", " "))
        .isEqualTo("a.example?utm_term=kept");
  }

  @Test
  void valueIsSharedOnlyIfEveryPageHasIt() {
    assertThat(
            Utm.shared(
                Stream.of("a.example?utm_term=a%20b", "b.example?x&utm_term=a+b#c", "tel:1"),
                "utm_term"))
        .isEqualTo("a b");
    assertThat(Utm.shared(Stream.of("a.example?utm_term=a", "b.example"), "utm_term")).isEmpty();
    assertThat(Utm.with("mailto:a@example.com", "utm_term", "x")).isEqualTo("mailto:a@example.com");
  }

  @Test
  void whatIsWrittenIsReadBackAndCanBeTakenOut() {
    var random = new Random(12);
    List<String> parts = List.of("?", "&", "#", "=", "a", "utm_term", "utm_term=old", "%", "+");
    for (int i = 0; i < 2_000; i++) {
      String target =
          "a.example/"
              + random
                  .ints(random.nextInt(7), 0, parts.size())
                  .mapToObj(parts::get)
                  .collect(Collectors.joining());
      String tagged = Utm.with(target, "utm_term", "чай & 50%+");

      assertThat(Utm.shared(Stream.of(tagged), "utm_term")).as(target).isEqualTo("чай & 50%+");
      assertThat(Utm.has(Utm.without(tagged, "utm_term"), "utm_term")).as(target).isFalse();
    }
    assertThat(Utm.without("a.example?x&utm_term=1#c", "utm_term")).isEqualTo("a.example?x#c");
    assertThat(Utm.without("a.example?utm_term=1", "utm_term")).isEqualTo("a.example");
  }
}
