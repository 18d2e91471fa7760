package shortlink.job;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class JobLimitsTest {

  private final JobLimits limits = new JobLimits("too-many", "imports", 12, 1);

  @Test
  void oneUserHoldsAtMostTwoAndTheNodeTwelve() {
    JobLimits.Permit first = limits.admit(1);
    limits.admit(1);
    assertThatThrownBy(() -> limits.admit(1)).hasMessageContaining("You have 2 imports");
    for (long user = 2; user <= 11; user++) {
      limits.admit(user);
    }
    assertThatThrownBy(() -> limits.admit(12)).hasMessageContaining("Too many imports");
    first.close();
    limits.admit(1);
  }

  @Test
  void jobThatHoldsItsRequestIsNeitherRefusedNorCounted() {
    limits.admit(1);
    limits.admitUncounted(1);
    limits.admit(1);
    limits.admitUncounted(1).close();
    assertThatThrownBy(() -> limits.admit(1)).hasMessageContaining("You have 2 imports");
  }
}
