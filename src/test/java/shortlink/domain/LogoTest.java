package shortlink.domain;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import shortlink.platform.problem.Problem;
import shortlink.testing.Fixtures;
import shortlink.testing.Pictures;

class LogoTest {
  @Test
  void everyFormatBecomesAPngInItsProportionsWithoutTheUploadsBytes() {
    for (String format : List.of("png", "jpeg", "gif")) {
      var upload = new ByteArrayOutputStream();
      upload.writeBytes(Pictures.file(format, 1_500, 500, (x, y) -> 0x3366cc));
      upload.writeBytes("<script>alert(1)</script>".getBytes(UTF_8));

      Logo logo = from(upload.toByteArray());

      assertThat(new String(logo.png(), ISO_8859_1)).contains("PNG").doesNotContain("script");
      BufferedImage image = Pictures.read(logo.png());
      assertThat(List.of(image.getWidth(), image.getHeight())).containsExactly(512, 171);
    }
  }

  @Test
  void aPhotographShrinksUntilAPageCanCarryIt() {
    var random = new Random(1);
    assertThat(from(Pictures.file("png", 500, 500, (x, y) -> random.nextInt())).png().length)
        .isBetween(Logo.MAX_BYTES / 2, Logo.MAX_BYTES);
  }

  @Test
  void refusalsSayWhatToDo() {
    assertThatThrownBy(() -> from("<svg xmlns='http://www.w3.org/2000/svg'/>".getBytes(UTF_8)))
        .hasMessageContaining("export it as a PNG");
    assertThatThrownBy(() -> from(Pictures.file("bmp", 9, 9, (x, y) -> 0)))
        .hasMessageContaining("Use a PNG");
    assertThatThrownBy(() -> from(new byte[0])).hasMessageContaining("Use a PNG");
    assertThatThrownBy(() -> from(Arrays.copyOf(Pictures.plain(0), 50)))
        .hasMessageContaining("damaged");
    assertThatThrownBy(() -> from(new byte[Logo.MAX_UPLOAD_BYTES + 1]))
        .hasMessageContaining("1 MB");
    byte[] huge = Pictures.plain(0);
    ByteBuffer.wrap(huge).putInt(16, 40_000).putInt(20, 40_000);
    assertThatThrownBy(() -> from(huge)).hasMessageContaining("4,096 pixels");
  }

  @Test
  void aFileWithAnyByteChangedIsReadOrRefused() {
    var random = new Random(2);
    for (int round = 0; round < 300; round++) {
      byte[] file =
          Pictures.file(
              List.of("png", "jpeg", "gif").get(round % 3), 16, 16, (x, y) -> x * y * 65_000);
      file[random.nextInt(file.length)] = (byte) random.nextInt();
      try {
        assertThat(Pictures.read(from(file).png()).getWidth()).isBetween(1, 512);
      } catch (Problem refusal) {
        assertThat(refusal.field()).isEqualTo("logo");
      }
    }
  }

  @Test
  void textIsReadableOnEveryColour() {
    assertThat(Rgb.parse("color", " #777 ").contrastWith(Rgb.WHITE)).isBetween(4.47, 4.49);
    for (int bits = 0; bits <= 0xfff; bits++) {
      Rgb color = Rgb.parse("color", "%03X".formatted(bits));
      assertThat(color.contrastWith(color.readableText())).isGreaterThanOrEqualTo(4.5);
    }
  }

  private static Logo from(byte[] file) {
    return Fixtures.io(() -> Logo.from(new ByteArrayInputStream(file)));
  }
}
