package shortlink.platform.concurrent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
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
            Thread::startVirtualThread,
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
            long[] answer = batcher.submit(item % 2, item).join();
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
            Thread::startVirtualThread,
            (key, items) -> items.stream().map(item -> 6 / item).toList());
    assertThatThrownBy(() -> Batcher.await(batcher.submit("key", 0)))
        .isInstanceOf(ArithmeticException.class);
    assertThat(Batcher.await(batcher.submit("key", 2))).isEqualTo(3);
  }

  @Test
  void callersCanBeLetGoWhileTheirTripIsStuck() {
    var begun = new CompletableFuture<Void>();
    var thawed = new CompletableFuture<Void>();
    var batcher =
        new Batcher<String, Integer, Integer>(
            Thread::startVirtualThread,
            (key, items) -> {
              begun.complete(null);
              thawed.join();
              return items;
            });
    var running = batcher.submit("key", 1);
    begun.join();
    var waiting = batcher.submit("key", 2);

    batcher.failAll(new IllegalStateException());

    assertThat(running).isCompletedExceptionally();
    assertThat(waiting).isCompletedExceptionally();
    var later = batcher.submit("key", 3);
    thawed.complete(null);
    assertThat(later.join()).isEqualTo(3);
  }
}
