package shortlink.testing;

import com.google.zxing.BinaryBitmap;
import com.google.zxing.DecodeHintType;
import com.google.zxing.Result;
import com.google.zxing.client.j2se.BufferedImageLuminanceSource;
import com.google.zxing.common.HybridBinarizer;
import com.google.zxing.qrcode.QRCodeReader;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.Map;
import java.util.function.IntBinaryOperator;
import javax.imageio.ImageIO;

/** Makes image files, and reads those that the service draws. */
public final class Pictures {
  private Pictures() {}

  public static byte[] file(String format, int width, int height, IntBinaryOperator colorAt) {
    var image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        image.setRGB(x, y, colorAt.applyAsInt(x, y));
      }
    }
    var bytes = new ByteArrayOutputStream();
    Fixtures.io(() -> ImageIO.write(image, format, bytes));
    return bytes.toByteArray();
  }

  /** A PNG in one colour. */
  public static byte[] plain(int color) {
    return file("png", 120, 120, (x, y) -> color);
  }

  public static BufferedImage read(byte[] file) {
    return Fixtures.io(() -> ImageIO.read(new ByteArrayInputStream(file)));
  }

  public static int colorInTheMiddle(byte[] file) {
    BufferedImage image = read(file);
    return image.getRGB(image.getWidth() / 2, image.getHeight() / 2) & 0xffffff;
  }

  /**
   * The image is nothing but the code. Searching it, as in a photograph, misses a few valid codes.
   */
  public static Result scan(byte[] file) {
    var pixels =
        new BinaryBitmap(new HybridBinarizer(new BufferedImageLuminanceSource(read(file))));
    return Fixtures.io(
        () -> new QRCodeReader().decode(pixels, Map.of(DecodeHintType.PURE_BARCODE, true)));
  }
}
