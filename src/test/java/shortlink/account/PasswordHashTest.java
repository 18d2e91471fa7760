package shortlink.account;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;
import shortlink.platform.problem.TooManyRequests;

class PasswordHashTest {
  @Test
  void hashingWaitsForItsTurnAndGivesItBack() {
    int turns = PasswordHash.PERMITS.drainPermits();
    CompletableFuture<Boolean> attempt =
        CompletableFuture.supplyAsync(
            () -> new PasswordHash("pbkdf2-sha256$1$salt$hash").matches("guess"));
    try {
      await().until(PasswordHash.PERMITS::hasQueuedThreads);
    } finally {
      PasswordHash.PERMITS.release(turns);
    }

    assertThat(attempt.join()).isFalse();
    assertThat(PasswordHash.PERMITS.availablePermits()).isEqualTo(turns);
  }

  @Test
  void fullQueueRefusesInsteadOfHoldingAnotherThread() {
    var hash = new PasswordHash("pbkdf2-sha256$1$salt$hash");
    int turns = PasswordHash.PERMITS.drainPermits();
    try (var threads = Executors.newCachedThreadPool()) {
      try {
        for (int i = 0; i < PasswordHash.MAX_WAITING; i++) {
          threads.execute(() -> hash.matches("guess"));
        }
        await().until(() -> PasswordHash.PERMITS.getQueueLength() == PasswordHash.MAX_WAITING);

        assertThatThrownBy(() -> hash.matches("guess")).isInstanceOf(TooManyRequests.class);
      } finally {
        PasswordHash.PERMITS.release(turns);
      }
    }
  }
}
