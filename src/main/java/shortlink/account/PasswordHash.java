package shortlink.account;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.text.Normalizer;
import java.util.Base64;
import java.util.concurrent.Semaphore;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import shortlink.platform.problem.TooManyRequests;
import shortlink.platform.text.Secrets;

/**
 * A password under PBKDF2-HMAC-SHA256, at the strength that OWASP recommends.
 *
 * @param stored {@code pbkdf2-sha256$iterations$salt$hash}, so that the strength can rise later
 */
public record PasswordHash(String stored) {
  private static final int ITERATIONS = 600_000;

  /** Each waiting request holds a server thread, which redirects need too. */
  static final int MAX_WAITING = 32;

  /** Hashing gets half of the cores at most, so that redirects keep the rest. */
  static final Semaphore PERMITS =
      new Semaphore(Math.max(1, Runtime.getRuntime().availableProcessors() / 2), true);

  /** Slow by design: call it while holding no connection. */
  public static PasswordHash of(String password) {
    return new PasswordHash(derive(password, ITERATIONS, Secrets.base62(22)));
  }

  public boolean matches(String password) {
    String[] parts = stored.split("\\$");
    String attempt = derive(password, Integer.parseInt(parts[1]), parts[2]);
    return MessageDigest.isEqual(attempt.getBytes(UTF_8), stored.getBytes(UTF_8));
  }

  private static String derive(String password, int iterations, String salt) {
    // Keyboards differ in how they compose accented letters.
    char[] typed = Normalizer.normalize(password, Normalizer.Form.NFC).toCharArray();
    if (PERMITS.getQueueLength() >= MAX_WAITING) {
      throw new TooManyRequests(5);
    }
    PERMITS.acquireUninterruptibly();
    try {
      byte[] hash =
          SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
              .generateSecret(new PBEKeySpec(typed, salt.getBytes(UTF_8), iterations, 256))
              .getEncoded();
      return "pbkdf2-sha256$"
          + iterations
          + "$"
          + salt
          + "$"
          + Base64.getEncoder().encodeToString(hash);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    } finally {
      PERMITS.release();
    }
  }

  @Override
  public String toString() {
    return "PasswordHash[hidden]";
  }
}
