package shortlink.platform.redis;

import static java.util.stream.Collectors.groupingBy;

import jakarta.annotation.PreDestroy;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Connection;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisPubSub;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.util.Pool;
import shortlink.platform.alarm.Alarm;
import shortlink.platform.settings.Settings;

/**
 * Redis, through a pool with short time-outs. A probe follows the masters and raises the alarm, but
 * decides nothing: every call is tried, and its caller knows what to do without Redis. An error
 * reply to any call raises a second alarm, so a caller that carries on hides nothing.
 */
@Singleton
public final class Redis {
  /** A call failed. If it timed out, it may still have happened. */
  public static final class Unavailable extends RuntimeException {
    public Unavailable(@Nullable String cause) {
      super(cause, null, false, false);
    }
  }

  /** One missed probe is often only a pause of the collector or a busy machine. */
  private static final int MISSED_PROBES = 2;

  /** Longer than the pause of any job that asks Redis, so that the alarm stays on between runs. */
  private static final Duration ERRORS_END_AFTER = Duration.ofSeconds(6);

  /**
   * Does what filling the cache does, and leaves nothing behind. A cluster that was not announced
   * refuses it too, since its keys are then in different slots.
   */
  private static final String TRIAL =
      """
      redis.call('SET', KEYS[1], '', 'PX', 1000)
      redis.call('GET', KEYS[1])
      redis.call('PTTL', KEYS[1])
      return redis.call('DEL', KEYS[1], KEYS[2])
      """;

  private final RedisServers servers;
  private final Alarm outage = new Alarm(Alarm.Kind.REDIS);
  private final Alarm errors = new Alarm(Alarm.Kind.REDIS_ERRORS);
  private final AtomicReference<@Nullable String> newError = new AtomicReference<>();
  private final Map<HostAndPort, Pool<Jedis>> pools = new ConcurrentHashMap<>();
  private volatile Masters masters = Masters.NONE;
  private volatile String installation = "";
  private int missedProbes;

  @Inject
  public Redis(Settings settings) {
    servers = new RedisServers(settings);
    probe();
  }

  public Alarm outage() {
    return outage;
  }

  /** While the server is down, that is the only one. */
  public List<Alarm> raised() {
    return Stream.of(outage, errors).filter(Alarm::isOn).limit(1).toList();
  }

  /** A key that no other installation uses, should two share a Redis by mistake. */
  public String ownKey(String kind, String name) {
    return kind + ":" + installation + ":" + name;
  }

  /** The work may touch only that key, and others of its hash slot. */
  public <T> T call(String key, Function<Jedis, T> work) {
    return call(masters.of(key), work);
  }

  /**
   * Sends a command for each item, with one round trip to each master, and gives the replies in the
   * items' order.
   */
  public <T> List<Object> send(
      Command command, List<T> items, Function<T, String> key, Function<T, String[]> arguments) {
    Masters known = masters;
    Object[] replies = new Object[items.size()];
    IntStream.range(0, items.size())
        .boxed()
        .collect(groupingBy(i -> known.of(key.apply(items.get(i)))))
        .forEach(
            (server, indexes) -> {
              List<Object> theirs =
                  call(
                      server,
                      jedis -> {
                        Connection connection = jedis.getConnection();
                        indexes.forEach(
                            i -> connection.sendCommand(command, arguments.apply(items.get(i))));
                        return checked(connection.getMany(indexes.size()));
                      });
              for (int i = 0; i < indexes.size(); i++) {
                replies[indexes.get(i)] = theirs.get(i);
              }
            });
    return Arrays.asList(replies);
  }

  /** An error is among the replies, not thrown. */
  private static List<Object> checked(List<Object> replies) {
    for (Object reply : replies) {
      if (reply instanceof JedisException error) {
        throw error;
      }
    }
    return replies;
  }

  private <T> T call(HostAndPort server, Function<Jedis, T> work) {
    Pool<Jedis> pool = pools.get(server);
    if (pool == null) {
      throw new Unavailable("the master has changed");
    }
    Jedis jedis = null;
    try {
      jedis = pool.getResource();
      return work.apply(jedis);
    } catch (JedisException e) {
      throw observed(e);
    } finally {
      if (jedis != null) {
        release(pool, jedis);
      }
    }
  }

