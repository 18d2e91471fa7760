package shortlink.api.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.ws.rs.container.ContainerRequestContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.IOUtils;

/**
 * A request's body, which hashes the request as it is read, since an import is too large to hold.
 * An answer depends only on what was read for it, so a repeat is compared that far and no further.
 */
final class RequestDigest extends InputStream {
  private final MessageDigest digest = DigestUtils.getSha256Digest();
  private final InputStream body;
  private long bytes;
  private boolean ended;

  RequestDigest(ContainerRequestContext request) {
    body = request.getEntityStream();
    String head =
        "%s?%s\n%s\n"
            .formatted(
                request.getUriInfo().getPath(false),
                request.getUriInfo().getRequestUri().getRawQuery(),
                request.getHeaderString("If-Match"));
    digest.update(head.getBytes(UTF_8));
  }

  @Override
  public int read() throws IOException {
    var one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    int count = body.read(into, offset, length);
    if (count < 0) {
      ended = true;
    } else {
      digest.update(into, offset, count);
      bytes += count;
    }
    return count;
  }

  /**
   * How many bytes of a repeat to compare. If the whole body was read, it is one byte more, so that
   * a longer repeat does not match.
   */
  long bytesHashed() {
    return ended ? bytes + 1 : bytes;
  }

  void readUpTo(long bytesHashed) throws IOException {
    IOUtils.copyLarge(this, OutputStream.nullOutputStream(), 0, bytesHashed);
  }

  /** Ends the hashing. */
  String hash() {
    return HexFormat.of().formatHex(digest.digest());
  }
}
