package shortlink.idempotency;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.List;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import shortlink.platform.json.Json;

/**
 * Names a request and seals its answer. An answer may hold a new API key or a sign-in's token, so
 * it is encrypted under a key that only the caller can derive again.
 */
public final class RequestKey {
  private static final int NONCE_BYTES = 12;
  private static final int TAG_BITS = 128;
  private static final SecureRandom RANDOM = new SecureRandom();

  private final byte[] id;
  private final SecretKeySpec key;

  /** The same parts give the same key. One of them must be a secret that is stored nowhere. */
  public RequestKey(String... parts) {
    var derive =
        new HmacUtils(HmacAlgorithms.HMAC_SHA_256, Json.text(List.of(parts)).getBytes(UTF_8));
    id = derive.hmac("id");
    key = new SecretKeySpec(derive.hmac("answer"), "AES");
  }

  byte[] id() {
    return id.clone();
  }

  byte[] seal(String answer) {
    var nonce = new byte[NONCE_BYTES];
    RANDOM.nextBytes(nonce);
    byte[] sealed = crypt(Cipher.ENCRYPT_MODE, nonce, answer.getBytes(UTF_8));
    return ByteBuffer.allocate(NONCE_BYTES + sealed.length).put(nonce).put(sealed).array();
  }

  String open(byte[] stored) {
    byte[] sealed = Arrays.copyOfRange(stored, NONCE_BYTES, stored.length);
    return new String(
        crypt(Cipher.DECRYPT_MODE, Arrays.copyOf(stored, NONCE_BYTES), sealed), UTF_8);
  }

  private byte[] crypt(int mode, byte[] nonce, byte[] input) {
    try {
      Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
      cipher.init(mode, key, new GCMParameterSpec(TAG_BITS, nonce));
      return cipher.doFinal(input);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }
}
