package shortlink.dashboard.links;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import shortlink.dashboard.web.LinkStatus;
import shortlink.link.model.Link;
import shortlink.link.model.RedirectPolicy;
import shortlink.link.model.RuleCondition;
import shortlink.platform.settings.Settings;
import shortlink.url.PathForwarding;

/** Says where a link will not do what its fields suggest. */
@RequestScoped
public class LinkWarnings {
  @Inject LinkStatus linkStatus;
  @Inject Settings settings;

  /** For the notice after a change. Empty if there is nothing to say. */
  String afterSaving(Link link) {
    boolean knowsCountries = settings.countryHeader.isPresent() || settings.geoipFile.isPresent();
    return (linkStatus.whyDead(link)
            + " "
            + String.join(" ", ineffectiveOptions(link.policy(), knowsCountries)))
        .strip();
  }

  static List<String> ineffectiveOptions(RedirectPolicy policy, boolean knowsCountries) {
    var warnings = new ArrayList<String>();
    if (!knowsCountries
        && policy.rules().stream()
            .flatMap(rule -> rule.conditions().stream())
            .anyMatch(RuleCondition.Country.class::isInstance)) {
      warnings.add(
          "A rule with a country takes no visitor until an admin gives the service a source of countries.");
    }
    if (!policy.forwardPath() && policy.targets().anyMatch(PathForwarding::hasPlaceholder)) {
      warnings.add("Visitors get {path} as it is written, because “Forward the path” is off.");
    }
    if (policy.replaceQuery() && !policy.forwardQuery()) {
      warnings.add("“Replace parameters” does nothing, because “Forward the query” is off.");
    }
    return warnings;
  }
}
