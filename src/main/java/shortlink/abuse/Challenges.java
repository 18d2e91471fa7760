package shortlink.abuse;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.altcha.altcha.Altcha;
import shortlink.platform.json.Json;
import shortlink.platform.text.Secrets;

/**
 * ALTCHA's proof of work: find the number whose SHA-256, after the salt, is the challenge. A
 * challenge is signed, so issuing one stores nothing.
 */
@Singleton
public class Challenges {
  /** A puzzle, as {@code captcha.js} reads it. */
  public record Challenge(
      String algorithm, String challenge, long maxnumber, String salt, String signature) {}

  /** A correct solution that has not expired. */
  record Solved(String challenge, Instant expiresAt) {}

  static final Duration LIFE = Duration.ofMinutes(10);
  private static final long MAX_NUMBER = 300_000;

  /** The final {@code &} keeps digits of the number from being passed off as a later expiry. */
  private static final Pattern SALT = Pattern.compile("\\w{24}\\?expires=(\\d{1,12})&");

  private final AbuseKey key;
  private final Clock clock;

  @Inject
  Challenges(AbuseKey key, Clock clock) {
    this.key = key;
    this.clock = clock;
  }

  Challenge issue() {
    long expires = clock.instant().plus(LIFE).getEpochSecond();
    var options =
        new Altcha.ChallengeOptions()
            .setHmacKey(key.forCaptchas())
            .setMaxNumber(MAX_NUMBER)
            .setSecureRandomNumber(true)
            .setSalt(Secrets.base62(24) + "?expires=" + expires + "&");
    Altcha.Challenge challenge;
    try {
      challenge = Altcha.createChallenge(options);
    } catch (Exception noSha256) {
      throw new IllegalStateException(noSha256);
    }
    return new Challenge(
        challenge.algorithm,
        challenge.challenge,
        challenge.maxnumber,
        challenge.salt,
        challenge.signature);
  }

  /** Takes ALTCHA's payload: the challenge's JSON with {@code number} added, in base64. */
  Optional<Solved> check(String solution) {
    try {
      var payload =
          Json.read(new String(Base64.getDecoder().decode(solution), UTF_8), Altcha.Payload.class);
      Matcher salt = SALT.matcher(payload.salt);
      if (!salt.matches() || !Altcha.verifySolution(payload, key.forCaptchas(), false)) {
        return Optional.empty();
      }
      return Optional.of(Instant.ofEpochSecond(Long.parseLong(salt.group(1))))
          .filter(clock.instant()::isBefore)
          .map(expiresAt -> new Solved(payload.challenge, expiresAt));
    } catch (Exception malformed) {
      return Optional.empty();
    }
  }
}
