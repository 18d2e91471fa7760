package shortlink.link.model;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shortlink.platform.json.JsonInput;

/**
 * Where the values of a link's fields come from: a JSON body, a form or a row of a file. Each
 * method gives null for a value that is not there, and refuses one of the wrong type, naming the
 * field.
 */
public interface FieldInput {
  @Nullable Boolean flag(String name);

  @Nullable Long number(String name);

  @Nullable Instant time(String name);

  @Nullable String text(String name);

  /** An input that must not cost its link, such as a file's row, cuts this to fit. */
  default @Nullable String prose(String name, FieldType.Prose type) {
    return text(name);
  }

  default @Nullable String url(String name) {
    return text(name);
  }

  List<String> strings(String name);

  List<JsonInput> objects(String name);
}
