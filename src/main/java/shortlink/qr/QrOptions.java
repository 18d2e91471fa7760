package shortlink.qr;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import shortlink.domain.Rgb;
import shortlink.platform.http.Query;
import shortlink.platform.problem.Problem;

/**
 * How a QR code is to be drawn.
 *
 * @param size the width and height in pixels, or null for the format's own
 * @param caption whether an SVG has the address under the code
 */
public record QrOptions(
    boolean png,
    @Nullable Integer size,
    Rgb color,
    Rgb background,
    boolean logo,
    boolean countScans,
    boolean caption) {
  /** The query parameters that {@link #parse} reads besides {@code format}. */
  public static final List<String> NAMES =
      List.of("size", "color", "background", "logo", "countScans", "caption");

  private static final int LEAST_SIZE = 64;
  private static final int MAX_SIZE = 4_096;

  /** Paper, ink and poor light all take some contrast away. */
  private static final int LEAST_CONTRAST = 4;

  public static QrOptions parse(Query query) {
    String format = query.text("format");
    if (format != null && !format.matches("svg|png")) {
      throw Problem.invalid("format", "Use svg or png.");
    }
    Rgb color = query.parsed("color", typed -> Rgb.parse("color", typed), Rgb.BLACK);
    Rgb background = query.parsed("background", typed -> Rgb.parse("background", typed), Rgb.WHITE);
    requireScannable(color, background);
    boolean caption = query.flag("caption");
    if (caption && "png".equals(format)) {
      throw Problem.invalid("caption", "Only an SVG can have a caption.");
    }
    return new QrOptions(
        "png".equals(format),
        query.parsed("size", QrOptions::size),
        color,
        background,
        query.flag("logo"),
        query.flag("countScans"),
        caption);
  }

  private static void requireScannable(Rgb color, Rgb background) {
    double contrast = color.contrastWith(background);
    if (contrast < LEAST_CONTRAST) {
      throw Problem.invalid(
          "color",
          String.format(
              Locale.ROOT,
              "These colours have a contrast of %.1f to 1, and a code needs %d to 1 to scan well. Use a darker colour or a lighter background.",
              Math.floor(contrast * 10) / 10,
              LEAST_CONTRAST));
    }
    if (color.luminance() > background.luminance()) {
      throw Problem.invalid(
          "color",
          "Many scanners cannot read a light code on a dark background. Swap the two colours.");
    }
  }

  private static Integer size(String typed) {
    if (!typed.matches("\\d{1,4}")
        || Integer.parseInt(typed) < LEAST_SIZE
        || Integer.parseInt(typed) > MAX_SIZE) {
      throw Problem.invalid(
          "size", "Use a size from " + LEAST_SIZE + " to " + MAX_SIZE + " pixels.");
    }
    return Integer.valueOf(typed);
  }
}
