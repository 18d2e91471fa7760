package shortlink.platform.outbound;

import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import inet.ipaddr.ipv4.IPv4Address;
import inet.ipaddr.ipv6.IPv6Address;
import java.util.List;
import java.util.stream.Stream;

/**
 * Which addresses an outbound request may connect to: the public ones, and those that are allowed
 * besides.
 */
record AddressPolicy(List<IPAddress> allowed, boolean publicToo) {
  static final AddressPolicy NONE = new AddressPolicy(List.of(), false);

  private static final List<IPAddress> NOT_PUBLIC =
      Stream.of(
              "0.0.0.0/8",
              "10.0.0.0/8",
              "100.64.0.0/10",
              "127.0.0.0/8",
              // Azure answers its own machines on this one, although it looks public.
              "168.63.129.16/32",
              "169.254.0.0/16",
              "172.16.0.0/12",
              "192.0.0.0/24",
              "192.0.2.0/24",
              "192.88.99.0/24",
              "192.168.0.0/16",
              "198.18.0.0/15",
              "198.51.100.0/24",
              "203.0.113.0/24",
              "224.0.0.0/3",
              "2001::/23",
              "2001:db8::/32",
              "3fff::/20")
          .map(AddressPolicy::range)
          .toList();

  private static final IPAddress GLOBAL_UNICAST = range("2000::/3");
  private static final IPAddress NAT64 = range("64:ff9b::/96");

  AddressPolicy(List<IPAddress> allowed) {
    this(allowed, true);
  }

  boolean permits(IPAddress address) {
    if (allowed.stream().anyMatch(range -> range.contains(address))) {
      return true;
    }
    if (address instanceof IPv6Address v6 && v6.isIPv4Mapped()) {
      return permits(v6.getEmbeddedIPv4Address());
    }
    return publicToo && isPublic(address);
  }

  /** A gateway passes NAT64 and 6to4 addresses on to the IPv4 address inside them. */
  private static boolean isPublic(IPAddress address) {
    if (address instanceof IPv6Address v6) {
      if (NAT64.contains(v6)) {
        return isPublic(v6.getEmbeddedIPv4Address());
      }
      if (v6.is6To4()) {
        return isPublic(v6.get6To4IPv4Address());
      }
    }
    return (address instanceof IPv4Address || GLOBAL_UNICAST.contains(address))
        && NOT_PUBLIC.stream().noneMatch(range -> range.contains(address));
  }

  private static IPAddress range(String text) {
    return new IPAddressString(text).getAddress().toPrefixBlock();
  }
}
