package shortlink.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shortlink.link.LinkServices.fields;
import static shortlink.link.LinkServices.large;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shortlink.access.Actor;
import shortlink.access.TeamRole;
import shortlink.account.User;
import shortlink.domain.Domain;
import shortlink.link.bulk.BulkAction;
import shortlink.link.bulk.TagEdits;
import shortlink.link.model.Link;
import shortlink.link.model.LinkField;
import shortlink.link.model.LinkName;
import shortlink.link.search.Scope;
import shortlink.link.search.Tags;
import shortlink.link.write.LinkChange;
import shortlink.platform.http.CursorPage;
import shortlink.platform.json.JsonInput;
import shortlink.platform.problem.Problem;
import shortlink.testing.Fixtures;

/** Many links and large ones: pages and transactions stay small, and miss none. */
class BulkIT {
  /** As many links of 40 KB as begin within a megabyte. */
  private static final int LARGE_PER_STEP = 27;

  @AutoClose private static final LinkServices STORE = new LinkServices();

  private final Links links = STORE.links;
  private final Actor ann = STORE.newMember();
  private final Actor bob = STORE.newMember();
  private final List<LinkChange> events = new ArrayList<>();
  private final List<Integer> commitsAtEachWait = new ArrayList<>();

  @BeforeEach
  void observe() {
    STORE.observer = events::add;
    STORE.onWait = () -> commitsAtEachWait.add(linksPerCommit().size());
  }

  @ParameterizedTest
  @ValueSource(strings = {"newest", "clicks"})
  void pagesOfLargeLinksEndEarlyAndMissNone(String sort) {
    List<Link> made = create(60, i -> large());
    var listed = new ArrayList<Link>();
    var sizes = new ArrayList<Integer>();
    for (String cursor = ""; cursor != null; ) {
      CursorPage<Link> page = STORE.search.search(ann, STORE.filter("sort", sort), cursor, 1_000);
      listed.addAll(page.items());
      sizes.add(page.items().size());
      cursor = page.nextCursor();
    }
    assertThat(sizes).containsExactly(LARGE_PER_STEP, LARGE_PER_STEP, 6);
    assertThat(listed).isEqualTo(made.reversed());
  }

  @Test
  void thousandOrdinaryLinksFitOnePage() {
    create(
        1_000,
        i ->
            fields()
                .targetUrl("example.com/" + "p".repeat(500))
                .set(LinkField.TITLE, "t".repeat(200)));

    CursorPage<Link> page = STORE.search.search(ann, STORE.filter("q", ""), null, 1_000);

    assertThat(page.items()).hasSize(1_000);
    assertThat(page.nextCursor()).isNull();
    assertThat(count("sort", "clicks")).isEqualTo(1_000);
  }

  @Test
  void historyOfALargeLinkComesInShortPages() {
    LinkName name = create(1, i -> large()).getFirst().name();
    for (int i = 0; i < 30; i++) {
      links.update(ann, name, new LinkEdit().set(LinkField.TITLE, "Title " + i), null);
    }

    List<History.Version> first = STORE.history.of(ann, name, Integer.MAX_VALUE);
    List<History.Version> rest = STORE.history.of(ann, name, first.getLast().version());

    assertThat(first).hasSize(LARGE_PER_STEP);
    assertThat(rest).extracting(History.Version::version).containsExactly(4, 3, 2, 1);
  }

  @Test
  void tagRenameGoesInStepsAndReachesDeletedLinks() {
    List<Link> made = create(60, i -> large().tags(List.of("print")));
    List<Long> deleted = List.of(made.getFirst().id());
    STORE.bulk.apply(ann, deleted, BulkAction.DELETE);
    events.clear();

    assertThat(
            STORE
                .tags
                .rename(ann, Scope.ALL, "print", "paper", TagEdits.Consent.PLAIN_RENAME)
                .progress()
                .changed())
        .isEqualTo(59);

    assertThat(linksPerCommit()).containsExactly(LARGE_PER_STEP, LARGE_PER_STEP, 6);
    assertThat(STORE.find(ann, "state", "deleted")).hasSize(1);
    STORE.bulk.apply(ann, deleted, BulkAction.RESTORE);
    assertThat(new Tags(STORE.database).list(ann, Scope.ALL)).containsExactly("paper");
    assertThat(count("tag", "paper")).isEqualTo(60);
  }

