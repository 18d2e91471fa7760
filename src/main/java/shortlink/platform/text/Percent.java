package shortlink.platform.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.HexFormat;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Percent-encoding as browsers do it. Library codecs treat {@code +} as a space, re-encode {@code
 * %} or refuse a lone one, and each of those would change where a link leads.
 */
public final class Percent {
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private Percent() {}

  /** Encodes spaces, controls and non-ASCII as UTF-8, and leaves every other byte as it is. */
  public static String encode(String text) {
    if (Text.isPrintableAscii(text) && text.indexOf(' ') < 0) {
      return text;
    }
    byte[] bytes = text.getBytes(UTF_8);
    var encoded = new StringBuilder(bytes.length);
    for (byte b : bytes) {
      if (b > ' ' && b < 0x7f) {
        encoded.append((char) b);
      } else {
        encoded.append('%').append(HEX.toHexDigits(b));
      }
    }
    return encoded.toString();
  }

  /** For a request's query, in which the server makes one character of each unescaped byte. */
  public static @Nullable String encodeBytes(@Nullable String raw) {
    return raw == null || Text.isPrintableAscii(raw)
        ? raw
        : raw.chars()
            .mapToObj(b -> b < 0x80 ? Character.toString(b) : "%" + HEX.toHexDigits((byte) b))
            .collect(Collectors.joining());
  }

  /** A lone {@code %} stands for itself, and bytes that are not UTF-8 become U+FFFD. */
  public static String decode(String text) {
    if (Text.isPrintableAscii(text) && text.indexOf('%') < 0) {
      return text;
    }
    byte[] bytes = text.getBytes(UTF_8);
    var decoded = new ByteArrayOutputStream(bytes.length);
    int i = 0;
    while (i < bytes.length) {
      boolean escape =
          bytes[i] == '%'
              && i + 2 < bytes.length
              && HexFormat.isHexDigit(bytes[i + 1])
              && HexFormat.isHexDigit(bytes[i + 2]);
      decoded.write(
          escape
              ? HexFormat.fromHexDigit(bytes[i + 1]) << 4 | HexFormat.fromHexDigit(bytes[i + 2])
              : bytes[i]);
      i += escape ? 3 : 1;
    }
    return decoded.toString(UTF_8);
  }
}
