package shortlink.platform.redis;

import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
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
import redis.clients.jedis.Protocol;
import redis.clients.jedis.exceptions.JedisAccessControlException;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.util.Pool;
import redis.clients.jedis.util.SafeEncoder;
import shortlink.platform.settings.Settings;
import shortlink.platform.settings.TlsTrust;
import shortlink.platform.text.Percent;

/**
 * Finds the Redis masters, directly or by asking the Sentinels or the cluster, and connects to
 * them.
 */
final class RedisServers {
  private static final int TIMEOUT_MILLIS = 100;
  private static final int SILENT_CHANNEL_MILLIS = 1_000;

  private final URI url;
  private final List<HostAndPort> sentinels;
  private final HostAndPort named;

  /** The one that the URL names and those that the cluster has named. Empty without a cluster. */
  private final List<HostAndPort> clusterNodes = new ArrayList<>();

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
    if (settings.redisCluster) {
      clusterNodes.add(named);
    }
  }

  boolean isCluster() {
    return !clusterNodes.isEmpty();
  }

  Masters masters() {
    if (isCluster()) {
      return firstAnswer(clusterNodes, this::askCluster);
    }
    return sentinels.isEmpty() ? Masters.one(named) : firstAnswer(sentinels, this::askSentinel);
  }

  /** A server that fails goes to the end of the list. */
  private static Masters firstAnswer(
      List<HostAndPort> servers, Function<HostAndPort, Masters> ask) {
    for (int left = servers.size(); ; left--) {
      try {
        return ask.apply(servers.getFirst());
      } catch (JedisException | Redis.Unavailable failed) {
        Collections.rotate(servers, -1);
        if (left == 1) {
          throw new Redis.Unavailable(failed.getMessage());
        }
      }
    }
  }

  /** Each range of slots is its first, its last, its master and its replicas. */
  private Masters askCluster(HostAndPort node) {
    var masters = new TreeMap<Integer, HostAndPort>();
    var members = new LinkedHashSet<>(List.of(named));
    try (Jedis jedis = connect(node)) {
      for (Object reply : (List<?>) jedis.sendCommand(Protocol.Command.CLUSTER, "SLOTS")) {
        List<?> range = (List<?>) reply;
        masters.put(((Long) range.getFirst()).intValue(), address(range.get(2), node));
        range.stream().skip(2).forEach(server -> members.add(address(server, node)));
      }
    }
    if (masters.isEmpty()) {
      throw new Redis.Unavailable("the cluster has no slots");
    }
    clusterNodes.clear();
    clusterNodes.addAll(members);
    // This one may be cut off from the rest, so another is asked next.
    Collections.rotate(clusterNodes, -1 - clusterNodes.indexOf(node));
    return new Masters(masters);
  }

  /** A server without a host is on the host that was asked. */
  private static HostAndPort address(Object server, HostAndPort asked) {
    List<?> fields = (List<?>) server;
    return new HostAndPort(
        fields.getFirst() instanceof byte[] host && host.length > 0
            ? SafeEncoder.encode(host)
            : asked.getHost(),
        ((Long) fields.get(1)).intValue());
  }

  private Masters askSentinel(HostAndPort sentinel) {
    List<String> address = masterKnownTo(sentinel);
    if (address == null || address.size() != 2) {
      throw new Redis.Unavailable("no Sentinel knows the master " + named.getHost());
    }
    return Masters.one(new HostAndPort(address.get(0), Integer.parseInt(address.get(1))));
  }

  /** A Sentinel that wants a password gets the master's. */
  private @Nullable List<String> masterKnownTo(HostAndPort sentinel) {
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
