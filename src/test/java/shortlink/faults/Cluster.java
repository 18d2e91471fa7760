package shortlink.faults;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import redis.clients.jedis.Jedis;
import shortlink.launcher.Child;
import shortlink.launcher.LocalPostgres;
import shortlink.launcher.LocalRedis;
import shortlink.launcher.Programs;
import shortlink.platform.text.Secrets;
import shortlink.testing.Fixtures;
import shortlink.testing.Node;
import shortlink.testing.Relay;
import shortlink.testing.Server;
import shortlink.testing.Stores;

/**
 * Two real nodes, each with its own {@link Relay} to PostgreSQL, and its own account on a Redis
 * with a replica and a Sentinel.
 */
final class Cluster extends Installation {

  private static final String MASTER = "links";

  record RedisServer(Server server, Path home, int port) {}

  final Server postgres;
  final List<Relay> relays;
  final Stores stores;

  private final String password = Secrets.base62(20);
  private final List<RedisServer> redises = List.of(newRedis(), newRedis());
  private final int sentinelPort = Fixtures.io(Programs::freePort);
  private final Server sentinel = new Server(this::startSentinel);

  Cluster(Path war) throws IOException {
    int postgresPort = Programs.freePort();
    var local = new LocalPostgres(Fixtures.folder(), postgresPort, password);
    postgres = new Server(local::start).start();
    relays = List.of(new Relay(postgresPort), new Relay(postgresPort));
    stores = new Stores(local.settings());
    on(redises.get(1), jedis -> jedis.replicaof("127.0.0.1", redises.get(0).port()));
    sentinel.start();
    startNodes(number -> Fixtures.io(() -> newNode(number, war)));
  }

  private Node newNode(int number, Path war) throws IOException {
    return new Node(stores.withPostgresAt(relays.get(number).port(), Relay.PLAIN_TEXT), "", war)
        .with("SHORTLINK_REDIS_URL", "redis://node" + number + ":" + password + "@" + MASTER)
        .with(
            "SHORTLINK_REDIS_SENTINELS",
            "127.0.0.1:" + Programs.freePort() + ",127.0.0.1:" + sentinelPort);
  }

  @Override
  Stores stores() {
    return stores;
  }

  @Override
  boolean hasClicksInRedis() {
    return !on(master(), jedis -> jedis.keys("clicks:*:batches")).isEmpty();
  }

  /** Changes what that node's Redis account may do, as in {@code -@all}. */
  void allowRedis(int node, String commands) {
    on(master(), jedis -> jedis.aclSetUser("node" + node, commands));
  }

  /** One of the counts under {@code cache} in that node's status. */
  int count(int node, String name) {
    return status(node).getJsonObject("cache").getInt(name);
  }

  /** So that the suite's short TTL is not what removes these entries. */
  void keepInRedis(List<String> slugs) {
    on(master(), jedis -> slugs.stream().map(slug -> jedis.expire("sl:" + slug, 900)).toList());
  }

  /** What the job does once the feed's rows are old. */
  void dropOldChanges() {
    stores.sql("delete from change_feed where position < (select position from change_feed_head)");
  }

  List<String> members() {
    return stores.sql("select id from node");
  }

  /** Undoes what a trial that failed half-way left, so that it does not fail the next ones too. */
  void mend() {
    Stream.concat(Stream.of(postgres), redises.stream().map(RedisServer::server))
        .forEach(
            server -> {
              server.resume();
              server.start();
            });
    on(
        master(),
        jedis -> jedis.configSet(Map.of("maxmemory-policy", "allkeys-lfu", "maxmemory", "256mb")));
    relays.forEach(Relay::mend);
    for (int node = 0; node < nodes.size(); node++) {
      allowRedis(node, "+@all");
      nodes.get(node).server.resume();
      nodes.get(node).start();
    }
    awaitHealthy();
  }

  RedisServer master() {
    int port =
        Integer.parseInt(askSentinel(jedis -> jedis.sentinelGetMasterAddrByName(MASTER)).get(1));
    return redises.stream().filter(redis -> redis.port() == port).findFirst().orElseThrow();
  }

  <T> T on(RedisServer redis, Function<Jedis, T> work) {
    try (var jedis = new Jedis("127.0.0.1", redis.port())) {
      jedis.auth(password);
      return work.apply(jedis);
    }
  }

  /** The old master stays up and takes writes, so for a moment the nodes use different servers. */
  void failOver(Runnable meanwhile) {
    RedisServer old = master();
    await()
        .atMost(PATIENCE)
        .ignoreExceptions()
        .until(() -> "OK".equals(askSentinel(jedis -> jedis.sentinelFailover(MASTER))));
    meanwhile.run();
    await().atMost(PATIENCE).until(() -> !master().equals(old));
    String promoted = on(master(), jedis -> jedis.info("server"));
    await()
        .atMost(PATIENCE)
        .pollInterval(Duration.ofMillis(20))
        .until(
            () ->
                IntStream.range(0, nodes.size())
                    .allMatch(
                        node ->
                            promoted.contains(
                                status(node)
                                    .getJsonObject("redis")
                                    .getString("runId", "none yet"))));
    // Sentinel would do this itself, but only after several seconds.
    on(old, jedis -> jedis.replicaof("127.0.0.1", master().port()));
  }

  private <T> T askSentinel(Function<Jedis, T> work) {
    try (var jedis = new Jedis("127.0.0.1", sentinelPort)) {
      return work.apply(jedis);
    }
  }

  private RedisServer newRedis() {
    Path home = Fixtures.folder();
    int port = Fixtures.io(Programs::freePort);
    var local = new LocalRedis(home, port, password);
    return new RedisServer(
        new Server(
                () ->
                    local.start(
                        "masterauth " + password,
                        "repl-diskless-sync-delay 0",
                        "user node0 on >" + password + " ~* &* +@all",
                        "user node1 on >" + password + " ~* &* +@all"))
            .start(),
        home,
        port);
  }

  /** It fails over only when told to, so that the other faults meet one master. */
  private Child startSentinel() throws IOException {
    Path home = Fixtures.folder();
    Path configuration =
        Files.writeString(
            home.resolve("sentinel.conf"),
            """
            bind 127.0.0.1
            port %d
            sentinel monitor %2$s 127.0.0.1 %3$d 1
            sentinel auth-pass %2$s %4$s
            sentinel down-after-milliseconds %2$s 600000
            sentinel failover-timeout %2$s 3000
            """
                .formatted(sentinelPort, MASTER, redises.getFirst().port(), password));
    await()
        .atMost(PATIENCE)
        .until(
            () ->
                on(redises.getFirst(), jedis -> jedis.info("replication"))
                    .contains("state=online"));
    var command =
        new ProcessBuilder(
            Programs.require("redis-server", "valkey-server").toString(),
            configuration.toString(),
            "--sentinel");
    Child child =
        Child.start(
            command.redirectErrorStream(true).redirectOutput(home.resolve("log").toFile()),
            home.resolve("pid"),
            "TERM");
    child.awaitWhileRunning(() -> Programs.isListening(sentinelPort));
    return child;
  }

  @Override
  public void close() {
    super.close();
    sentinel.close();
    redises.forEach(redis -> redis.server().close());
    relays.forEach(Relay::close);
    postgres.close();
  }
}
