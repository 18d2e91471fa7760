package shortlink.ops;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.Jedis;
import shortlink.launcher.LocalRedis;
import shortlink.launcher.Programs;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.LocalStores;
import shortlink.testing.Node;
import shortlink.testing.RawRequest;
import shortlink.testing.Reply;
import shortlink.testing.Server;
import shortlink.testing.Slow;
import shortlink.testing.Stores;

/** Each fault shows in the health check, the status, the metrics, the banner and one log line. */
@Slow
class HealthIT {
  private static final String TARGET = "https://example.com/";
  private static LocalStores local;
  private static Stores stores;
  private static Node node;
  private static Client admin;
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
  void healthy() {
    await().until(admin::degraded, List::isEmpty);
    logged = node.log().length();
  }

  @AfterEach
  void noStackTrace() {
    assertThat(newLog()).doesNotContain("\tat ");
  }

  @Test
  void readOnlyServerStillServesLinksAlsoAfterAReconnect() throws SQLException {
    String uncached = admin.shorten(TARGET);
    try (Connection control = stores.connect();
        Statement statement = control.createStatement()) {
      statement.execute("alter database shortlink set default_transaction_read_only = on");
      statement.execute(
          "select pg_terminate_backend(pid) from pg_stat_activity where application_name = 'shortlink'");
      expectAlarm(
          "postgresql-read-only", "PostgreSQL is read-only", "default_transaction_read_only");
      await().until(() -> admin.visit(uncached).status() == 302);
      assertThat(admin.degraded()).doesNotContain("postgresql");
      await()
          .untilAsserted(
              () ->
                  assertThat(create().expectProblem(503, "unavailable").text())
                      .contains("read-only"));
      statement.execute("alter database shortlink reset default_transaction_read_only");
    }
    await().until(() -> create().status() == 201);
    await().until(() -> admin.get("/links/" + uncached).number("clicks") == 1);
  }

  @Test
  void usedUpConnections() {
    var hogs = new ArrayList<Connection>();
    assertThatThrownBy(
            () -> IntStream.range(0, 200).forEach(i -> hogs.add(Fixtures.io(stores::connect))))
        .hasMessageContaining("too many clients");
    try {
      expectAlarm("postgresql-connections", "PostgreSQL has no connection left", "");
    } finally {
      for (Connection hog : hogs) {
        assertThatCode(hog::close).doesNotThrowAnyException();
      }
    }
  }

  @Test
  void fullDisk() {
    failWrites("link", "insert", "53100", "No space left on device");
    assertThat(create().expectProblem(503, "unavailable").text()).contains("disk is full");
    expectAlarm("postgresql-full", "disk is full", "No space left on device");
    stores.sql("drop function fail cascade");
  }

  @Test
  void clicksThatCannotBeWrittenAreKept() {
    String slug = admin.shorten(TARGET);
    failWrites("click_batch", "insert", "XX000", "a damaged index");
    admin.visit(slug).expect(302);
    expectAlarm("clicks", "Clicks cannot be written", "a damaged index");
    stores.sql("drop function fail cascade");
    await().until(() -> admin.get("/links/" + slug).number("clicks") == 1);
  }

  @Test
  void jobThatKeepsFailing() {
    failWrites("click_inbox", "delete", "XX000", "a damaged page");
    expectAlarm("jobs", "A background job keeps failing", "a damaged page");
    stores.sql("drop function fail cascade");
  }

  /** No visitor asks for either, and only a job needs the second. */
  @ParameterizedTest
  @ValueSource(strings = {"eval", "zrangebyscore"})
  void redisThatRefusesACommand(String command) {
    stores.redis(jedis -> jedis.aclSetUser("default", "-" + command));
    try {
      expectAlarm("redis-errors", "Redis refuses commands", "'" + command + "'");
      assertThat(admin.degraded()).containsExactly("redis-errors");
      admin.visit(admin.shorten(TARGET)).expect(302);
    } finally {
      stores.redis(jedis -> jedis.aclSetUser("default", "+@all"));
    }
  }

  @Test
  void redisThatIsPartOfACluster() {
    var cluster = new LocalRedis(Fixtures.folder(), local.redisPort, local.password);
    local.redis.close();
    try (var server =
        new Server(
            () -> cluster.start("cluster-enabled yes", "cluster-port " + Programs.freePort()))) {
      server.start();
      expectAlarm("redis-errors", "Redis refuses commands", "CLUSTERDOWN");
    } finally {
      local.redis.start();
    }
  }

