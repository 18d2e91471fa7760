package shortlink.url;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shortlink.platform.problem.Problem;

class SlugTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "a",
        "007",
        "v1.2",
        "-_",
        "안내",
        "हिन्दी",
        "👩🏽‍🔬",
        "🇳🇵",
        "❤️",
        "PROMO",
        "a/b",
        "mail+",
        "Q&A",
        "*",
        "wow!",
        "a;b",
        "~me",
        "health",
        "rest",
        "api",
        "api/docs",
        "assets/logo",
        "metrics/2030",
        "rest/v4",
        "index.html"
      })
  void slugIsKeptAsTyped(String text) {
    assertThat(Slug.chosen(text).text()).isEqualTo(text);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        ".a",
        "a.",
        "a b",
        "/a",
        "a/",
        "a//b",
        "a/../b",
        "a/./b",
        "a\\b",
        "a?",
        "#",
        "a%41",
        "\u200d",
        "a\u202eb",
        "Admin",
        "admin/x",
        "API/v1",
        "api/v1/links",
        "health/live",
        "rest/v3/tags",
        "rest/health",
        ".well-known/x",
        "WEB-INF;x",
        "metrics",
        "openapi",
        "favicon.ico",
        "meta-inf",
        "assets/0123456789abcdef/a.css",
        "robots.txt"
      })
  void badSlugIsRefusedWithAReason(String text) {
    assertThatThrownBy(() -> Slug.chosen(text))
        .isInstanceOfSatisfying(Problem.class, p -> assertThat(p.field()).isEqualTo("slug"));
  }

  @Test
  void lengthIsInCharactersAndAccentsAreComposed() {
    assertThat(Slug.parse("😀".repeat(100))).isPresent();
    assertThat(Slug.parse("a".repeat(101))).isEmpty();
    assertThat(Slug.chosen("cafe\u0301").text()).isEqualTo("café");
  }
}
