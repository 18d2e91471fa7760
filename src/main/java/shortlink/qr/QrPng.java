package shortlink.qr;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.DataBufferByte;
import java.awt.image.DirectColorModel;
import java.awt.image.IndexColorModel;
import java.awt.image.Raster;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shortlink.domain.Images;

/**
 * Draws a QR code in pixels. Every module has the same whole number of them, and the margin takes
 * what is left.
 */
final class QrPng {
  private static final int LEAST_DEFAULT_PIXELS = 1_024;

  private final QrGrid grid;
  private final QrOptions options;
  private final int pixels;
  private final int scale;

  /** The module that each row or column of pixels lies in. */
  private final int[] modules;

  QrPng(QrGrid grid, QrOptions options) {
    this.grid = grid;
    this.options = options;
    this.pixels =
        Objects.requireNonNullElse(
            options.size(), Math.ceilDiv(LEAST_DEFAULT_PIXELS, grid.side()) * grid.side());
    this.scale = pixels / grid.side();
    int spare = (pixels % grid.side()) / 2;
    this.modules = IntStream.range(0, pixels).map(at -> Math.floorDiv(at - spare, scale)).toArray();
  }

  byte[] draw(@Nullable BufferedImage logo) {
    return Images.withPermit(() -> Images.png(logo == null ? inTwoColors() : withLogo(logo)));
  }

  private BufferedImage inTwoColors() {
    int[] palette = {options.color().bits(), options.background().bits()};
    var image =
        new BufferedImage(
            pixels,
            pixels,
            BufferedImage.TYPE_BYTE_BINARY,
            new IndexColorModel(1, 2, palette, 0, false, -1, DataBuffer.TYPE_BYTE));
    byte[] bits = ((DataBufferByte) image.getRaster().getDataBuffer()).getData();
    int stride = bits.length / pixels;
    var row = new int[pixels];
    for (int y = 0; y < pixels; y++) {
      int module = modules[y];
      if (y > 0 && module == modules[y - 1]) {
        System.arraycopy(bits, (y - 1) * stride, bits, y * stride, stride);
      } else {
        Arrays.setAll(row, x -> grid.isDark(modules[x], module) ? 0 : 1);
        image.getRaster().setPixels(0, y, pixels, 1, row);
      }
    }
    return image;
  }

  private BufferedImage withLogo(BufferedImage logo) {
    Rectangle box = grid.logoBox();
    BufferedImage shown =
        onBackground(Images.fitted(logo, (box.width - 1) * scale, (box.height - 1) * scale));
    var logoArea =
        new Rectangle(
            (pixels - shown.getWidth()) / 2,
            (pixels - shown.getHeight()) / 2,
            shown.getWidth(),
            shown.getHeight());
    int dark = options.color().bits();
    int light = options.background().bits();
    return computed(
        (x, y) ->
            logoArea.contains(x, y)
                ? shown.getRGB(x - logoArea.x, y - logoArea.y)
                : grid.isDark(modules[x], modules[y]) ? dark : light);
  }

  private BufferedImage onBackground(BufferedImage logo) {
    var opaque = new BufferedImage(logo.getWidth(), logo.getHeight(), BufferedImage.TYPE_INT_RGB);
    Graphics2D canvas = opaque.createGraphics();
    canvas.drawImage(logo, 0, 0, new Color(options.background().bits()), null);
    canvas.dispose();
    return opaque;
  }

  /**
   * An image that works out each pixel when the encoder asks for it. Stored, the largest would take
   * 64 MB.
   */
  private BufferedImage computed(IntBinaryOperator colorAt) {
    DataBuffer buffer =
        new DataBuffer(DataBuffer.TYPE_INT, pixels * pixels) {
          @Override
          public int getElem(int bank, int index) {
            return colorAt.applyAsInt(index % pixels, index / pixels);
          }

          @Override
          public void setElem(int bank, int index, int value) {
            throw new UnsupportedOperationException("The image is read-only.");
          }
        };
    var rgb = new DirectColorModel(24, 0xff0000, 0xff00, 0xff);
    return new BufferedImage(
        rgb,
        Raster.createWritableRaster(rgb.createCompatibleSampleModel(pixels, pixels), buffer, null),
        false,
        null);
  }
}
