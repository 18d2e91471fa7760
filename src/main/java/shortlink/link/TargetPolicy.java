package shortlink.link;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.stream.Stream;
import shortlink.abuse.BlockedHosts;
import shortlink.domain.Domain;
import shortlink.domain.Domains;
import shortlink.link.model.OwnAddress;
import shortlink.platform.problem.Problem;
import shortlink.platform.settings.Settings;
import shortlink.url.PathForwarding;
import shortlink.url.TargetUrl;

/** The check that every new target passes, whichever field or write path it comes through. */
@Singleton
public class TargetPolicy {
  private final Settings settings;
  private final Domains domains;
  private final BlockedHosts blockedHosts;

  @Inject
  public TargetPolicy(Settings settings, Domains domains, BlockedHosts blockedHosts) {
    this.settings = settings;
    this.domains = domains;
    this.blockedHosts = blockedHosts;
  }

  /**
   * A link's target may be one of the service's own links. {@link Chains} judges where that leads.
   */
  public TargetUrl check(String field, String typed) {
    try {
      TargetUrl target = TargetUrl.parse(typed, settings.extraSchemes);
      if (target.host().filter(blockedHosts::blocks).isPresent()) {
        throw new Problem(400, "blocked-host", "An admin has blocked links to this host.");
      }
      return target;
    } catch (Problem refusal) {
      throw refusal.at(field);
    }
  }

  /**
   * A domain's own URLs may not be short links, even on a domain that is only being added. All but
   * the root may be a home page, since that never leads on to one of them.
   */
  public TargetUrl checkForDomain(String field, String typed, Domain own) {
    TargetUrl target = check(field, typed);
    if (field.equals("notFoundUrl") && PathForwarding.hasPlaceholder(target)) {
      PathForwarding.check(field, target);
    }
    List<Domain> all = Stream.concat(domains.all().stream(), Stream.of(own)).toList();
    boolean mayBeHome =
        !field.equals("rootUrl")
            && target.web().filter(web -> web.rest().matches("[^?#]*[/\\\\]{2}.*")).isEmpty();
    if (OwnAddress.of(target, all)
        .filter(address -> !mayBeHome || !address.path().isEmpty())
        .isPresent()) {
      throw TargetUrl.refuse(
              "The target is one of this service's own short links. Use the address it leads to.")
          .at(field);
    }
    return target;
  }
}
