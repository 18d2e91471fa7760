package shortlink.idempotency;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shortlink.testing.Fixtures.unique;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;
import shortlink.testing.Shared;
import shortlink.testing.Stores;

class IdempotentRequestsIT {
  private static final Stores STORES = Shared.stores();
  private static final Database DATABASE = new Database(STORES.asSettings());

  /** No real user has a negative id, so each test has a share to itself. */
  private static final AtomicLong USERS = new AtomicLong();

  private final long user = USERS.decrementAndGet();
  private final IdempotentRequests requests = new IdempotentRequests(DATABASE);
  private final RequestKey key = new RequestKey(unique("secret"));

  @BeforeAll
  static void open() {
    DATABASE.open();
    STORES.sql("create table work_done (user_id bigint)");
  }

  @AfterAll
  static void close() {
    STORES.sql("drop table work_done");
    DATABASE.close();
  }

  @Test
  void claimOfASilentNodeGoesToTheRepeatAndItsOwnWorkThenRollsBack() {
    var late = (Attempt.First) requests.begin(user, key);
    endLeaseIn("0");

    CompletableFuture.runAsync(
            () -> requests.finish((Attempt.First) requests.begin(user, key), "the repeat's"))
        .join();
    assertThatThrownBy(this::work).hasMessageContaining("still being worked on");
    requests.finish(late, "too late");

    assertThat(timesDone()).isZero();
    assertThat(requests.begin(user, key)).isEqualTo(new Attempt.Repeat("the repeat's"));
  }

  @Test
  void failedRequestRunsAgainUntilSomeOfItsWorkHasCommitted() {
    var first = (Attempt.First) requests.begin(user, key);
    DATABASE.number("select count(*) from work_done");
    assertThatThrownBy(
            () ->
                DATABASE.write(
                    sql -> {
                      insertRow(sql);
                      throw Problem.unavailable();
                    }))
        .isInstanceOf(Problem.class);
    requests.abandon(first);

    var second = (Attempt.First) requests.begin(user, key);
    work();
    requests.abandon(second);

    assertThat(timesDone()).isOne();
    expectLost(key);
  }

  @Test
  void runningRequestKeepsItsLeaseAndAReleasedOneLeavesNothing() {
    var first = (Attempt.First) requests.begin(user, key);
    endLeaseIn("5 seconds");

    requests.renew();
    assertThat(
            STORES.sql(
                "select leased_until > now() + interval '5 seconds' from idempotent_request where user_id = "
                    + user))
        .containsExactly("t");

    requests.release(first);
    assertThat(requests.answer(key)).isEmpty();
  }

  @Test
  void cleanupDropsWhatHasExpiredAndOnlyTheAnswersPastTheShare() {
    STORES.sql(
        "insert into idempotent_request select sha256(n::text::bytea), %d, gen_random_uuid(), '', now() from generate_series(1, 4500) n"
            .formatted(user));
    List<RequestKey> keys =
        Stream.generate(() -> new RequestKey(unique("secret"))).limit(3).toList();
    keys.forEach(
        each -> {
          var first = (Attempt.First) requests.begin(user, each);
          work();
          requests.finish(first, "x".repeat(1_000_000));
        });

    new AnswerCleanup(DATABASE).run(2_500_000);

    expectLost(keys.getFirst());
    assertThat(keys.subList(1, 3)).allMatch(each -> requests.answer(each).isPresent());
    assertThat(STORES.sql("select count(*) from idempotent_request where user_id = " + user))
        .containsExactly("3");
  }

  private void work() {
    DATABASE.write(this::insertRow);
  }

  private void insertRow(Sql sql) {
    sql.update("insert into work_done values (?)", user);
  }

  private long timesDone() {
    return STORES.number("select count(*) from work_done where user_id = " + user);
  }

  private void expectLost(RequestKey lost) {
    assertThatThrownBy(() -> requests.begin(user, lost))
        .isInstanceOfSatisfying(
            Problem.class, problem -> assertThat(problem.code()).isEqualTo("answer-lost"));
  }

  private void endLeaseIn(String interval) {
    STORES.sql(
        "update idempotent_request set leased_until = now() + interval '%s' where user_id = %d"
            .formatted(interval, user));
  }
}
