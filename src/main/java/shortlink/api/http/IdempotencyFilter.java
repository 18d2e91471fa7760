package shortlink.api.http;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.container.ContainerResponseFilter;
import jakarta.ws.rs.ext.Provider;
import java.io.IOException;
import shortlink.platform.problem.Problem;

/** Honours {@code Idempotency-Key} on every POST, so that no route can forget it. */
@Provider
@Singleton
public class IdempotencyFilter implements ContainerRequestFilter, ContainerResponseFilter {
  private static final String HEADER = "Idempotency-Key";

  @Inject IdempotentCall call;

  @Override
  public void filter(ContainerRequestContext request) throws IOException {
    String key = request.getHeaderString(HEADER);
    if (key == null || !request.getMethod().equals("POST")) {
      return;
    }
    if (key.isBlank() || key.length() > 255) {
      throw Problem.invalid(HEADER, "Use 1 to 255 characters, such as a UUID.");
    }
    call.begin(key, request).ifPresent(request::abortWith);
  }

  @Override
  public void filter(ContainerRequestContext request, ContainerResponseContext response) {
    if (request.getHeaders().containsKey(HEADER)) {
      call.end(response);
    }
  }
}
