package shortlink.account;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ProviderSignInsTest {
  @Test
  void anyNameAtTheProviderGivesAValidUserNameWithOrWithoutASuffix() {
    List<String> pieces =
        List.of(
            "a", ".", " ", "\0", "\n", "e\u0301", "\u0301", "\u0958", "\ud83d", "😀", "/",
            "\u2003");
    var random = new Random(16);
    for (int i = 0; i < 2_000; i++) {
      String name =
          random
              .ints(random.nextInt(random.nextBoolean() ? 4 : 150), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(Collectors.joining());
      String stem = ProviderSignIns.stem(name);

      assertThat(Users.checkedName(stem)).isEqualTo(stem);
      assertThat(Users.checkedName(stem + "-100000")).isEqualTo(stem + "-100000");
    }
  }
}
