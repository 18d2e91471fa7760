package shortlink.print;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shortlink.platform.http.UrlEncoded;

class SheetLayoutTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          paper=a4                                                   | 3 | 4  | 15    | 18.5
          width=63,5&height=38.1&columnGap=2.5                       | 3 | 7  | 7.25  | 15.15
          width=70&height=37.125                                     | 3 | 8  | 0     | 0
          width=38.1&height=21.2&columnGap=2.5&left=4.7&top=10.7     | 5 | 13 | 4.7   | 10.7
          paper=letter&width=66.7&height=25.4&columnGap=3.2&top=12.7 | 3 | 10 | 4.7   | 12.7
          paper=label&width=62&height=29                             | 1 | 1  | 0     | 0
          """)
  void usualLabelSheetsFit(String query, int across, int down, double left, double top) {
    SheetLayout layout = SheetLayout.parse(UrlEncoded.parse(query), true);

    assertThat(List.of(layout.across().count(), layout.down().count()))
        .containsExactly(across, down);
    assertThat(new double[] {layout.across().margin(), layout.down().margin()})
        .containsExactly(new double[] {left, top}, within(0.01));
  }

  @ParameterizedTest
  @CsvSource({
    "width=211,no such label",
    "top=140,no such label",
    "height=NaN,millimetres",
    "paper=a3,letter",
    "height=10&titles=true,no room"
  })
  void impossibleLayoutIsRefused(String query, String reason) {
    assertThatThrownBy(() -> SheetLayout.parse(UrlEncoded.parse(query), true))
        .hasMessageContaining(reason);
  }
}