  @Test
  void tagThatOnlyADeletedLinkHasCanBeRemoved() {
    Link link = create(1, i -> fields().tags(List.of("old"))).getFirst();
    links.delete(ann, link.name(), null);
    assertThatThrownBy(() -> STORE.tags.delete(bob, Scope.ALL, "old"))
        .hasMessageContaining("No link");

    STORE.tags.delete(ann, Scope.ALL, "old");

    int latest = STORE.search.getEvenIfDeleted(ann, link.name()).version();
    assertThat(links.restore(ann, link.name(), latest, null).fields().tags()).isEmpty();
  }

  @Test
  void bulkChangeThatFailsHalfWayStillWaitsForTheCaches() {
    List<Long> ids = create(30, i -> large()).stream().map(Link::id).toList();
    events.clear();
    commitsAtEachWait.clear();
    STORE.observer =
        change -> {
          if (change instanceof LinkChange.Committing && !linksPerCommit().isEmpty()) {
            throw Problem.forbidden("No more.");
          }
          events.add(change);
        };

    assertThatThrownBy(() -> STORE.bulk.apply(ann, ids, BulkAction.DELETE))
        .isInstanceOf(Problem.class);

    assertThat(linksPerCommit()).containsExactly(LARGE_PER_STEP);
    assertThat(commitsAtEachWait).containsExactly(1);
  }

  @Test
  void handOverLeavesNothingBehindAndWaitsOnce() {
    links.delete(ann, STORE.create(ann, "erased", fields()).name(), null);
    STORE.eraseAfter(Duration.ofDays(31));
    // These two differ only in case, and are moved by different transactions.
    STORE.create(ann, "pair", fields());
    create(1_000, i -> fields());
    STORE.create(ann, "PAIR", fields());
    links.delete(ann, STORE.create(ann, "gone", fields()).name(), null);
    events.clear();
    commitsAtEachWait.clear();
    User leaver = STORE.users.self(ann);

    assertThatThrownBy(() -> STORE.bulk.handOver(bob, leaver, bob.name()))
        .hasMessageContaining("admin");
    assertThat(STORE.bulk.handOver(STORE.admin, leaver, bob.name()).progress().changed())
        .isEqualTo(1_002);

    assertThat(linksPerCommit()).allMatch(count -> count <= 500);
    assertThat(commitsAtEachWait).containsExactly(linksPerCommit().size());
    assertThat(STORE.find(bob, "state", "deleted")).containsExactly("gone");
    assertThat(STORE.create(bob, "erased", fields()).version()).isEqualTo(3);
    STORE.users.remove(STORE.admin, ann.name());
  }

  @Test
  void domainGoesWithAllItsDeletedLinksButNotWhileOneIsLive() {
    Domain domain =
        STORE.domainEdits.add(
            STORE.admin, Fixtures.unique("go") + ".example", JsonInput.of(Map.of()));
    List<Long> ids =
        STORE.createMany(ann, domain, 700, i -> fields()).stream().map(Link::id).toList();
    STORE.bulk.apply(ann, ids.subList(1, ids.size()), BulkAction.DELETE);

    assertThatThrownBy(() -> STORE.domainEdits.remove(STORE.admin, domain))
        .hasMessageContaining("still has links");
    assertThat(count("state", "deleted")).isEqualTo(699);

    STORE.bulk.apply(ann, ids, BulkAction.DELETE);
    STORE.domainEdits.remove(STORE.admin, domain);
    assertThat(count("state", "deleted")).isZero();
    assertThat(STORE.domains.all()).doesNotContain(domain);
  }

  private List<Link> create(int count, IntFunction<LinkEdit> fields) {
    return STORE.createMany(ann, STORE.domains.defaultDomain(), count, fields);
  }

  private List<Integer> linksPerCommit() {
    return events.stream()
        .filter(LinkChange.Committed.class::isInstance)
        .map(change -> ((LinkChange.Committed) change).names().size())
        .toList();
  }

  private long count(String filter, String value) {
    return STORE.search.count(ann, TeamRole.VIEWER, STORE.filter(filter, value), Long.MAX_VALUE);
  }
}
