package shortlink.link;

import java.util.Arrays;
import java.util.Locale;
import shortlink.platform.Problem;
import shortlink.platform.TextValue;

/** Where a link stands. It follows from the link's fields and the time, and is never stored. */
public enum LinkState implements TextValue {
  ACTIVE,
  SCHEDULED,
  DISABLED,
  EXPIRED,
  USED_UP,
  DELETED;

  public static LinkState named(String name) {
    return Arrays.stream(values())
        .filter(state -> state.toString().equals(name))
        .findFirst()
        .orElseThrow(
            () -> Problem.invalid("state", "Use one of " + Arrays.toString(values()) + "."));
  }

  /** The name in the API, such as {@code used-up}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
