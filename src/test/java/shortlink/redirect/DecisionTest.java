package shortlink.redirect;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shortlink.click.Agent;
import shortlink.link.lookup.CachedLink;
import shortlink.link.model.LinkField;
import shortlink.link.model.RedirectPolicy;
import shortlink.link.model.Rule;
import shortlink.link.model.SplitTarget;
import shortlink.testing.Samples;
import shortlink.url.TargetUrl;

class DecisionTest {
  private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");
  private static final TargetUrl MAIN = new TargetUrl("https://example.com/main#part");
  private static final Agent DESKTOP = new Agent(false, "Firefox", "Linux", "desktop");
  private static final Visit PERSON =
      new Visit(Visit.Kind.OPEN, DESKTOP, null, "unknown", null, "");

  @Provide
  Arbitrary<CachedLink> links() {
    Arbitrary<Instant> times =
        Arbitraries.integers().between(-1, 1).map(NOW::plusSeconds).injectNull(0.6);
    return Combinators.combine(
            times, times, Arbitraries.of(true, false).list().ofSize(5), rules().list().ofMaxSize(3))
        .as(
            (starts, expires, flags, rules) ->
                new CachedLink(
                    1,
                    0,
                    1,
                    flags.get(0) && flags.get(1),
                    false,
                    false,
                    Samples.to(MAIN)
                        .set(LinkField.ENABLED, flags.get(2) || flags.get(3))
                        .set(LinkField.STARTS_AT, starts)
                        .set(LinkField.EXPIRES_AT, expires)
                        .set(LinkField.MAX_CLICKS, flags.get(0) ? 5L : null)
                        .set(LinkField.PASSWORD_HASH, flags.get(4) ? "x" : null)
                        .set(LinkField.FORWARD_QUERY, flags.get(3))
                        .set(LinkField.RULES, rules)
                        .toFields()
                        .policy()));
  }

  @Provide
  Arbitrary<Rule> rules() {
    return Combinators.combine(
            Arbitraries.of(List.of("ios", "android", "mobile", "desktop")).injectNull(0.5),
            Arbitraries.of("de", "de-AT", "en").injectNull(0.5),
            Arbitraries.of("AT", "US").injectNull(0.5),
            Arbitraries.integers().between(0, 999))
        .as(
            (device, language, country, n) ->
                Samples.rule(device, language, country, new TargetUrl("https://example.com/" + n)));
  }

  @Provide
  Arbitrary<Visit> visits() {
    return Combinators.combine(
            Arbitraries.of(Visit.Kind.class),
            Arbitraries.of(
                DESKTOP,
                new Agent(false, "Safari", "iOS", "mobile"),
                new Agent(true, "other", "other", "unknown")),
            Arbitraries.oneOf(
                    Arbitraries.of("de-AT,en;q=0.5", "en", "de"),
                    Arbitraries.strings().withChars("de-AT,;q=.0*").ofMaxLength(12))
                .injectNull(0.1),
            Arbitraries.of("AT", "unknown"),
            Arbitraries.strings().ofMaxLength(8).injectNull(0.3))
        .as(
            (kind, agent, language, country, query) ->
                new Visit(kind, agent, language, country, query, ""));
  }

  @Property(seed = "1", tries = 5000)
  void redirectsExactlyThoseWhoMayLearnTheTarget(
      @ForAll("links") CachedLink link, @ForAll("visits") Visit visit) {
    RedirectPolicy policy = link.policy();
    boolean live =
        policy.limits().enabled()
            && !link.usedUp()
            && (policy.limits().startsAt() == null
                || policy.limits().startsAt().compareTo(NOW) <= 0)
            && (policy.limits().expiresAt() == null
                || policy.limits().expiresAt().compareTo(NOW) > 0);
    boolean person = visit.kind() == Visit.Kind.OPEN && !visit.agent().bot();
    boolean admitted =
        visit.kind() == Visit.Kind.CONFIRMED
            || (policy.limits().password() == null
                && (policy.limits().maxClicks() == null || person));

    Decision decision = Decision.of(link, visit, NOW, bound -> 0);

    assertThat(decision instanceof Decision.Redirect).isEqualTo(live && admitted);
    if (decision instanceof Decision.Redirect redirect) {
      assertThat(policy.targets()).contains(redirect.destination());
      assertThat(redirect.location().text()).matches("[!-~]+");
      assertThat(policy.forwardQuery() || redirect.location().equals(redirect.destination()))
          .isTrue();
    }
  }

