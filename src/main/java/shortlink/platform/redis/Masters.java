package shortlink.platform.redis;

import java.util.LinkedHashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.util.JedisClusterCRC16;

/** Which server holds which keys. Outside a cluster, one holds them all. */
record Masters(NavigableMap<Integer, HostAndPort> byFirstSlot) {
  static final Masters NONE = new Masters(new TreeMap<>());

  static Masters one(HostAndPort server) {
    return new Masters(new TreeMap<>(Map.of(0, server)));
  }

  HostAndPort of(String key) {
    Map.Entry<Integer, HostAndPort> range =
        byFirstSlot.floorEntry(byFirstSlot.size() > 1 ? JedisClusterCRC16.getSlot(key) : 0);
    if (range == null) {
      throw new Redis.Unavailable("no master is known");
    }
    return range.getValue();
  }

  Set<HostAndPort> all() {
    return new LinkedHashSet<>(byFirstSlot.values());
  }
}
