package shortlink.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import shortlink.abuse.BlockedHosts;
import shortlink.access.Actor;
import shortlink.domain.Domains;
import shortlink.feed.Changes;
import shortlink.link.model.Link;
import shortlink.link.model.LinkField;
import shortlink.link.store.LinkRows;
import shortlink.link.write.LinkChange;
import shortlink.link.write.LinkWrites;
import shortlink.platform.concurrent.Bulkheads;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.postgres.Database;
import shortlink.platform.problem.Problem;
import shortlink.platform.settings.Settings;
import shortlink.testing.Fixtures;
import shortlink.testing.Relay;
import shortlink.testing.Shared;
import shortlink.testing.Stores;
import shortlink.url.Slug;

/** Uses of a limited link while commits go wrong. */
class ClickLimitsIT {
  private static final Stores STORES = Shared.stores().another(7);
  private static final Relay RELAY = new Relay(STORES.postgresPort());
  private static final Settings SETTINGS =
      STORES.withPostgresAt(RELAY.port(), Relay.PLAIN_TEXT).asSettings();
  private static final Database DATABASE = new Database(SETTINGS);
  private static final Actor OWNER = Actor.of(1, "owner", false, Map.of(), null);
  private static final String SPENDING = "insert into link_use";

  private final AtomicInteger clicks = new AtomicInteger();
  private final Changes changes = new Changes(DATABASE, () -> {});
  private final Domains domains = new Domains(DATABASE, SETTINGS);
  private final LinkWrites writes =
      new LinkWrites(changes, new LinkRows(domains), (LinkChange change) -> {});
  private final ClickLimits limits = newNode();

  @BeforeAll
  static void open() {
    DATABASE.open();
    STORES.sql("insert into app_user (name, role, password_hash) values ('owner', 'member', '')");
  }

  @AfterAll
  static void close() {
    DATABASE.close();
    RELAY.close();
  }

  @Test
  void crowdOnTwoNodesSpendsExactlyTheLimitInSharedTransactions() {
    Link link = link(150);
    List<ClickLimits> nodes = List.of(limits, newNode());

    List<ClickLimits.Use> uses = Fixtures.together(200, i -> use(nodes.get(i % 2), link, null));

    assertThat(uses).filteredOn(ClickLimits.Use.SPENT::equals).hasSize(150);
    assertThat(List.of(uses(link), (long) clicks.get())).containsOnly(150L);
    assertThat(
            STORES.number(
                "select count(distinct xmin::text) from link_use where link_id = " + link.id()))
        .isLessThan(150);
  }

  @Test
  void repeatsOfOnePageSpendOneUseForThirtySeconds() {
    Link link = link(2);
    UUID ticket = UUID.randomUUID();
    List<ClickLimits> nodes = List.of(limits, newNode());

    assertThat(Fixtures.together(6, i -> use(nodes.get(i % 2), link, ticket)))
        .containsOnlyOnce(ClickLimits.Use.SPENT)
        .doesNotContain(ClickLimits.Use.NONE_LEFT);
    assertThat(List.of(uses(link), (long) clicks.get())).containsOnly(1L);

    STORES.sql("update link_use set used_at = now() - interval '31 seconds' where is_first");
    assertThat(use(limits, link, ticket)).isEqualTo(ClickLimits.Use.SPENT);
    assertThat(use(limits, link, UUID.randomUUID())).isEqualTo(ClickLimits.Use.NONE_LEFT);
  }

  @Test
  void commitWhoseReplyIsLostIsFoundOutAndTheVisitorLands() {
    Link link = link(1);
    RELAY.loseCommitReplies(1, SPENDING, () -> {});

    assertThat(use(limits, link, null)).isEqualTo(ClickLimits.Use.SPENT);

    assertThat(RELAY.hasLostThemAll()).isTrue();
    limits.giveBack();
    assertThat(List.of(uses(link), (long) clicks.get())).containsOnly(1L);
  }

  @Test
  void useThatCannotBeFoundOutIsGivenBack() {
    Link link = link(1);
    spendInDoubt(link, null);

    await().ignoreExceptions().untilAsserted(limits::giveBack);

    assertThat(List.of(uses(link), (long) clicks.get())).containsOnly(0L);
    assertThat(usePatiently(link, null)).isEqualTo(ClickLimits.Use.SPENT);
  }

  @Test
  void useInDoubtStaysSpentIfASecondSubmitHasLandedOnIt() {
    Link link = link(1);
    UUID ticket = UUID.randomUUID();
    spendInDoubt(link, ticket);
    assertThat(usePatiently(link, ticket)).isEqualTo(ClickLimits.Use.REPEATED);

    await().ignoreExceptions().untilAsserted(limits::giveBack);

    assertThat(List.of(uses(link), (long) clicks.get())).containsOnly(1L);
  }

  private void spendInDoubt(Link link, @Nullable UUID ticket) {
    RELAY.loseCommitReplies(1, SPENDING, RELAY::cut);
    assertThatThrownBy(() -> use(limits, link, ticket))
        .isInstanceOfSatisfying(
            Problem.class, problem -> assertThat(problem.status()).isEqualTo(503));
    RELAY.mend();
    assertThat(uses(link)).isOne();
  }

  /** The pools may still hold connections that the relay has closed. */
  private ClickLimits.Use usePatiently(Link link, @Nullable UUID ticket) {
    return await().ignoreExceptions().until(() -> use(newNode(), link, ticket), Objects::nonNull);
  }

  private ClickLimits.Use use(ClickLimits node, Link link, @Nullable UUID ticket) {
    return node.use(link.name(), link.id(), ticket, clicks::incrementAndGet);
  }

  private ClickLimits newNode() {
    return new ClickLimits(DATABASE, new Bulkheads(), writes, new Scheduler(DATABASE, Thread::new));
  }

  private static long uses(Link link) {
    return STORES.number("select uses from link where id = " + link.id());
  }

  private Link link(long limit) {
    var targetPolicy = new TargetPolicy(SETTINGS, domains, new BlockedHosts(DATABASE, changes));
    var links =
        new Links(
            writes,
            new LinkVersions(targetPolicy, domains, Clock.systemUTC()),
            targetPolicy,
            request -> Slug.random(8));
    var request =
        new NewLink(
            domains.defaultDomain(),
            null,
            new LinkEdit().targetUrl("https://example.com/").set(LinkField.MAX_CLICKS, limit));
    Link link =
        await().ignoreExceptions().until(() -> links.create(OWNER, request), Objects::nonNull);
    await()
        .ignoreExceptions()
        .until(
            () -> newNode().use(link.name(), 0, null, () -> {}), ClickLimits.Use.NONE_LEFT::equals);
    return link;
  }
}
