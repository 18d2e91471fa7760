package shortlink.url;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ForgivingKeyTest {
  @ParameterizedTest
  @CsvSource({
    "Night, NIGHT",
    "Café_Menu, cafe-menu",
    "Trống-đồng, trongdong",
    "Łódź, LODZ",
    "Straße, STRASSE",
    "İzmir, ızmır",
    "room-101, R00M1O1",
    "Il1, 111",
    "hall-one, hallone",
    "2030_01, 2030--01",
    "рау, pay",
    "ТЕСТ, tect",
    "ＮＩＧＨＴ, night",
    "ΟΔΟΣ, οδος",
    "❤️, ❤",
    "a/B-c, A/bc"
  })
  void spellingsShareAKey(String one, String other) {
    assertThat(key(one)).isEqualTo(key(other));
  }

  @ParameterizedTest
  @CsvSource({
    "1-12, 11-2",
    "1-2, 12",
    "a/b, ab",
    "a.b, ab",
    "m, rn",
    "мой, мои",
    "が, か",
    "कि, क",
    "👍, 👎"
  })
  void otherSlugsDoNot(String one, String other) {
    assertThat(key(one)).isNotEqualTo(key(other));
  }

  /** The filter of punctuated slugs relies on the second. */
  @Test
  void keyIgnoresCaseAndGainsNoPunctuation() {
    var random = new Random(27);
    for (int i = 0; i < 20_000; i++) {
      String typed = "a" + Character.toString(random.nextInt(i % 2 == 0 ? 0x600 : 0x20000)) + "1";
      Slug.parse(typed)
          .ifPresent(
              slug -> {
                assertThat(ForgivingKey.of(slug.lowerCase())).isEqualTo(ForgivingKey.of(slug));
                assertThat(Slug.hasPunctuation(ForgivingKey.of(slug).text()))
                    .as(typed)
                    .isEqualTo(Slug.hasPunctuation(slug.text()));
              });
    }
  }

  @Test
  void generatedSlugIsItsOwnKey() {
    for (int i = 0; i < 1_000; i++) {
      Slug slug = Slug.random(5 + i % 28);
      assertThat(ForgivingKey.of(slug).text())
          .isEqualTo(slug.text())
          .hasSize(5 + i % 28)
          .matches("[a-z2-9]+");
      assertThat(Slug.parse(slug.text())).contains(slug);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "aB3dE9x, true",
    "SummerSale, true",
    "Night, false",
    "NIGHT7, false",
    "night7, false",
    "Summer-Sale, false"
  })
  void onlyMixedCaseLooksRandom(String slug, boolean random) {
    assertThat(ForgivingKey.looksRandom(new Slug(slug))).isEqualTo(random);
  }

  private static ForgivingKey key(String slug) {
    return ForgivingKey.of(Slug.chosen(slug));
  }
}
