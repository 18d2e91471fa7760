package shortlink.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.apache.commons.io.IOUtils;
import shortlink.platform.concurrent.Pause;

/**
 * Stands between a node and a store, and can break what passes. To lose a commit's reply, its
 * clients must not use TLS or named statements, which hide the text.
 */
public final class Relay implements AutoCloseable {
  /** For a JDBC URL. */
  public static final String PLAIN_TEXT = "?sslmode=disable&prepareThreshold=0";

  private final ServerSocket listener =
      Fixtures.io(() -> new ServerSocket(0, 100, InetAddress.getLoopbackAddress()));
  private final AtomicInteger toLose = new AtomicInteger();
  private final Set<Socket> open = ConcurrentHashMap.newKeySet();
  private volatile String statement = "no statement";
  private volatile Runnable onLoss = () -> {};
  private volatile boolean cut;
  private volatile Duration delay = Duration.ZERO;

  public Relay(int storePort) {
    Thread.ofVirtual().start(() -> accept(storePort));
  }

  public int port() {
    return listener.getLocalPort();
  }

  /**
   * Lets that many transactions with this statement commit, and cuts the line in place of the
   * reply.
   */
  public void loseCommitReplies(int count, String ofStatement, Runnable then) {
    statement = ofStatement;
    onLoss = then;
    toLose.set(count);
  }

  public boolean hasLostThemAll() {
    return toLose.get() <= 0;
  }

  /** Like a network that drops every packet: connections stay open, and nothing arrives. */
  public void cut() {
    cut = true;
  }

  /** Each of the store's replies arrives that much later. */
  public void delayReplies(Duration by) {
    delay = by;
  }

  /** The connections that have lost bytes are closed. */
  public void mend() {
    delay = Duration.ZERO;
    if (cut) {
      open.forEach(IOUtils::closeQuietly);
      cut = false;
    }
  }

  private void accept(int storePort) {
    while (!listener.isClosed()) {
      try {
        relay(listener.accept(), storePort);
      } catch (IOException closed) {
        // The loop's condition tells whether it was the listener.
      }
    }
  }

  private void relay(Socket client, int storePort) throws IOException {
    Socket server;
    try {
      server = new Socket(InetAddress.getLoopbackAddress(), storePort);
    } catch (IOException storeDown) {
      client.close();
      return;
    }
    var marked = new AtomicBoolean();
    pump(
        client,
        server,
        text -> {
          marked.compareAndSet(false, text.contains(statement));
          return true;
        });
    pump(
        server,
        client,
        text -> {
          Pause.of(delay);
          boolean lose =
              text.contains("COMMIT") && marked.getAndSet(false) && toLose.getAndDecrement() > 0;
          if (lose) {
            onLoss.run();
          }
          return !lose;
        });
  }

  private void pump(Socket from, Socket to, Predicate<String> passes) {
    open.add(from);
    Thread.ofVirtual()
        .start(
            () -> {
              try (from;
                  to) {
                to.setTcpNoDelay(true);
                byte[] buffer = new byte[1 << 16];
                int read = from.getInputStream().read(buffer);
                while (read > 0 && passes.test(new String(buffer, 0, read, ISO_8859_1))) {
                  to.getOutputStream().write(buffer, 0, cut ? 0 : read);
                  read = from.getInputStream().read(buffer);
                }
              } catch (IOException closed) {
                // Closing both ends passes that on.
              } finally {
                open.remove(from);
              }
            });
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(listener);
    open.forEach(IOUtils::closeQuietly);
  }
}
