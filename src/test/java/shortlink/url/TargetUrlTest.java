package shortlink.url;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.io.StringReader;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import shortlink.domain.Domain;
import shortlink.link.model.OwnAddress;
import shortlink.platform.json.Json;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.BaseUrl;
import shortlink.platform.text.Host;
import shortlink.platform.text.Resources;

class TargetUrlTest {
  static Stream<JsonObject> cases() {
    try (var reader =
        Json.PROVIDER.createReader(new StringReader(Resources.text("targets.json")))) {
      return reader.readArray().stream().map(JsonValue::asJsonObject);
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void exampleIsKeptOrRefusedForItsReason(JsonObject example) {
    String input = example.getString("input");
    if (example.containsKey("location")) {
      assertThat(parse(input)).isEqualTo(example.getString("location"));
    } else {
      assertThatThrownBy(() -> parse(input))
          .isInstanceOf(Problem.class)
          .hasMessageContaining(example.getString("refused").split(",")[0]);
    }
  }

  @Test
  void extraSchemesAreAllowedButNeverTheDangerousOnes() {
    Set<String> extra = Set.of("mailto", "tel", "javascript");
    assertThat(TargetUrl.parse("mailto:a@example.com?subject=é", extra))
        .hasToString("mailto:a@example.com?subject=%C3%A9");
    assertThat(TargetUrl.parse("tel:5550100", extra)).hasToString("tel:5550100");
    assertThatThrownBy(() -> TargetUrl.parse("javascript:1", extra)).hasMessageContaining("never");
  }

  @ParameterizedTest
  @CsvSource({
    "ftp://spam.example/x, spam.example",
    "FTP:SPAM.example:21, spam.example",
    "ftp:/\\/spam.example\\x, spam.example",
    "irc://bücher.example:6667#room, xn--bcher-kva.example",
    "irc://[2001:db8:0::1]/, [2001:db8::1]",
    "irc:///room,",
    "mailto:a@example.com?body=ftp://spam.example/,"
  })
  void hostIsFoundWhateverTheScheme(String typed, String host) {
    TargetUrl target = TargetUrl.parse(typed, Set.of("ftp", "irc", "mailto"));
    assertThat(target.host().map(Host::name).orElse(null)).isEqualTo(host);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ftp://a@b.example",
        "ftp:a@b.example",
        "ftp:///a@b.example",
        "irc://a\\@b.example"
      })
  void userNameCannotHideTheHostOfAnotherScheme(String typed) {
    assertThatThrownBy(() -> TargetUrl.parse(typed, Set.of("ftp", "irc")))
        .hasMessageContaining("user name");
  }

  @Test
  void lengthCountsAfterEncoding() {
    String start = "https://example.com/";
    assertThat(parse(start + "a".repeat(8000 - start.length()))).hasSize(8000);
    assertThatThrownBy(() -> parse(start + "a".repeat(8001 - start.length())))
        .hasMessageContaining("8000");
    assertThatThrownBy(() -> parse(start + "é".repeat(1400))).hasMessageContaining("8000");
  }

  @ParameterizedTest
  @CsvSource({
    "https://example.com/?flag#part, https://example.com/?flag&Sales%20Region=1&x#part",
    "https://example.com/p, https://example.com/p?Sales%20Region=1&x",
    "https://example.com/p?, https://example.com/p?Sales%20Region=1&x",
    "https://example.com/#/r?y, https://example.com/?Sales%20Region=1&x#/r?y"
  })
  void queryGoesBeforeTheFragment(String target, String joined) {
    assertThat(new TargetUrl(target).withQuery("Sales%20Region=1&x")).hasToString(joined);
  }

  @ParameterizedTest
  @CsvSource({
    "https://sho.rt/go/abc, true",
    "http://sho.rt:80/x/../go\\abc, true",
    "https://sho.rt/%67o/admin/%2e%2e/abc, true",
    "https://sho.rt/go, true",
    "https://sho.rt/go/admin/, false",
    "https://sho.rt/about, false",
    "https://sho.rt:8443/go/abc, false"
  })
  void ownShortLinksAreRecognisedInAnySpelling(String target, boolean own) {
    BaseUrl base = BaseUrl.parse("https://sho.rt/go").orElseThrow();
    assertThat(
            OwnAddress.of(new TargetUrl(target), List.of(new Domain(0, base, Domain.Settings.NONE)))
                .isPresent())
        .isEqualTo(own);
  }

  private static String parse(String input) {
    return TargetUrl.parse(input, Set.of()).text();
  }
}
