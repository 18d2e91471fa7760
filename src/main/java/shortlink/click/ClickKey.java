package shortlink.click;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** What clicks are counted by. */
public record ClickKey(long linkId, int quarter, ClickDetails details) {
  /** Every release has written at least six values for a person. */
  private static final Pattern FIELD =
      Pattern.compile("\\d{1,18} \\d{1,9} (bot|[\\w .-]{1,100}(\\|[\\w .-]{1,100}){5,25})");

  /** As a field of a Redis hash. */
  String field() {
    return linkId + " " + quarter + " " + details.encode();
  }

  static Optional<ClickKey> parse(String field) {
    if (!FIELD.matcher(field).matches()) {
      return Optional.empty();
    }
    String[] parts = field.split(" ", 3);
    return Optional.of(
        new ClickKey(
            Long.parseLong(parts[0]), Integer.parseInt(parts[1]), ClickDetails.decode(parts[2])));
  }

  ClickKey with(ClickDetails otherDetails) {
    return new ClickKey(linkId, quarter, otherDetails);
  }

  /** One line for each counter. */
  static String encode(Map<ClickKey, Long> counts) {
    return counts.entrySet().stream()
        .map(count -> count.getValue() + " " + count.getKey().field())
        .collect(joining("\n"));
  }

  static Map<ClickKey, Long> decode(String text) {
    var counts = new HashMap<ClickKey, Long>();
    text.lines()
        .map(line -> line.split(" ", 2))
        .forEach(parts -> counts.put(parse(parts[1]).orElseThrow(), Long.valueOf(parts[0])));
    return counts;
  }
}
