package shortlink.platform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import shortlink.launcher.Child;
import shortlink.launcher.Programs;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.LocalStores;
import shortlink.testing.Node;
import shortlink.testing.Server;
import shortlink.testing.Shared;
import shortlink.testing.Slow;
import shortlink.testing.Stores;

@Slow
class StartIT {
  private static final Duration A_START = Duration.ofMinutes(2);

  @Test
  void twoNodesWaitForPostgresThenMigrateTogetherAndWorkWithoutRedis() {
    try (var local = new LocalStores();
        var first = new Node(local.stores, "");
        var second = new Node(local.stores, "")) {
      local.redis.close();
      local.postgres.close();
      first.server.start();
      second.server.start();
      await()
          .atMost(A_START)
          .until(
              () ->
                  first.log().contains("Waiting for PostgreSQL")
                      && second.log().contains("Waiting for PostgreSQL"));
      assertThat(Programs.isListening(first.port))
          .as("a node that is not ready answers no 404")
          .isFalse();
      assertThat(first.unpackedFolders()).hasSize(1);
      assertThat(first.threadDump())
          .as("Payara boots on one thread, since several can deadlock")
          .contains("\"main\"")
          .doesNotContain("RunLevelControllerThread");

      local.postgres.start();
      first.start();
      second.start();

      String slug = first.admin().shorten("https://example.com/1");
      assertThat(second.admin().visit(slug).location()).isEqualTo("https://example.com/1");
      first.admin().edit(slug, "{\"targetUrl\":\"https://example.com/2\"}").expect(200);
      assertThat(second.admin().visit(slug).location()).isEqualTo("https://example.com/2");
      assertThat(local.stores.sql("select name from app_user")).containsExactly("admin");

      local.redis.start();
      await()
          .untilAsserted(
              () -> {
                String fresh = first.admin().shorten("https://example.com/3");
                second.admin().visit(fresh).expect(302);
                assertThat(local.stores.<Boolean>redis(jedis -> jedis.exists("sl:" + fresh)))
                    .isTrue();
              });
      assertThat(second.log())
          .containsOnlyOnce("Redis is down")
          .containsOnlyOnce("Redis is back")
          .doesNotContain("\tat ", local.password, Stores.ADMIN_KEY);
    }
  }

  @Test
  void badSettingOrNoFirstPasswordStopsTheStartWithOneLine() {
    Stores empty = Shared.stores().another(2);
    try (var badTtl = new Node(empty, "").with("SHORTLINK_CACHE_TTL_SECONDS", "soon");
        var noPassword = new Node(empty, "").with("SHORTLINK_ADMIN_PASSWORD", "")) {
      badTtl.server.start();
      noPassword.server.start();
      await()
          .atMost(A_START)
          .until(() -> !badTtl.server.isRunning() && !noPassword.server.isRunning());

      assertThat(badTtl.log())
          .containsOnlyOnce("SHORTLINK_CACHE_TTL_SECONDS must be")
          .doesNotContain("\tat ");
      assertThat(badTtl.unpackedFolders()).isEmpty();
      assertThat(noPassword.log())
          .containsOnlyOnce("SHORTLINK_ADMIN_PASSWORD is not set")
          .doesNotContain("\tat ");
    }
  }

  @Test
  void portThatAnotherProgramHasStopsTheNodeWithOneLine() throws IOException {
    try (var node = new Node(Shared.stores().another(2), "");
        var other = new ServerSocket(node.port, 1, InetAddress.getLoopbackAddress())) {
      node.server.start();
      await().atMost(A_START.multipliedBy(2)).until(() -> !node.server.isRunning());
      assertThat(node.log())
          .containsOnlyOnce("cannot listen on 127.0.0.1:" + other.getLocalPort())
          .doesNotContain("\tat ");
    }
  }

  @Test
  void payaraWithNoneOfOurOptionsAnswers503WhileTheServiceStarts() throws IOException {
    try (var local = new LocalStores()) {
      local.postgres.close();
      int port = Programs.freePort();
      Path home = Fixtures.folder();
      Path log = home.resolve("log");
      // These two only keep the server on 127.0.0.1.
      Path preboot =
          Files.writeString(
              home.resolve("preboot.txt"),
              "set configs.config.server-config.network-config.network-listeners.network-listener.http-listener.address=127.0.0.1\n");
      var payara =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-XX:TieredStopAtLevel=1",
                  "-Djava.io.tmpdir=" + home,
                  "-jar",
                  "target/payara-micro.jar",
                  "--nohazelcast",
                  "--prebootcommandfile",
                  preboot.toString(),
                  "--disablephonehome",
                  "--port",
                  String.valueOf(port),
                  Node.WAR.toString())
              .redirectErrorStream(true)
              .redirectOutput(log.toFile());
      var visitor = new Client("http://127.0.0.1:" + port, null);
      payara.environment().putAll(local.stores.settingsFor(visitor.address()));
      payara.environment().put("SHORTLINK_STATE_DIR", home.resolve("state").toString());
      try (var server = new Server(() -> Child.start(payara, home.resolve("pid"), "TERM"))) {
        server.start();
        await()
            .atMost(A_START)
            .until(() -> Files.readString(log).contains("Waiting for PostgreSQL"));
        visitor.visit("menu").expect(503);
        local.postgres.start();
        await()
            .atMost(A_START)
            .pollInterval(Duration.ofMillis(5))
            .until(
                () -> visitor.visit("health/live").status(),
                status -> {
                  assertThat(status).isIn(200, 503);
                  return status == 200;
                });
        visitor.visit("menu").expect(404);
      }
    }
  }
}
