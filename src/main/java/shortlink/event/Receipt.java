package shortlink.event;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import shortlink.platform.outbound.Exchange;

/**
 * What came of one try to deliver an event.
 *
 * @param status null if there was no answer, and {@code error} then says why
 */
record Receipt(@Nullable Integer status, @Nullable String error, Duration retryAfter) {
  static final Receipt EVENT_GONE =
      new Receipt(null, "The event is no longer kept.", Duration.ZERO);

  private static final Duration RETRIED_FOR = Duration.ofDays(1);
  private static final Duration LONGEST_BACK_OFF = Duration.ofHours(1);

  static Receipt of(Exchange exchange) {
    return switch (exchange) {
      case Exchange.Answer answer -> new Receipt(answer.status(), null, answer.retryAfter());
      case Exchange.Failure failure -> new Receipt(null, failure.sentence, Duration.ZERO);
    };
  }

  boolean accepted() {
    return status != null && status >= 200 && status < 300;
  }

  String state() {
    return accepted() ? "delivered" : "failed";
  }

  /**
   * How long to wait after this many failures in a row: a second, doubled each time, or what the
   * receiver asked for.
   */
  Duration backOff(int failures) {
    Duration doubled = Duration.ofSeconds(1L << Math.min(failures - 1, 20));
    return Collections.min(
        List.of(Collections.max(List.of(doubled, retryAfter)), LONGEST_BACK_OFF));
  }

  /**
   * The notice with which this failure pauses a webhook that has been failing for that long, if it
   * does.
   */
  Optional<String> pauseNotice(Duration failingFor) {
    if (Objects.equals(status, 410)) {
      return Optional.of("The receiver answered 410, which asks for no more events.");
    }
    String last = error != null ? error : "Its last answer was " + status + ".";
    return failingFor.compareTo(RETRIED_FOR) < 0
        ? Optional.empty()
        : Optional.of("The receiver has taken no event for a day. " + last);
  }
}
