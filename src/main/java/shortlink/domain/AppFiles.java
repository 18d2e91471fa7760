package shortlink.domain;

import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shortlink.platform.json.JsonInput;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Text;

/** The two JSON files that let a domain's links open an app. The components name the columns. */
public record AppFiles(@Nullable String appleAppSiteAssociation, @Nullable String assetLinks) {
  public static final List<String> FIELDS = List.of("appleAppSiteAssociation", "assetLinks");

  /** Every node holds them in memory. */
  private static final int MAX_LENGTH = 20_000;

  /** The file as it is stored, from its JSON or from a text that holds that. Null for none. */
  public static @Nullable String check(String field, JsonValue given) {
    String text = given instanceof JsonString typed ? typed.getString() : given.toString();
    if (text.isBlank() || given.equals(JsonValue.NULL)) {
      return null;
    }
    JsonValue.ValueType wanted =
        field.equals("assetLinks") ? JsonValue.ValueType.ARRAY : JsonValue.ValueType.OBJECT;
    String file = Text.lines(field, text, MAX_LENGTH);
    try {
      if (parse(file).getValueType() == wanted) {
        return file;
      }
    } catch (Problem malformed) {
      // Refused below.
    }
    throw Problem.invalid(field, "Use a valid JSON " + Text.word(wanted) + ".");
  }

  /** JSON's null for no file. */
  public static JsonValue parse(@Nullable String file) {
    return JsonInput.parse("{\"file\":" + file + "}")
        .only(List.of("file"))
        .raw()
        .getOrDefault("file", JsonValue.NULL);
  }
}
