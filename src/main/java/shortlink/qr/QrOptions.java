package shortlink.qr;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import shortlink.domain.Rgb;
import shortlink.platform.Problem;
import shortlink.platform.Text;

/**
 * How a QR code is to be drawn.
 *
 * @param size the width and height in pixels, or null for the format's own
 */
public record QrOptions(
    boolean png,
    @Nullable Integer size,
    Rgb color,
    Rgb background,
    boolean logo,
    boolean countScans) {
  /** The query parameters that {@link #parse} reads besides {@code format}. */
  public static final List<String> NAMES =
      List.of("size", "color", "background", "logo", "countScans");

  private static final int LEAST_SIZE = 64;
  private static final int MAX_SIZE = 4_096;

  /** Paper, ink and poor light all take some contrast away. */
  private static final int LEAST_CONTRAST = 4;

  /** From query parameters, where an empty one counts as absent. */
  public static QrOptions parse(Function<String, @Nullable String> query) {
    Function<String, String> given = name -> Objects.toString(query.apply(name), "").strip();
    String format = given.apply("format");
    if (!List.of("", "svg", "png").contains(format)) {
      throw Problem.invalid("format", "Use svg or png.");
    }
    Rgb color = color("color", given, Rgb.BLACK);
    Rgb background = color("background", given, Rgb.WHITE);
    requireScannable(color, background);
    return new QrOptions(
        format.equals("png"),
        size(given.apply("size")),
        color,
        background,
        flag("logo", given),
        flag("countScans", given));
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

  private static @Nullable Integer size(String typed) {
    if (typed.isEmpty()) {
      return null;
    }
    if (!typed.matches("\\d{1,4}")
        || Integer.parseInt(typed) < LEAST_SIZE
        || Integer.parseInt(typed) > MAX_SIZE) {
      throw Problem.invalid(
          "size", "Use a size from " + LEAST_SIZE + " to " + MAX_SIZE + " pixels.");
    }
    return Integer.valueOf(typed);
  }

  private static Rgb color(String name, Function<String, String> given, Rgb fallback) {
    String typed = given.apply(name);
    return typed.isEmpty() ? fallback : Rgb.parse(name, typed);
  }

  private static boolean flag(String name, Function<String, String> given) {
    String typed = given.apply(name);
    return !typed.isEmpty() && Text.flag(name, typed);
  }
}
