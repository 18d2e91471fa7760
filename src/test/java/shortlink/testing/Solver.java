package shortlink.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.json.JsonObject;
import java.util.Base64;
import java.util.stream.LongStream;
import org.apache.commons.codec.digest.DigestUtils;

/** Answers a captcha as the manual describes, without ALTCHA's library. */
public final class Solver {
  private Solver() {}

  public static String solve(JsonObject challenge) {
    return encode(answer(challenge));
  }

  /** The challenge with its {@code number}. */
  public static JsonOutput answer(JsonObject challenge) {
    String salt = challenge.getString("salt");
    String hash = challenge.getString("challenge");
    long number =
        LongStream.rangeClosed(0, challenge.getInt("maxnumber"))
            .filter(n -> DigestUtils.sha256Hex(salt + n).equals(hash))
            .findFirst()
            .orElseThrow();
    var answer = new JsonOutput();
    challenge.forEach(answer::put);
    return answer.put("number", number);
  }

  public static String encode(JsonOutput answer) {
    return Base64.getEncoder().encodeToString(answer.toString().getBytes(UTF_8));
  }
}
