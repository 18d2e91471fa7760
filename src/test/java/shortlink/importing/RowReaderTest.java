package shortlink.importing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shortlink.importing.Transfers.read;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shortlink.importing.file.Field;
import shortlink.platform.problem.Problem;

class RowReaderTest {
  @ParameterizedTest
  @CsvSource({
    "banned;disabled, false, true",
    "enabled;active, yes, no",
    "is_disabled;banned, 0.0, 1.0",
    "state;status, active, paused",
    "status;status, active, paused",
    "has password;password, no, secret"
  })
  void anyColumnThatSaysOffDisablesTheLink(String names, String on, String off) {
    String start = "url;" + names + "\nu;";
    assertThat(read(start + on + ";" + on).first().whyDisabled()).isNull();
    assertThat(read(start + off + ";" + on).first().whyDisabled()).isNotNull();
    assertThat(read(start + on + ";" + off).first().whyDisabled()).isNotNull();
  }

  @Test
  void secondSuchColumnIsShownAndNamed() {
    String start = "url,banned,Disabled\nu,no,";
    assertThat(read(start + "yes").inspection().table().columns().fieldAt(2))
        .isEqualTo(Field.BANNED);
    assertThat(read(start + "yes").first().whyDisabled()).endsWith("as disabled");
    assertThatThrownBy(read(start + "maybe")::first)
        .isInstanceOfSatisfying(
            Problem.class, problem -> assertThat(problem.field()).isEqualTo("Disabled"));
  }
}
