package shortlink.importing.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;
import shortlink.platform.problem.Problem;

/**
 * A file as text, in the encoding of its byte-order mark, the one given, or strict UTF-8. Bytes
 * that one of the first two lacks become U+FFFD, which no slug or target may hold.
 */
public record FileText(Upload file, Charset charset) {
  private static final Pattern SQL =
      Pattern.compile(
          "(?is)\\s*+(?=--|/\\*|(?:set|pragma|begin|create|insert|drop|use) )(?:.*?\\n)??"
              + "(?:insert into |create table |drop table |--[^\\n]{0,40} dump)");

  /**
   * In UTF-16, every other byte of a URL is zero. That is valid UTF-8, and would read as nonsense.
   */
  private static final Pattern WIDE = Pattern.compile("\\x00[^\\x00]\\x00");

  static FileText of(Upload file, @Nullable Charset given) throws IOException {
    byte[] first = file.from(0).readNBytes(256);
    String start = new String(first, ISO_8859_1);
    if (start.startsWith("\u00d0\u00cf\u0011\u00e0")) {
      throw unreadable(
          "This is an old .xls workbook, or one with a password. Open it, and save it as .xlsx without a password or as CSV.");
    }
    String marked = afterMark(file).getBOMCharsetName();
    if (marked == null && given != null && isRejectedRowsInUtf8(file)) {
      return new FileText(file, UTF_8);
    }
    var text =
        new FileText(
            file,
            marked != null ? Charset.forName(marked) : Objects.requireNonNullElse(given, UTF_8));
    if (SQL.matcher(text.start()).lookingAt()) {
      throw unreadable(
          "This is an SQL dump. Export the table of links, such as yourls_url, as CSV with its column names or as JSON."
              + " In phpMyAdmin, open the table, choose Export, and pick that format.");
    }
    if (marked == null && given == null) {
      if (WIDE.matcher(start).find()) {
        throw UnknownEncoding.wide(first);
      }
      if (!isUtf8(file)) {
        throw UnknownEncoding.notUtf8(file.from(0));
      }
    }
    return text;
  }

  /** Enough of the text to tell its format by. */
  String start() throws IOException {
    char[] start = new char[2 * Row.MAX_BYTES];
    return new String(start, 0, IOUtils.read(open(), start));
  }

  Reader open() throws IOException {
    return new InputStreamReader(afterMark(file), charset);
  }

  public static Problem unreadable(String detail) {
    return new Problem(400, "unreadable-file", detail);
  }

  private static BOMInputStream afterMark(Upload file) throws IOException {
    return BOMInputStream.builder()
        .setInputStream(file.from(0))
        .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
        .get();
  }

  /**
   * Rejected rows come back with the options of their file, whatever encoding that had, and an
   * editor may have dropped their mark.
   */
  private static boolean isRejectedRowsInUtf8(Upload file) throws IOException {
    return new FileText(file, UTF_8)
            .start()
            .lines()
            .limit(1)
            .anyMatch(header -> header.contains(Columns.REASON))
        && isUtf8(file);
  }

  private static boolean isUtf8(Upload file) throws IOException {
    try {
      new InputStreamReader(file.from(0), UTF_8.newDecoder()).transferTo(Writer.nullWriter());
      return true;
    } catch (CharacterCodingException notUtf8) {
      return false;
    }
  }
}
