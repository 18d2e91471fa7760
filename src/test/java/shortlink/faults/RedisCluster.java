package shortlink.faults;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol;
import shortlink.launcher.LocalRedis;
import shortlink.launcher.Programs;
import shortlink.platform.text.Secrets;
import shortlink.testing.Fixtures;
import shortlink.testing.Server;

/** Three masters, of which only the first has a replica. */
final class RedisCluster implements AutoCloseable {
  record Member(Server server, int port, int busPort) {}

  private final String password = Secrets.base62(20);
  final List<Member> members =
      Stream.generate(() -> Fixtures.io(this::newMember)).limit(4).toList();

  RedisCluster() {
    Member first = members.getFirst();
    for (int i = 0; i < 3; i++) {
      int[] slots = IntStream.range(16_384 * i / 3, 16_384 * (i + 1) / 3).toArray();
      on(members.get(i), jedis -> jedis.clusterAddSlots(slots));
    }
    members.forEach(
        member ->
            on(
                member,
                jedis ->
                    jedis.sendCommand(
                        Protocol.Command.CLUSTER,
                        "MEET",
                        "127.0.0.1",
                        "" + first.port(),
                        "" + first.busPort())));
    await()
        .ignoreExceptions()
        .until(
            () ->
                "OK"
                    .equals(
                        on(
                            members.getLast(),
                            jedis -> jedis.clusterReplicate(on(first, Jedis::clusterMyId)))));
    await()
        .until(
            () ->
                on(members.getLast(), jedis -> jedis.info("replication"))
                    .contains("master_link_status:up"));
    mend();
  }

  /** The nodes are told of the first member only. */
  Map<String, String> settings() {
    return Map.of(
        "SHORTLINK_REDIS_URL",
        "redis://:" + password + "@127.0.0.1:" + members.getFirst().port(),
        "SHORTLINK_REDIS_CLUSTER",
        "true");
  }

  void mend() {
    members.forEach(member -> member.server().start());
    await()
        .ignoreExceptions()
        .until(
            () ->
                members.stream()
                    .allMatch(
                        member ->
                            on(member, Jedis::clusterInfo).contains("cluster_state:ok")
                                && on(member, Jedis::clusterNodes).contains("slave")));
  }

  /** The keys of a member that runs. */
  Set<String> keys(Member member, String pattern) {
    return member.server().isRunning() ? on(member, jedis -> jedis.keys(pattern)) : Set.of();
  }

  private <T> T on(Member member, Function<Jedis, T> work) {
    try (var jedis = new Jedis("127.0.0.1", member.port())) {
      jedis.auth(password);
      return work.apply(jedis);
    }
  }

  private Member newMember() throws IOException {
    int port = Programs.freePort();
    int busPort = Programs.freePort();
    var local = new LocalRedis(Fixtures.folder(), port, password);
    return new Member(
        new Server(
                () ->
                    local.start(
                        "masterauth " + password,
                        "repl-diskless-sync-delay 0",
                        "cluster-enabled yes",
                        "cluster-node-timeout 2000",
                        "cluster-replica-validity-factor 0",
                        "cluster-port " + busPort))
            .start(),
        port,
        busPort);
  }

  @Override
  public void close() {
    members.forEach(member -> member.server().close());
  }
}
