package shortlink.link;

import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import shortlink.abuse.BlockedHosts;
import shortlink.access.Actor;
import shortlink.access.WorkspaceRemoval;
import shortlink.account.Users;
import shortlink.domain.Domain;
import shortlink.domain.Domains;
import shortlink.domainadmin.DomainEdits;
import shortlink.feed.ChangeFeed;
import shortlink.feed.Changes;
import shortlink.job.Jobs;
import shortlink.job.StartedJob;
import shortlink.link.bulk.BulkChanges;
import shortlink.link.bulk.BulkJob;
import shortlink.link.bulk.BulkJobs;
import shortlink.link.bulk.TagEdits;
import shortlink.link.model.Link;
import shortlink.link.model.LinkField;
import shortlink.link.model.SplitTarget;
import shortlink.link.search.LinkFilter;
import shortlink.link.search.LinkSearch;
import shortlink.link.store.LinkRows;
import shortlink.link.write.LinkChange;
import shortlink.link.write.LinkWrites;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.PostgresProbe;
import shortlink.platform.problem.Problem;
import shortlink.platform.settings.Settings;
import shortlink.testing.Fixtures;
import shortlink.testing.Shared;
import shortlink.testing.Stores;
import shortlink.url.Slug;
import shortlink.url.TargetUrl;

/** The package's services on a database of their own, without a server. */
final class LinkServices implements AutoCloseable {
  static final String BASE_URL = "https://sho.rt:8443/go";

  final Stores stores;
  final Database database;
  final Domains domains;
  final BlockedHosts blockedHosts;
  final LinkRows rows;
  final LinkSearch search;
  final History history;
  final Links links;
  final LinkWrites writes;
  final Scheduler scheduler;
  final BulkJobs jobs;
  final BulkChanges bulk;
  final Users users;
  final Takedowns takedowns;
  final TagEdits tags;
  final DomainEdits domainEdits;
  final Actor admin;
  private final PostgresProbe probe;
  private final ScheduledExecutorService reader = Executors.newSingleThreadScheduledExecutor();
  Consumer<LinkChange> observer = change -> {};

  /** Stands in for the wait for every node, after a change to links. */
  Runnable onWait = () -> {};

  Supplier<Slug> codes = () -> Slug.random(8);

  LinkServices() {
    this(emptyDatabase("locale 'C'"));
  }

  LinkServices(Stores stores) {
    this.stores = stores;
    Map<String, String> values = stores.settingsFor(BASE_URL);
    var settings = new Settings(name -> Optional.ofNullable(values.get(name)));
    Clock clock = Clock.systemUTC();
    database = new Database(settings);
    database.open();
    domains = new Domains(database, settings);
    probe = new PostgresProbe(database);
    var feed = new ChangeFeed(database, probe);
    var hostChanges = new Changes(database, () -> readIfUp(feed));
    blockedHosts = new BlockedHosts(database, hostChanges);
    feed.read();
    feed.follow(domains);
    feed.follow(blockedHosts);
    var unused = reader.scheduleWithFixedDelay(() -> readIfUp(feed), 0, 50, TimeUnit.MILLISECONDS);
    rows = new LinkRows(domains);
    search = new LinkSearch(database, rows, domains, clock);
    history = new History(database, rows);
    var targetPolicy = new TargetPolicy(settings, domains, blockedHosts);
    var changes = new Changes(database, () -> onWait.run());
    writes = new LinkWrites(changes, rows, (LinkChange change) -> observer.accept(change));
    var versions = new LinkVersions(targetPolicy, domains, clock);
    links = new Links(writes, versions, targetPolicy, request -> codes.get());
    scheduler = new Scheduler(database, Thread::new);
    jobs = new BulkJobs(new Jobs(database, changes, scheduler), database, writes, versions);
    bulk = new BulkChanges(jobs, database, search, targetPolicy);
    takedowns = new Takedowns(writes, rows);
    tags = new TagEdits(database, jobs, List.of());
    users = new Users(database, (WorkspaceRemoval removal) -> writes.disown(removal));
    domainEdits = new DomainEdits(database, domains, targetPolicy, bulk, hostChanges);
    admin = user("root", true);
  }

  /** {@code locale} is that part of {@code create database}. */
  static Stores emptyDatabase(String locale) {
    String name = Fixtures.unique("db").replace('-', '_');
    Shared.stores()
        .sql("create database " + name + " template template0 encoding 'UTF8' " + locale);
    var settings = new HashMap<>(Shared.stores().settings());
    settings.compute("SHORTLINK_DB_URL", (key, url) -> url.replaceFirst("/\\w+$", "/" + name));
    return new Stores(settings);
  }

  private static void readIfUp(ChangeFeed feed) {
    try {
      feed.read();
    } catch (Problem cutOff) {
      // The next read finds PostgreSQL back.
    }
  }

  Actor newMember() {
    return user(Fixtures.unique("member"), false);
  }

  private Actor user(String name, boolean isAdmin) {
    String id =
        stores
            .sql(
                "insert into app_user (name, role, password_hash) values ('%s', '%s', '') returning id"
                    .formatted(name, isAdmin ? "admin" : "member"))
            .getFirst();
    return Actor.of(Long.parseLong(id), name, isAdmin, Map.of(), null);
  }

  static LinkEdit fields() {
    return new LinkEdit().targetUrl("https://example.com/");
  }

  /** The fields of a link of about 40 KB. */
  static LinkEdit large() {
    return fields()
        .set(
            LinkField.SPLIT,
            IntStream.range(0, 5)
                .mapToObj(
                    i ->
                        new SplitTarget(
                            new TargetUrl("https://example.com/" + i + "x".repeat(7_900)), 1))
                .toList());
  }

  Link create(Actor actor, String slug, LinkEdit fields) {
    return links.create(actor, new NewLink(domains.defaultDomain(), new Slug(slug), fields));
  }

  List<Link> createMany(Actor actor, Domain domain, int count, IntFunction<LinkEdit> fields) {
    String prefix = Fixtures.unique("many");
    List<NewLink> requests =
        IntStream.range(0, count)
            .mapToObj(i -> new NewLink(domain, new Slug(prefix + i), fields.apply(i)))
            .toList();
    return links.createAll(actor, requests).stream().map(Creation::orThrow).toList();
  }

  LinkFilter filter(String name, String value) {
    return LinkFilter.parse(Map.of(name, value)::get, domains);
  }

  /** The slugs that one filter finds. */
  List<String> find(Actor actor, String name, String value) {
    return search.search(actor, filter(name, value), null, 1_000).items().stream()
        .map(link -> link.name().slug().text())
        .toList();
  }

  /** The job once it has ended. */
  BulkJob ended(Actor actor, StartedJob started) {
    started.await();
    return jobs.get(actor, started.id().toString());
  }

  void eraseAfter(Duration time) {
    new DeletedLinks(writes, Clock.offset(Clock.systemUTC(), time)).emptyOld();
  }

  @Override
  public void close() {
    reader.close();
    probe.disconnect();
    database.close();
  }
}
