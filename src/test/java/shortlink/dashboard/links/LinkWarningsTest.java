package shortlink.dashboard.links;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import shortlink.link.model.LinkField;
import shortlink.link.model.RedirectPolicy;
import shortlink.testing.Samples;
import shortlink.url.TargetUrl;

class LinkWarningsTest {
  private static final TargetUrl TARGET = new TargetUrl("https://example.com/");

  @Test
  void countryRuleIsInVainOnlyWithoutASourceOfCountries() {
    RedirectPolicy policy =
        Samples.to(TARGET)
            .set(LinkField.RULES, List.of(Samples.rule(null, null, "AT", TARGET)))
            .toFields()
            .policy();

    assertThat(LinkWarnings.ineffectiveOptions(policy, false))
        .singleElement()
        .asString()
        .contains("source of countries");
    assertThat(LinkWarnings.ineffectiveOptions(policy, true)).isEmpty();
  }

  @Test
  void replacingParametersIsInVainWithoutForwardingThem() {
    assertThat(
            LinkWarnings.ineffectiveOptions(
                Samples.to(TARGET).set(LinkField.REPLACE_QUERY, true).toFields().policy(), true))
        .hasSize(1);
    assertThat(
            LinkWarnings.ineffectiveOptions(
                Samples.to(TARGET)
                    .set(LinkField.REPLACE_QUERY, true)
                    .set(LinkField.FORWARD_QUERY, true)
                    .toFields()
                    .policy(),
                true))
        .isEmpty();
  }
}
