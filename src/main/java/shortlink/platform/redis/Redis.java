package shortlink.platform.redis;

import jakarta.annotation.PreDestroy;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisPubSub;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.util.Pool;
import shortlink.platform.alarm.Alarm;
import shortlink.platform.settings.Settings;

/**
 * Redis, through a pool with short time-outs. A probe follows the master and raises the alarm, but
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

  private record Master(HostAndPort address, Pool<Jedis> pool) {}

  /** One missed probe is often only a pause of the collector or a busy machine. */
  private static final int MISSED_PROBES = 2;

  /** Longer than the pause of any job that asks Redis, so that the alarm stays on between runs. */
  private static final Duration ERRORS_END_AFTER = Duration.ofSeconds(6);

  /**
   * Does what filling the cache does, and leaves nothing behind. A cluster refuses it too, since
   * its keys are in different slots.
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
  private volatile @Nullable Master master;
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

  public <T> T call(Function<Jedis, T> work) {
    Master current = currentMaster();
    Jedis jedis = null;
    try {
      jedis = current.pool().getResource();
      return work.apply(jedis);
    } catch (JedisException e) {
      throw observed(e);
    } finally {
      if (jedis != null) {
        release(current.pool(), jedis);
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
    Master listenedTo = currentMaster();
    try (Jedis jedis = servers.connect(listenedTo.address())) {
      jedis.subscribe(
          new JedisPubSub() {
            @Override
            public void onMessage(String from, String message) {
              listener.accept(message);
              if (!wanted.getAsBoolean() || !listenedTo.equals(master)) {
                unsubscribe();
              }
            }
          },
          channel);
    } catch (JedisException e) {
      throw observed(e);
    }
  }

  private Master currentMaster() {
    Master current = master;
    if (current == null) {
      throw new Unavailable("no master is known");
    }
    return current;
  }

  private Unavailable observed(JedisException e) {
    // Redis quotes the arguments of a command that it does not know, and they may be private.
    String cause = String.valueOf(e.getMessage()).replaceFirst("(?s), with args beginning.*", "");
    if (e instanceof JedisDataException) {
      newError.set(cause);
    }
    return new Unavailable(cause);
  }

  /** One section of {@code INFO}. */
  public Map<String, String> info(String section) {
    var fields = new HashMap<String, String>();
    call(jedis -> jedis.info(section))
        .lines()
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
    call(
        jedis -> jedis.eval(TRIAL, List.of(ownKey("trial", "a"), ownKey("trial", "b")), List.of()));
  }

  public synchronized void probe() {
    String error = newError.getAndSet(null);
    try {
      followMaster();
      if (!"master".equals(info("replication").get("role"))) {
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

  private void followMaster() {
    Master old = master;
    try {
      HostAndPort address = servers.master();
      if (old == null || !address.equals(old.address())) {
        close();
        master = new Master(address, servers.pool(address));
      }
    } catch (Unavailable noSentinel) {
      // Without a Sentinel there is no failover either, so the master is still the one known.
      if (old == null) {
        throw noSentinel;
      }
    }
  }

  @PreDestroy
  public synchronized void close() {
    Master old = master;
    master = null;
    if (old != null) {
      old.pool().close();
    }
  }
}
