package shortlink.event;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import shortlink.platform.json.JsonInput;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Text;

/**
 * The headers that a webhook's receiver asks for. Their values are secrets, and are never shown.
 */
public record ReceiverHeaders(Map<String, String> byName) {
  public static final ReceiverHeaders NONE = new ReceiverHeaders(Map.of());

  private static final int MOST = 10;
  private static final int MAX_VALUE_LENGTH = 4_000;
  private static final Pattern NAME = Pattern.compile("[\\w-]{1,100}");
  private static final Pattern OURS =
      Pattern.compile(
          "(?i)(?:webhook|content|proxy)-.*|host|connection|keep-alive|te|trailer|transfer-encoding|upgrade|expect");

  public static ReceiverHeaders fromJson(JsonInput json) {
    return checked(
        json.raw().keySet().stream()
            .map(name -> Map.entry(name, json.requiredString(name)))
            .toList());
  }

  /** From lines such as {@code Authorization: Bearer abc}. */
  public static ReceiverHeaders fromLines(List<String> lines) {
    return checked(
        lines.stream()
            .filter(line -> !line.isBlank())
            .map(line -> line.split(":", 2))
            .map(parts -> Map.entry(parts[0].strip(), parts.length == 2 ? parts[1] : ""))
            .toList());
  }

  /** A refusal repeats nothing, since a secret may stand where a name should. */
  private static ReceiverHeaders checked(List<Map.Entry<String, String>> typed) {
    var byName = new TreeMap<String, String>(String.CASE_INSENSITIVE_ORDER);
    for (Map.Entry<String, String> header : typed) {
      String value = header.getValue().strip();
      if (!NAME.matcher(header.getKey()).matches()
          || value.isEmpty()
          || value.length() > MAX_VALUE_LENGTH
          || !Text.isPrintableAscii(value)) {
        throw Problem.invalid(
            "headers",
            "Give each header a name such as Authorization, and a value of up to 4,000 printable ASCII characters.");
      }
      if (OURS.matcher(header.getKey()).matches()) {
        throw Problem.invalid(
            "headers", "The header " + header.getKey() + " is the service's own. Leave it out.");
      }
      if (byName.put(header.getKey(), value) != null || byName.size() > MOST) {
        throw Problem.invalid("headers", "Give at most " + MOST + " headers, and each only once.");
      }
    }
    return new ReceiverHeaders(byName);
  }

  String[] lines() {
    return byName.entrySet().stream()
        .map(header -> header.getKey() + ": " + header.getValue())
        .toArray(String[]::new);
  }

  @Override
  public String toString() {
    return "ReceiverHeaders" + byName.keySet();
  }
}
