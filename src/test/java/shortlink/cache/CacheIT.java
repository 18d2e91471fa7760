package shortlink.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.params.SetParams;
import shortlink.domain.Domain;
import shortlink.link.model.LinkName;
import shortlink.platform.json.JsonInput;
import shortlink.platform.text.BaseUrl;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.Node;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;
import shortlink.testing.Shared;
import shortlink.testing.Slow;
import shortlink.testing.Stores;
import shortlink.url.Slug;

class CacheIT extends ServiceTest {
  private static final String OLD = "https://example.com/old";
  private static final String NEW = "https://example.com/new";

  @Test
  void twoHundredVisitorsOnTwoNodesMakeOneDatabaseRead() {
    List<Client> nodes = List.of(admin, Shared.secondNode().admin());
    String warm = admin.shorten(OLD);
    Fixtures.together(200, i -> nodes.get(i % 2).visit(warm));
    long reads;
    long fallbacks;
    int attempts = 0;
    // A machine so busy that Redis times out reads PostgreSQL by design. That round says nothing.
    do {
      String slug = admin.shorten(OLD);
      long readsBefore = databaseReads(nodes);
      long fallbacksBefore = count(nodes, "fallbacks");
      assertThat(Fixtures.together(200, i -> nodes.get(i % 2).visit(slug)))
          .extracting(Reply::location)
          .containsOnly(OLD);
      reads = databaseReads(nodes) - readsBefore;
      fallbacks = count(nodes, "fallbacks") - fallbacksBefore;
    } while (fallbacks > 0 && ++attempts < 3);

    assertThat(reads).isEqualTo(1);
  }

  @Test
  void thousandVisitsToAnUnknownSlugReadItAndItsKeyOnce() {
    String slug = Fixtures.unique("unknown");
    long before = databaseReads(List.of(admin));

    List<List<Integer>> statuses =
        Fixtures.together(
            20, i -> IntStream.range(0, 50).mapToObj(n -> admin.visit(slug).status()).toList());

    assertThat(statuses.stream().flatMap(List::stream)).hasSize(1000).containsOnly(404);
    assertThat(databaseReads(List.of(admin)) - before).isEqualTo(2);
    assertThat(ttl(slug)).isBetween(1L, 30_000L);
  }

  @Test
  void simultaneousMissesEachGetTheirOwnLink() {
    String host = Fixtures.unique("go") + ".example";
    admin.api("POST", "/domains", new JsonOutput().put("host", host)).expect(201);
    List<String> slugs = Fixtures.together(20, i -> Fixtures.unique("own"));
    for (String slug : slugs.subList(0, 15)) {
      admin.create(new JsonOutput().put("slug", slug).put("targetUrl", OLD + slug));
      admin.create(
          new JsonOutput().put("slug", slug).put("domain", host).put("targetUrl", NEW + slug));
    }

    List<Reply> replies =
        Fixtures.together(
            40,
            i -> i < 20 ? admin.visit(slugs.get(i)) : admin.visit(slugs.get(i - 20), "Host", host));

    for (int i = 0; i < 40; i++) {
      String slug = slugs.get(i % 20);
      if (i % 20 < 15) {
        assertThat(replies.get(i).location()).isEqualTo((i < 20 ? OLD : NEW) + slug);
      } else {
        replies.get(i).expect(404);
      }
    }
  }

  @Test
  void slugCreatedRightAfterA404WorksAtOnceOnTheOtherNode() {
    Client other = Shared.secondNode().admin();
    String slug = Fixtures.unique("late");
    other.visit(slug).expect(404);
    admin.create(new JsonOutput().put("slug", slug).put("targetUrl", NEW));
    assertThat(other.visit(slug).location()).isEqualTo(NEW);
  }

