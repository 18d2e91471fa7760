package shortlink.dashboard.links;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import shortlink.link.model.RedirectPolicy;
import shortlink.link.model.Rule;
import shortlink.testing.Samples;
import shortlink.url.TargetUrl;

class LinkWarningsTest {
  private static final TargetUrl TARGET = new TargetUrl("https://example.com/");

  @Test
  void countryRuleIsInVainOnlyWithoutASourceOfCountries() {
    RedirectPolicy policy =
        Samples.fields(TARGET, "rules", List.of(new Rule(null, null, "AT", TARGET))).policy();

    assertThat(LinkWarnings.inVain(policy, false))
        .singleElement()
        .asString()
        .contains("source of countries");
    assertThat(LinkWarnings.inVain(policy, true)).isEmpty();
  }

  @Test
  void replacingParametersIsInVainWithoutForwardingThem() {
    assertThat(LinkWarnings.inVain(Samples.fields(TARGET, "replaceQuery", true).policy(), true))
        .hasSize(1);
    assertThat(
            LinkWarnings.inVain(
                Samples.fields(TARGET, "replaceQuery", true, "forwardQuery", true).policy(), true))
        .isEmpty();
  }
}
