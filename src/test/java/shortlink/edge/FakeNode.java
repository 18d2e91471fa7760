package shortlink.edge;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import shortlink.launcher.Programs;
import shortlink.testing.Fixtures;

/**
 * Stands behind a proxy, to show what arrives there and to fail on demand: {@code /busy} answers
 * 503, {@code /silent} never answers, {@code /dies} drops the connection, and all else 200. Health
 * checks are not recorded.
 */
final class FakeNode implements AutoCloseable {
  record Request(String uri, Headers headers, long bodyBytes, int peerPort) {}

  final List<Request> requests = new CopyOnWriteArrayList<>();

  /** It then answers 503 to all but health checks. */
  volatile boolean cutOff;

  private final int port = Fixtures.io(Programs::freePort);
  private HttpServer server = listen();

  /** After {@link #close}, on the same port. */
  void startAgain() {
    server = listen();
  }

  private HttpServer listen() {
    HttpServer listening =
        Fixtures.io(
            () ->
                HttpServer.create(
                    new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0));
    listening.createContext("/", this::answer);
    listening.createContext("/health/live", exchange -> send(exchange, 200));
    listening.start();
    return listening;
  }

  int port() {
    return port;
  }

  private void answer(HttpExchange exchange) throws IOException {
    String uri = exchange.getRequestURI().toString();
    long bytes = exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
    requests.add(
        new Request(
            uri, exchange.getRequestHeaders(), bytes, exchange.getRemoteAddress().getPort()));
    if (uri.equals("/dies")) {
      exchange.close();
    } else if (!uri.equals("/silent")) {
      send(exchange, cutOff || uri.equals("/busy") ? 503 : 200);
    }
  }

  private static void send(HttpExchange exchange, int status) throws IOException {
    exchange.getResponseHeaders().set("X-Answered-By", "node");
    exchange.sendResponseHeaders(status, -1);
    exchange.close();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
