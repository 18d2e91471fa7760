package shortlink.watch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import shortlink.platform.outbound.Exchange;
import shortlink.platform.outbound.Exchange.Failure;
import shortlink.url.TargetUrl;
import shortlink.watch.Verdict.Surroundings;

class VerdictTest {
  private static final TargetUrl TARGET = new TargetUrl("https://example.com/");
  private static final Surroundings CALM = new Surroundings(1, 0, false);

  @Test
  void aTargetThatIsGoneIsBrokenAtItsSecondLook() {
    for (Exchange gone :
        List.of(status(404), status(410), Failure.UNKNOWN_NAME, Failure.BAD_CERTIFICATE)) {
      assertThat(states(60, CALM, gone, gone, gone, status(200)))
          .containsExactly("unknown", "broken", "broken", "ok");
    }
  }

  @Test
  void aFaultThatMayPassTakesThreeLooksInARow() {
    assertThat(
            states(
                60,
                CALM,
                status(500),
                Failure.TIMED_OUT,
                status(200),
                status(503),
                Failure.BROKEN_OFF,
                status(502)))
        .containsExactly("unknown", "unknown", "ok", "unknown", "unknown", "broken");
  }

  @Test
  void oneTimeOutAndOne404AreNotEnough() {
    assertThat(states(60, CALM, Failure.TIMED_OUT, status(404), status(404)))
        .containsExactly("unknown", "unknown", "broken");
    assertThat(states(60, CALM, status(404), Failure.TIMED_OUT)).containsOnly("unknown");
  }

  @Test
  void aRefusalIsNeverBroken() {
    for (Exchange refusal :
        List.of(
            status(401), status(403), status(429), status(302), status(999), Failure.NOT_PUBLIC)) {
      assertThat(states(60, CALM, refusal, refusal, refusal, refusal)).containsOnly("unknown");
    }
  }

  @Test
  void looksInQuickSuccessionCountOnce() {
    assertThat(states(4, CALM, status(404), status(404), status(404), status(404)))
        .containsExactly("unknown", "unknown", "unknown", "broken");
  }

  @Test
  void nothingIsMarkedWhileMostHostsFail() {
    Exchange gone = Failure.UNKNOWN_NAME;

    assertThat(states(60, new Surroundings(8, 2, false), gone, gone, gone)).containsOnly("unknown");
    assertThat(states(60, new Surroundings(8, 9, false), gone, gone)).endsWith("broken");
    assertThat(states(60, new Surroundings(8, 2, true), gone, gone)).endsWith("broken");
  }

  @Test
  void twoTargetsThatEachFailOnceDoNotAddUp() {
    Finding other =
        Finding.of(
            new TargetUrl("https://example.com/other"),
            false,
            new Pages.Arrival(status(404), null, true));
    Verdict first = Verdict.UNKNOWN.after(finding(status(404)), Instant.EPOCH, since -> CALM);

    assertThat(first.after(other, Instant.EPOCH.plusSeconds(3_600), since -> CALM).isBroken())
        .isFalse();
  }

  @Test
  void aTargetThatVisitorsCompleteNeedNotBeAPage() {
    assertThat(Finding.of(TARGET, true, new Pages.Arrival(status(404), null, true)).kind())
        .isEqualTo(Finding.Kind.UNCLEAR);
  }

  private static List<String> states(
      int minutesApart, Surroundings surroundings, Exchange... looks) {
    var states = new ArrayList<String>();
    Verdict verdict = Verdict.UNKNOWN;
    for (Exchange look : looks) {
      verdict =
          verdict.after(
              finding(look),
              Instant.EPOCH.plusSeconds(60L * minutesApart * states.size()),
              since -> surroundings);
      states.add(verdict.state());
    }
    return states;
  }

  private static Finding finding(Exchange exchange) {
    return Finding.of(TARGET, false, new Pages.Arrival(exchange, null, true));
  }

  private static Exchange status(int status) {
    return new Exchange.Answer(
        status, null, Duration.ZERO, "", new ByteArrayInputStream(new byte[0]));
  }
}
