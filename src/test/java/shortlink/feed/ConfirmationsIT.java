package shortlink.feed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import jakarta.enterprise.event.Shutdown;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import shortlink.platform.concurrent.Workload;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.DatabaseProblem;
import shortlink.platform.postgres.PostgresProbe;
import shortlink.platform.redis.Redis;
import shortlink.testing.Shared;
import shortlink.testing.Stores;
import shortlink.testing.Timed;

/** When a change may be answered early. The fault suite checks what visitors then get. */
@Timed
class ConfirmationsIT {
  private final Stores stores = Shared.stores().another(12);
  private final List<Member> started = new ArrayList<>();

  /** The parts of a node that follow the feed. */
  private final class Member {
    final Database database = new Database(stores.asSettings());
    final PostgresProbe probe = new PostgresProbe(database);
    final ChangeFeed feed = new ChangeFeed(database, probe);
    final Redis redis = new Redis(stores.asSettings());
    final Scheduler scheduler = new Scheduler(database, Thread::new);
    final Membership membership = new Membership(database, feed);
    final Confirmations confirmations = new Confirmations(feed, redis);

    Member() {
      database.open();
      redis.open(Integer.toString(stores.hashCode()));
      started.add(this);
      // A heartbeat waits only 400 ms for its connection, and the first one can take longer.
      await()
          .ignoreException(DatabaseProblem.class)
          .until(() -> database.transaction(Workload.MONITORING, sql -> true));
    }

    Member start() {
      feed.start(new NodeStarted(), scheduler);
      membership.beat();
      confirmations.schedule(new NodeStarted(), scheduler);
      scheduler.requestArrived();
      return this;
    }

    boolean isConfirmed() {
      return confirmations.isConfirmedInTime(System.nanoTime());
    }

    Position change() {
      database.write(sql -> FeedRows.append(sql, Change.Kind.LINK, List.of("menu")));
      return head();
    }

    Position head() {
      return database
          .one(
              "select * from change_feed_head", row -> new Position(row.getLong(1), row.getLong(2)))
          .orElseThrow();
    }
  }

  @AfterEach
  void stop() {
    for (Member member : started) {
      member.scheduler.stop(new Shutdown());
      member.database.close();
      member.probe.disconnect();
      member.redis.close();
    }
  }

  @Test
  void changeIsConfirmedOnlyOnceEveryMemberHasIt() {
    Member writer = new Member().start();
    Member other = new Member().start();
    for (int i = 0; i < 20; i++) {
      Position change =
          await().pollDelay(Duration.ZERO).until(writer::change, made -> writer.isConfirmed());
      assertThat(other.feed.known().includes(change)).isTrue();
      assertThat(writer.feed.known().includes(change)).isTrue();
    }
  }

  @Test
  void confirmationCountsOnlyFromAMemberAndForTheEndWithItsStamp() {
    Member writer = new Member().start();
    await().until(writer::isConfirmed);
    String peer = stores.sql("insert into node values (gen_random_uuid()) returning id").getFirst();
    Position before = writer.head();
    Position end = writer.change();
    await().until(() -> writer.feed.last().settled() && end.equals(writer.feed.last().end()));

    for (String message :
        List.of(
            "",
            peer + " " + end.number(),
            peer + " " + before.number() + " " + before.stamp(),
            peer + " " + end.number() + " " + before.stamp(),
            peer + " " + (end.number() + 1) + " " + end.stamp(),
            UUID.randomUUID() + " " + end.number() + " " + end.stamp())) {
      writer.confirmations.hear(message);
      assertThat(writer.isConfirmed()).as(message).isFalse();
    }
    writer.confirmations.hear(peer + " " + end.number() + " " + end.stamp());
    await().until(writer::isConfirmed);
  }

  @Test
  void readIsNotSettledIfANodeCameAndWentSinceTheLastOne() {
    var member = new Member();
    await()
        .until(
            () -> {
              member.feed.read();
              return member.feed.last().settled();
            });
    stores.sql("insert into node values (gen_random_uuid()); delete from node");
    member.feed.read();
    assertThat(member.feed.last().peers()).isEmpty();
    assertThat(member.feed.last().settled()).isFalse();
  }

  @Test
  void onlyAMemberReliesOnAReadFromBeforeTheRequest() {
    var member = new Member();
    member.feed.read();
    assertThat(reliesOnAnEarlierRead(member)).isFalse();
    member.membership.beat();
    member.feed.read();
    assertThat(reliesOnAnEarlierRead(member)).isTrue();
    member.membership.leave(new Shutdown());
    member.membership.beat();
    member.feed.read();
    assertThat(reliesOnAnEarlierRead(member)).isFalse();
  }

  @Test
  void silentNodeIsRemovedOnlyByOneThatHasHadTenHeartbeats() {
    var member = new Member();
    stores.sql(
        "insert into node values (gen_random_uuid(), now() - interval '11 seconds'), (gen_random_uuid(), now() + interval '1 hour')");
    IntStream.range(0, 10).forEach(i -> member.membership.beat());
    assertThat(stores.number("select count(*) from node")).isEqualTo(3);
    member.membership.beat();
    assertThat(stores.number("select count(*) from node")).isEqualTo(2);
  }

  private static boolean reliesOnAnEarlierRead(Member member) {
    FeedRead read = member.feed.last();
    return read.isGoodFor(read.began() + 1);
  }
}
