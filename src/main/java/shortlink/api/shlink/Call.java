package shortlink.api.shlink;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.util.List;
import shortlink.access.Actor;
import shortlink.api.http.JsonBodies;
import shortlink.link.model.TagNames;
import shortlink.platform.http.Query;
import shortlink.platform.http.Responses;
import shortlink.platform.http.UrlEncoded;
import shortlink.platform.json.JsonInput;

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
    HttpServletResponse response)
    implements Query {
  /** Whatever its content type. Unknown fields are ignored, as Shlink ignores them. */
  JsonInput body() throws IOException {
    return JsonBodies.read(request.getInputStream());
  }

  @Override
  public String get(String parameter) {
    return query.get(parameter);
  }

  List<String> tags(String parameter) {
    return query.all(parameter + "[]").stream().map(tag -> TagNames.check(parameter, tag)).toList();
  }

  void answer(Object json) throws IOException {
    Responses.json(response, HttpServletResponse.SC_OK, MediaType.APPLICATION_JSON, json);
  }

  void answerNothing() {
    response.setStatus(HttpServletResponse.SC_NO_CONTENT);
  }
}
