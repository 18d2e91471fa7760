package shortlink.click;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import shortlink.platform.text.Resources;
import shortlink.platform.text.Text;

/** Names each place that a new {@link Dimension} has not reached, where the compiler cannot. */
class EveryDimensionTest {
  @Test
  void releasedClicksAreStillRead() {
    var person =
        (ClickDetails.Person)
            ClickKey.parse("1 2 news.example|AT|Chrome|Windows|desktop|1f").orElseThrow().details();

    assertThat(
            List.of(
                person.referrer(),
                person.country(),
                person.browser(),
                person.system(),
                person.device(),
                person.targetChecksum()))
        .as("A new dimension must be the last of Dimension")
        .containsExactly("news.example", "AT", "Chrome", "Windows", "desktop", "1f");
    assertThat(ClickDetails.decode("bot")).isEqualTo(new ClickDetails.Bot());
  }

  @Test
  void counterFromBeforeADimensionHasItUnknown() {
    ClickDetails details = ClickDetails.decode("news.example|AT");

    assertThat(details.encode())
        .isEqualTo("news.example|AT" + "|unknown".repeat(Dimension.values().length - 2));
  }

  @Test
  void eachValueKeepsItsDimension() {
    ClickDetails.Person person = ClickDetails.Person.of(Dimension::name);

    assertThat(Stream.of(Dimension.values()))
        .as("Person.of and Person.in must agree")
        .allMatch(dimension -> person.in(dimension).equals(dimension.name()));
    assertThat(ClickDetails.Person.class.getRecordComponents())
        .as("Dimension needs a constant for each component of Person")
        .hasSameSizeAs(Dimension.values());
    assertThat(ClickDetails.decode(person.encode())).isEqualTo(person);
  }

  @Test
  void lettersAreDistinctCapitals() {
    assertThat(Stream.of(Dimension.values()).map(dimension -> dimension.letter))
        .doesNotHaveDuplicates()
        .allMatch(letter -> letter >= 'A' && letter <= 'Z');
  }

  @ParameterizedTest
  @EnumSource
  void isInTheOpenApiDocument(Dimension dimension) {
    Map.of(
            "stats",
            Text.word(dimension),
            "reports",
            Text.word(dimension),
            "events",
            dimension.eventField)
        .forEach(
            (file, name) ->
                assertThat(
                        (file.equals("reports") && dimension == Dimension.ADDRESSES)
                            || Resources.text("openapi/" + file + ".json")
                                .contains("\"" + name + "\": {"))
                    .as("openapi/%s.json must describe %s", file, name)
                    .isTrue());
  }
}
