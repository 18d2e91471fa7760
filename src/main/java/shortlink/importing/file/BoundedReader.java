package shortlink.importing.file;

import java.io.IOException;
import java.io.Reader;
import org.apache.commons.io.input.ProxyReader;

/** Counts what a parser reads for one record, so that no record can fill the heap. */
final class BoundedReader extends ProxyReader {
  /**
   * Parsers read ahead and escapes take room, so the exact limit is applied to the row afterwards.
   */
  private static final int MAX_READ = 3 * Row.MAX_BYTES;

  private long row;
  private long read;
  private char last = '\n';

  BoundedReader(Reader text) {
    super(text);
  }

  void beginRow(long number) {
    row = number;
    read = 0;
  }

  boolean endedMidLine() {
    return last != '\n' && last != '\r';
  }

  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    int count = super.read(buffer, offset, length);
    if (count > 0) {
      last = buffer[offset + count - 1];
      read += count;
    }
    if (read > MAX_READ) {
      throw Row.tooLarge(row);
    }
    return count;
  }
}
