package shortlink.importing.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.apache.commons.io.input.BrokenInputStream;
import org.junit.jupiter.api.Test;
import shortlink.platform.problem.Problem;

class UploadTest {
  @Test
  void bodyThatBreaksOffIsRefusedAndIsNoFailureOfOurs() {
    assertThatThrownBy(() -> Upload.of(Upload.limited(new BrokenInputStream())))
        .isInstanceOfSatisfying(Problem.class, p -> assertThat(p.status()).isEqualTo(400));
  }
}
