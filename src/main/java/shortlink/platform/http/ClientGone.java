package shortlink.platform.http;

import java.io.IOException;

/**
 * The client has closed its connection, or stopped reading. That is not worth a line in the log.
 */
public final class ClientGone extends IOException {
  public ClientGone(IOException cause) {
    super(cause);
  }
}
