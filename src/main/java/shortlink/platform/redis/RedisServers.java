package shortlink.platform.redis;

import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import org.apache.commons.pool2.BasePooledObjectFactory;
import org.apache.commons.pool2.PooledObject;
import org.apache.commons.pool2.impl.DefaultPooledObject;
import org.apache.commons.pool2.impl.GenericObjectPoolConfig;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.ClientSetInfoConfig;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisClientConfig;
import redis.clients.jedis.exceptions.JedisAccessControlException;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.util.Pool;
import shortlink.platform.settings.Settings;
import shortlink.platform.settings.TlsTrust;
import shortlink.platform.text.Percent;

/** Finds the Redis master, directly or by asking the Sentinels, and connects to it. */
final class RedisServers {
  private static final int TIMEOUT_MILLIS = 100;
  private static final int SILENT_CHANNEL_MILLIS = 1_000;

  private final URI url;
  private final List<HostAndPort> sentinels;
  private final HostAndPort named;
  private final @Nullable SSLSocketFactory tls;

  RedisServers(Settings settings) {
    this(settings, TlsTrust::ofThisMachine);
  }

  RedisServers(Settings settings, Supplier<SSLContext> trust) {
    url = settings.redisUrl;
    tls = url.getScheme().equals("rediss") ? trust.get().getSocketFactory() : null;
    sentinels = new ArrayList<>(settings.redisSentinels);
    // Not URI.getHost, which refuses the underscores that container and master names often have.
    String address = url.getRawAuthority().replaceFirst(".*@", "");
    named = HostAndPort.from(address.matches(".*:\\d+") ? address : address + ":6379");
  }

  HostAndPort master() {
    if (sentinels.isEmpty()) {
      return named;
    }
    for (int i = 0; i < sentinels.size(); i++) {
      try {
        List<String> address = askSentinel(sentinels.getFirst());
        if (address != null && address.size() == 2) {
          return new HostAndPort(address.get(0), Integer.parseInt(address.get(1)));
        }
      } catch (JedisException silent) {
        // This Sentinel failed, so try the next.
      }
      Collections.rotate(sentinels, -1);
    }
    throw new Redis.Unavailable("no Sentinel knows the master " + named.getHost());
  }

  /** A Sentinel that wants a password gets the master's. */
  private List<String> askSentinel(HostAndPort sentinel) {
    try (var jedis = new Jedis(sentinel, config().build())) {
      return jedis.sentinelGetMasterAddrByName(named.getHost());
    } catch (JedisAccessControlException needsPassword) {
      try (var jedis = new Jedis(sentinel, withAccount(config()).build())) {
        return jedis.sentinelGetMasterAddrByName(named.getHost());
      }
    }
  }

  Jedis connect(HostAndPort address) {
    String database = url.getPath().replace("/", "");
    JedisClientConfig config =
        withAccount(config()).database(database.isEmpty() ? 0 : Integer.parseInt(database)).build();
    return new Jedis(address, config);
  }

  Pool<Jedis> pool(HostAndPort address) {
    var config = new GenericObjectPoolConfig<Jedis>();
    config.setMaxTotal(64);
    config.setMaxIdle(64);
    config.setMaxWait(Duration.ofMillis(TIMEOUT_MILLIS));
    config.setJmxEnabled(false);
    config.setCollectDetailedStatistics(false);
    return new Pool<>(config, new Connections(address));
  }

  // The successor, SslOptions, takes no context and would read every authority for each connection.
  @SuppressWarnings("deprecation")
  private DefaultJedisClientConfig.Builder config() {
    return DefaultJedisClientConfig.builder()
        .serverDefaultProtocol()
        .clientSetInfoConfig(ClientSetInfoConfig.DISABLED)
        .ssl(tls != null)
        .sslSocketFactory(tls)
        .timeoutMillis(TIMEOUT_MILLIS)
        .blockingSocketTimeoutMillis(SILENT_CHANNEL_MILLIS);
  }

  private DefaultJedisClientConfig.Builder withAccount(DefaultJedisClientConfig.Builder config) {
    String authority = url.getRawAuthority();
    if (!authority.contains("@")) {
      return config;
    }
    String[] account = authority.substring(0, authority.indexOf('@')).split(":", 2);
    return config
        .user(account[0].isEmpty() ? null : Percent.decode(account[0]))
        .password(Percent.decode(account[1]));
  }

  private final class Connections extends BasePooledObjectFactory<Jedis> {
    private final HostAndPort address;

    Connections(HostAndPort address) {
      this.address = address;
    }

    @Override
    public Jedis create() {
      return connect(address);
    }

    @Override
    public PooledObject<Jedis> wrap(Jedis jedis) {
      return new DefaultPooledObject<>(jedis);
    }

    @Override
    public void destroyObject(PooledObject<Jedis> pooled) {
      try {
        pooled.getObject().close();
      } catch (JedisException alreadyBroken) {
        // The socket is closed either way.
      }
    }
  }
}