  @Test
  void editIsVisibleOnTheOtherNodeOnceAnswered() {
    Client other = Shared.secondNode().admin();
    String slug = admin.shorten(OLD);
    for (int version = 2; version < 6; version++) {
      other.visit(slug).expect(302);
      admin.edit(slug, new JsonOutput().put("targetUrl", NEW + version)).expect(200);
      assertThat(other.visit(slug).location()).isEqualTo(NEW + version);
    }
    admin.api("DELETE", "/links/" + slug, "").expect(204);
    other.visit(slug).expect(404);
  }

  @Test
  void entryThatComesBackAfterAnEditIsRefused() {
    String slug = admin.shorten(OLD);
    admin.visit(slug).expect(302);
    String old = filled(slug);

    admin.edit(slug, new JsonOutput().put("targetUrl", NEW)).expect(200);
    assertThat(entry(slug)).as("deleted after the write").isNull();
    stores.redis(jedis -> jedis.set("sl:" + slug, old, SetParams.setParams().ex(300)));

    assertThat(admin.visit(slug).location()).isEqualTo(NEW);
    assertThat(filled(slug)).contains(NEW);
  }

  @Test
  void answerThroughAnotherKeyFollowsEveryKeyThatWasTried() {
    Client other = Shared.secondNode().admin();
    String slug =
        admin.create(new JsonOutput().put("slug", Fixtures.unique("promo")).put("targetUrl", OLD));
    String capitals = slug.toUpperCase(Locale.ROOT);
    assertThat(other.visit(capitals).location()).isEqualTo(OLD);

    admin.edit(slug, new JsonOutput().put("targetUrl", NEW)).expect(200);
    assertThat(other.visit(capitals).location()).isEqualTo(NEW);
    admin.create(new JsonOutput().put("slug", capitals).put("targetUrl", NEW + "er"));
    assertThat(other.visit(capitals).location()).isEqualTo(NEW + "er");
    admin.api("DELETE", "/links/" + capitals, "").expect(204);
    assertThat(other.visit(capitals).location()).isEqualTo(NEW);
  }

  @Test
  void slashInASlugCannotPassForAnotherDomain() {
    BaseUrl base = BaseUrl.parse("https://sho.rt").orElseThrow();
    assertThat(
            new LinkName(new Domain(0, base, Domain.Settings.NONE), new Slug("go.example/menu"))
                .key())
        .isNotEqualTo(
            new LinkName(
                    new Domain(1, base.on("go.example"), Domain.Settings.NONE), new Slug("menu"))
                .key());
  }

  @Slow
  @Test
  void installationsThatShareARedisKeepTheirLinksClicksAndBucketsApart() {
    var settings = new HashMap<>(stores.another(11).settings());
    settings.put("SHORTLINK_REDIS_URL", stores.settings().get("SHORTLINK_REDIS_URL"));
    var theirStores = new Stores(settings);
    try (Node node =
        new Node(theirStores, "").with("SHORTLINK_API_WRITES_PER_MINUTE", "600").start()) {
      String slug =
          admin.create(new JsonOutput().put("slug", Fixtures.unique("same")).put("targetUrl", OLD));
      node.admin().create(new JsonOutput().put("slug", slug).put("targetUrl", NEW));
      assertThat(admin.visit(slug).location()).isEqualTo(OLD);
      assertThat(node.admin().visit(slug).location()).isEqualTo(NEW);
      assertThat(Shared.secondNode().admin().visit(slug).location()).isEqualTo(OLD);

      String theirs = theirStores.sql("select id from installation").getFirst();
      assertThat(stores.sql("select id from installation")).doesNotContain(theirs);
      assertThat(stores.<Set<String>>redis(jedis -> jedis.keys("rate:*key:*")))
          .containsExactly("rate:" + theirs + ":key:1");

      // A batch that a dead node of theirs has left waits for them, however long they are away.
      node.server.close();
      String batch = UUID.randomUUID().toString();
      stores.redis(
          jedis ->
              jedis.hset("clicks:" + theirs + ":" + batch, "1 1 bot", "7")
                  + jedis.zadd("clicks:" + theirs + ":batches", 1, batch));
      node.start();
      await().until(() -> node.admin().get("/links/" + slug).number("botClicks") == 7);
    }
  }

