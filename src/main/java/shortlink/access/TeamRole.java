package shortlink.access;

import java.util.Arrays;
import java.util.Locale;
import shortlink.platform.Problem;
import shortlink.platform.TextValue;

/** What someone may do in a workspace. Each role includes those before it. */
public enum TeamRole implements TextValue {
  /** Sees links and statistics. */
  VIEWER,
  /** Also makes and changes links. */
  EDITOR,
  /** Also manages members and keys, moves links out, and erases them. */
  MANAGER;

  public static TeamRole named(String name) {
    return Arrays.stream(values())
        .filter(role -> role.toString().equals(name))
        .findFirst()
        .orElseThrow(() -> Problem.invalid("role", "Use viewer, editor or manager."));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
