package shortlink.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.net.http.HttpResponse;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shortlink.platform.json.JsonInput;

/** An HTTP answer. */
public record Reply(HttpResponse<byte[]> response) {
  public int status() {
    return response.statusCode();
  }

  public @Nullable String header(String name) {
    return response.headers().firstValue(name).orElse(null);
  }

  public @Nullable String location() {
    return header("Location");
  }

  public String text() {
    return new String(response.body(), UTF_8);
  }

  public JsonObject json() {
    return JsonInput.parse(text()).raw();
  }

  public String string(String field) {
    return json().getString(field);
  }

  public long number(String field) {
    return json().getJsonNumber(field).longValueExact();
  }

  public List<JsonObject> objects(String field) {
    return json().getJsonArray(field).stream().map(JsonValue::asJsonObject).toList();
  }

  /** That field of each of {@code items}. */
  public List<String> each(String field) {
    return objects("items").stream().map(item -> item.getString(field)).toList();
  }

  public Reply expect(int status) {
    assertThat(status()).as("%s answered %s", response.request(), text()).isEqualTo(status);
    return this;
  }

  public Reply expectProblem(int status, String code) {
    assertThat(expect(status).header("Content-Type")).startsWith("application/problem+json");
    assertThat(string("code")).isEqualTo(code);
    assertThat(string("detail")).isNotBlank();
    return this;
  }
}
