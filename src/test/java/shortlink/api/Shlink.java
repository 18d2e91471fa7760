package shortlink.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import shortlink.testing.Client;
import shortlink.testing.JsonOutput;
import shortlink.testing.Reply;

/** Calls Shlink's API with a client's key. It sends no content type, as some clients do not. */
record Shlink(Client client) {
  Reply call(String method, String path, Object body) {
    return client.send(
        method, "/rest/v3" + path, body.toString().getBytes(UTF_8), "X-Api-Key", client.key());
  }

  Reply get(String path) {
    return call("GET", path, "");
  }

  /** Returns the short code. */
  String create(JsonOutput link) {
    return call("POST", "/short-urls", link).expect(200).string("shortCode");
  }

  /** That field of each link that the list has for the query. */
  List<String> list(String query, String field) {
    return get("/short-urls?" + query)
        .expect(200)
        .json()
        .getJsonObject("shortUrls")
        .getJsonArray("data")
        .stream()
        .map(link -> link.asJsonObject().getString(field))
        .toList();
  }

  static Reply refused(Reply reply, int status, String type) {
    assertThat(reply.expect(status).header("Content-Type")).startsWith("application/problem+json");
    assertThat(reply.string("type")).isEqualTo("https://shlink.io/api/error/" + type);
    assertThat(reply.number("status")).isEqualTo(status);
    return reply;
  }

  static void invalid(Reply reply, String field) {
    assertThat(
            refused(reply, 400, "invalid-data").json().getJsonArray("invalidElements").getString(0))
        .isEqualTo(field);
  }
}
