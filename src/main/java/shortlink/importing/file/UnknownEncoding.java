package shortlink.importing.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import shortlink.platform.problem.Problem;

/** A file that waits for the option {@code encoding}. It brings a line by which to tell which. */
public final class UnknownEncoding extends Problem {
  /** The line as it reads in one encoding. {@code usedFor} is for people. */
  public record Reading(String encoding, String usedFor, String line) {}

  private static final List<String> USUAL =
      List.of(
          "windows-1252 Western European",
          "windows-1250 Central European",
          "windows-1251 Cyrillic",
          "windows-1253 Greek",
          "windows-1254 Turkish",
          "windows-1255 Hebrew",
          "windows-1256 Arabic",
          "windows-1257 Baltic",
          "x-MacRoman Old Macintosh",
          "windows-31j Japanese",
          "GB18030 Simplified Chinese",
          "Big5 Traditional Chinese",
          "x-windows-949 Korean",
          "UTF-8 Unicode, with damaged letters");
  private static final List<String> WIDE =
      List.of("UTF-16LE Unicode from Windows", "UTF-16BE Unicode from other systems");
  private static final int BYTES_SHOWN = 70;
  private static final int BYTES_BEFORE = 30;

  private final transient List<Reading> readings;

  private UnknownEncoding(String detail, List<String> encodings, byte[] line) {
    super(400, "ambiguous-file", detail, "encoding");
    this.readings =
        encodings.stream()
            .map(entry -> entry.split(" ", 2))
            .filter(entry -> Charset.isSupported(entry[0]))
            .map(
                entry ->
                    new Reading(
                        entry[0],
                        entry[1],
                        Cells.printable(new String(line, Charset.forName(entry[0])))))
            .toList();
  }

  static UnknownEncoding wide(byte[] start) {
    return new UnknownEncoding(
        "The file is not text, or is UTF-16 without a byte-order mark. Save it as CSV in UTF-8, or set the option encoding to UTF-16LE or UTF-16BE.",
        WIDE,
        Arrays.copyOf(start, Math.min(start.length, 2 * BYTES_SHOWN)));
  }

  /** Shows the first line that is not UTF-8, from just before its first letter beyond ASCII. */
  static UnknownEncoding notUtf8(InputStream file) throws IOException {
    var bytes = new BufferedInputStream(file);
    var line = new ByteArrayOutputStream();
    for (int next = bytes.read(); next >= 0; next = bytes.read()) {
      if (next != '\n' && next != '\r' && line.size() < Row.MAX_BYTES) {
        line.write(next);
      } else if (line.toString(UTF_8).indexOf('\ufffd') >= 0) {
        break;
      } else {
        line.reset();
      }
    }
    byte[] found = line.toByteArray();
    int from =
        Math.max(
            0,
            IntStream.range(0, found.length).filter(at -> found[at] < 0).findFirst().orElse(0)
                - BYTES_BEFORE);
    return new UnknownEncoding(
        "The file is not UTF-8, and a guess could make wrong links. Set the option encoding, such as to windows-1252 or windows-1251, or save the file as CSV in UTF-8.",
        USUAL,
        Arrays.copyOfRange(found, from, Math.min(found.length, from + BYTES_SHOWN)));
  }

  public List<Reading> readings() {
    return readings;
  }
}
