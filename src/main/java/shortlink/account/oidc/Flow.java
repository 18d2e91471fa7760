package shortlink.account.oidc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.EncryptionMethod;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWEAlgorithm;
import com.nimbusds.jose.JWEHeader;
import com.nimbusds.jose.JWEObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.DirectDecrypter;
import com.nimbusds.jose.crypto.DirectEncrypter;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import shortlink.platform.json.Json;
import shortlink.platform.text.Secrets;

/**
 * The state of one OpenID Connect sign-in. It travels in the {@code state} parameter, sealed under
 * a key that is derived from the browser's cookie. So only that browser can finish it, on any node,
 * several tabs do not disturb each other, and nothing is stored for a stranger.
 *
 * @param verifier the secret of PKCE
 * @param next the dashboard page to return to
 * @param invitation the token of the one-time link that is being accepted, or empty
 * @param linking whether a signed-in user is linking their account
 */
public record Flow(
    String nonce,
    String verifier,
    Instant expiresAt,
    String next,
    String invitation,
    boolean linking) {
  private static final Duration LIFETIME = Duration.ofMinutes(15);

  /** Providers limit the length of the state. */
  private static final int MAX_NEXT_LENGTH = 500;

  public static Flow start(Instant now, String next, String invitation, boolean linking) {
    return new Flow(
        Secrets.base62(22),
        Secrets.base62(43),
        now.plus(LIFETIME),
        next.length() > MAX_NEXT_LENGTH ? "" : next,
        invitation,
        linking);
  }

  /** Empty unless the state was sealed for this cookie. */
  public static Optional<Flow> open(String state, String cookie) {
    if (cookie.isEmpty()) {
      return Optional.empty();
    }
    try {
      JWEObject sealed = JWEObject.parse(state);
      sealed.decrypt(new DirectDecrypter(key(cookie)));
      return Optional.of(Json.read(sealed.getPayload().toString(), Flow.class));
    } catch (ParseException | JOSEException | RuntimeException notOurs) {
      return Optional.empty();
    }
  }

  public String seal(String cookie) {
    var sealed =
        new JWEObject(
            new JWEHeader(JWEAlgorithm.DIR, EncryptionMethod.A256GCM),
            new Payload(Json.text(this)));
    try {
      sealed.encrypt(new DirectEncrypter(key(cookie)));
    } catch (JOSEException e) {
      throw new IllegalStateException(e);
    }
    return sealed.serialize();
  }

  private static byte[] key(String cookie) {
    return DigestUtils.sha256(("oidc state " + cookie).getBytes(UTF_8));
  }

  @Override
  public String toString() {
    return "Flow[hidden]";
  }
}