  @Test
  void entryHoldsTargetAndVersionUnderAJitteredTtl() {
    List<String> slugs = Fixtures.together(10, i -> admin.shorten(OLD));
    slugs.forEach(admin::visit);

    JsonInput entry = JsonInput.parse(filled(slugs.getFirst()));
    assertThat(entry.string("u")).isEqualTo(OLD);
    assertThat(entry.number("v")).isEqualTo(1);
    List<Long> ttls = slugs.stream().map(this::ttl).sorted().toList();
    assertThat(ttls).allMatch(ttl -> ttl > 230_000 && ttl <= 300_000);
    assertThat(ttls.getLast() - ttls.getFirst()).isGreaterThan(5_000);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "not json",
        "[]",
        "{}",
        "{\"u\":7}",
        "{\"u\":\"https://example.com/wrong\",\"v\":9,\"id\":1,\"s\":\"1.other\"}"
      })
  void unreadableValueOrAnotherStampIsAMiss(String value) {
    String slug = admin.shorten(OLD);
    stores.redis(jedis -> jedis.set("sl:" + slug, value));
    assertThat(admin.visit(slug).location()).isEqualTo(OLD);
    assertThat(filled(slug)).contains(OLD);
  }

  @Test
  void keyOfAnotherTypeIsAMiss() {
    String slug = admin.shorten(OLD);
    stores.redis(jedis -> jedis.hset("sl:" + slug, "u", NEW));
    assertThat(admin.visit(slug).location()).isEqualTo(OLD);
  }

  @Test
  void visitorDoesNotWaitForEverOnAnAbandonedLock() {
    String slug = admin.shorten(OLD);
    stores.redis(jedis -> jedis.set("lock:{sl:" + slug + "}", "nobody"));
    assertThat(admin.visit(slug).location()).isEqualTo(OLD);
  }

  @Test
  void linkReadNearItsExpiryIsReloaded() {
    String slug = admin.shorten(OLD);
    admin.visit(slug).expect(302);
    stores.sql("update link set target_url = '" + NEW + "' where slug = '" + slug + "'");
    filled(slug);
    stores.redis(jedis -> jedis.pexpire("sl:" + slug, 50_000));

    Client other = Shared.secondNode().admin();
    // Well before the entry expires, which would bring the new target too.
    await().atMost(Duration.ofSeconds(10)).until(() -> NEW.equals(other.visit(slug).location()));
    assertThat(ttl(slug)).isGreaterThan(200_000);
  }

  @Test
  void oneRowInTheFeedClearsEveryCopy() {
    String slug = admin.shorten(OLD);
    admin.visit(slug).expect(302);
    stores.sql("update link set target_url = '" + NEW + "' where slug = '" + slug + "'");
    assertThat(admin.visit(slug).location()).isEqualTo(OLD);

    stores.feed("all");

    assertThat(admin.visit(slug).location()).isEqualTo(NEW);
  }

  private String entry(String slug) {
    return stores.redis(jedis -> jedis.get("sl:" + slug));
  }

  /** The entry, once the fill that follows a visit has given its lock back. */
  private String filled(String slug) {
    await().until(() -> !stores.<Boolean>redis(jedis -> jedis.exists("lock:{sl:" + slug + "}")));
    return entry(slug);
  }

  private long ttl(String slug) {
    filled(slug);
    return stores.redis(jedis -> jedis.pttl("sl:" + slug));
  }

  private static long databaseReads(List<Client> nodes) {
    return count(nodes, "databaseReads");
  }

  private static long count(List<Client> nodes, String name) {
    return nodes.stream()
        .mapToLong(node -> node.get("/status").json().getJsonObject("cache").getInt(name))
        .sum();
  }
}
