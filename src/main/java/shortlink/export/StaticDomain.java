package shortlink.export;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import shortlink.domain.Domain;
import shortlink.domain.Domains;
import shortlink.url.PathForwarding;
import shortlink.url.TargetUrl;

/**
 * What a static site keeps of a domain's settings. A URL on a blocked host is dropped, as the
 * service ignores it.
 *
 * @param names the hosts that it answers on
 * @param searchOrder the domain itself, and then those that it falls back to
 */
record StaticDomain(
    Domain domain,
    List<String> names,
    List<Domain> searchOrder,
    @Nullable TargetUrl rootUrl,
    @Nullable TargetUrl notFoundUrl) {
  static StaticDomain of(Domain domain, Domains domains, Predicate<TargetUrl> blocked) {
    String www = "www." + domain.host();
    return new StaticDomain(
        domain,
        domains.forRequest(www).id() == domain.id()
            ? List.of(domain.host(), www)
            : List.of(domain.host()),
        domains.searchOrder(domain.host()),
        Optional.ofNullable(domain.rootUrl()).filter(blocked.negate()).orElse(null),
        Optional.ofNullable(domain.notFoundUrl())
            .filter(blocked.negate())
            .map(url -> PathForwarding.withMissedSlug(url, ""))
            .orElse(null));
  }

  List<StaticLink.Note> notes() {
    return notFoundUrl == null || notFoundUrl.equals(domain.notFoundUrl())
        ? List.of()
        : List.of(
            StaticLink.Note.simplified(
                domain.baseUrl() + "/",
                "",
                "{path} stays empty in the address for unknown slugs."));
  }
}
