package shortlink.account;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import shortlink.testing.Authenticator;

class TotpTest {
  /** The key of RFC 6238's examples. */
  private final Totp totp = new Totp("GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ");

  private final Authenticator app = new Authenticator(totp.key());

  @Test
  void oathtoolsCodeIsGoodInItsStepAndTheTwoBesideIt() {
    // The code of the second time begins with two zeros.
    for (long second : List.of(1_111_111_109L, 1_234_567_890L, 20_000_000_000L)) {
      Instant time = Instant.ofEpochSecond(second);
      String code = app.codeAt(time);

      for (int off : List.of(-30, 0, 30)) {
        assertThat(totp.stepOf(code, time.plusSeconds(off))).hasValue(second / 30);
      }
      assertThat(totp.stepOf(code, time.minusSeconds(60))).isEmpty();
      assertThat(totp.stepOf(code, time.plusSeconds(60))).isEmpty();
    }
  }

  @Test
  void codeMayHaveSpacesButNeedsEveryDigit() {
    Instant time = Instant.ofEpochSecond(1_234_567_890);

    assertThat(totp.stepOf(" 005 924", time)).isPresent();
    assertThat(totp.stepOf("5924", time)).isEmpty();
    assertThat(totp.stepOf("", time)).isEmpty();
  }

  @Test
  void noUserNameCanChangeTheKeyInTheUri() {
    assertThat(totp.uri("zoë b?secret=A@sho.rt"))
        .isEqualTo(
            "otpauth://totp/ShortLink:zo%C3%AB%20b%3Fsecret%3DA%40sho.rt?secret="
                + totp.key()
                + "&issuer=ShortLink");
  }

  @Test
  void waitDoublesFromTheFifthFailureUpToADay() {
    assertThat(
            IntStream.of(4, 5, 6, 15, 16, 5_000)
                .mapToLong(failures -> OneTimeCodes.waitAfter(failures).toMinutes()))
        .containsExactly(0L, 1L, 2L, 1_024L, 1_440L, 1_440L);
  }
}
