package shortlink.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static shortlink.link.LinkServices.fields;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import shortlink.access.Actor;
import shortlink.job.JobState;
import shortlink.job.StartedJob;
import shortlink.link.bulk.BulkAction;
import shortlink.link.bulk.BulkJob;
import shortlink.link.bulk.LinkSelection;
import shortlink.link.bulk.TagEdits;
import shortlink.link.model.Link;
import shortlink.link.model.LinkField;
import shortlink.link.search.LinkFilter;
import shortlink.link.search.Scope;
import shortlink.link.write.LinkChange;
import shortlink.testing.Fixtures;
import shortlink.testing.Relay;
import shortlink.testing.Stores;

/** What a job acts on, what it passes over, what it survives, and how it is undone. */
class BulkJobsIT {
  private static final Stores STORES = LinkServices.emptyDatabase("locale 'C'");
  @AutoClose private static final Relay RELAY = new Relay(STORES.postgresPort());

  @AutoClose
  private static final LinkServices STORE =
      new LinkServices(STORES.withPostgresAt(RELAY.port(), Relay.PLAIN_TEXT));

  private final Actor ann = STORE.newMember();
  private final String tag = Fixtures.unique("tag");
  private final LinkFilter tagged = STORE.filter("tag", tag);

  @AfterEach
  void stopObserving() {
    STORE.observer = change -> {};
  }

  @Test
  void jobActsOnTheLinksThatWereConfirmed() {
    create(74);
    LinkSelection asked = STORE.bulk.select(ann, tagged, BulkAction.DELETE);
    Link later = create(1).getFirst();

    BulkJob job =
        STORE.ended(ann, STORE.bulk.startConfirmed(ann, asked, tagged, BulkAction.DELETE));

    assertThat(List.of(asked.size(), job.progress().changed())).containsOnly(74L);
    assertThat(STORE.find(ann, "tag", tag)).containsExactly(slug(later));
    assertThat(STORE.bulk.selection(STORE.admin, asked.id().toString())).isEmpty();
  }

  @Test
  void bannedLinkIsPassedOverAndNamed() {
    List<Link> links = create(3);
    STORE.takedowns.ban(STORE.admin, links.get(1).name(), "Spam");

    BulkJob job =
        STORE.bulk.apply(
            ann,
            ids(links),
            BulkAction.edit(new LinkEdit().addAndRemoveTags(List.of("more"), List.of())));

    assertThat(STORE.find(ann, "tag", "more")).hasSize(2);
    assertThat(job.progress().refusals())
        .singleElement()
        .asString()
        .contains(slug(links.get(1)), "Spam");
  }

  @Test
  void undoOfAnEditLeavesWhatWasSoBeforeAndWhatHasChangedSince() {
    List<Link> links = create(615);
    BulkAction disable = BulkAction.edit(new LinkEdit().set(LinkField.ENABLED, false));
    STORE.bulk.apply(ann, ids(links.subList(0, 100)), disable);
    BulkJob job = STORE.ended(ann, STORE.bulk.start(ann, tagged, disable));
    STORE.links.update(
        ann, links.getLast().name(), new LinkEdit().set(LinkField.TITLE, "Later"), null);

    BulkJob undo = undo(ann, job);

    assertThat(undo.progress().changed()).isEqualTo(514);
    assertThat(undo.progress().refusals())
        .singleElement()
        .asString()
        .contains(slug(links.getLast()), "changed since");
    assertThat(STORE.find(ann, "state", "disabled")).hasSize(101);
    assertThat(undo(ann, job).progress())
        .as("a second undo")
        .extracting(BulkJob.Progress::changed, BulkJob.Progress::refused)
        .containsExactly(0L, 1L);
    assertThat(undo(ann, undo).progress().changed()).as("the undo of the undo").isEqualTo(514);
  }

  @Test
  void undoGivesBackEveryFieldAndTheOwner() {
    Link own =
        STORE.create(
            ann, tag, fields().password("sesame").set(LinkField.MAX_CLICKS, 5L).tags(List.of("a")));
    Link nobodys =
        STORE.links.createForPublic(STORE.domains.defaultDomain(), "https://example.com/public");
    LinkEdit edit =
        new LinkEdit()
            .targetUrl("https://example.org/")
            .password(null)
            .tags(List.of("b"))
            .owner(STORE.newMember().name());
    BulkJob job = STORE.bulk.apply(STORE.admin, ids(List.of(own, nobodys)), BulkAction.edit(edit));

    assertThat(undo(STORE.admin, job).progress().changed()).isEqualTo(2);

    for (Link before : List.of(own, nobodys)) {
      Link now = STORE.search.get(STORE.admin, before.name());
      assertThat(now.fields()).isEqualTo(before.fields());
      assertThat(now.ownership()).isEqualTo(before.ownership());
    }
  }

  @Test
  void undoWorksOnLinksWhoseOwnerWasRemoved() {
    List<Link> links = create(1);
    STORES.sql("update link set owner_id = null where id = " + links.getFirst().id());
    BulkJob job =
        STORE.bulk.apply(
            STORE.admin, ids(links), BulkAction.edit(new LinkEdit().set(LinkField.ENABLED, false)));

    assertThat(undo(STORE.admin, job).progress().changed()).isEqualTo(1);

    assertThat(STORE.search.get(STORE.admin, links.getFirst().name()).owner()).isNull();
  }

