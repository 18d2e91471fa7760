package shortlink.print;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shortlink.platform.http.Query;
import shortlink.platform.problem.Problem;

/** Where labels stand on a page, and how large their parts are. Every length is in millimetres. */
public record SheetLayout(Axis across, Axis down, boolean address, boolean title) {
  /** The query parameters that {@link #parse} reads besides {@code caption}. */
  public static final List<String> NAMES =
      List.of("paper", "width", "height", "left", "top", "columnGap", "rowGap", "titles");

  static final double PADDING = 1.5;

  /** Below this, a phone's camera or an office printer loses modules. */
  private static final double LEAST_MODULE = 0.4;

  /** The makers of label sheets round their measures. */
  private static final double TOLERANCE = 0.6;

  /** One direction of the grid. {@code margin} is before the first label. */
  public record Axis(double page, double label, double gap, double margin, int count) {
    /** Without a margin, the labels are centred. With one, as much is left at the other end. */
    private static Axis of(
        String field, double page, double label, double gap, @Nullable Double margin) {
      double room = page - 2 * Objects.requireNonNullElse(margin, 0.0);
      int count = (int) ((room + gap + TOLERANCE) / (label + gap));
      if (count < 1) {
        throw Problem.invalid(field, "With these margins, no such label fits on the paper.");
      }
      double rest = page - count * (label + gap) + gap;
      return new Axis(page, label, gap, margin != null ? margin : Math.max(0, rest / 2), count);
    }
  }

  public static SheetLayout parse(Query query, boolean address) {
    double width = Objects.requireNonNullElse(millimetres(query, "width", 10), 60.0);
    double height = Objects.requireNonNullElse(millimetres(query, "height", 10), 65.0);
    boolean title = query.flag("titles");
    SheetLayout layout =
        switch (query.parsed("paper", typed -> typed, "a4")) {
          case "a4" ->
              new SheetLayout(across(query, 210, width), down(query, 297, height), address, title);
          case "letter" ->
              new SheetLayout(
                  across(query, 215.9, width), down(query, 279.4, height), address, title);
          case "label" ->
              new SheetLayout(
                  new Axis(width, width, 0, 0, 1),
                  new Axis(height, height, 0, 0, 1),
                  address,
                  title);
          default -> throw Problem.invalid("paper", "Use a4, letter or label.");
        };
    if (layout.code() < 3) {
      throw Problem.invalid("height", "This label has no room for a code above its text.");
    }
    return layout;
  }

  private static Axis across(Query query, double page, double label) {
    double gap = Objects.requireNonNullElse(millimetres(query, "columnGap", 0), 0.0);
    return Axis.of("width", page, label, gap, millimetres(query, "left", 0));
  }

  private static Axis down(Query query, double page, double label) {
    double gap = Objects.requireNonNullElse(millimetres(query, "rowGap", 0), 0.0);
    return Axis.of("height", page, label, gap, millimetres(query, "top", 0));
  }

  private static @Nullable Double millimetres(Query query, String name, int least) {
    String typed = query.text(name);
    if (typed == null) {
      return null;
    }
    double length =
        typed.matches("\\d{1,3}([.,]\\d{1,3})?") ? Double.parseDouble(typed.replace(',', '.')) : -1;
    if (length < least) {
      throw Problem.invalid(
          name, "Use a length from " + least + " to 999 millimetres, such as 63.5.");
    }
    return length;
  }

  public int perPage() {
    return across.count() * down.count();
  }

  /** The height of a line of text. */
  double line() {
    return Math.clamp(Math.min(across.label(), down.label()) * 0.07, 2.8, 12);
  }

  int titleLines() {
    return !title ? 0 : down.label() >= 50 ? 2 : 1;
  }

  /** The width of a code, with the margin that scanners need. */
  public double code() {
    double text = line() * (titleLines() + (address ? 1 : 0));
    return Math.min(across.label(), down.label() - text) - 2 * PADDING;
  }

  /** Why the pack's codes may not scan at this size, or empty. */
  public String warning(PrintPack pack) {
    double needed = pack.mostModules() * LEAST_MODULE;
    return code() >= needed
        ? ""
        : String.format(
            Locale.ROOT,
            "At %.1f mm, a code may be too small to scan. These need %.1f mm. Use larger labels, or leave out the logo or the text.",
            code(),
            needed);
  }
}
