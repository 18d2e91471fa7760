package shortlink.domain;

import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.feed.Change;
import shortlink.feed.ChangeFeed;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.json.Json;
import shortlink.platform.json.JsonInput;
import shortlink.platform.postgres.Database;
import shortlink.platform.problem.CannotStart;
import shortlink.platform.problem.Problem;
import shortlink.platform.settings.Settings;
import shortlink.platform.text.BaseUrl;
import shortlink.platform.text.Host;

/** The short domains. Each node holds them all, and follows their changes in the feed. */
@Singleton
public class Domains implements ChangeFeed.Follower {
  private static final String WWW = "www.";

  private final Database database;
  private final Settings settings;
  private volatile Known known;

  /**
   * Each list has the default domain first.
   *
   * @param stored the removed domains too
   * @param searchOrders for each of {@code stored}
   */
  private record Known(List<Domain> stored, List<Domain> inUse, List<List<Domain>> searchOrders) {
    static Known of(List<Domain> stored) {
      return new Known(
          stored,
          stored.stream().filter(domain -> !domain.settings().removed()).toList(),
          stored.stream().map(domain -> searchOrder(domain, stored)).toList());
    }

    /** A fallback leads where the host's visitors went before it was added. */
    private static List<Domain> searchOrder(Domain domain, List<Domain> stored) {
      if (!domain.settings().fallback()) {
        return List.of(domain);
      }
      Stream<Domain> withoutWww =
          stored.stream().filter(other -> domain.host().equals(WWW + other.host()));
      return Stream.of(Stream.of(domain), withoutWww, Stream.of(stored.getFirst()))
          .flatMap(some -> some)
          .distinct()
          .toList();
    }
  }

  @Inject
  public Domains(Database database, Settings settings) {
    this.database = database;
    this.settings = settings;
    this.known =
        Known.of(List.of(new Domain(Domain.DEFAULT_ID, settings.baseUrl, Domain.Settings.NONE)));
  }

  /** The default domain comes first. */
  public List<Domain> all() {
    return known.inUse();
  }

  public Domain defaultDomain() {
    return all().getFirst();
  }

  /** The domain whose pages and settings a visitor to that host gets. */
  public Domain forRequest(String serverName) {
    List<Domain> inUse = all();
    return inUse.get(indexFor(inUse, serverName));
  }

  /**
   * The domains on which a visit to that host looks for its link. The first may be a removed one.
   */
  public List<Domain> searchOrder(String serverName) {
    Known now = known;
    return now.searchOrders().get(indexFor(now.stored(), serverName));
  }

  /** Whether the host is a domain in use, or {@code www.} before one. */
  public boolean isOwnHost(String host) {
    return ownIndex(all(), host) >= 0;
  }

  /** A host that is not the service's own gets the default domain. */
  private static int indexFor(List<Domain> domains, String serverName) {
    return Math.max(ownIndex(domains, serverName), 0);
  }

  /** A domain also answers with {@code www.} before it, unless that is a domain of its own. */
  private static int ownIndex(List<Domain> domains, String serverName) {
    int index = indexOf(domains, serverName, 0);
    return index < 0 && serverName.regionMatches(true, 0, WWW, 0, WWW.length())
        ? indexOf(domains, serverName, WWW.length())
        : index;
  }

  /**
   * Of the domain whose host is the name from that offset on. Every visit asks, so it allocates
   * nothing.
   */
  private static int indexOf(List<Domain> domains, String name, int offset) {
    int length = name.length() - offset - (name.endsWith(".") ? 1 : 0);
    for (int i = 0; i < domains.size(); i++) {
      String host = domains.get(i).host();
      if (host.length() == length && name.regionMatches(true, offset, host, 0, length)) {
        return i;
      }
    }
    return -1;
  }

  /** The domain that this host is with {@code www.} before it. */
  public Optional<Domain> behindWww(Host host) {
    return all().stream().filter(domain -> host.name().equals(WWW + domain.host())).findFirst();
  }

  public Optional<Domain> find(Host host) {
    return all().stream().filter(domain -> domain.host().equals(host.name())).findFirst();
  }

  /** The domain that a user named, with or without its scheme and port; none means the default. */
  public Domain named(@Nullable String typed) {
    if (typed == null || typed.isBlank()) {
      return defaultDomain();
    }
    String address = typed.contains("://") ? typed.strip() : "https://" + typed.strip();
    Optional<Host> host = BaseUrl.parse(address).map(BaseUrl::host);

    return host.flatMap(this::find)
        .orElseThrow(
            () ->
                new Problem(
                    400,
                    "unknown-domain",
                    "This is not one of the service's domains. An admin can add it.",
                    "domain"));
  }

  void watch(@Observes @Priority(10) NodeStarted started, ChangeFeed feed) {
    feed.follow(this);
    if (all().stream().skip(1).anyMatch(added -> added.host().equals(defaultDomain().host()))) {
      throw new CannotStart(
          "SHORTLINK_BASE_URL names a host that is also an added domain, which has links of its own."
              + " Use another host, or remove that domain first.");
    }
  }

  @Override
  public void apply(Change change) {
    if (change.kind() == Change.Kind.DOMAIN) {
      var byId = new TreeMap<Integer, Domain>();
      known.stored().forEach(domain -> byId.put(domain.id(), domain));
      change.oldRow().map(this::read).ifPresent(old -> byId.remove(old.id()));
      change.newRow().map(this::read).ifPresent(now -> byId.put(now.id(), now));
      known = Known.of(List.copyOf(byId.values()));
    }
  }

  @Override
  public void reload() {
    known =
        Known.of(
            database.list(
                "select to_json(d)::text from domain d order by id",
                row -> read(JsonInput.parse(row.getString(1)))));
  }

  /** The domain that a link's row names. A job may meet one that this node has not read yet. */
  public Domain of(int id, String host) {
    return known.stored().stream()
        .filter(domain -> domain.id() == id)
        .findFirst()
        .orElseGet(() -> new Domain(id, settings.baseUrl.on(host), Domain.Settings.NONE));
  }

  private Domain read(JsonInput row) {
    int id = (int) row.requiredNumber("id");
    return new Domain(
        id,
        id == Domain.DEFAULT_ID
            ? settings.baseUrl
            : settings.baseUrl.on(row.requiredString("host")),
        Json.read(row.raw(), Domain.Settings.class));
  }
}
