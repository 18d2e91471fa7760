package shortlink.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.abort;
import static shortlink.testing.Fixtures.unique;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.params.SetParams;
import shortlink.platform.concurrent.Pause;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.LocalStores;
import shortlink.testing.Reply;
import shortlink.testing.Server;
import shortlink.testing.ServiceTest;
import shortlink.testing.Shared;
import shortlink.testing.Timed;

/**
 * The promises on the server that Arquillian runs, while a store is frozen. {@link FaultsIT} tries
 * many more faults, on nodes that it can kill.
 */
@Timed
class OutageIT extends ServiceTest {
  private static final String OLD = "https://example.com/old";
  private static final String NEW = "https://example.com/new";

  private LocalStores local;
  private String held;
  private String uncached;

  @BeforeEach
  void oneLinkIsHeldAndOneIsNot() {
    local = Shared.processes().orElseGet(() -> abort("A store in a container cannot be frozen."));
    held = admin.shorten(OLD);
    uncached = admin.shorten(OLD);
    admin.visit(held).expect(302);
  }

  @AfterEach
  void thaw() {
    Shared.processes()
        .ifPresent(stores -> List.of(stores.postgres, stores.redis).forEach(Server::resume));
    await().until(admin::degraded, List::isEmpty);
    Shared.runningSecondNode()
        .ifPresent(node -> await().until(node.admin()::degraded, List::isEmpty));
  }

  @Test
  void withoutRedisEveryLinkWorksAndEditsAreFresh() {
    local.redis.freeze();

    assertThat(admin.visit(uncached).location()).isEqualTo(OLD);
    admin.edit(held, new JsonOutput().put("targetUrl", NEW)).expect(200);
    assertThat(admin.visit(held).location()).isEqualTo(NEW);

    thaw();
    assertThat(admin.visit(held).location()).isEqualTo(NEW);
    expectClicks(held, 3);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void withoutPostgresHeldLinksWorkAndTheRestGet503(boolean redisToo) {
    local.postgres.freeze();
    if (redisToo) {
      local.redis.freeze();
    }

    admin.visit(uncached).expect(503);
    admin.visit(unique("unknown")).expect(503);
    for (int visit = 0; visit < 20; visit++) {
      assertThat(admin.visit(held).location()).isEqualTo(OLD);
    }
    await().until(() -> admin.degraded().contains("postgresql"));
    admin.edit(held, new JsonOutput().put("targetUrl", NEW)).expectProblem(503, "unavailable");

    thaw();
    await().until(() -> OLD.equals(admin.visit(uncached).location()));
    expectClicks(held, 21);
    expectClicks(uncached, 1);
  }

  /** They wait for another node's lock, then for the load before theirs, and then for their own. */
  @Test
  void visitorsBehindAFrozenLoadGet503InTime() {
    stores.redis(
        jedis ->
            jedis.set(
                "lock:{sl:" + uncached + "}", "another node", SetParams.setParams().px(2_000)));
    local.postgres.freeze();

    List<Duration> waits =
        Fixtures.together(
            10,
            visitor -> {
              Pause.of(Duration.ofMillis(10L * visitor));
              long began = System.nanoTime();
              admin.visit(uncached).expect(503);
              return Duration.ofNanos(System.nanoTime() - began);
            });

    assertThat(Collections.max(waits)).isLessThan(Checker.LONGEST_VISIT);
  }

  /** The trigger holds the commit up, so that the freeze is sure to come before its reply. */
  @Test
  void bulkCreateThatCommittedAsPostgresFrozeIsNotDoneAgain() {
    Client member = newMember();
    String slug = unique("chosen");
    String items =
        "{\"items\":[%s{\"targetUrl\":\"%s\",\"slug\":\"%s\"}]}"
            .formatted("{\"targetUrl\":\"%s\"},".formatted(OLD).repeat(99), OLD, slug);
    Supplier<Reply> call = () -> member.api("POST", "/bulk/create", items, "Idempotency-Key", "1");
    stores.sql(
        """
        create function linger() returns trigger language plpgsql as $$ begin perform pg_sleep(2); return null; end $$;
        create constraint trigger linger after insert on link initially deferred
          for each row when (new.slug = '%s') execute function linger()
        """
            .formatted(slug));
    var first = CompletableFuture.supplyAsync(call);
    await()
        .until(
            () ->
                !stores
                    .sql("select 1 from pg_stat_activity where wait_event = 'PgSleep'")
                    .isEmpty());

    local.postgres.freeze();
    first.join().expectProblem(503, "unavailable");
    thaw();

    call.get().expectProblem(409, "answer-lost");
    assertThat(member.get("/links?limit=1000").objects("items")).hasSize(100);
    stores.sql("drop function linger cascade");
  }

  private void expectClicks(String slug, int clicks) {
    await()
        .until(() -> admin.get("/status").json().getJsonObject("clicks").getInt("unwritten") == 0);
    assertThat(admin.get("/links/" + slug).number("clicks")).isEqualTo(clicks);
  }
}
