package shortlink.account;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.eatthepath.otp.HmacOneTimePasswordGenerator;
import java.net.URLEncoder;
import java.security.InvalidKeyException;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import javax.crypto.spec.SecretKeySpec;
import org.apache.commons.codec.binary.Base32;
import shortlink.platform.text.Secrets;

/**
 * The key of an authenticator app, in Base32. Its codes are those of RFC 6238 with the defaults
 * that every app knows: SHA-1, six digits and steps of 30 seconds.
 */
public record Totp(String key) {
  private static final int STEP_SECONDS = 30;
  private static final HmacOneTimePasswordGenerator GENERATOR = new HmacOneTimePasswordGenerator();

  /** Has 160 bits. */
  static Totp random() {
    return new Totp(Secrets.of("ABCDEFGHIJKLMNOPQRSTUVWXYZ234567", 32));
  }

  /** The key in groups of four, for typing. */
  public String grouped() {
    return key.replaceAll("(.{4})(?!$)", "$1 ");
  }

  /** What an app reads from the QR code. It lists the key under that account. */
  public String uri(String account) {
    return "otpauth://totp/ShortLink:%s?secret=%s&issuer=ShortLink"
        .formatted(URLEncoder.encode(account, UTF_8).replace("+", "%20"), key);
  }

  /** The time step that has this code. The app's clock may be one step off, either way. */
  OptionalLong stepOf(String typed, Instant now) {
    byte[] code = typed.replaceAll("\\s", "").getBytes(UTF_8);
    long step = now.getEpochSecond() / STEP_SECONDS;
    return LongStream.of(step + 1, step, step - 1)
        .filter(near -> MessageDigest.isEqual(code, codeAt(near).getBytes(UTF_8)))
        .findFirst();
  }

  private String codeAt(long step) {
    try {
      return GENERATOR.generateOneTimePasswordString(
          new SecretKeySpec(new Base32().decode(key), GENERATOR.getAlgorithm()), step, Locale.ROOT);
    } catch (InvalidKeyException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public String toString() {
    return "Totp";
  }
}
