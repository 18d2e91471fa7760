package shortlink.qr;

import java.awt.Rectangle;
import org.jspecify.annotations.Nullable;
import shortlink.domain.Logo;

/** Draws a QR code as SVG, in which a module is one unit. */
final class QrSvg {
  /** The largest type of a caption, as a share of the code's width. */
  private static final double CAPTION_SIZE = 0.08;

  private final QrGrid grid;
  private final QrOptions options;

  QrSvg(QrGrid grid, QrOptions options) {
    this.grid = grid;
    this.options = options;
  }

  /**
   * The caption stands below the margin that scanners need. Some layout programs know only {@code
   * xlink:href}.
   */
  String file(@Nullable Logo logo, @Nullable Caption caption) {
    int side = grid.side();
    int height = caption == null ? side : side + (int) Math.ceil(side * CAPTION_SIZE * 1.6);
    Integer pixels = options.size();
    String size =
        pixels == null
            ? ""
            : " width=\"%s\" height=\"%s\"".formatted(pixels, pixels * height / side);
    String content =
        logo == null
            ? ""
            : logo(
                "image xmlns:xlink=\"http://www.w3.org/1999/xlink\"", "xlink:href", logo.dataUri());
    if (caption != null) {
      double type = side * Math.min(CAPTION_SIZE, 0.92 / caption.width());
      content += caption.svg(side / 2.0, side + type * 0.85, type, options.color());
    }
    return svg(" xmlns=\"http://www.w3.org/2000/svg\"" + size, height, content);
  }

  /** For an HTML page that has the logo once, as the symbol of that id. */
  String element(@Nullable String logoId) {
    return svg(
        " class=\"code\"", grid.side(), logoId == null ? "" : logo("use", "href", "#" + logoId));
  }

  private String svg(String attributes, int height, String content) {
    return """
        <svg%3$s viewBox="0 0 %1$s %2$s" shape-rendering="crispEdges">\
        <rect width="%1$s" height="%2$s" fill="%4$s"/><path fill="%5$s" d="%6$s"/>%7$s</svg>
        """
        .formatted(
            grid.side(),
            height,
            attributes,
            options.background(),
            options.color(),
            path(grid),
            content);
  }

  /** One rectangle for each run of dark modules. */
  static String path(QrGrid grid) {
    var path = new StringBuilder();
    for (int y = 0; y < grid.side(); y++) {
      int run = 0;
      for (int x = 0; x < grid.side(); x++) {
        if (grid.isDark(x, y)) {
          run++;
        } else if (run > 0) {
          path.append('M').append(x - run).append(' ').append(y);
          path.append('h').append(run).append("v1h-").append(run).append('z');
          run = 0;
        }
      }
    }
    return path.toString();
  }

  /** Half a module stays free around the logo. */
  private String logo(String element, String attribute, String reference) {
    Rectangle box = grid.logoBox();
    return "<%s x=\"%s.5\" y=\"%s.5\" width=\"%s\" height=\"%s\" %s=\"%s\"/>"
        .formatted(element, box.x, box.y, box.width - 1, box.height - 1, attribute, reference);
  }
}
