package shortlink.platform.outbound;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EndpointTest {
  private static final Endpoint BASE =
      Endpoint.parse("https://my_site.example/a|b/c?q={1}#part").orElseThrow();

  @Test
  void keepsWhatABrowserWouldSend() {
    assertThat(BASE).hasToString("https://my_site.example/a|b/c?q={1}");
    assertThat(Endpoint.parse("HTTP://Example.com:80?ä").orElseThrow())
        .hasToString("http://example.com:80/?%C3%A4");
    assertThat(Endpoint.parse("http://0x7f.1/").orElseThrow().hostName()).isEqualTo("127.0.0.1");
    assertThat(Endpoint.parse("http://[0::1]:8/").orElseThrow().hostName()).isEqualTo("::1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "example.com",
        "ftp://example.com/",
        "http://",
        "http://user@example.com/",
        "http://a:b@example.com/",
        "http://example.com:70000/"
      })
  void refusesWhatNoRequestCanGoTo(String url) {
    assertThat(Endpoint.parse(url)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "/x y, https://my_site.example/x%20y",
    "../d?e[]=1, https://my_site.example/d?e%5B%5D=1",
    "?page=2, https://my_site.example/a|b/c?page=2",
    "//other.example, https://other.example/",
    "//[::1]/x, https://[::1]/x",
    "http://other.example/100%, http://other.example/100%"
  })
  void resolvesALocation(String location, String expected) {
    assertThat(BASE.resolve(location).orElseThrow()).hasToString(expected);
  }

  @Test
  void anyLocationGivesNothingOrOneCleanRequestLine() {
    var random = new Random(1);
    List<String> pieces =
        List.of(
            "/",
            "//",
            "..",
            "?",
            "#",
            "%",
            "[",
            "]",
            ":",
            "@",
            "\\",
            " ",
            "\r\n",
            "ü",
            "http:",
            "a.example",
            "{",
            "8");
    int resolved = 0;
    for (int i = 0; i < 5_000; i++) {
      String location =
          random
              .ints(random.nextInt(1, 7), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(joining());
      for (Endpoint next : BASE.resolve(location).stream().toList()) {
        assertThat(next.path()).as(location).matches("/[!-~]*");
        assertThat(Endpoint.parse(next.toString())).as(location).contains(next);
        resolved++;
      }
    }
    assertThat(resolved).isGreaterThan(1_000);
  }
}
