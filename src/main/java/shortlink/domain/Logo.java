package shortlink.domain;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Base64;
import java.util.Iterator;
import java.util.Locale;
import java.util.Set;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.MemoryCacheImageInputStream;
import shortlink.platform.json.TextValue;
import shortlink.platform.problem.Problem;

/**
 * A domain's logo, as a PNG in Base64. It is drawn anew from the pixels of an upload, so no byte
 * that was uploaded is ever served, and it is small enough for every visitor page to carry it.
 */
public record Logo(String base64) implements TextValue {
  /** With a form around it, this is still less than nginx lets through. */
  public static final int MAX_UPLOAD_BYTES = 1_000_000;

  static final int MAX_BYTES = 24 * 1024;
  private static final int MAX_UPLOAD_PIXELS = 4_096;
  private static final int MAX_PIXELS = 512;
  private static final Set<String> FORMATS = Set.of("png", "jpeg", "gif");

  /** Reads a PNG, JPEG or GIF, of which an animation gives its first frame. */
  public static Logo from(InputStream upload) throws IOException {
    byte[] bytes = upload.readNBytes(MAX_UPLOAD_BYTES + 1);
    if (bytes.length > MAX_UPLOAD_BYTES) {
      throw tooLarge();
    }
    return Images.withPermit(() -> shrunk(decode(bytes)));
  }

  private static Logo shrunk(BufferedImage image) {
    int side = Math.min(MAX_PIXELS, Math.max(image.getWidth(), image.getHeight()));
    while (true) {
      byte[] png = Images.png(Images.fitted(image, side, side));
      if (png.length <= MAX_BYTES) {
        return new Logo(Base64.getEncoder().encodeToString(png));
      }
      side = side * 7 / 8;
    }
  }

  public static Problem tooLarge() {
    return new Problem(
        413, "too-large", "A logo may be at most 1 MB. Save it at a smaller size.", "logo");
  }

  public byte[] png() {
    return Base64.getDecoder().decode(base64);
  }

  public BufferedImage image() {
    return decode(png());
  }

  public String dataUri() {
    return "data:image/png;base64," + base64;
  }

  @Override
  public String toString() {
    return base64;
  }

  private static BufferedImage decode(byte[] bytes) {
    try (var input = new MemoryCacheImageInputStream(new ByteArrayInputStream(bytes))) {
      Iterator<ImageReader> readers = ImageIO.getImageReaders(input);
      ImageReader reader = readers.hasNext() ? readers.next() : null;
      if (reader == null || !FORMATS.contains(reader.getFormatName().toLowerCase(Locale.ROOT))) {
        throw Problem.invalid(
            "logo",
            "Use a PNG, JPEG or GIF file. SVG is not taken, because it can hold scripts: export it as a PNG first.");
      }
      try {
        reader.setInput(input, true, true);
        return firstFrame(reader);
      } finally {
        reader.dispose();
      }
    } catch (Problem refusal) {
      throw refusal;
    } catch (IOException | RuntimeException damaged) {
      throw Problem.invalid("logo", "This image is damaged. Save it again as a PNG.");
    }
  }

  /**
   * A tiny file can describe a huge image, so the size is read first and a large one is thinned out
   * as it is decoded.
   */
  private static BufferedImage firstFrame(ImageReader reader) throws IOException {
    int side = Math.max(reader.getWidth(0), reader.getHeight(0));
    if (side > MAX_UPLOAD_PIXELS) {
      throw Problem.invalid(
          "logo", "A logo may be at most 4,096 pixels wide and high. Save it at a smaller size.");
    }
    int step = Math.ceilDiv(side, 2 * MAX_PIXELS);
    ImageReadParam thinned = reader.getDefaultReadParam();
    thinned.setSourceSubsampling(step, step, 0, 0);
    return reader.read(0, thinned);
  }
}
