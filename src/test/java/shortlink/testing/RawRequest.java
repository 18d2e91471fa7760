package shortlink.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import org.apache.commons.io.IOUtils;

/** Bytes sent straight to a node, for what no HTTP client would send. */
public final class RawRequest implements AutoCloseable {
  private final Socket socket = new Socket();

  public RawRequest(String address, String text) {
    try {
      // Small, so that a long answer is still being written when the test stops reading.
      socket.setReceiveBufferSize(4_096);
      socket.setSoTimeout(60_000);
      socket.connect(
          new InetSocketAddress(InetAddress.getLoopbackAddress(), URI.create(address).getPort()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    send(text);
  }

  /** Sends more on the same connection. Line feeds become CRLF. */
  public void send(String text) {
    try {
      socket.getOutputStream().write(text.replace("\n", "\r\n").getBytes(ISO_8859_1));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public int status() {
    return Integer.parseInt(
        new String(Fixtures.io(() -> socket.getInputStream().readNBytes(12)), ISO_8859_1)
            .substring(9));
  }

  /** Reads on from the status. */
  public String header(String name) {
    var lines =
        new BufferedReader(new InputStreamReader(Fixtures.io(socket::getInputStream), ISO_8859_1))
            .lines();
    return lines
        .filter(line -> line.startsWith(name + ": "))
        .findFirst()
        .orElseThrow()
        .substring(name.length() + 2);
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(socket);
  }
}
