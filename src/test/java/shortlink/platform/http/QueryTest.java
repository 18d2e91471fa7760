package shortlink.platform.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QueryTest {
  @ParameterizedTest
  @ValueSource(strings = {"other=1", "n=", "n=+%09"})
  void blankValueCountsAsAbsent(String sent) {
    Query query = UrlEncoded.parse(sent);

    assertThat(query.text("n")).isNull();
    assertThat(query.parsed("n", Long::valueOf, 7L)).isEqualTo(7);
    assertThat(query.number("n", 1, 5, -1)).isEqualTo(-1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "6", "-1", "1.0", "x", "٣", "4294967297", "99999999999999999999"})
  void numberOutOfItsRangeIsRefused(String typed) {
    Query query = name -> typed;

    assertThatThrownBy(() -> query.number("n", 1, 5, 1))
        .hasMessage("Use a whole number from 1 to 5.");
  }

  @Test
  void textIsOneTrimmedLine() {
    Query query = UrlEncoded.parse("a=+Vi%E1%BB%87t+&b=x%00y");

    assertThat(query.text("a")).isEqualTo("Việt");
    assertThatThrownBy(() -> query.text("b")).hasMessageContaining("control characters");
  }
}
