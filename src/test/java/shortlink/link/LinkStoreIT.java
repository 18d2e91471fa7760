package shortlink.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static shortlink.link.LinkServices.fields;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import shortlink.access.Actor;
import shortlink.domain.Domain;
import shortlink.link.bulk.BulkAction;
import shortlink.link.bulk.BulkJob;
import shortlink.link.model.Link;
import shortlink.link.model.LinkField;
import shortlink.link.model.LinkName;
import shortlink.platform.problem.Problem;
import shortlink.testing.Fixtures;
import shortlink.url.Slug;

/** A link's life: codes that collide, slugs used again, a month going by, and retries. */
class LinkStoreIT {
  @AutoClose private static final LinkServices STORE = new LinkServices();

  private final Links links = STORE.links;
  private final Actor ann = STORE.newMember();
  private final Actor bob = STORE.newMember();
  private final String slug = Fixtures.unique("poster");

  @AfterEach
  void stopObserving() {
    STORE.onWait = () -> {};
  }

  @Test
  void collidingCodeIsDrawnAgainAndOverwritesNothing() {
    Iterator<String> codes =
        List.of("AAAAAAA", "AAAAAAA", "aaaaaaa", "aaa-aaaa", "BBBBBBB").iterator();
    STORE.codes = () -> new Slug(codes.next());
    Domain domain = STORE.domains.defaultDomain();

    Link first =
        links.create(ann, new NewLink(domain, null, fields().set(LinkField.TITLE, "First")));
    Link second =
        links.create(ann, new NewLink(domain, null, fields().set(LinkField.TITLE, "Second")));

    assertThat(first.name().slug()).hasToString("AAAAAAA");
    assertThat(second.name().slug()).hasToString("BBBBBBB");
    assertThat(STORE.search.get(ann, first.name()).fields().title()).isEqualTo("First");
  }

  @Test
  void batchHoldsOffOnlyThoseWhoWantOneOfItsSlugs() throws SQLException {
    CompletableFuture<Link> same;
    try (Connection batch =
        STORE.stores.holding(
            "select lock_slugs(array(select '" + slug + "-' || generate_series(1, 20000)))")) {
      assertThat(STORE.create(ann, slug + "-0", fields()).version()).isOne();
      same =
          CompletableFuture.supplyAsync(
              () -> STORE.create(ann, slug.toUpperCase(Locale.ROOT) + "-7", fields()),
              Thread::startVirtualThread);
      String waiting =
          "select count(*) from pg_stat_activity where wait_event_type = 'Lock' and datname = '"
              + batch.getCatalog()
              + "'";
      await().until(() -> STORE.stores.number(waiting) == 1);
      assertThat(same).isNotDone();
    }
    assertThat(same.join().version()).isOne();
    assertThat(STORE.stores.number("select count(*) from slug_lock")).isZero();
  }

  @Test
  void operatorWhoDeletesALinksRowLeavesNothingOfIt() {
    long id = STORE.create(ann, slug, fields().set(LinkField.TAGS, List.of("poster"))).id();
    String left =
        "select count(*) from (select link_id from link_total union all select link_id from link_tag union all select link_id from link_version) rows where link_id = "
            + id;
    assertThat(STORE.stores.number(left)).isEqualTo(3);
    STORE.stores.sql("delete from link where id = " + id);
    assertThat(STORE.stores.number(left)).isZero();
  }

  @Test
  void afterThirtyDaysOnlyTheSlugAndItsOwnerRemain() {
    Link link = STORE.create(ann, slug, fields().targetUrl("https://example.com/secret"));
    links.delete(ann, link.name(), null);

    STORE.eraseAfter(Duration.ofDays(29));
    assertThat(links.restore(ann, link.name(), 1, null).version()).isEqualTo(3);

    links.delete(ann, link.name(), null);
    STORE.stores.sql(
        "insert into link_version select %d, n, 'edited', null, now(), 'secret' from generate_series(10, 2500) n"
            .formatted(link.id()));
    STORE.eraseAfter(Duration.ofDays(31));
    assertThatThrownBy(() -> links.restore(ann, link.name(), 1, null))
        .hasMessageContaining("no such link");
    assertThat(
            STORE.stores.sql(
                "select fields from link_version union all select link::text from link"))
        .noneMatch(text -> text.contains("secret"));
    assertThatThrownBy(() -> STORE.create(bob, slug, fields()))
        .hasMessageContaining("another user");
    assertThat(STORE.create(ann, slug, fields()).version()).isEqualTo(5);
  }

