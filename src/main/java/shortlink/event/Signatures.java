package shortlink.event;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import shortlink.platform.text.Secrets;

/** Secrets and signatures as Standard Webhooks specifies them. */
final class Signatures {
  private static final String PREFIX = "whsec_";

  private Signatures() {}

  /** Letters and digits are Base64 too, and 44 of them are 33 bytes. */
  static String newSecret() {
    return PREFIX + Secrets.base62(44);
  }

  /** The headers of one try, with a signature for each secret. */
  static Map<String, String> headers(
      List<String> secrets, String eventId, Instant now, String body) {
    String timestamp = String.valueOf(now.getEpochSecond());
    String signed = eventId + "." + timestamp + "." + body;
    return Map.of(
        "webhook-id", eventId,
        "webhook-timestamp", timestamp,
        "webhook-signature",
            secrets.stream().map(secret -> sign(secret, signed)).collect(joining(" ")));
  }

  private static String sign(String secret, String content) {
    byte[] key = Base64.getDecoder().decode(secret.substring(PREFIX.length()));
    return "v1,"
        + Base64.getEncoder()
            .encodeToString(new HmacUtils(HmacAlgorithms.HMAC_SHA_256, key).hmac(content));
  }
}
