package shortlink.event;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import shortlink.platform.json.TextValue;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Text;

/** What a subscription can ask to hear of. */
public enum EventType implements TextValue {
  CREATED,
  UPDATED,
  DELETED,
  BROKEN,
  CLICKED;

  static EventType named(String name) {
    return Arrays.stream(values())
        .filter(type -> type.toString().equals(name))
        .findFirst()
        .orElseThrow(EventType::unknown);
  }

  static Problem unknown() {
    return Problem.invalid(
        "types",
        Arrays.stream(values())
            .map(EventType::toString)
            .collect(joining(", ", "Choose one or more of ", ".")));
  }

  @Override
  public String toString() {
    return "link." + Text.word(this);
  }
}
