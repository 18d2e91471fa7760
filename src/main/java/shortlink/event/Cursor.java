package shortlink.event;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import shortlink.platform.problem.Problem;

/**
 * A position in a feed: just after the event with that number.
 *
 * @param tokenPrefix the start of that event's token, or empty where no event is kept. It tells the
 *     event from another at the same position, in another feed or in this one after a restore.
 */
record Cursor(long position, String tokenPrefix) {
  private static final Pattern TEXT = Pattern.compile("(\\d{1,18})(?:-([0-9a-f]{8}))?");

  static Cursor after(long position, String token) {
    return new Cursor(position, token.substring(0, 8));
  }

  static Cursor parse(String text) {
    Matcher parts = TEXT.matcher(text);
    if (!parts.matches()) {
      throw Problem.invalid("cursor", "Use the nextCursor of an earlier answer.");
    }
    return new Cursor(Long.parseLong(parts.group(1)), Objects.toString(parts.group(2), ""));
  }

  @Override
  public String toString() {
    return position + (tokenPrefix.isEmpty() ? "" : "-" + tokenPrefix);
  }
}
