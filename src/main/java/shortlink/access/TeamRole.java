package shortlink.access;

import shortlink.platform.json.TextValue;
import shortlink.platform.text.Text;

/** What someone may do in a workspace. Each role includes those before it. */
public enum TeamRole implements TextValue {
  /** Sees links and statistics. */
  VIEWER,
  /** Also makes and changes links. */
  EDITOR,
  /** Also manages members and keys, moves links out, and erases them. */
  MANAGER;

  public static TeamRole named(String name) {
    return Text.choice("role", name, values());
  }

  @Override
  public String toString() {
    return Text.word(this);
  }
}
