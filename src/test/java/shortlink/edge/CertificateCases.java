package shortlink.edge;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.Test;
import shortlink.testing.Caddy;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.Node;

/** Caddy's on-demand certificates, from {@link Pebble} and with a real node to ask. */
abstract class CertificateCases {
  @Test
  void aDomainGetsACertificateOnItsFirstVisitAndAnUnknownHostGetsNone() throws Exception {
    Node node = Site.fresh().first;
    String host = Fixtures.unique("go") + ".example";
    try (var caddy = new Caddy(node.port);
        var pebble = new Pebble(caddy)) {
      caddy.certifiedBy(pebble.directory()).start();
      SSLContext trust = pebble.trust();
      assertThatThrownBy(() -> visit(trust, caddy, host, "menu")).isInstanceOf(SSLException.class);

      node.admin().api("POST", "/domains", new JsonOutput().put("host", host)).expect(201);
      node.admin()
          .create(
              new JsonOutput()
                  .put("domain", host)
                  .put("slug", "menu")
                  .put("targetUrl", "https://example.com/menu"));

      for (String name : List.of(host, "www." + host)) {
        assertThat(visit(trust, caddy, name, "menu"))
            .contains(" 302 ", "Location: https://example.com/menu");
      }
      assertThatThrownBy(() -> visit(trust, caddy, "other." + host, "menu"))
          .isInstanceOf(SSLException.class);
      assertThat(caddy.log()).as("a visitor's address").doesNotContain("\"remote");
    }
  }

  /** As if the host's DNS led here. The certificate must be for that host. */
  private static String visit(SSLContext trust, Caddy caddy, String host, String slug)
      throws IOException {
    try (var plain = new Socket(InetAddress.getLoopbackAddress(), caddy.port);
        var socket =
            (SSLSocket) trust.getSocketFactory().createSocket(plain, host, caddy.port, true)) {
      SSLParameters parameters = socket.getSSLParameters();
      parameters.setEndpointIdentificationAlgorithm("HTTPS");
      socket.setSSLParameters(parameters);
      socket
          .getOutputStream()
          .write("GET /%s HTTP/1.0\r\nHost: %s\r\n\r\n".formatted(slug, host).getBytes(US_ASCII));
      return new String(socket.getInputStream().readAllBytes(), US_ASCII);
    }
  }
}
