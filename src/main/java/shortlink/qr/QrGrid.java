package shortlink.qr;

import io.nayuki.qrcodegen.DataTooLongException;
import io.nayuki.qrcodegen.QrCode;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import org.jspecify.annotations.Nullable;
import shortlink.platform.problem.Problem;

/** The modules of a QR code, with the margin that scanners need and with room for a logo. */
final class QrGrid {
  private static final int MARGIN = 4;

  /**
   * A logo hides at most this share of the code. The highest error correction mends 30%, which
   * leaves room for wear.
   */
  private static final double LOGO_AREA = 0.09;

  /** A longer logo would reach the corner patterns of a small code. */
  private static final double LOGO_LENGTH = 0.42;

  private final QrCode code;
  private final Rectangle logoBox;

  QrGrid(String text, @Nullable BufferedImage logo) {
    try {
      code = QrCode.encodeText(text, logo == null ? QrCode.Ecc.MEDIUM : QrCode.Ecc.HIGH);
    } catch (DataTooLongException e) {
      throw Problem.invalid(
          "logo", "This short link is too long for a QR code with a logo. Leave the logo out.");
    }
    logoBox = logo == null ? new Rectangle() : boxFor((double) logo.getWidth() / logo.getHeight());
  }

  /** The width and height in modules. */
  int side() {
    return code.size + 2 * MARGIN;
  }

  /** The modules in the middle that are left blank. */
  Rectangle logoBox() {
    return logoBox;
  }

  /** False outside the grid. */
  boolean isDark(int x, int y) {
    return code.getModule(x - MARGIN, y - MARGIN) && !logoBox.contains(x, y);
  }

  private Rectangle boxFor(double proportion) {
    int width = modules(Math.sqrt(LOGO_AREA * proportion));
    int height = modules(Math.sqrt(LOGO_AREA / proportion));
    return new Rectangle((side() - width) / 2, (side() - height) / 2, width, height);
  }

  /** Odd, as the code's own size is, so that the box is centred. */
  private int modules(double share) {
    int most = (int) (Math.min(share, LOGO_LENGTH) * code.size);
    return Math.max(3, most % 2 == 1 ? most : most - 1);
  }
}
