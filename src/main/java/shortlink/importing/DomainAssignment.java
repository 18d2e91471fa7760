package shortlink.importing;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import shortlink.domain.Domain;
import shortlink.platform.text.Host;

/** Puts each address on one of our domains, and counts the rows whose own domain is not ours. */
final class DomainAssignment {
  private static final int MAX_LISTED = 100;
  private static final int MAX_REMEMBERED = 1_000;

  /** Hosts of shortening services, which no user can point here. */
  private static final Set<String> SERVICES =
      Set.of(
          "bit.ly",
          "bitly.com",
          "j.mp",
          "dub.sh",
          "kutt.it",
          "kutt.to",
          "tinyurl.com",
          "t.co",
          "t.ly",
          "goo.gl",
          "ow.ly",
          "is.gd",
          "rb.gy",
          "cutt.ly",
          "rebrand.ly");

  private final Map<String, Domain> ours = new HashMap<>();
  private final Domain otherwise;
  private final Map<String, Optional<String>> names = new HashMap<>();
  private final Map<String, Long> foreign = new ConcurrentHashMap<>();

  DomainAssignment(List<Domain> domains, Domain otherwise) {
    domains.forEach(domain -> ours.put(domain.host(), domain));
    this.otherwise = otherwise;
  }

  Domain otherwise() {
    return otherwise;
  }

  String contextPath() {
    return otherwise.baseUrl().path();
  }

  Domain domainFor(String host) {
    return name(host).map(ours::get).orElse(otherwise);
  }

  void count(List<Address> ofOneRow) {
    ofOneRow.stream()
        .flatMap(address -> name(address.host()).stream())
        .distinct()
        .filter(host -> !ours.containsKey(host))
        .filter(host -> foreign.size() < MAX_LISTED || foreign.containsKey(host))
        .forEach(host -> foreign.merge(host, 1L, Long::sum));
  }

  /** Those with the most rows first. Any thread may ask. */
  List<ImportSummary.ForeignDomain> foreign() {
    return Map.copyOf(foreign).entrySet().stream()
        .sorted(
            Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry::getKey))
        .map(
            host ->
                ImportSummary.ForeignDomain.of(
                    host.getKey(), host.getValue(), SERVICES.contains(host.getKey())))
        .toList();
  }

  private Optional<String> name(String typed) {
    if (typed.isEmpty() || typed.length() > 300) {
      return Optional.empty();
    }
    if (names.size() == MAX_REMEMBERED) {
      names.clear();
    }
    return names.computeIfAbsent(
        typed, host -> Host.parse(host.replaceFirst(":\\d+$", "")).map(Host::name));
  }
}
