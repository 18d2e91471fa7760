package shortlink.qr;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UProperty;
import java.util.Locale;
import shortlink.domain.Rgb;
import shortlink.platform.text.Html;

/** An address as SVG text, in a typeface whose letters are told apart and whose width is known. */
public record Caption(String text) {
  /** In multiples of the type's size. A wide character takes the room of two. */
  public double width() {
    return text.codePoints().mapToDouble(c -> isWide(c) ? 1.2 : 0.62).sum();
  }

  /** Centred on {@code x}, with its baseline at {@code y}. */
  public String svg(double x, double y, double size, Rgb color) {
    return String.format(
        Locale.ROOT,
        "<text x=\"%.2f\" y=\"%.2f\" font-size=\"%.3f\" font-family=\"DejaVu Sans Mono, Menlo, Consolas, monospace\""
            + " text-anchor=\"middle\" fill=\"%s\">%s</text>",
        x,
        y,
        size,
        color,
        Html.escape(text));
  }

  private static boolean isWide(int character) {
    int width = UCharacter.getIntPropertyValue(character, UProperty.EAST_ASIAN_WIDTH);
    return width == UCharacter.EastAsianWidth.WIDE || width == UCharacter.EastAsianWidth.FULLWIDTH;
  }
}