  @Test
  void deletedLinksOutliveTheirSuccessorsAndOneAtATimeCanBeRestored() {
    var ids = new ArrayList<Long>();
    for (String title : List.of("first", "second")) {
      Link link = STORE.create(ann, slug, fields().set(LinkField.TITLE, title));
      links.delete(ann, link.name(), null);
      ids.add(link.id());
    }
    LinkName plain = STORE.search.name(null, slug, "");
    LinkName first = STORE.search.name(null, slug, ids.getFirst().toString());
    assertThat(STORE.search.getEvenIfDeleted(ann, plain).fields().title()).isEqualTo("second");
    BulkJob restore = STORE.bulk.apply(ann, ids, BulkAction.RESTORE);
    assertThat(restore.progress().refusals()).singleElement().asString().contains("Only one");
    assertThat(STORE.search.get(ann, plain).fields().title()).isEqualTo("second");
    links.delete(ann, plain, null);
    STORE.create(ann, slug, fields().set(LinkField.TITLE, "third"));

    assertThat(STORE.find(ann, "state", "deleted")).containsExactly(slug, slug);
    assertThat(STORE.search.get(ann, plain).fields().title()).isEqualTo("third");
    assertThat(STORE.history.of(ann, first, Integer.MAX_VALUE))
        .extracting(History.Version::action)
        .containsExactly("deleted", "created");
    assertThatThrownBy(() -> STORE.search.getEvenIfDeleted(bob, first))
        .hasMessageContaining("no such link");
    assertThatThrownBy(() -> links.restore(ann, first, 1, null))
        .isInstanceOfSatisfying(Problem.class, p -> assertThat(p.code()).isEqualTo("slug-taken"));

    links.delete(ann, plain, null);
    assertThat(links.restore(ann, first, 1, null).name()).isEqualTo(plain);
    assertThat(STORE.search.get(ann, plain).fields().title()).isEqualTo("first");
  }

  @Test
  void ofParallelRestoresAndCreatesOfOneSlugOneWins() {
    for (int round = 0; round < 10; round++) {
      String contested = slug + round;
      var deleted = new ArrayList<Long>();
      for (int i = 0; i < 2; i++) {
        deleted.add(STORE.create(ann, contested, fields()).id());
        STORE.bulk.apply(ann, deleted, BulkAction.DELETE);
      }
      List<String> outcomes =
          Fixtures.together(
              3,
              i -> {
                try {
                  if (i < deleted.size()) {
                    links.undelete(
                        ann, STORE.search.name(null, contested, deleted.get(i).toString()));
                  } else {
                    STORE.create(ann, contested, fields());
                  }
                  return "live";
                } catch (Problem refusal) {
                  return refusal.code();
                }
              });
      assertThat(outcomes).containsExactlyInAnyOrder("live", "slug-taken", "slug-taken");
    }
  }

  @Test
  void slugStaysWithItsLastOwnerAndNotAnEarlierOne() {
    links.delete(ann, STORE.create(ann, slug, fields()).name(), null);
    links.delete(bob, STORE.create(STORE.admin, slug, fields().owner(bob.name())).name(), null);

    assertThatThrownBy(() -> STORE.create(ann, slug, fields()))
        .hasMessageContaining("another user");
    assertThat(STORE.create(bob, slug, fields()).ownerName()).isEqualTo(bob.name());
  }

  @Test
  void retryThatFindsItsChangeMadeWaitsForTheCachesBeforeItIsRefused() {
    LinkName name = STORE.create(ann, slug, fields()).name();
    var edit = new LinkEdit().set(LinkField.TITLE, "Edited");
    links.update(ann, name, edit, 1);
    assertRefusedOnceInForce(412, () -> links.update(ann, name, edit, 1));

    links.delete(ann, name, null);
    assertRefusedOnceInForce(404, () -> links.delete(ann, name, null));
  }

  private static void assertRefusedOnceInForce(int status, Runnable retry) {
    var waits = new AtomicInteger();
    STORE.onWait = waits::incrementAndGet;
    assertThatThrownBy(retry::run)
        .isInstanceOfSatisfying(Problem.class, p -> assertThat(p.status()).isEqualTo(status));
    assertThat(waits).hasValue(1);
  }
}