  @Test
  void slugsThatDifferOnlyInCaseMoveTogetherOrNotAtAll() {
    Actor bob = STORE.newMember();
    Link first = STORE.create(ann, tag + "-far", fields().tags(List.of(tag)));
    create(600);
    Link last = STORE.create(ann, tag + "-FAR", fields().tags(List.of(tag)));
    Link stuck =
        STORE.create(
            ann, tag + "-pair", fields().tags(List.of(tag)).set(LinkField.EXTERNAL_ID, "1"));
    Link twin = STORE.create(ann, tag + "-PAIR", fields().tags(List.of(tag)));
    STORE.create(bob, tag + "-bobs", fields().set(LinkField.EXTERNAL_ID, "1"));

    BulkJob job =
        STORE.ended(
            STORE.admin,
            STORE.bulk.start(
                STORE.admin, tagged, BulkAction.edit(new LinkEdit().owner(bob.name()))));

    assertThat(job.progress().refusals())
        .extracting(BulkJob.Refusal::slug)
        .containsExactlyInAnyOrder(slug(stuck), slug(twin));
    assertThat(STORE.search.withIds(bob, ids(List.of(first, last, stuck, twin))))
        .extracting(Link::id)
        .containsExactly(first.id(), last.id());
  }

  @Test
  void undoOfADeleteRestoresOnlyWhatItDeletedAndNamesTheRest() {
    List<Link> links = create(3);
    STORE.links.delete(STORE.admin, links.get(0).name(), null);
    BulkJob job = STORE.bulk.apply(ann, ids(links), BulkAction.DELETE);
    STORE.create(ann, slug(links.get(1)), fields());

    BulkJob undo = undo(ann, job);

    assertThat(STORE.find(ann, "tag", tag)).containsExactly(slug(links.get(2)));
    assertThat(undo.progress().refusals())
        .extracting(BulkJob.Refusal::slug)
        .containsExactlyInAnyOrder(slug(links.get(0)), slug(links.get(1)));
    assertThatThrownBy(() -> undo(STORE.newMember(), job)).hasMessageContaining("no such job");
  }

  @Test
  void renameOfATagCannotBeUndoneAndAsksBeforeItMerges() {
    create(1);
    STORE.create(ann, tag, fields().tags(List.of("other")));
    assertThatThrownBy(
            () -> STORE.tags.rename(ann, Scope.ALL, tag, "other", TagEdits.Consent.PLAIN_RENAME))
        .hasMessageContaining("would become one");

    BulkJob merge = STORE.tags.rename(ann, Scope.ALL, tag, "other", TagEdits.Consent.MERGE);

    assertThat(STORE.find(ann, "tag", "other")).hasSize(2);
    assertThat(merge.undoable()).isFalse();
    assertThatThrownBy(() -> undo(ann, merge)).hasMessageContaining("can be undone");
  }

  @Test
  void jobOutlastsAStallOfPostgres() {
    create(600);
    var stalled = new AtomicBoolean();
    STORE.observer =
        change -> {
          if (change instanceof LinkChange.Committed && !stalled.getAndSet(true)) {
            RELAY.cut();
          }
        };
    StartedJob started = STORE.bulk.start(ann, tagged, BulkAction.DELETE);
    await().until(() -> STORE.database.outage().isOn());
    RELAY.mend();

    assertThat(started.await()).isEmpty();
    assertThat(STORE.ended(ann, started).progress().changed()).isEqualTo(600);
  }

  @Test
  void batchWhoseCommitWasNotAnsweredCountsOnce() {
    create(600);
    RELAY.loseCommitReplies(1, "last_commit = ", () -> {});

    BulkJob job = STORE.ended(ann, STORE.bulk.start(ann, tagged, BulkAction.DELETE));

    assertThat(RELAY.hasLostThemAll()).isTrue();
    assertThat(job.progress())
        .extracting(BulkJob.Progress::checked, BulkJob.Progress::changed)
        .containsOnly(600L);
  }

  @Test
  void jobThatHasLostItsLeaseChangesNothingMore() {
    create(600);
    STORE.observer =
        change -> {
          if (change instanceof LinkChange.Committed) {
            STORES.sql("update job set leased_until = now() where state = 'running'");
          }
        };

    BulkJob job = STORE.ended(ann, STORE.bulk.start(ann, tagged, BulkAction.DELETE));

    assertThat(job.state()).isEqualTo(JobState.FAILED);
    assertThat(STORE.find(ann, "tag", tag)).hasSize(100);
    STORE.observer = change -> {};
    assertThat(undo(ann, job).progress().changed()).isEqualTo(500);
  }

  private List<Link> create(int count) {
    return STORE.createMany(
        ann, STORE.domains.defaultDomain(), count, i -> fields().tags(List.of(tag)));
  }

  private static BulkJob undo(Actor actor, BulkJob job) {
    return STORE.ended(actor, STORE.bulk.undo(actor, String.valueOf(job.id())));
  }

  private static List<Long> ids(List<Link> links) {
    return links.stream().map(Link::id).toList();
  }

  private static String slug(Link link) {
    return link.name().slug().text();
  }
}
