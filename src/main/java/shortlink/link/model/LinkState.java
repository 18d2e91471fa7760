package shortlink.link.model;

import shortlink.platform.json.TextValue;
import shortlink.platform.text.Text;

/** Where a link stands. It follows from the link's fields and the time, and is never stored. */
public enum LinkState implements TextValue {
  ACTIVE,
  SCHEDULED,
  DISABLED,
  EXPIRED,
  USED_UP,
  DELETED;

  public static LinkState named(String name) {
    return Text.choice("state", name, values());
  }

  /** The name in the API, such as {@code used-up}. */
  @Override
  public String toString() {
    return Text.word(this);
  }
}
