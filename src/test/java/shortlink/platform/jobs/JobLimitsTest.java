package shortlink.platform.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class JobLimitsTest {
  private final AtomicBoolean stopping = new AtomicBoolean();
  private final JobLimits limits = new JobLimits(stopping::get, "too-many", "imports", 12, 1);

  @Test
  void oneUserHoldsAtMostTwoAndTheNodeTwelve() {
    limits.admit(1);
    limits.admit(1);
    assertThatThrownBy(() -> limits.admit(1)).hasMessageContaining("You have 2 imports");
    for (long user = 2; user <= 11; user++) {
      limits.admit(user);
    }
    assertThatThrownBy(() -> limits.admit(12)).hasMessageContaining("Too many imports");
    limits.release(1);
    limits.admit(1);
  }

  @Test
  void noBatchRunsOnceTheNodeIsStopping() {
    assertThat(limits.runBatch(() -> "ran")).isEqualTo("ran");
    stopping.set(true);
    assertThatThrownBy(() -> limits.runBatch(() -> "ran")).hasMessageContaining("shut down");
  }
}
