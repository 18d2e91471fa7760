package shortlink.admission;

import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Percent;

/**
 * Turns a request body that stalls or breaks off into a {@code Problem}, so that it is not logged
 * as a server error.
 */
final class ClientRequest extends HttpServletRequestWrapper {
  /** A body may take this long, and a second more for each {@link #LEAST_BYTES_PER_SECOND}. */
  private static final Duration GRACE = Duration.ofSeconds(10);

  private static final long LEAST_BYTES_PER_SECOND = 4_096;

  private @Nullable ServletInputStream body;

  ClientRequest(HttpServletRequest request) {
    super(request);
  }

  /** Programs such as curl send UTF-8 as it is typed. */
  @Override
  public @Nullable String getQueryString() {
    return Percent.encodeBytes(super.getQueryString());
  }

  @Override
  public ServletInputStream getInputStream() throws IOException {
    if (body == null) {
      body = new Body(super.getInputStream());
    }
    return body;
  }

  private static final class Body extends ServletInputStream {
    private final ServletInputStream socket;
    private long nanosLeft = GRACE.toNanos();

    Body(ServletInputStream socket) {
      this.socket = socket;
    }

    @Override
    public int read() {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) {
      if (nanosLeft < 0 && !socket.isFinished()) {
        throw new Problem(408, "bad-request", "The request's body arrives too slowly.");
      }
      long began = System.nanoTime();
      try {
        int count = socket.read(buffer, offset, length);
        nanosLeft +=
            Math.max(0, count) * (1_000_000_000 / LEAST_BYTES_PER_SECOND)
                - (System.nanoTime() - began);
        return count;
      } catch (IOException | RuntimeException brokenOff) {
        throw new Problem(
            400, "bad-request", "The request's body did not arrive whole. Send it again.");
      }
    }

    @Override
    public boolean isFinished() {
      return socket.isFinished();
    }

    @Override
    public boolean isReady() {
      return socket.isReady();
    }

    @Override
    public void setReadListener(ReadListener listener) {
      socket.setReadListener(listener);
    }
  }
}
