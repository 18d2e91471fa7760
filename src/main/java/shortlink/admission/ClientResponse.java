package shortlink.admission;

import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;
import org.apache.commons.io.function.IORunnable;
import shortlink.platform.http.ClientGone;

/**
 * A response whose first failed write is {@link ClientGone}. Later writes do nothing, so that
 * whoever closes the stream on the way out has nothing to log.
 */
final class ClientResponse extends HttpServletResponseWrapper {
  private boolean clientGone;

  ClientResponse(HttpServletResponse response) {
    super(response);
  }

  boolean isClientGone() {
    return clientGone;
  }

  @Override
  public void flushBuffer() throws IOException {
    send(super::flushBuffer);
  }

  @Override
  public ServletOutputStream getOutputStream() throws IOException {
    ServletOutputStream socket = super.getOutputStream();
    return new ServletOutputStream() {
      @Override
      public void write(int b) throws IOException {
        send(() -> socket.write(b));
      }

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        send(() -> socket.write(bytes, offset, length));
      }

      @Override
      public void flush() throws IOException {
        send(socket::flush);
      }

      @Override
      public void close() throws IOException {
        send(socket::close);
      }

      @Override
      public boolean isReady() {
        return socket.isReady();
      }

      @Override
      public void setWriteListener(WriteListener listener) {
        socket.setWriteListener(listener);
      }
    };
  }

  private void send(IORunnable write) throws ClientGone {
    try {
      if (!clientGone) {
        write.run();
      }
    } catch (IOException e) {
      clientGone = true;
      throw new ClientGone(e);
    }
  }
}
