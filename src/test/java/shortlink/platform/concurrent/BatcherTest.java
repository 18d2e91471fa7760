package shortlink.platform.concurrent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import shortlink.testing.Fixtures;

class BatcherTest {
  @Test
  void everyCallerGetsItsOwnAnswerFromATripThatBeganAfterItAskedAndAloneForItsKey() {
    var clock = new AtomicLong();
    Set<Integer> underWay = ConcurrentHashMap.newKeySet();
    var batcher =
        new Batcher<Integer, Integer, long[]>(
            (key, items) -> {
              assertThat(underWay.add(key)).isTrue();
              long began = clock.incrementAndGet();
              Pause.of(Duration.ofNanos(100_000));
              underWay.remove(key);
              return items.stream().map(item -> new long[] {item, began}).toList();
            });
    Fixtures.together(
        16,
        thread -> {
          for (int item = thread * 1_000; item < thread * 1_000 + 300; item++) {
            long asked = clock.get();
            long[] answer = batcher.call(item % 2, item);
            assertThat(answer[0]).isEqualTo(item);
            assertThat(answer[1]).isGreaterThan(asked);
          }
          return thread;
        });
  }

  @Test
  void failedTripFailsOnlyItsOwnCallers() {
    var batcher =
        new Batcher<String, Integer, Integer>(
            (key, items) -> items.stream().map(item -> 6 / item).toList());
    assertThatThrownBy(() -> batcher.call("key", 0)).isInstanceOf(ArithmeticException.class);
    assertThat(batcher.call("key", 2)).isEqualTo(3);
  }
}
