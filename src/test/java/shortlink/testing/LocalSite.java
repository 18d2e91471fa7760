package shortlink.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import shortlink.platform.concurrent.Pause;

/**
 * A web server on 127.0.0.1 for the service to make requests to. A path that has no handler answers
 * 404.
 */
public final class LocalSite implements AutoCloseable {
  public static final InetAddress ADDRESS =
      Fixtures.io(() -> InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));

  /** {@code path} includes the query. */
  public record Request(String method, String path, Headers headers, String body, Instant at) {}

  public final List<Request> requests = new CopyOnWriteArrayList<>();

  /** The most requests that had arrived and were not yet answered. */
  public final AtomicInteger mostAtOnce = new AtomicInteger();

  private final AtomicInteger open = new AtomicInteger();
  private final Map<String, HttpHandler> handlers = new ConcurrentHashMap<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server =
      Fixtures.io(() -> HttpServer.create(new InetSocketAddress(ADDRESS, 0), 0));

  public LocalSite() {
    server.setExecutor(threads);
    server.createContext("/", this::handle);
    server.start();
  }

  public int port() {
    return server.getAddress().getPort();
  }

  public String url(String path) {
    return "http://127.0.0.1:" + port() + path;
  }

  /** Returns the path's URL. */
  public String on(String path, HttpHandler handler) {
    handlers.put(path, handler);
    return url(path);
  }

  public List<Request> requestsTo(String path) {
    return requests.stream().filter(request -> request.path().equals(path)).toList();
  }

  /** Headers are given as name, value, name, value. */
  public static HttpHandler status(int status, String... headers) {
    return exchange -> {
      for (int i = 0; i < headers.length; i += 2) {
        exchange.getResponseHeaders().add(headers[i], headers[i + 1]);
      }
      exchange.sendResponseHeaders(status, -1);
    };
  }

  public static HttpHandler page(String contentType, byte[] body) {
    return exchange -> {
      exchange.getResponseHeaders().add("Content-Type", contentType);
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    };
  }

  /** A page that begins so and never ends. */
  public static HttpHandler endless(String start, Duration pause) {
    return exchange -> {
      exchange.getResponseHeaders().add("Content-Type", "text/html");
      exchange.sendResponseHeaders(200, 0);
      exchange.getResponseBody().write(start.getBytes(UTF_8));
      while (!Thread.currentThread().isInterrupted()) {
        exchange.getResponseBody().write("<p>more".getBytes(UTF_8));
        exchange.getResponseBody().flush();
        Pause.of(pause);
      }
    };
  }

  /** Holds each request until the gate opens. */
  public static HttpHandler after(CountDownLatch gate, HttpHandler handler) {
    return exchange -> {
      try {
        gate.await();
        handler.handle(exchange);
      } catch (InterruptedException closing) {
        Thread.currentThread().interrupt();
      }
    };
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }

  private void handle(HttpExchange exchange) throws IOException {
    mostAtOnce.accumulateAndGet(open.incrementAndGet(), Math::max);
    try (exchange) {
      HttpHandler handler =
          handlers.getOrDefault(exchange.getRequestURI().getRawPath(), status(404));
      requests.add(
          new Request(
              exchange.getRequestMethod(),
              exchange.getRequestURI().toString(),
              exchange.getRequestHeaders(),
              new String(exchange.getRequestBody().readAllBytes(), UTF_8),
              Instant.now()));
      handler.handle(exchange);
    } finally {
      open.decrementAndGet();
    }
  }
}
