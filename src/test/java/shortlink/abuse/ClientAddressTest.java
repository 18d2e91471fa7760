package shortlink.abuse;

import static org.assertj.core.api.Assertions.assertThat;

import inet.ipaddr.ipv6.IPv6Address;
import jakarta.servlet.http.HttpServletRequest;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Logger;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shortlink.platform.settings.Settings;

class ClientAddressTest {
  private static final Map<String, String> SETTINGS =
      Map.of(
          "SHORTLINK_DB_URL", "jdbc:postgresql://127.0.0.1/unused",
          "SHORTLINK_DB_USER", "unused",
          "SHORTLINK_DB_PASSWORD", "unused",
          "SHORTLINK_REDIS_URL", "redis://127.0.0.1",
          "SHORTLINK_BASE_URL", "https://sho.rt",
          "SHORTLINK_TRUSTED_PROXIES", "10.0.0.0/8, fd00::/8");
  private static final ClientAddress ADDRESSES =
      new ClientAddress(new Settings(name -> Optional.ofNullable(SETTINGS.get(name))));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          192.0.2.1          | 203.0.113.9                      | 192.0.2.1
          10.0.0.1           | ''                               | 10.0.0.1
          10.0.0.1           | 203.0.113.9                      | 203.0.113.9
          10.0.0.1           | 192.0.2.7, 203.0.113.9           | 203.0.113.9
          10.0.0.1           | 192.0.2.7,203.0.113.9 , 10.0.0.2 | 203.0.113.9
          10.0.0.1           | 10.0.0.3, 10.0.0.2               | 10.0.0.3
          10.0.0.1           | 203.0.113.9:4711                 | 203.0.113.9
          10.0.0.1           | [2001:DB8::1]:4711               | 2001:db8::1
          10.0.0.1           | ::ffff:203.0.113.9               | 203.0.113.9
          ::ffff:10.0.0.1    | 203.0.113.9                      | 203.0.113.9
          fd00:0:0:0:0:0:0:1 | 2001:db8:0::1                    | 2001:db8::1
          fe80::1%eth0       | 203.0.113.9                      | fe80::1
          10.0.0.1           | 203.0.113.9, unknown             | 10.0.0.1
          10.0.0.1           | 203.0.113.999                    | 10.0.0.1
          10.0.0.1           | 203.0.113.0/24                   | 10.0.0.1
          10.0.0.1           | example.com                      | 10.0.0.1
          """)
  void theClientIsTheLastHopThatIsNotATrustedProxy(String peer, String forwarded, String client) {
    assertThat(ADDRESSES.resolve(peer, forwarded).toCanonicalString()).isEqualTo(client);
  }

  @Test
  void forwardedForFromAnUntrustedPeerIsWarnedOfOnce() {
    var addresses =
        new ClientAddress(new Settings(name -> Optional.ofNullable(SETTINGS.get(name))));
    var warnings = new ArrayList<String>();
    Logger log = Logger.getLogger(ClientAddress.class.getName());
    log.setFilter(
        line -> {
          warnings.add(line.getLevel() + " " + line.getMessage());
          return false;
        });
    try {
      assertThat(addresses.isFromTrustedProxy(request("10.0.0.1", "203.0.113.9"))).isTrue();
      assertThat(addresses.isFromTrustedProxy(request("192.0.2.1", null))).isFalse();
      assertThat(addresses.of(request("192.0.2.2", "203.0.113.9"))).hasToString("192.0.2.2");
      assertThat(addresses.of(request("192.0.2.3", "203.0.113.9"))).hasToString("192.0.2.3");
    } finally {
      log.setFilter(null);
    }

    assertThat(warnings)
        .singleElement()
        .asString()
        .contains("WARNING", "192.0.2.2", "SHORTLINK_TRUSTED_PROXIES");
  }

  @Property(seed = "5")
  void nothingThatAVisitorWritesChangesTheAddress(
      @ForAll @Chars({'1', '0', '.', ':', ',', ' ', 'f', '[', ']', '%', '*', '/'}) String forged) {
    assertThat(ADDRESSES.resolve("192.0.2.1", forged)).hasToString("192.0.2.1");
    assertThat(ADDRESSES.resolve("10.0.0.1", forged + ", 192.0.2.1")).hasToString("192.0.2.1");
  }

  @Property(seed = "5")
  void anyHeaderFromAProxyGivesOneAddress(
      @ForAll @Chars({'1', '0', '.', ':', ',', 'f', '[', ']', '%', '*', '/', '-'}) String header) {
    assertThat(ADDRESSES.resolve("10.0.0.1", header).isMultiple()).isFalse();
  }

  @Property(seed = "5", tries = 200)
  void everySpellingOfAnIpv6AddressIsTheSameClient(@ForAll @Size(16) byte[] bytes) {
    bytes[0] = 0x20;
    var address = new IPv6Address(bytes);
    String compact = address.toCanonicalString();
    for (String hop :
        new String[] {
          compact, address.toFullString(), address.toMixedString(), "[" + compact + "]:1"
        }) {
      assertThat(ADDRESSES.resolve("10.0.0.1", hop).toCanonicalString()).as(hop).isEqualTo(compact);
    }
  }

  private static HttpServletRequest request(String peer, @Nullable String forwarded) {
    return (HttpServletRequest)
        Proxy.newProxyInstance(
            HttpServletRequest.class.getClassLoader(),
            new Class<?>[] {HttpServletRequest.class},
            (proxy, method, arguments) ->
                switch (method.getName()) {
                  case "getRemoteAddr" -> peer;
                  case "getHeader" -> "X-Forwarded-For".equals(arguments[0]) ? forwarded : null;
                  default -> throw new UnsupportedOperationException(method.getName());
                });
  }
}
