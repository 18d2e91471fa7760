package shortlink.platform.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import shortlink.launcher.Child;
import shortlink.launcher.LocalPostgres;
import shortlink.launcher.Programs;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.Node;
import shortlink.testing.Server;
import shortlink.testing.Shared;
import shortlink.testing.Slow;
import shortlink.testing.Stores;

/** Five sessions take turns to serve all of a node's connections, so nothing may be left in one. */
@Slow
class PgBouncerIT {
  @Test
  void nodeMigratesAndWorksBehindAPoolerInTransactionMode() throws IOException, SQLException {
    Stores stores = Shared.stores().another(9);
    int port = Programs.freePort();
    try (var pooler = new Server(() -> startPooler(stores, port)).start();
        var node = new Node(stores.withPostgresAt(port, ""), "").start();
        var other = new Node(stores.withPostgresAt(port, ""), "").start()) {
      Client admin = node.admin();
      List<String> slugs =
          Fixtures.together(
                  4,
                  thread ->
                      IntStream.range(0, 25)
                          .mapToObj(
                              i ->
                                  admin.create(
                                      "{\"targetUrl\":\"https://example.com/\",\"maxClicks\":9}"))
                          .toList())
              .stream()
              .flatMap(List::stream)
              .toList();
      slugs.forEach(slug -> admin.visit(slug).expect(302));
      admin.edit(slugs.getFirst(), "{\"enabled\":false}").expect(200);
      admin.visit(slugs.getFirst()).expect(410);
      assertThat(stores.number("select count(*) from node")).isEqualTo(2);
      String edited = admin.shorten("https://example.com/0");
      for (int version = 1; version <= 20; version++) {
        other.admin().visit(edited, "User-Agent", "curl/8").expect(302);
        admin
            .edit(edited, new JsonOutput().put("targetUrl", "https://example.com/" + version))
            .expect(200);
        assertThat(other.admin().visit(edited, "User-Agent", "curl/8").location())
            .endsWith("/" + version);
      }
      assertThat(
              admin
                  .api("POST", "/imports?wait=true", "url\nhttps://example.com/a\n")
                  .number("created"))
          .isOne();
      await().until(() -> stores.number("select sum(clicks) from link_total") == slugs.size());

      try (Connection lock = stores.holding("select from link for update")) {
        admin.visit(slugs.getLast()).expect(503);
        assertThat(
                stores.number(
                    "select count(*) from pg_stat_activity where wait_event_type = 'Lock' and datname = '"
                        + lock.getCatalog()
                        + "'"))
            .as("PostgreSQL has ended the wait itself")
            .isZero();
      }
      assertThat(pooler.isRunning()).isTrue();
      assertThat(node.log()).doesNotContain("\tat ", "SEVERE", "is down");
    }
  }

  private static Child startPooler(Stores stores, int port) throws IOException {
    // PgBouncer refuses to run as root, and the account that it drops to must read its files.
    Path home =
        Files.setPosixFilePermissions(
            Fixtures.folder(), PosixFilePermissions.fromString("rwxr-xr-x"));
    Files.writeString(
        home.resolve("users"),
        "\"%s\" \"%s\"\n"
            .formatted(LocalPostgres.USER, stores.settings().get("SHORTLINK_DB_PASSWORD")));
    Files.writeString(
        home.resolve("pgbouncer.ini"),
        """
        [databases]
        * = host=127.0.0.1 port=%d
        [pgbouncer]
        listen_addr = 127.0.0.1
        listen_port = %d
        unix_socket_dir =
        auth_type = scram-sha-256
        auth_file = users
        pool_mode = transaction
        default_pool_size = 5
        server_round_robin = 1
        %s
        """
            .formatted(
                stores.postgresPort(),
                port,
                System.getProperty("user.name").equals("root") ? "user = nobody" : ""));
    ProcessBuilder command =
        new ProcessBuilder(Programs.require("pgbouncer").toString(), "pgbouncer.ini")
            .directory(home.toFile())
            .redirectErrorStream(true)
            .redirectOutput(home.resolve("log").toFile());
    Child child = Child.start(command, home.resolve("pid"), "TERM");
    assertThat(child.awaitWhileRunning(() -> Programs.isListening(port)))
        .as(() -> Fixtures.io(() -> Files.readString(home.resolve("log"))))
        .isTrue();
    return child;
  }
}
