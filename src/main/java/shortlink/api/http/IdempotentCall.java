package shortlink.api.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.annotation.PreDestroy;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.json.bind.annotation.JsonbProperty;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import shortlink.abuse.WriteLimiter;
import shortlink.idempotency.Attempt;
import shortlink.idempotency.IdempotentRequests;
import shortlink.idempotency.RequestKey;
import shortlink.platform.json.Json;
import shortlink.platform.json.JsonInput;
import shortlink.platform.problem.Problem;

/** The current POST, if it has an {@code Idempotency-Key}: its claim, or the first one's answer. */
@RequestScoped
public class IdempotentCall {
  private static final List<String> KEPT_HEADERS =
      List.of(HttpHeaders.CONTENT_TYPE, HttpHeaders.LOCATION, HttpHeaders.ETAG);

  private record Running(Attempt.First claim, RequestDigest request) {}

  /** The first request's answer, and what a repeat must match to get it. */
  public record Answer(
      @JsonbProperty("reach") long bytesHashed, // The name in the answers that are stored.
      String request,
      boolean admin,
      int status,
      Map<String, String> headers,
      @Nullable String body) {}

  @Inject IdempotentRequests requests;
  @Inject Caller caller;
  @Inject WriteLimiter limiter;
  @Inject ReplayedLinks links;
  @Inject HttpServletRequest servletRequest;

  private @Nullable Running running;

  /** The first answer if this is a repeat. Otherwise the request goes on to its resource. */
  Optional<Response> begin(String key, ContainerRequestContext request) throws IOException {
    var digest = new RequestDigest(request);
    Attempt attempt =
        caller.isAnonymous()
            ? requests.begin(
                IdempotentRequests.PUBLIC,
                new RequestKey("api", limiter.network(servletRequest), key))
            : requests.begin(caller.actor().userId(), new RequestKey("api", caller.secret(), key));
    return switch (attempt) {
      case Attempt.First first -> {
        running = new Running(first, digest);
        request.setEntityStream(digest);
        yield Optional.empty();
      }
      case Attempt.Repeat repeat ->
          Optional.of(replay(Json.read(repeat.answer(), Answer.class), digest));
    };
  }

  /** An answer that asks the caller to try again is not kept, or trying again would never help. */
  void end(ContainerResponseContext response) {
    Running first = running;
    int status = response.getStatus();
    if (first == null || status >= 500) {
      abandon();
      return;
    }
    if (status == 408 || status == 429) {
      running = null;
      requests.release(first.claim());
      return;
    }
    var headers = new HashMap<String, String>();
    KEPT_HEADERS.forEach(
        name -> headers.compute(name, (key, absent) -> response.getHeaderString(name)));
    var answer =
        new Answer(
            first.request().bytesHashed(),
            first.request().hash(),
            isAdmin(),
            status,
            headers,
            response.hasEntity() ? Json.text(response.getEntity()) : null);
    running = null;
    requests.finish(first.claim(), Json.text(answer), ReplayedLinks.subjectsOf(answer.body()));
  }

  /**
   * This also runs at the request's end, because a failure without an answer skips the response
   * filters.
   */
  @PreDestroy
  void abandon() {
    if (running != null) {
      requests.abandon(running.claim());
      running = null;
    }
  }

  private Response replay(Answer first, RequestDigest repeat) throws IOException {
    repeat.readUpTo(first.bytesHashed());
    if (!repeat.hash().equals(first.request())) {
      throw new Problem(
          422,
          "idempotency-key-reused",
          "This Idempotency-Key was sent with another request. Use a new key for each request.");
    }
    if (first.admin()) {
      caller.actor().requireAdmin();
    }
    Response.ResponseBuilder response = Response.status(first.status());
    first.headers().forEach(response::header);
    String body = first.body();
    if (body != null) {
      if (!caller.isAnonymous()) {
        links.requireStillVisible(caller.actor(), JsonInput.parse(body));
      }
      response.entity((body + "\n").getBytes(UTF_8));
    }
    return response.build();
  }

  private boolean isAdmin() {
    return !caller.isAnonymous() && caller.actor().admin();
  }
}
