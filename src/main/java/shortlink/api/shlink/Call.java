package shortlink.api.shlink;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.api.http.JsonBodies;
import shortlink.link.Tags;
import shortlink.platform.Json;
import shortlink.platform.JsonInput;
import shortlink.platform.Text;
import shortlink.platform.UrlEncoded;
import shortlink.url.TargetUrl;

/**
 * One request whose key has been accepted.
 *
 * @param name the short code in the path, decoded, or empty
 */
record Call(
    Actor actor,
    String name,
    UrlEncoded query,
    HttpServletRequest request,
    HttpServletResponse response) {
  /** Whatever its content type. Unknown fields are ignored, as Shlink ignores them. */
  JsonInput body() throws IOException {
    return JsonBodies.read(request.getInputStream());
  }

  /** A query parameter, where an empty one counts as absent. */
  @Nullable String text(String parameter) {
    String value = Text.line(parameter, query.get(parameter), TargetUrl.MAX_BYTES);
    return value.isEmpty() ? null : value;
  }

  List<String> tags(String parameter) {
    return query.all(parameter + "[]").stream().map(tag -> Tags.check(parameter, tag)).toList();
  }

  void answer(Object json) throws IOException {
    response.setContentType(MediaType.APPLICATION_JSON);
    response.getOutputStream().write(Json.text(json).getBytes(UTF_8));
  }

  void answerNothing() {
    response.setStatus(HttpServletResponse.SC_NO_CONTENT);
  }
}
