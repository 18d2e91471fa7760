package shortlink.abuse;

import inet.ipaddr.IPAddressString;
import inet.ipaddr.ipv6.IPv6Address;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.audit.Audit;
import shortlink.feed.Change;
import shortlink.feed.ChangeFeed;
import shortlink.feed.Changes;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Rows;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Host;

/**
 * Hosts that no link may lead to. Each node holds them all, and follows their changes in the feed.
 */
@Singleton
public class BlockedHosts implements ChangeFeed.Follower {
  /** One blocked host, in the spelling of {@link Host#name}. */
  public record Entry(String host, Instant createdAt) {}

  private static final int LONGEST_NAME = 253;

  /** People paste a whole address, or write a wildcard for the subdomains. */
  private static final Pattern TYPED =
      Pattern.compile("(?i)(?:https?://)?(?:\\*?\\.)?(\\[[^]]+]|[^/:?#*]+)(?::\\d+)?(?:[/?#].*)?");

  /** A browser takes {@code a.example,b.example} for one host, but whoever types it means two. */
  private static final Pattern ONE_HOST = Pattern.compile("[\\w.-]+|\\[.+]");

  /**
   * Finds a second URL in the text, which would otherwise be taken as part of the first one's path.
   */
  private static final Pattern SECOND_ADDRESS = Pattern.compile("\\s|(?i)[,;]https?://");

  private final Database database;
  private final Changes changes;
  private volatile Set<String> hosts = ConcurrentHashMap.newKeySet();

  @Inject
  public BlockedHosts(Database database, Changes changes) {
    this.database = database;
    this.changes = changes;
  }

  /** True for a blocked host and for every subdomain of one. */
  public boolean blocks(Host host) {
    return entryFor(nameOf(host)) != null;
  }

  /** The nearest blocked host that the name is, or is a subdomain of. */
  public @Nullable String entryFor(String hostName) {
    Set<String> blocked = hosts;
    String name = hostName;
    while (!blocked.contains(name)) {
      int dot = name.indexOf('.');
      if (dot < 0) {
        return null;
      }
      name = name.substring(dot + 1);
    }
    return name;
  }

  /** Lets a redirect skip parsing its target's host. */
  public boolean isEmpty() {
    return hosts.isEmpty();
  }

  /** In alphabetical order. */
  public List<Entry> list(Actor actor) {
    actor.requireAdmin();
    return database.list("select * from blocked_host order by host", Rows.as(Entry.class));
  }

  /** Takes a host in any spelling, or an address on it. Blocking it again changes nothing. */
  public Entry add(Actor actor, String typed) {
    actor.requireAdminWrite();
    String name =
        parse(typed)
            .filter(
                host ->
                    ONE_HOST.matcher(host).matches()
                        && !SECOND_ADDRESS.matcher(typed.strip()).find())
            .orElseThrow(() -> Problem.invalid("host", "Use one host name, such as spam.example."));
    return changes.transaction(
        sql -> {
          Audit.record(sql, actor, "host.blocked", name);
          return sql.one(
                  """
                      insert into blocked_host (host) values (?)
                      on conflict (host) do update set host = excluded.host returning *
                      """,
                  Rows.as(Entry.class),
                  name)
              .orElseThrow();
        });
  }

  public void remove(Actor actor, String typed) {
    actor.requireAdminWrite();
    String name = parse(typed).orElse("");
    changes.write(
        sql -> {
          if (sql.update("delete from blocked_host where host = ?", name) == 0) {
            throw Problem.notFound("This host is not on the list of blocked hosts.");
          }
          Audit.record(sql, actor, "host.unblocked", name);
        });
  }

  public static Optional<String> parse(String typed) {
    return Optional.of(TYPED.matcher(typed.strip()))
        .filter(Matcher::matches)
        .flatMap(parts -> Host.parse(parts.group(1)))
        .map(BlockedHosts::nameOf)
        .filter(name -> name.length() <= LONGEST_NAME && !("." + name + ".").contains(".."));
  }

  /** {@code [::ffff:192.0.2.1]} reaches the same server as {@code 192.0.2.1}. */
  public static String nameOf(Host host) {
    String name = host.name();
    if (!name.startsWith("[::ffff:")) {
      return name;
    }
    IPv6Address address =
        new IPAddressString(name.substring(1, name.length() - 1)).getAddress().toIPv6();
    return address.isIPv4Mapped() ? address.getEmbeddedIPv4Address().toCanonicalString() : name;
  }

  void watch(@Observes @Priority(10) NodeStarted started, ChangeFeed feed) {
    feed.follow(this);
  }

  @Override
  public void apply(Change change) {
    if (change.kind() == Change.Kind.BLOCKED_HOST) {
      Optional<String> now = change.newRow().map(row -> row.requiredString("host"));
      now.ifPresent(hosts::add);
      change
          .oldRow()
          .map(row -> row.requiredString("host"))
          .filter(old -> !now.equals(Optional.of(old)))
          .ifPresent(hosts::remove);
    }
  }

  @Override
  public void reload() {
    Set<String> all = ConcurrentHashMap.newKeySet();
    database.write(
        sql -> sql.forEach("select host from blocked_host", row -> all.add(row.getString(1))));
    hosts = all;
  }
}
