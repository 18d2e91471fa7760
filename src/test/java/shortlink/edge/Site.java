package shortlink.edge;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shortlink.testing.Caddy;
import shortlink.testing.Fixtures;
import shortlink.testing.Nginx;
import shortlink.testing.Node;
import shortlink.testing.Relay;
import shortlink.testing.Shared;
import shortlink.testing.Stores;

/**
 * A public site in the middle of an upgrade: the shipped proxies, two nodes with limits switched
 * on, and a CDN. The second node runs the next release, whose stylesheet differs.
 */
final class Site {
  /** So slow a refill that a test on a busy machine still counts exactly. */
  static final int POSTS_PER_MINUTE = 4;

  static final int WRITES_PER_MINUTE = 6;
  static final String NEXT_RELEASES_STYLE = "\n:root { --release: next; }\n";

  private static @Nullable Site shared;

  final Stores stores = Shared.stores().another(5);
  final Node first = new Node(stores, "");
  final Relay secondsPostgres = new Relay(stores.postgresPort());
  final Node second =
      new Node(
          stores.withPostgresAt(secondsPostgres.port(), ""), "", Fixtures.io(Site::nextRelease));
  final Nginx nginx = new Nginx().inFrontOf(first.port, second.port).start();
  final Cdn cdn = new Cdn().pullingFrom(first);

  private @Nullable Caddy caddy;

  private Site() {
    for (Node node : List.of(first, second)) {
      node.with("SHORTLINK_BASE_URL", first.address())
          .with("SHORTLINK_PUBLIC_CREATE", "true")
          .with("SHORTLINK_POSTS_PER_MINUTE", String.valueOf(POSTS_PER_MINUTE))
          .with("SHORTLINK_API_WRITES_PER_MINUTE", String.valueOf(WRITES_PER_MINUTE))
          .with("SHORTLINK_CDN_URL", cdn.address());
      node.server.start();
    }
  }

  /**
   * With both nodes up, every bucket full and no captcha due. Call it from a method that JUnit
   * runs, since a field's initialiser has no time-out.
   */
  static synchronized Site fresh() {
    if (shared == null) {
      shared = new Site();
    }
    shared.first.start();
    shared.second.start();
    shared.stores.weakenAdminsPassword();
    shared.stores.redis(jedis -> jedis.flushDB());
    return shared;
  }

  static synchronized void stop() {
    if (shared != null) {
      shared.nginx.close();
      if (shared.caddy != null) {
        shared.caddy.close();
      }
      shared.first.close();
      shared.second.close();
      shared.secondsPostgres.close();
      shared = null;
    }
  }

  /** Started on first use, because only the slow tests have Caddy. */
  synchronized Caddy caddy() {
    if (caddy == null) {
      caddy = new Caddy(first.port, second.port).start();
    }
    return caddy;
  }

  /** Ages every bucket, as if that many seconds had gone by. */
  void letPass(int seconds) {
    stores.redis(
        jedis -> {
          for (String key : jedis.keys("rate:*")) {
            for (String time : List.of("at", "refusedAt", "ranOutAt", "captchaUntil")) {
              jedis.hincrBy(key, time, -1_000L * seconds);
            }
          }
          return true;
        });
  }

  private static Path nextRelease() throws IOException {
    Path war = Files.copy(Node.WAR, Fixtures.folder().resolve("next.war"));
    try (FileSystem files = FileSystems.newFileSystem(war)) {
      Path style = files.getPath("assets/base.css");
      Files.writeString(style, Files.readString(style) + NEXT_RELEASES_STYLE);
    }
    return war;
  }
}
