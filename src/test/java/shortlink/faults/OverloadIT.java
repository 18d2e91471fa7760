package shortlink.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertTimeout;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shortlink.platform.concurrent.Pause;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.LocalStores;
import shortlink.testing.Node;
import shortlink.testing.RawRequest;
import shortlink.testing.Reply;
import shortlink.testing.Stores;
import shortlink.testing.Timed;

/**
 * No user, request, job or slow query stops a cached redirect or ends the process. Each case runs
 * at ten times a size that once did, while a {@link Bystander} watches. The three that take minutes
 * at that size run at twice the size, unless {@code -Dfaults.large} is given.
 */
@Timed
@Timeout(value = 10, unit = TimeUnit.MINUTES)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class OverloadIT {
  private static final String TARGET = "https://example.com/";
  private static final String FROM = "X-Forwarded-For";
  private static final int SCALE = 10;
  private static final int COSTLY_SCALE = Boolean.getBoolean("faults.large") ? SCALE : 2;
  private static LocalStores local;
  private static Stores stores;
  private static Node node;
  private static Client admin;

  private Bystander bystander;
  private int logged;

  @BeforeAll
  static void start() {
    local = new LocalStores();
    stores = local.stores;
    node = new Node(stores, "").start();
    admin = node.admin();
  }

  @AfterAll
  static void stop() {
    node.close();
    local.close();
  }

  @BeforeEach
  void watch() {
    node.start();
    await().until(admin::degraded, List::isEmpty);
    logged = node.log().length();
    bystander = new Bystander(node, stores);
  }

  @AfterEach
  void nobodyWasHarmed() {
    assertThat(node.server.isRunning()).as(node::log).isTrue();
    bystander.close();
    assertThat(node.log().substring(logged)).doesNotContain("\tat ", "is down");
  }

  @Test
  void tagWithAYearOfClicksIsRenamed() {
    String tag = Fixtures.unique("print");
    int links = 500 * COSTLY_SCALE;
    importRows(
        admin,
        "url,tags",
        links,
        i -> TARGET + tag + i + "," + tag + "|a%1$s|b%1$s|c%1$s|d%1$s|e%1$s".formatted(tag + i));
    stores.sql(
        """
        create temp table tagged as select id, tags, owner_id from link where '%1$s' = any(tags);
        insert into click_period select id, 96, day * 96, E'p0\\t1\\n' from tagged, generate_series(20000, 20364) day;
        insert into click_membership select id, owner_id, owner_id, 0, tags from tagged;
        insert into click_group_day
          select workspace, 0, '%1$s', day * 96, 0, E'p0\\t%2$d\\n', '' from unnest(array[0, 1]) workspace, generate_series(20000, 20364) day
        """
            .formatted(tag, links));

    assertThat(
            admin
                .api("PATCH", "/tags/" + tag, "{\"name\":\"" + tag + "-new\"}")
                .expect(200)
                .number("links"))
        .isEqualTo(links);

    await()
        .atMost(Duration.ofMinutes(5))
        .pollInterval(Duration.ofSeconds(1))
        .until(() -> stores.number("select count(*) from click_inbox where clicks = 0") == 0);
    assertThat(stores.sql("select times from click_group_day where tag = '" + tag + "-new'"))
        .hasSize(2 * 365)
        .containsOnly("p0\t" + links + "\n");
    assertThat(
            stores.sql(
                "select tag from click_group_day where tag like '%"
                    + tag
                    + "%' and tag not like '%-new'"))
        .as("only what changed is written")
        .isEmpty();
  }

  @Test
  void memberListsAndExportsTheLargestLinks() {
    Client member = admin.withKey(stores.addMember(Fixtures.unique("member")));
    String rules =
        IntStream.range(0, 50)
            .mapToObj(
                i ->
                    "{\"\"device\"\":\"\"ios\"\",\"\"targetUrl\"\":\"\""
                        + TARGET
                        + "r".repeat(780)
                        + "\"\"}")
            .collect(joining(",", "\"[", "]\""));
    for (int file = 0; file < COSTLY_SCALE; file++) {
      String name = "large" + file;
      importRows(
          member,
          "url,rules",
          1_000,
          i -> TARGET + "t".repeat(7_900) + name + "-" + i + "," + rules);
    }

    assertThat(Fixtures.together(3 * SCALE, i -> member.get("/links?limit=1000").status()))
        .contains(200)
        .isSubsetOf(200, 429, 503);

    var stalled =
        IntStream.range(0, 3 * SCALE)
            .mapToObj(
                i ->
                    new RawRequest(
                        node.address(),
                        "GET /api/v1/export HTTP/1.1\nHost: a\nAuthorization: Bearer "
                            + member.key()
                            + "\n\n"))
            .toList();
    assertThat(stalled).extracting(RawRequest::status).contains(200).isSubsetOf(200, 429, 503);
    admin.get("/links?limit=1").expect(200);
    stalled.forEach(RawRequest::close);
  }

  @Test
  void jsonWithMuchBetweenItsItemsIsPreviewed() {
    String filler = "[" + "0,".repeat(25_000) + "0]";
    String file =
        IntStream.range(0, 1_000)
            .mapToObj(
                i ->
                    "\"a%d\":%s,\"shortUrls\":{\"data\":[{\"url\":\"%s%1$d\"}]}"
                        .formatted(i, filler, TARGET))
            .collect(joining(",", "{", "}"));

    assertThat(admin.api("POST", "/imports?dryRun=true&wait=true", file).number("created"))
        .isEqualTo(1_000);
  }

  @Test
  void membersPreviewFilesOfTheWidestRowsAtOnce() {
    String file = "url\n" + (TARGET + ",a".repeat(32_000) + "\n").repeat(50);

    List<Long> rows =
        Fixtures.together(
            8,
            i ->
                admin
                    .withKey(stores.addMember(Fixtures.unique("member")))
                    .api("POST", "/imports?dryRun=true&wait=true&delimiter=comma", file)
                    .expect(200)
                    .number("rows"));

    assertThat(rows).containsOnly(50L);
  }

  @Test
  void limitedLinksRowIsLocked() throws SQLException {
    String limited = limited(1_000_000);
    String otherLimited = limited(1_000_000);
    List<String> uncached = uncachedLinks();
    try (Connection lock =
        stores.holding("select from link where slug = '" + limited + "' for update")) {
      var refused = steadily(10 * SCALE, () -> admin.visit(limited).status());
      visitMeanwhile(refused, uncached);
      admin.visit(otherLimited).expect(302);
      assertThat(refused.join()).containsOnly(503);
      lock.rollback();
    }
    assertThat(uses(limited)).isZero();
  }

  @Test
  void linkTableIsLocked() throws SQLException {
    try (Connection lock = stores.holding("lock table link")) {
      var lists = steadily(20 * SCALE, () -> admin.get("/links?q=abc").status());
      var unknown = steadily(20 * SCALE, () -> admin.visit(Fixtures.unique("unknown")).status());
      await().until(admin::degraded, degraded -> degraded.contains("postgresql-slow"));
      admin.visit("health/live").expect(200);
      admin.get("/status").expect(200);
      assertThat(lists.join()).isSubsetOf(429, 503);
      assertThat(unknown.join()).containsOnly(503);
      lock.rollback();
    }
  }

  @Test
  void bodiesNeverArrive() {
    var stalled = new ArrayList<RawRequest>();
    for (String path : List.of("admin/sign-in", limited(5), "api/v1/links", "admin/")) {
      String request =
          "POST /%s HTTP/1.1\nHost: a\nAuthorization: Bearer %s\nContent-Type: application/x-www-form-urlencoded\nContent-Length: 100\n\nx"
              .formatted(path, admin.key());
      IntStream.range(0, 220 * SCALE)
          .forEach(i -> stalled.add(new RawRequest(node.address(), request)));
    }
    Client other = admin.withKey(stores.addMember(Fixtures.unique("member")));
    other.visit(other.shorten(TARGET)).expect(302);
    admin.visit("health/live").expect(200);
    stalled.forEach(RawRequest::close);
    await().until(() -> !node.threadDump().contains("shortlink.admission.Admission"));
  }

  /**
   * The pause lets all requests arrive at once, and those for unknown slugs keep the threads busy.
   * Only the larger size is past the 4,096 requests that Payara lets wait by default.
   */
  @Test
  void crowdOutnumbersTheThreads() {
    String slug = admin.shorten(TARGET);
    admin.visit(slug).expect(302);
    List<RawRequest> scanners = connections(600 * SCALE);
    List<RawRequest> visitors = connections(300 * SCALE);
    try {
      node.server.freeze();
      scanners.forEach(scanner -> scanner.send(visitOf(Fixtures.unique("unknown"))));
      visitors.forEach(visitor -> visitor.send(visitOf(slug)));
      node.server.resume();

      assertThat(visitors).extracting(RawRequest::status).containsOnly(302);
      assertThat(scanners).extracting(RawRequest::status).isSubsetOf(404, 503);
    } finally {
      node.server.resume();
      scanners.forEach(RawRequest::close);
      visitors.forEach(RawRequest::close);
    }
  }

  /**
   * Long targets fill the near cache with few visits. What lives on must fit well into the old
   * generation, or every collection is a full one. The cases that follow run with that cache too.
   */
  // First, since what other cases leave in the heap would blur its bound.
  @Order(1)
  @Test
  void heapHasRoomForAFullCacheAndEveryThread() {
    String prefix = "long-";
    int links = 13_000;
    stores.sql(
        """
        insert into link (domain_id, slug, slug_fold, target_url, tags, enabled, uses, forward_query, permanent, rules, split, version, created_at, updated_at, search_text)
        select 0, '%1$s' || n, '%1$s' || n, '%2$s' || repeat('a', 7900), '{}', true, 0, false, false, '[]', '[]', 1, now(), now(), ''
        from generate_series(0, %3$d) n on conflict do nothing
        """
            .formatted(prefix, TARGET, links));
    Fixtures.together(
        20,
        first -> {
          try (var visitor = new FastVisitor(node.port)) {
            for (int link = first; link < links; link += 20) {
              String slug = prefix + link;
              await()
                  .pollDelay(Duration.ZERO)
                  .pollInSameThread()
                  .until(() -> visitor.visit(slug).status() == 302);
            }
          }
          return first;
        });
    String slug = admin.shorten(TARGET);
    admin.visit(slug).expect(302);

    long end = System.nanoTime() + Duration.ofSeconds(4).toNanos();
    Fixtures.together(
        1_000,
        i -> {
          try (var visitor = new FastVisitor(node.port)) {
            do {
              assertThat(visitor.visit(slug).status()).isEqualTo(302);
            } while (System.nanoTime() - end < 0);
          }
          return i;
        });

    assertThat(node.threadDump().lines().filter(line -> line.startsWith("\"http-thread-pool")))
        .hasSizeGreaterThan(600);
    assertThat(node.liveHeap() >> 20).as("MB").isBetween(150L, 225L);
  }

  /** The user shares an address with the strangers, who have ten. */
  @ParameterizedTest
  @CsvSource({
    "api/v1/links, Authorization, 'Bearer %s'",
    "rest/v3/short-urls, X-Api-Key, %s",
    "admin/tags, Cookie, shortlink_token=%s"
  })
  void strangersSendWrongSecrets(String path, String header, String format) {
    String name = Fixtures.unique("member");
    String key = stores.addMember(name);
    String secret = format.formatted(header.equals("Cookie") ? signIn(name) : key);
    Runnable user = () -> admin.visit(path, header, secret, FROM, addressOf(0)).expect(200);
    user.run();

    List<Integer> statuses =
        duringAFlood(
            200,
            i ->
                admin.visit(
                    path, header, format.formatted(Fixtures.unique("wrong")), FROM, addressOf(i)),
            user);

    assertThat(statuses).isSubsetOf(303, 401, 429, 503);
  }

  @Test
  void guestsReloadASharedReport() throws SQLException {
    String name = Fixtures.unique("member");
    stores.addMember(name);
    String url = admin.api("POST", "/shared-reports", "{\"tag\":\"a\"}").expect(201).string("url");
    String page = url.substring(url.indexOf("admin/"));
    admin.visit(page).expect(200);
    signIn(name);

    // The lock makes each report as slow as a report can be.
    try (Connection lock = stores.holding("lock table shared_report")) {
      List<Integer> statuses =
          duringAFlood(
              120,
              i -> admin.visit(page, FROM, addressOf(i)),
              () -> assertTimeout(Duration.ofSeconds(2), () -> signIn(name)));
      assertThat(statuses).isNotEmpty().isSubsetOf(429, 503);
      lock.rollback();
    }
    admin.visit(page).expect(200);
  }

  @Test
  void limitedLinkGoesViral() {
    int limit = 2_000 * SCALE;
    String viral = limited(limit);
    List<String> uncached = uncachedLinks();
    var redirects = new AtomicInteger();
    var crowd =
        CompletableFuture.runAsync(
            () ->
                Fixtures.together(
                    256 * SCALE,
                    i -> {
                      for (int status = 0; status != 410; ) {
                        status = admin.visit(viral).status();
                        assertThat(status).isIn(302, 410, 503);
                        redirects.addAndGet(status == 302 ? 1 : 0);
                        Pause.of(Duration.ofMillis(status == 503 ? 1_000 : 0));
                      }
                      return i;
                    }));
    visitMeanwhile(crowd, uncached);
    assertThat(List.of((long) redirects.get(), uses(viral))).containsOnly((long) limit);
    await().until(() -> admin.get("/links/" + viral).number("clicks") == limit);
  }

  @Test
  void commitsWaitForAnAbsentStandby() {
    List<String> oneTime = IntStream.range(0, 3 * SCALE).mapToObj(i -> limited(1)).toList();
    stores.sql("alter system set synchronous_standby_names = 'absent'");
    stores.sql("select pg_reload_conf()");
    List<Integer> statuses;
    try {
      await().until(() -> stores.sql("show synchronous_standby_names").contains("absent"));
      statuses = Fixtures.together(oneTime.size(), i -> admin.submit(oneTime.get(i), "").status());
      await().until(admin::degraded, degraded -> degraded.contains("postgresql-slow"));
    } finally {
      stores.sql("alter system reset synchronous_standby_names");
      stores.sql("select pg_reload_conf()");
    }
    assertThat(statuses).isSubsetOf(303, 503);
    for (int i = 0; i < oneTime.size(); i++) {
      String slug = oneTime.get(i);
      if (statuses.get(i) == 503) {
        await().until(() -> admin.submit(slug, "").status() == 303);
      }
      admin.submit(slug, "").expect(410);
    }
  }

  @Test
  void lastUseLandsWhileTheApiAndDashboardAreStuck() throws SQLException {
    String slug = limited(1);
    try (Connection lock = stores.holding("lock table sign_in, api_key")) {
      var api = steadily(20 * SCALE, () -> admin.get("/links").status());
      var pages =
          steadily(20 * SCALE, () -> admin.visit("admin/", "Cookie", "shortlink_token=x").status());
      await().until(admin::degraded, degraded -> degraded.contains("postgresql-slow"));
      admin.submit(slug, "").expect(303);
      assertThat(api.join()).isSubsetOf(429, 503);
      assertThat(pages.join()).isSubsetOf(429, 503);
      lock.rollback();
    }
  }

  @Test
  void domainWithManyDeletedLinksIsRemoved() {
    String host = Fixtures.unique("go") + ".example";
    admin.api("POST", "/domains", new JsonOutput().put("host", host)).expect(201);
    stores.sql(
        """
        with made as (
          insert into link (domain_id, slug, slug_fold, target_url, tags, enabled, uses, forward_query, permanent, rules, split, version, created_at, updated_at, deleted_at)
          select d.id, n, n, 'x', '{}', true, 0, false, false, '[]', '[]', 1, now(), now(), now()
          from domain d, generate_series(1, %d) n where host = '%s' returning id)
        insert into link_total (link_id, clicks, imported_clicks) select id, 0, 0 from made;
        analyze link, link_total
        """
            .formatted(100_000 * COSTLY_SCALE, host));

    admin.api("DELETE", "/domains/" + host, "").expect(204);

    assertThat(stores.number("select count(*) from link where target_url = 'x'")).isZero();
    await()
        .atMost(Duration.ofMinutes(5))
        .pollInterval(Duration.ofSeconds(1))
        .until(() -> stores.sql("select 1 from click_inbox where clicks = 0 limit 1").isEmpty());
  }

  /**
   * That many requests a second, each on its own thread, for longer than a request waits for a
   * thread, a connection and a lock together.
   */
  private CompletableFuture<List<Integer>> steadily(int perSecond, Supplier<Integer> request) {
    int seconds = 15;
    return CompletableFuture.supplyAsync(
        () -> {
          var sent = new ArrayList<CompletableFuture<Integer>>();
          while (sent.size() < perSecond * seconds) {
            sent.add(CompletableFuture.supplyAsync(request, Thread.ofVirtual()::start));
            Pause.of(Duration.ofSeconds(1).dividedBy(perSecond));
          }
          return sent.stream().map(CompletableFuture::join).toList();
        },
        Thread.ofPlatform()::start);
  }

  /**
   * Repeats the user's step for 3 s, while that many connections send one request after another.
   */
  private static List<Integer> duringAFlood(
      int connections, IntFunction<Reply> request, Runnable user) {
    long end = System.nanoTime() + Duration.ofSeconds(3).toNanos();
    Set<Integer> statuses = ConcurrentHashMap.newKeySet();
    Fixtures.together(
        connections + 1,
        i -> {
          do {
            if (i == connections) {
              user.run();
            } else {
              statuses.add(request.apply(i).status());
            }
          } while (System.nanoTime() - end < 0);
          return i;
        });
    return List.copyOf(statuses);
  }

  private String addressOf(int connection) {
    return "203.0.113." + connection % SCALE;
  }

  /** Returns the sign-in's token. */
  private static String signIn(String name) {
    String form =
        "csrf=%s&name=%s&password=%s"
            .formatted(DigestUtils.sha256Hex("csrf before"), name, Stores.ADMIN_PASSWORD);
    return admin
        .send(
            "POST",
            "/admin/sign-in",
            form.getBytes(UTF_8),
            "Cookie",
            "shortlink_token=before",
            "Content-Type",
            "application/x-www-form-urlencoded")
        .expect(303)
        .header("Set-Cookie")
        .split("[=;]")[1];
  }

  private static void visitMeanwhile(CompletableFuture<?> load, List<String> uncached) {
    for (String slug : uncached) {
      Pause.of(Duration.ofMillis(load.isDone() ? 0 : 300));
      admin.visit(slug).expect(302);
    }
    load.join();
  }

  private static List<RawRequest> connections(int count) {
    return IntStream.range(0, count).mapToObj(i -> new RawRequest(node.address(), "")).toList();
  }

  private static String visitOf(String slug) {
    return "GET /" + slug + " HTTP/1.1\nHost: a\n\n";
  }

  private static List<String> uncachedLinks() {
    return IntStream.range(0, 30).mapToObj(i -> admin.shorten(TARGET)).toList();
  }

  private static void importRows(Client client, String header, int count, IntFunction<String> row) {
    String file =
        IntStream.range(0, count).mapToObj(row).collect(joining("\n", header + "\n", "\n"));
    assertThat(client.api("POST", "/imports?wait=true", file).expect(200).number("created"))
        .isEqualTo(count);
  }

  private static String limited(int uses) {
    return admin.create(new JsonOutput().put("targetUrl", TARGET).put("maxClicks", uses));
  }

  private static long uses(String slug) {
    return stores.number("select uses from link where slug = '" + slug + "'");
  }
}
