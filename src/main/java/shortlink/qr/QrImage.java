package shortlink.qr;

import static java.nio.charset.StandardCharsets.UTF_8;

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

  private final LinkName name;
  private final String text;
  private final QrOptions options;
  private final @Nullable Logo logo;
  private final @Nullable BufferedImage logoImage;
  private final QrGrid grid;

  public QrImage(LinkName name, QrOptions options) {
    this.name = name;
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
    if (options.png()) {
      return new QrPng(grid, options).draw(logoImage);
    }
    Caption caption = options.caption() ? new Caption(name.readable()) : null;
    return new QrSvg(grid, options).file(logo, caption).getBytes(UTF_8);
  }

  /** As an element of an HTML page, which has the logo as the symbol of that id. */
  public String svgElement(String logoId) {
    return new QrSvg(grid, options).element(logo == null ? null : logoId);
  }

  /** The width in modules, with the margin. */
  public int modules() {
    return grid.side();
  }

  private static Logo logoOf(Domain domain) {
    Logo logo = domain.branding().logo();
    if (logo == null) {
      throw Problem.invalid(
          "logo", domain.host() + " has no logo. An admin can add one under Domains.");
    }
    return logo;
  }
}
