package shortlink.link.model;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shortlink.platform.json.JsonInput;

/** A link's fields as the API and the history write them. */
public record JsonFields(JsonInput json) implements FieldInput {
  @Override
  public @Nullable Boolean flag(String name) {
    return json.flag(name);
  }

  @Override
  public @Nullable Long number(String name) {
    return json.number(name);
  }

  @Override
  public @Nullable Instant time(String name) {
    return json.time(name);
  }

  @Override
  public @Nullable String text(String name) {
    return json.string(name);
  }

  @Override
  public List<String> strings(String name) {
    return json.strings(name);
  }

  @Override
  public List<JsonInput> objects(String name) {
    return json.objects(name);
  }
}
