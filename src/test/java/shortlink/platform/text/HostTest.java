package shortlink.platform.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HostTest {
  @ParameterizedTest
  @CsvSource({
    "EXAMPLE.com., example.com",
    "ex%61mple.com, example.com",
    "ｅｘａｍｐｌｅ。com, example.com",
    "straße.example, xn--strae-oqa.example",
    "r3--edge_1.example, r3--edge_1.example",
    "0xc0.0.02.1, 192.0.2.1",
    "3221225985, 192.0.2.1",
    "[2001:DB8:0:0::1], [2001:db8::1]"
  })
  void everySpellingHasOneName(String spelling, String name) {
    assertThat(Host.parse(spelling).map(Host::name)).contains(name);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "a b",
        "a%2Fb",
        "%ff",
        "1.2.3.256",
        "1.2.3.4.5",
        "example.09",
        "[::1",
        "[1.2.3.4]",
        "[::1%25eth0]",
        "[1::2::3]"
      })
  void whatABrowserRefusesIsRefused(String spelling) {
    assertThat(Host.parse(spelling)).isEmpty();
  }
}
