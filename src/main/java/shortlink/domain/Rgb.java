package shortlink.domain;

import java.util.Locale;
import shortlink.platform.json.TextValue;
import shortlink.platform.problem.Problem;

/** A colour, written as {@code #rrggbb} in lower case. */
public record Rgb(String hex) implements TextValue {
  public static final Rgb BLACK = new Rgb("#000000");
  public static final Rgb WHITE = new Rgb("#ffffff");

  /**
   * Takes three or six hexadecimal digits. The number sign is optional, since a URL must encode it.
   */
  public static Rgb parse(String field, String typed) {
    String digits = typed.strip().replaceFirst("^#", "").toLowerCase(Locale.ROOT);
    if (!digits.matches("\\p{XDigit}{3}|\\p{XDigit}{6}")) {
      throw Problem.invalid(field, "Use a colour in hexadecimal, such as 1a237e or #1a237e.");
    }
    return new Rgb("#" + (digits.length() == 3 ? digits.replaceAll("\\w", "$0$0") : digits));
  }

  public int bits() {
    return Integer.parseInt(hex.substring(1), 16);
  }

  /** The relative luminance of WCAG, from 0 for black to 1 for white. */
  public double luminance() {
    int bits = bits();
    return 0.2126 * linear(bits >> 16)
        + 0.7152 * linear((bits >> 8) & 0xff)
        + 0.0722 * linear(bits & 0xff);
  }

  /** The contrast ratio of WCAG, from 1 to 21. */
  public double contrastWith(Rgb other) {
    double ratio = (luminance() + 0.05) / (other.luminance() + 0.05);
    return Math.max(ratio, 1 / ratio);
  }

  /**
   * Black or white, whichever is easier to read on this colour. One of them always reaches 4.5 to
   * 1.
   */
  public Rgb readableText() {
    return contrastWith(WHITE) >= contrastWith(BLACK) ? WHITE : BLACK;
  }

  @Override
  public String toString() {
    return hex;
  }

  private static double linear(int channel) {
    double share = channel / 255.0;
    return share <= 0.04045 ? share / 12.92 : Math.pow((share + 0.055) / 1.055, 2.4);
  }
}
