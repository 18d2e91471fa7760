package shortlink.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.json.JsonString;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Talks to one node, as a visitor with a browser or as the holder of a key. It never follows a
 * redirect. Headers are given as name, value, name, value.
 */
public record Client(String address, @Nullable String key) {
  public static final String BROWSER =
      "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36";

  private static final HttpClient HTTP =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

  public Client withKey(@Nullable String other) {
    return new Client(address, other);
  }

  public Reply visit(String path, String... headers) {
    return send("GET", "/" + path, new byte[0], headers);
  }

  public Reply get(String path) {
    return api("GET", path, "");
  }

  /** {@code path} is under {@code /api/v1}, and {@code body} is sent as its text. */
  public Reply api(String method, String path, Object body, String... headers) {
    return api(method, path, body.toString().getBytes(UTF_8), headers);
  }

  public Reply api(String method, String path, byte[] body, String... headers) {
    return ApiContract.checked(apiUnchecked(method, path, body, headers));
  }

  /**
   * For an answer that need not fit today's OpenAPI document, because an earlier release wrote it.
   */
  public Reply apiUnchecked(String method, String path, byte[] body, String... headers) {
    HttpRequest.Builder request =
        request(method, "/api/v1" + path, body).header("Content-Type", "application/json");
    if (key != null) {
      request.header("Authorization", "Bearer " + key);
    }
    return send(request, headers);
  }

  /** Submits the page in front of a link, with those fields. */
  public Reply submit(String slug, String form) {
    return send(
        "POST",
        "/" + slug,
        form.getBytes(UTF_8),
        "Content-Type",
        "application/x-www-form-urlencoded");
  }

  /** What {@code /health/ready} says is wrong. */
  public List<String> degraded() {
    return visit("health/ready").json().getJsonArray("degraded").getValuesAs(JsonString::getString);
  }

  /** Creates a link and returns its slug. */
  public String shorten(String targetUrl) {
    return create(new JsonOutput().put("targetUrl", targetUrl));
  }

  public String create(Object json) {
    return api("POST", "/links", json).expect(201).string("slug");
  }

  public Reply edit(String slug, Object json) {
    return api("PATCH", "/links/" + slug, json);
  }

  public Reply send(String method, String path, byte[] body, String... headers) {
    return ApiContract.checked(send(request(method, path, body), headers));
  }

  private HttpRequest.Builder request(String method, String path, byte[] body) {
    return HttpRequest.newBuilder(URI.create(address + path))
        .timeout(Duration.ofMinutes(4))
        .header("User-Agent", BROWSER)
        .method(
            method,
            body.length == 0
                ? HttpRequest.BodyPublishers.noBody()
                : HttpRequest.BodyPublishers.ofByteArray(body));
  }

  private static Reply send(HttpRequest.Builder request, String[] headers) {
    for (int i = 0; i < headers.length; i += 2) {
      request.setHeader(headers[i], headers[i + 1]);
    }
    try {
      return new Reply(HTTP.send(request.build(), HttpResponse.BodyHandlers.ofByteArray()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }
}
