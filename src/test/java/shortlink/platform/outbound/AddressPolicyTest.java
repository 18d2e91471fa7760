package shortlink.platform.outbound;

import static org.assertj.core.api.Assertions.assertThat;

import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import inet.ipaddr.ipv4.IPv4Address;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The policy as a function. Nothing here opens a connection or asks a resolver. */
class AddressPolicyTest {
  private static final AddressPolicy DEFAULT = new AddressPolicy(List.of());

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0.0.0.0",
        "10.1.2.3",
        "100.64.0.1",
        "127.0.0.1",
        "127.255.0.1",
        "168.63.129.16",
        "169.254.1.1",
        "172.16.0.1",
        "172.31.255.255",
        "192.0.0.8",
        "192.168.1.1",
        "198.19.0.1",
        "224.0.0.1",
        "255.255.255.255",
        "::",
        "::1",
        "::10.0.0.1",
        "fc00::1",
        "fd12::1",
        "fe80::1",
        "fec0::1",
        "ff02::1",
        "2001::1",
        "2001:db8::1",
        "64:ff9b:1::1",
        "::ffff:127.0.0.1",
        "64:ff9b::10.0.0.1",
        "2002:c0a8:101::1"
      })
  void refusesAnAddressThatIsNotPublic(String text) {
    assertThat(DEFAULT.permits(address(text))).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "9.255.255.255",
        "11.0.0.0",
        "100.128.0.0",
        "172.15.255.255",
        "172.32.0.0",
        "223.255.255.255",
        "2a00::1",
        "2001:200::1"
      })
  void permitsThePublicAddressesBesideThem(String text) {
    assertThat(DEFAULT.permits(address(text))).isTrue();
  }

  @Test
  void anIpv4AddressIsJudgedAlikeInEveryIpv6Form() {
    var random = new Random(1);
    for (int i = 0; i < 2_000; i++) {
      int bits = random.nextInt();
      var plain = new IPv4Address(bits);
      for (String form :
          List.of(
              "::ffff:" + plain,
              "64:ff9b::" + plain,
              "2002:%x:%x::1".formatted(bits >>> 16, bits & 0xffff))) {
        assertThat(DEFAULT.permits(address(form))).as(form).isEqualTo(DEFAULT.permits(plain));
      }
    }
  }

  @Test
  void anAllowedRangeOpensOnlyItself() {
    var policy = new AddressPolicy(List.of(address("10.1.0.0/16").toPrefixBlock()));

    assertThat(Stream.of("10.1.2.3", "::ffff:10.1.2.3", "11.0.0.1"))
        .allMatch(text -> policy.permits(address(text)));
    assertThat(Stream.of("10.2.0.1", "127.0.0.1", "64:ff9b::10.1.2.3"))
        .noneMatch(text -> policy.permits(address(text)));
  }

  static IPAddress address(String text) {
    return new IPAddressString(text).getAddress();
  }
}
