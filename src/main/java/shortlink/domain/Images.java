package shortlink.domain;

import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import shortlink.platform.problem.Problem;

/** Scales and encodes the images of logos and QR codes. */
public final class Images {
  private static final Semaphore PERMITS = new Semaphore(2, true);
  private static final int SECONDS_TO_WAIT = 20;

  private Images() {}

  /**
   * Runs work that holds a large image. That may take 10 MB, so only two run at once, however many
   * requests there are.
   */
  public static <T> T withPermit(Supplier<T> work) {
    try {
      if (!PERMITS.tryAcquire(SECONDS_TO_WAIT, TimeUnit.SECONDS)) {
        throw Problem.busy();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Problem.busy();
    }
    try {
      return work.get();
    } finally {
      PERMITS.release();
    }
  }

  /** The image at the largest size that fits the box, in its own proportions. */
  public static BufferedImage fitted(BufferedImage image, int boxWidth, int boxHeight) {
    double scale =
        Math.min((double) boxWidth / image.getWidth(), (double) boxHeight / image.getHeight());
    int width = Math.max(1, (int) Math.round(image.getWidth() * scale));
    int height = Math.max(1, (int) Math.round(image.getHeight() * scale));
    BufferedImage result = image;
    do {
      // Interpolation looks only at neighbours, so a step of more than a half would skip pixels.
      result =
          redrawn(
              result,
              Math.max(width, result.getWidth() / 2),
              Math.max(height, result.getHeight() / 2));
    } while (result.getWidth() != width || result.getHeight() != height);
    return result;
  }

  public static byte[] png(BufferedImage image) {
    var bytes = new ByteArrayOutputStream();
    // ImageIO would otherwise go through a temporary file.
    try (var output = new MemoryCacheImageOutputStream(bytes)) {
      ImageIO.write(image, "png", output);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static BufferedImage redrawn(BufferedImage image, int width, int height) {
    var result = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
    Graphics2D canvas = result.createGraphics();
    canvas.setRenderingHint(
        RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR);
    canvas.drawImage(image, 0, 0, width, height, null);
    canvas.dispose();
    return result;
  }
}
