package shortlink.platform.outbound;

import inet.ipaddr.IPAddressNetwork.IPAddressGenerator;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import org.apache.hc.client5.http.DnsResolver;

/**
 * Gives the client only the addresses that it may connect to. The client connects to exactly these,
 * also for a host that is an address, so no name can change its meaning between the check and the
 * connection.
 */
record GuardedResolver(DnsResolver names, AddressPolicy policy) implements DnsResolver {
  private static final IPAddressGenerator ADDRESSES = new IPAddressGenerator();

  /** The host has addresses, but none that the policy permits. */
  static final class NotPublic extends UnknownHostException {}

  @Override
  public InetAddress[] resolve(String host) throws UnknownHostException {
    InetAddress[] permitted =
        Arrays.stream(names.resolve(host))
            .filter(address -> policy.permits(ADDRESSES.from(address.getAddress())))
            .toArray(InetAddress[]::new);
    if (permitted.length == 0) {
      throw new NotPublic();
    }
    return permitted;
  }

  @Override
  public String resolveCanonicalHostname(String host) {
    return host;
  }
}
