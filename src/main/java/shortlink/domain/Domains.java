package shortlink.domain;

import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import shortlink.feed.Change;
import shortlink.feed.ChangeFeed;
import shortlink.platform.BaseUrl;
import shortlink.platform.CannotStart;
import shortlink.platform.Host;
import shortlink.platform.Json;
import shortlink.platform.JsonInput;
import shortlink.platform.Platform;
import shortlink.platform.Problem;
import shortlink.platform.Settings;
import shortlink.platform.postgres.Database;

/** The short domains. Each node holds them all, and follows their changes in the feed. */
@Singleton
public class Domains implements ChangeFeed.Follower {
  private static final String WWW = "www.";

  private final Database database;
  private final Settings settings;
  private volatile List<Domain> domains;

  @Inject
  public Domains(Database database, Settings settings) {
    this.database = database;
    this.settings = settings;
    this.domains = List.of(new Domain(0, settings.baseUrl, Domain.Settings.NONE));
  }

  /** The default domain comes first. */
  public List<Domain> all() {
    return domains;
  }

  public Domain defaultDomain() {
    return domains.getFirst();
  }

  /**
   * A domain also answers with {@code www.} before it, unless that is a domain of its own. Any
   * other host gets the default domain.
   */
  public Domain forRequest(String serverName) {
    List<Domain> known = domains;
    Domain domain = at(known, serverName, 0);
    if (domain == null && serverName.regionMatches(true, 0, WWW, 0, WWW.length())) {
      domain = at(known, serverName, WWW.length());
    }
    return domain == null ? known.getFirst() : domain;
  }

  /**
   * The domain whose host is the name from that offset on. Every visit asks, so it allocates
   * nothing.
   */
  private static @Nullable Domain at(List<Domain> known, String name, int offset) {
    int length = name.length() - offset - (name.endsWith(".") ? 1 : 0);
    for (int i = 0; i < known.size(); i++) {
      String host = known.get(i).host();
      if (host.length() == length && name.regionMatches(true, offset, host, 0, length)) {
        return known.get(i);
      }
    }
    return null;
  }

  /** The domain that this host is with {@code www.} before it. */
  public Optional<Domain> behindWww(Host host) {
    return domains.stream().filter(domain -> host.name().equals(WWW + domain.host())).findFirst();
  }

  public Optional<Domain> find(Host host) {
    return domains.stream().filter(domain -> domain.host().equals(host.name())).findFirst();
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

  void watch(@Observes @Priority(10) Platform.Started started, ChangeFeed feed) {
    feed.follow(this);
    if (domains.stream().skip(1).anyMatch(added -> added.host().equals(defaultDomain().host()))) {
      throw new CannotStart(
          "SHORTLINK_BASE_URL names a host that is also an added domain, which has links of its own."
              + " Use another host, or remove that domain first.");
    }
  }

  @Override
  public void apply(Change change) {
    if (change.kind() == Change.Kind.DOMAIN) {
      var byId = new TreeMap<Integer, Domain>();
      domains.forEach(domain -> byId.put(domain.id(), domain));
      change.oldRow().map(this::read).ifPresent(old -> byId.remove(old.id()));
      change.newRow().map(this::read).ifPresent(now -> byId.put(now.id(), now));
      domains = List.copyOf(byId.values());
    }
  }

  @Override
  public void reload() {
    domains =
        database.list(
            "select to_json(d)::text from domain d order by id",
            row -> read(JsonInput.parse(row.getString(1))));
  }

  /** The domain that a link's row names. A job may meet one that this node has not read yet. */
  public Domain of(int id, String host) {
    return domains.stream()
        .filter(domain -> domain.id() == id)
        .findFirst()
        .orElseGet(() -> new Domain(id, settings.baseUrl.on(host), Domain.Settings.NONE));
  }

  private Domain read(JsonInput row) {
    int id = (int) row.requiredNumber("id");
    return new Domain(
        id,
        id == 0 ? settings.baseUrl : settings.baseUrl.on(row.requiredString("host")),
        Json.read(row.raw(), Domain.Settings.class));
  }
}