  @Test
  void clicksOutlastACleanStopWithoutPostgresAndAWipedRedis() {
    String slug = admin.shorten(TARGET);
    admin.visit(slug).expect(302);
    local.postgres.close();
    IntStream.range(0, 200).forEach(i -> admin.visit(slug).expect(302));

    node.close();
    stores.redis(Jedis::flushAll);
    local.postgres.start();
    node.start();

    assertThat(newLog()).contains("clicks wait in the state folder");
    await().until(() -> admin.get("/links/" + slug).number("clicks"), clicks -> clicks == 201);
  }

  @Test
  void malformedRequestGets400() {
    Map<String, String> hostByPath =
        Map.of(
            "/sale50%",
            "a", "/a%zz", "a", "/../x", "a", "/a", "", "/b", ":", "/c", "a:-1", "/d", "[::1]:x",
            "/e", "a:99999");
    hostByPath.forEach(
        (path, host) -> {
          try (var request =
              new RawRequest(node.address(), "GET " + path + " HTTP/1.1\nHost: " + host + "\n\n")) {
            assertThat(request.status()).as(path).isEqualTo(400);
          }
        });
    try (var old =
        new RawRequest(node.address(), "GET /" + admin.shorten(TARGET) + " HTTP/1.0\n\n")) {
      assertThat(old.status()).as("HTTP/1.0 needs no Host").isEqualTo(302);
    }
    admin
        .api("POST", "/links", "{\"tags\":[" + "[],".repeat(20_000) + "[]]}")
        .expectProblem(413, "too-large");
  }

  @Test
  void clientThatGoesAwayIsNotLogged() {
    String limited = admin.create("{\"targetUrl\":\"" + TARGET + "\",\"maxClicks\":5}");
    String rows =
        IntStream.range(0, 1_000)
            .mapToObj(i -> TARGET + "a".repeat(7_000) + i + "\n")
            .collect(joining());
    admin.api("POST", "/imports?wait=true", rows).expect(200);
    String key = " HTTP/1.1\nHost: a\nAuthorization: Bearer " + admin.key() + "\n";
    for (String download : List.of("/api/v1/export", "/api/v1/links?limit=1000")) {
      try (var request = new RawRequest(node.address(), "GET " + download + key + "\n")) {
        assertThat(request.status()).isEqualTo(200);
      }
    }
    for (String upload :
        List.of("/api/v1/imports", "/api/v1/links", "/admin/sign-in", "/", "/" + limited)) {
      for (String body :
          List.of("Content-Length: 100\n\nx", "Transfer-Encoding: chunked\n\n5\nx")) {
        var request =
            new RawRequest(
                node.address(),
                "POST "
                    + upload
                    + key
                    + "Content-Type: application/x-www-form-urlencoded\n"
                    + body);
        admin.get("/tags").expect(200);
        request.close();
      }
    }
    await().until(() -> !node.threadDump().contains("shortlink.admission.Admission"));
    assertThat(newLog()).isEmpty();
  }

  private void expectAlarm(String name, String headline, String cause) {
    await().until(admin::degraded, degraded -> degraded.contains(name));
    await()
        .untilAsserted(
            () ->
                assertThat(
                        admin.get("/status").expect(200).json().getJsonArray("warnings").toString())
                    .contains(headline, cause));
    assertThat(admin.visit("metrics", "Authorization", "Bearer " + admin.key()).text())
        .contains("shortlink_degraded{cause=\"" + name + "\"} 1");
    assertThat(admin.visit("admin/sign-in").text()).contains("Degraded:", headline);
    assertThat(newLog().lines().filter(line -> line.contains(headline)))
        .singleElement()
        .asString()
        .contains(cause);
  }

  private static void failWrites(String table, String command, String state, String message) {
    stores.sql(
        "create function fail() returns trigger language plpgsql as $$ begin raise '%s' using errcode = '%s'; end $$; create trigger fail before %s on %s execute function fail()"
            .formatted(message, state, command, table));
  }

  private static Reply create() {
    return admin.api("POST", "/links", "{\"targetUrl\":\"" + TARGET + "\"}");
  }

  private String newLog() {
    return node.log().substring(logged);
  }
}
