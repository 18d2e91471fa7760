package shortlink.qr;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import org.jspecify.annotations.Nullable;
import shortlink.domain.Domain;
import shortlink.domain.Logo;
import shortlink.link.model.LinkName;
import shortlink.platform.problem.Problem;

/**
 * A short link as a QR code. Making one refuses what could not be scanned; only {@link #bytes}
 * draws it.
 */
public final class QrImage {
  private static final int LEAST_PIXELS_PER_MODULE = 2;

  private final String text;
  private final QrOptions options;
  private final @Nullable Logo logo;
  private final @Nullable BufferedImage logoImage;
  private final QrGrid grid;

  public QrImage(LinkName name, QrOptions options) {
    this.text = name.shortUrl() + (options.countScans() ? "?" + ScanMarker.NAME : "");
    this.options = options;
    this.logo = options.logo() ? logoOf(name.domain()) : null;
    this.logoImage = logo == null ? null : logo.image();
    this.grid = new QrGrid(text, logoImage);
    int least = grid.side() * LEAST_PIXELS_PER_MODULE;
    Integer size = options.size();
    if (size != null && size < least) {
      throw Problem.invalid("size", "This code needs a size of at least " + least + " pixels.");
    }
  }

  /** What a scanner reads. */
  public String text() {
    return text;
  }

  public String mediaType() {
    return options.png() ? "image/png" : "image/svg+xml";
  }

  public byte[] bytes() {
    return options.png() ? new QrPng(grid, options).draw(logoImage) : svg().getBytes(UTF_8);
  }

  private static Logo logoOf(Domain domain) {
    Logo logo = domain.branding().logo();
    if (logo == null) {
      throw Problem.invalid(
          "logo", domain.host() + " has no logo. An admin can add one under Domains.");
    }
    return logo;
  }

  private String svg() {
    var path = new StringBuilder();
    for (int y = 0; y < grid.side(); y++) {
      for (int x = 0; x < grid.side(); x++) {
        if (grid.isDark(x, y)) {
          path.append('M').append(x).append(' ').append(y).append("h1v1h-1z");
        }
      }
    }
    String size =
        options.size() == null ? "" : " width=\"%1$s\" height=\"%1$s\"".formatted(options.size());
    return """
        <svg xmlns="http://www.w3.org/2000/svg"%2$s viewBox="0 0 %1$s %1$s" shape-rendering="crispEdges">\
        <rect width="%1$s" height="%1$s" fill="%3$s"/><path fill="%4$s" d="%5$s"/>%6$s</svg>
        """
        .formatted(
            grid.side(),
            size,
            options.background(),
            options.color(),
            path,
            logo == null ? "" : svgImage(logo));
  }

  /**
   * Half a module stays free around the logo. Some layout programs know only the older {@code
   * xlink:href}.
   */
  private String svgImage(Logo shown) {
    Rectangle box = grid.logoBox();
    return "<image xmlns:xlink=\"http://www.w3.org/1999/xlink\" x=\"%s.5\" y=\"%s.5\" width=\"%s\" height=\"%s\" xlink:href=\"%s\"/>"
        .formatted(box.x, box.y, box.width - 1, box.height - 1, shown.dataUri());
  }
}
