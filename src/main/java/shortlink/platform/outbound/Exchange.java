package shortlink.platform.outbound;

import java.io.ByteArrayInputStream;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** How one outbound request ended. */
public sealed interface Exchange {
  /**
   * The server's answer, whatever its status.
   *
   * @param retryAfter zero if the server did not ask for a pause
   * @param body at most as many bytes as were asked for, after decompression
   */
  record Answer(
      int status,
      @Nullable String location,
      Duration retryAfter,
      String contentType,
      ByteArrayInputStream body)
      implements Exchange {
    public boolean isSuccess() {
      return status >= 200 && status < 300;
    }
  }

  /** Why there was no answer. Its text is for the user who chose the address. */
  enum Failure implements Exchange {
    NOT_PUBLIC("The address is not public, and SHORTLINK_OUTBOUND_ALLOW does not list it."),
    UNKNOWN_NAME("The host's name does not resolve."),
    BAD_CERTIFICATE("The server's certificate is not valid."),
    TIMED_OUT("The server did not answer in time."),
    BROKEN_OFF("The connection was refused or broke off.");

    public final String sentence;

    Failure(String sentence) {
      this.sentence = sentence;
    }
  }
}
