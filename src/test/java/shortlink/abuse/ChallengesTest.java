package shortlink.abuse;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import shortlink.platform.json.Json;
import shortlink.platform.json.JsonInput;
import shortlink.testing.JsonOutput;
import shortlink.testing.Solver;

class ChallengesTest {
  private static final Clock CLOCK =
      Clock.fixed(Instant.parse("2030-01-01T00:00:00Z"), ZoneOffset.UTC);
  private static final AbuseKey KEY = new AbuseKey();
  private static final Challenges CHALLENGES = new Challenges(KEY, CLOCK);
  private static final JsonOutput ANSWER =
      Solver.answer(Json.object(Json.text(CHALLENGES.issue())));
  private static final JsonInput FIELDS = JsonInput.parse(ANSWER.toString());

  @Test
  void aSolutionHoldsOnAnyNodeUntilItExpires() {
    assertThat(after(Challenges.LIFE.minusSeconds(1)).check(Solver.encode(ANSWER))).isPresent();
    assertThat(after(Challenges.LIFE).check(Solver.encode(ANSWER))).isEmpty();
  }

  @Test
  void anotherServicesSolutionDoesNotHold() {
    assertThat(new Challenges(new AbuseKey(), CLOCK).check(Solver.encode(ANSWER))).isEmpty();
  }

  @Test
  void movingADigitFromTheNumberToTheSaltIsRefused() {
    String number = String.valueOf(FIELDS.requiredNumber("number"));
    JsonOutput spliced =
        changed("salt", FIELDS.requiredString("salt") + number.charAt(0))
            .put("number", Long.valueOf("0" + number.substring(1)));
    assertThat(CHALLENGES.check(Solver.encode(spliced))).isEmpty();
  }

  @Test
  void theExpiryCannotBePutOff() {
    String later = FIELDS.requiredString("salt").replace("expires=1", "expires=2");
    assertThat(CHALLENGES.check(Solver.encode(changed("salt", later)))).isEmpty();
  }

  @Property(seed = "5", tries = 200)
  void onlyTheRightNumberHolds(@ForAll long number) {
    assertThat(CHALLENGES.check(Solver.encode(changed("number", number))).isPresent())
        .isEqualTo(number == FIELDS.requiredNumber("number"));
  }

  @Property(seed = "5", tries = 200)
  void otherTextIsRefusedWithoutAFault(@ForAll String text) {
    assertThat(CHALLENGES.check(text)).isEmpty();
    for (String field : new String[] {"algorithm", "challenge", "number", "salt", "signature"}) {
      assertThat(CHALLENGES.check(Solver.encode(changed(field, text)))).isEmpty();
    }
  }

  private static JsonOutput changed(String field, Object value) {
    var copy = new JsonOutput();
    FIELDS.raw().forEach(copy::put);
    return copy.put(field, value);
  }

  private static Challenges after(Duration time) {
    return new Challenges(KEY, Clock.offset(CLOCK, time));
  }
}
