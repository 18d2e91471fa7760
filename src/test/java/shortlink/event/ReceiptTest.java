package shortlink.event;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReceiptTest {
  @Test
  void backsOffFromASecondToAnHourOrAsTheReceiverAsks() {
    var refused = new Receipt(500, null, Duration.ZERO);

    assertThat(
            IntStream.of(1, 2, 3, 12, 13, 99)
                .mapToLong(failures -> refused.backOff(failures).toSeconds()))
        .containsExactly(1L, 2L, 4L, 2_048L, 3_600L, 3_600L);
    assertThat(new Receipt(429, null, Duration.ofMinutes(5)).backOff(1)).hasMinutes(5);
    assertThat(refused.pauseNotice(Duration.ofHours(23))).isEmpty();
    assertThat(refused.pauseNotice(Duration.ofHours(24))).isPresent();
  }
}