  @Property(seed = "2")
  void firstRuleThatHoldsAloneWins(
      @ForAll("rules") Rule first, @ForAll("rules") Rule second, @ForAll("visits") Visit visit) {
    TargetUrl byFirst = destination(List.of(first), List.of(), visit, 0);
    assertThat(destination(List.of(first, second), List.of(), visit, 0))
        .isEqualTo(
            byFirst.equals(MAIN) ? destination(List.of(second), List.of(), visit, 0) : byFirst);
  }

  @Property(seed = "3", tries = 200)
  void splitGivesEachTargetExactlyItsWeight(
      @ForAll @Size(min = 1, max = 6) List<@IntRange(min = 1, max = 20) Integer> weights) {
    List<SplitTarget> split =
        IntStream.range(0, weights.size())
            .mapToObj(
                i -> new SplitTarget(new TargetUrl("https://example.com/" + i), weights.get(i)))
            .toList();
    List<TargetUrl> drawn =
        IntStream.range(0, weights.stream().mapToInt(w -> w).sum())
            .mapToObj(roll -> destination(List.of(), split, PERSON, roll))
            .toList();
    assertThat(split)
        .allMatch(
            share -> drawn.stream().filter(share.targetUrl()::equals).count() == share.weight());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "de|de-AT,en;q=0.9|true",
        "de-at|de-AT|true",
        "de-AT|de|false",
        "de|en,de;q=0.9|false",
        "de|en;q=0.5, DE|true",
        "de|del|false",
        "de|de;q=0|false",
        "de|;;|false",
        "zh-HK|zh-Hant-HK|true",
        "zh-Hant|zh-Hant-HK|true",
        "zh-Hant|zh-TW|true",
        "zh-Hant-TW|zh-TW|true",
        "zh-Hans|zh|true",
        "zh-Hant|zh-CN|false",
        "zh-HK|zh-TW|false",
        "en-US|en|false",
        "sr-Latn|sr|false",
        "de-CH-1996|de-CH|false"
      })
  void languageIsTheMostPreferredOne(String wanted, String header, boolean holds) {
    var rule = Samples.rule(null, wanted, null, new TargetUrl("https://example.com/rule"));
    var visit = new Visit(Visit.Kind.OPEN, DESKTOP, header, "unknown", null, "");
    assertThat(destination(List.of(rule), List.of(), visit, 0))
        .isEqualTo(holds ? rule.targetUrl() : MAIN);
  }

  @Test
  void expiryIsExactToTheSecond() {
    Instant expiry = OffsetDateTime.parse("2030-01-01T12:00:00+03:00").toInstant();
    var link =
        new CachedLink(
            1,
            0,
            1,
            false,
            false,
            false,
            Samples.to(MAIN).set(LinkField.EXPIRES_AT, expiry).toFields().policy());
    assertThat(Decision.of(link, PERSON, Instant.parse("2030-01-01T08:59:59Z"), bound -> 0))
        .isEqualTo(new Decision.Redirect(302, MAIN, MAIN));
    assertThat(Decision.of(link, PERSON, Instant.parse("2030-01-01T09:00:00Z"), bound -> 0))
        .isEqualTo(Decision.Stop.GONE);
  }

  private static TargetUrl destination(
      List<Rule> rules, List<SplitTarget> split, Visit visit, int roll) {
    var link =
        new CachedLink(
            1,
            0,
            1,
            false,
            false,
            false,
            Samples.to(MAIN)
                .set(LinkField.RULES, rules)
                .set(LinkField.SPLIT, split)
                .toFields()
                .policy());
    return ((Decision.Redirect) Decision.of(link, visit, NOW, bound -> roll)).destination();
  }
}
