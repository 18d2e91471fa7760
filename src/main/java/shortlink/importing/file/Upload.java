package shortlink.importing.file;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import shortlink.platform.problem.Problem;

/**
 * A user's file, on disk so that it can be read more than once. On Unix it has no name from the
 * start, so a node that is killed leaves nothing behind.
 */
public final class Upload implements AutoCloseable {
  public static final long MAX_BYTES = 256L * 1024 * 1024;

  private final FileChannel file;

  private Upload(FileChannel file) {
    this.file = file;
  }

  /** Writes the file's bytes. */
  public interface Source {
    void copyTo(OutputStream file) throws IOException;
  }

  /** Stops reading as soon as the stream is past the limit. */
  public static Source limited(InputStream bytes) {
    return file -> checkSize(IOUtils.copyLarge(fromClient(bytes), file, 0, MAX_BYTES + 1));
  }

  /** A body that breaks off is the client's doing, so it is a refusal and not a failure to log. */
  public static InputStream fromClient(InputStream bytes) {
    return new ProxyInputStream(bytes) {
      @Override
      protected void handleIOException(IOException brokenOff) {
        throw new Problem(400, "bad-request", "The file did not arrive whole. Send it again.");
      }
    };
  }

  public static Upload of(Source source) throws IOException {
    var file =
        FileChannel.open(
            Files.createTempFile("shortlink-import", null), READ, WRITE, DELETE_ON_CLOSE);
    try {
      source.copyTo(Channels.newOutputStream(file));
      return new Upload(file);
    } catch (IOException | RuntimeException e) {
      file.close();
      throw e;
    }
  }

  /** For a declared length too, which lets a file be refused before it is received. */
  public static void checkSize(long bytes) {
    if (bytes > MAX_BYTES) {
      throw tooLarge();
    }
  }

  public static Problem tooLarge() {
    return Problem.tooLarge("A file may be at most 256 MB. Split it and import each part.");
  }

  /** Ends any earlier reading. The stream needs no closing. */
  InputStream from(long position) throws IOException {
    return CloseShieldInputStream.wrap(Channels.newInputStream(file.position(position)));
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Empties the file for other content. The stream needs no closing. */
  OutputStream overwrite() throws IOException {
    return Channels.newOutputStream(file.truncate(0));
  }
}
