package shortlink.url;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.From;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.CharRange;
import shortlink.platform.http.UrlEncoded;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Percent;

class ParserPropertiesTest {
  @Provide
  Arbitrary<String> urlish() {
    return Arbitraries.of(
            "https://",
            "http:",
            "example.com",
            "ü",
            "/",
            "\\",
            "?",
            "#",
            "%",
            "%41",
            ":",
            "80",
            "@",
            "[",
            "::1",
            "]",
            ".",
            " ",
            "\n",
            "😀",
            "\ud83d",
            "0x")
        .list()
        .ofMaxSize(9)
        .map(parts -> String.join("", parts));
  }

  @Provide
  Arbitrary<String> slugs() {
    return Arbitraries.of("a", "Z", "7", "-", "_", "x.y", "é", "ß", "語", "😀", "a/b", "+x", "(y)z")
        .list()
        .ofMinSize(1)
        .ofMaxSize(30)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "1", tries = 5000)
  void anyInputIsRefusedOrBecomesAStableHeaderValue(@ForAll @From("urlish") String input) {
    TargetUrl target;
    try {
      target = TargetUrl.parse(input, Set.of());
    } catch (Problem refusal) {
      assertThat(refusal.code()).isEqualTo("invalid-target");
      return;
    }
    assertThat(target.text()).matches("(?i)https?://[!-~]+");
    assertThat(target.host()).isPresent();
    assertThat(TargetUrl.parse(target.text(), Set.of())).isEqualTo(target);
  }

  @Property(seed = "2")
  void printableAsciiAfterTheHostIsKeptByteForByte(
      @ForAll @CharRange(from = '!', to = '~') String rest) {
    String url = "https://example.com/" + rest;
    assertThat(TargetUrl.parse(url, Set.of()).text()).isEqualTo(url);
  }

  @Property(seed = "3")
  void slugSurvivesItsUrlAndASentence(
      @ForAll @From("slugs") String text, @ForAll @CharRange(from = 0, to = 8) char pick) {
    Slug slug = Slug.chosen(text);
    String after =
        new String[] {
              "",
              "/",
              ".",
              "),",
              "%20",
              Percent.encode("。"),
              "%E2%80%8B.",
              "%EF%BB%BF%E2%80%AF",
              "&utm_source=x"
            }
            [pick];
    assertThat(VisitedPath.candidates(slug.encoded() + after))
        .contains(new VisitedPath.Candidate(slug, null));
    assertThat(VisitedPath.candidates(slug.encoded()).getFirst())
        .isEqualTo(new VisitedPath.Candidate(slug, null));
  }

  @Property(seed = "4")
  void anyPathGivesOnlyAFewSlugsThatCanExist(@ForAll @From("paths") String path) {
    assertThat(VisitedPath.candidates(path))
        .hasSizeLessThan(200)
        .allSatisfy(
            candidate -> {
              assertThat(Slug.parse(candidate.slug().text())).contains(candidate.slug());
              assertThat(path).endsWith(Objects.toString(candidate.rest(), ""));
            });
  }

  @Provide
  Arbitrary<String> paths() {
    return Arbitraries.of(
            "a",
            "B",
            "/",
            "/",
            ".",
            "%2e",
            "%2F",
            "\\",
            "%5c",
            ";",
            "&",
            "@",
            ":",
            "?",
            "#",
            "%",
            "é",
            "!",
            "evil.example")
        .list()
        .ofMaxSize(9)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "5", tries = 5000)
  void forwardedPathStaysOnItsHostAndBelowItsFolder(
      @ForAll @From("paths") String rest, @ForAll @CharRange(from = 0, to = 3) char pick) {
    String target =
        "https://example.com/docs/" + List.of("", "{path}", ".{path}?x=1", "a#top").get(pick);
    PathForwarding.apply(new TargetUrl(target), rest)
        .ifPresent(
            location -> {
              assertThat(location.text()).startsWith("https://example.com/docs/").matches("[!-~]+");
              assertThat(Percent.decode(location.text().split("[?#]")[0]).split("[/\\\\]"))
                  .doesNotContain("..");
            });
  }

  @Property(seed = "6", tries = 2000)
  void forwardedPathIsOneValueAmongParameters(
      @ForAll @From("paths") String path, @ForAll @CharRange(from = 0, to = 2) char pick) {
    String rest = path + "&more=a+b";
    String start = "https://example.com/" + List.of("?", "#/search?", "#").get(pick);
    PathForwarding.apply(new TargetUrl(start + "q={path}&x=1"), rest)
        .map(location -> UrlEncoded.parse(location.text().substring(start.length())))
        .ifPresent(
            query ->
                assertThat(List.of(query.get("q"), query.get("x"), query.get("more")))
                    .containsExactly(Percent.decode(rest), "1", ""));
  }
}
