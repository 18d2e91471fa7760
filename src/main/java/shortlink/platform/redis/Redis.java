package shortlink.platform.redis;

import jakarta.annotation.PreDestroy;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.util.Pool;
import shortlink.platform.Alarm;
import shortlink.platform.Platform;
import shortlink.platform.Scheduler;
import shortlink.platform.Settings;
import shortlink.platform.postgres.Database;

/**
 * Redis, through a pool with short time-outs. A probe follows the master and raises the alarm, but
 * decides nothing: every call is tried, and its caller knows what to do without Redis.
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

  private final RedisServers servers;
  private final Alarm outage = new Alarm(Alarm.Kind.REDIS);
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

  /** A key that no other installation uses, should two share a Redis by mistake. */
  public String ownKey(String kind, String name) {
    return kind + ":" + installation + ":" + name;
  }

  public <T> T call(Function<Jedis, T> work) {
    Master current = master;
    if (current == null) {
      throw new Unavailable("no master is known");
    }
    Jedis jedis = null;
    try {
      jedis = current.pool().getResource();
      return work.apply(jedis);
    } catch (JedisException e) {
      throw new Unavailable(e.getMessage());
    } finally {
      if (jedis != null) {
        release(current.pool(), jedis);
      }
    }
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

  void watch(
      @Observes @Priority(0) Platform.Started started, Database database, Scheduler scheduler) {
    installation =
        database.read(
            sql -> sql.one("select id from installation", row -> row.getString(1)).orElseThrow());
    scheduler.every(Duration.ofMillis(200), "redis-probe", this::probe);
  }

  private synchronized void probe() {
    try {
      followMaster();
      if (!"master".equals(info("replication").get("role"))) {
        throw new Unavailable("the server is a replica");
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