  /**
   * Passes on a channel's messages while they are wanted and the master stays, from a connection of
   * its own. A second without any fails the call, since that connection may be dead.
   */
  public void listen(String channel, BooleanSupplier wanted, Consumer<String> listener) {
    if (!wanted.getAsBoolean()) {
      return;
    }
    HostAndPort listenedTo = masters.of(channel);
    try (Jedis jedis = servers.connect(listenedTo)) {
      jedis.subscribe(
          new JedisPubSub() {
            @Override
            public void onMessage(String from, String message) {
              listener.accept(message);
              if (!wanted.getAsBoolean() || !pools.containsKey(listenedTo)) {
                unsubscribe();
              }
            }
          },
          channel);
    } catch (JedisException e) {
      throw observed(e);
    }
  }

  private Unavailable observed(JedisException e) {
    // Redis quotes the arguments of a command that it does not know, and they may be private.
    String cause = String.valueOf(e.getMessage()).replaceFirst("(?s), with args beginning.*", "");
    if (e instanceof JedisDataException) {
      newError.set(cause);
    }
    return new Unavailable(cause);
  }

  /** One section of {@code INFO}, from each master. */
  public List<Map<String, String>> info(String section) {
    return masters.all().stream()
        .map(server -> fields(call(server, jedis -> jedis.info(section))))
        .toList();
  }

  private static Map<String, String> fields(String info) {
    var fields = new HashMap<String, String>();
    info.lines()
        .map(line -> line.split(":", 2))
        .filter(pair -> pair.length == 2)
        .forEach(pair -> fields.put(pair[0], pair[1]));
    return fields;
  }

  private static void release(Pool<Jedis> pool, Jedis jedis) {
    try {
      if (jedis.isBroken()) {
        // Whatever broke this connection, such as an idle time-out, has broken the idle ones too.
        pool.clear();
        pool.returnBrokenResource(jedis);
      } else {
        pool.returnResource(jedis);
      }
    } catch (JedisException cannotReplace) {
      // The pool tried to open a replacement. The next borrower will find out for itself.
    }
  }

  /** Names the installation, which is part of its own keys. */
  public void open(String installationId) {
    installation = installationId;
  }

  /** Runs each kind of command that the service needs, so that a refused one raises its alarm. */
  public void tryCommands() {
    String key = ownKey("trial", "a");
    String other = servers.isCluster() ? "{" + key + "}b" : ownKey("trial", "b");
    call(key, jedis -> jedis.eval(TRIAL, List.of(key, other), List.of()));
  }

  public synchronized void probe() {
    String error = newError.getAndSet(null);
    try {
      // A cluster shows that it has changed by failing, or by an error that names the new master.
      boolean unchanged =
          servers.isCluster() && error == null && missedProbes == 0 && !pools.isEmpty();
      if (!unchanged && followMasters()) {
        error = null;
      }
      if (!info("replication").stream().allMatch(fields -> "master".equals(fields.get("role")))) {
        throw new Unavailable("the server is a replica");
      }
      // An error during an outage, such as a replica's, is part of that outage.
      if (error != null && missedProbes == 0) {
        errors.raise(error);
      } else if (errors.isQuietFor(ERRORS_END_AFTER)) {
        errors.clear();
      }
      missedProbes = 0;
      outage.clear();
    } catch (Unavailable e) {
      if (++missedProbes >= MISSED_PROBES) {
        outage.raise(String.valueOf(e.getMessage()));
      }
    }
  }

  /** True if they have changed. */
  private boolean followMasters() {
    Masters old = masters;
    try {
      use(servers.masters());
    } catch (Unavailable noAnswer) {
      // Without a Sentinel there is no failover either, so the master is still the one known.
      if (pools.isEmpty()) {
        throw noAnswer;
      }
    }
    return !masters.equals(old);
  }

  private void use(Masters found) {
    Set<HostAndPort> wanted = found.all();
    wanted.forEach(server -> pools.computeIfAbsent(server, servers::pool));
    masters = found;
    Map.copyOf(pools)
        .forEach(
            (server, pool) -> {
              if (!wanted.contains(server)) {
                pools.remove(server);
                pool.close();
              }
            });
  }

  @PreDestroy
  public synchronized void close() {
    use(Masters.NONE);
  }
}
