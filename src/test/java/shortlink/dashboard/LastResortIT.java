package shortlink.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import shortlink.platform.postgres.Database;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.LocalStores;
import shortlink.testing.Node;
import shortlink.testing.Reply;
import shortlink.testing.Slow;
import shortlink.testing.Stores;

/**
 * What cannot be done to the shared service: opening it to the public, losing its admins, and then
 * its stores.
 */
@Slow
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class LastResortIT {
  private static final String KEY = Stores.ADMIN_KEY;
  private static LocalStores local;
  private static Node node;

  /** The only admin has lost their password and been disabled, and the node is told to reset it. */
  @BeforeAll
  static void start() {
    local = new LocalStores();
    var database = new Database(local.stores.asSettings());
    database.open();
    database.close();
    local.stores.sql(
        "insert into app_user (name, role, enabled, password_hash) values ('admin', 'member', false, 'lost')");
    local.stores.sql(
        "insert into api_key (user_id, name, key_hash, can_write) values (1, 'test', encode(sha256('%s'), 'hex'), true)"
            .formatted(KEY));
    node =
        new Node(local.stores, "")
            .with("SHORTLINK_ADMIN_RESET", "true")
            .with("SHORTLINK_PUBLIC_CREATE", "true")
            .with("SHORTLINK_BASE_URL", "https://short.example")
            .with("SHORTLINK_API_WRITES_PER_MINUTE", "20")
            .start();
  }

  @AfterAll
  static void stop() {
    node.close();
    local.close();
  }

  @Test
  @Order(1)
  void resetLetsTheAdminBackInWithASecureCookie() {
    Tab tab = Tab.open(node.address());
    Reply signedIn =
        tab.post("sign-in", "name", "admin", "password", Stores.ADMIN_PASSWORD).expect(303);

    assertThat(signedIn.header("Set-Cookie")).endsWith("; Secure");
    assertThat(tab.after(signedIn).get("system").expect(200).text())
        .contains("allkeys-lfu")
        .doesNotContain("Degraded");
  }

  @Test
  @Order(2)
  void lastAdminStays() {
    node.admin()
        .api("PATCH", "/users/admin", "{\"enabled\":false}")
        .expectProblem(409, "last-admin");
    node.admin()
        .api("PATCH", "/users/admin", "{\"role\":\"member\"}")
        .expectProblem(409, "last-admin");
    node.admin().api("DELETE", "/users/admin", "").expectProblem(409, "last-admin");

    Client second = node.admin().withKey(local.stores.addMember("second"));
    node.admin().api("PATCH", "/users/second", "{\"role\":\"admin\"}").expect(200);
    List<Integer> steppingDown =
        Fixtures.together(
            2,
            i ->
                (i == 0 ? node.admin() : second)
                    .api(
                        "PATCH", i == 0 ? "/users/admin" : "/users/second", "{\"role\":\"member\"}")
                    .status());

    assertThat(steppingDown).containsExactlyInAnyOrder(200, 409);
    local.stores.sql("update app_user set role = 'admin'");
  }

  @Test
  @Order(3)
  void userOverTheirLimitKeepsWhatTheyTypedAndCanSignOut() {
    local.stores.addMember("hasty");
    Tab tab = Tab.signIn(node.address(), "hasty");

    Reply refused =
        Stream.generate(() -> tab.post("", "action", "create", "targetUrl", "example.com/typed"))
            .limit(200)
            .filter(reply -> reply.status() != 303)
            .findFirst()
            .orElseThrow();

    assertThat(refused.expect(429).header("Retry-After")).isNotBlank();
    assertThat(refused.text()).contains("value=\"example.com/typed\"");
    tab.post("account", "action", "sign-out").expect(303);
  }

  @Test
  @Order(4)
  void publicThatShortensTwiceGetsOneLink() {
    Client anyone = node.admin().withKey(null);
    assertThat(anyone.visit("").text()).contains("name=\"once\" value=\"cached\"");
    byte[] form = "once=cached&targetUrl=example.com/public".getBytes(UTF_8);

    List<Reply> pages =
        Fixtures.together(
            2,
            i ->
                anyone.send(
                    "POST", "/", form, "Content-Type", "application/x-www-form-urlencoded"));
    List<String> slugs =
        Fixtures.together(
            2,
            i ->
                anyone
                    .api(
                        "POST",
                        "/links",
                        "{\"targetUrl\":\"example.com/api\"}",
                        "Idempotency-Key",
                        "1")
                    .expect(201)
                    .string("slug"));

    List<String> made =
        local.stores.sql("select slug from link where owner_id is null order by id");
    assertThat(made).hasSize(2);
    assertThat(pages).allMatch(page -> page.text().contains(made.getFirst()));
    assertThat(slugs).containsOnly(made.getLast());
  }

  @Test
  @Order(5)
  void everyPageSaysWhichStoreIsDown() {
    Tab tab = Tab.signIn(node.address(), "admin");

    Tab member = Tab.signIn(node.address(), "hasty");
    // As if made on another node, so that this one knows it only from PostgreSQL.
    local.stores.sql(
        "insert into sign_in select encode(sha256('elsewhere'), 'hex'), id, 'UTC', now() + interval '1 day' from app_user where name = 'admin'");
    var elsewhere = new Tab(tab.client(), "shortlink_token=elsewhere", "");
    awaitReloadOfTheAdmins();

    local.redis.kill();
    await()
        .untilAsserted(
            () -> assertThat(tab.get("system").expect(200).text()).contains("Degraded: Redis"));
    assertThat(tab.get("").expect(200).text()).contains("Degraded: Redis");

    assertThat(node.admin().visit("admin/sign-in").text()).contains("Degraded: Redis");

    local.postgres.close();
    await()
        .untilAsserted(
            () -> assertThat(tab.get("").expect(503).text()).contains("Degraded: PostgreSQL"));
    assertThat(node.admin().visit("admin/sign-in").text()).contains("Degraded: PostgreSQL");
    assertThat(node.admin().visit("").expect(200).text()).doesNotContain("Degraded");
    for (Tab signedIn : List.of(tab, elsewhere)) {
      assertThat(signedIn.get("system").expect(200).text())
          .contains("PostgreSQL is down (", "Redis is down (", "The database takes")
          .doesNotContain("Links are read from PostgreSQL");
    }
    member.get("system").expect(503);
    assertThat(member.get("shared?token=any").expect(503).text())
        .contains("This report is not available")
        .doesNotContain("PostgreSQL");
    elsewhere.get("users").expect(503);

    local.postgres.start();
    await().until(tab::isSignedIn);
    assertThat(node.log()).doesNotContain("A dashboard request failed");
  }

  /**
   * The node reloads them, and its blocked hosts, once a second each. Three of one hold one of the
   * other.
   */
  private static void awaitReloadOfTheAdmins() {
    for (int i = 0; i < 3; i++) {
      String host = "tick" + i + ".example";
      local.stores.sql("insert into blocked_host (host) values ('" + host + "')");
      Client client = node.admin().withKey(local.stores.addMember("watcher" + i));
      await()
          .pollInterval(Duration.ofMillis(250))
          .until(
              () ->
                  client.api("POST", "/links", "{\"targetUrl\":\"" + host + "\"}").status() == 400);
    }
  }
}
