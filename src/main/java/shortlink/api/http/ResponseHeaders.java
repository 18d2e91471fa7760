package shortlink.api.http;

import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.container.ContainerResponseFilter;
import jakarta.ws.rs.ext.Provider;
import java.util.Map;

/** No cache may keep an answer of the API, and no browser may take one for a page. */
@Provider
public class ResponseHeaders implements ContainerResponseFilter {
  /** The request's property with a map of further headers for its answer. */
  static final String PROPERTY = ResponseHeaders.class.getName();

  @Override
  public void filter(ContainerRequestContext request, ContainerResponseContext response) {
    response.getHeaders().putSingle("Cache-Control", "no-store");
    response.getHeaders().putSingle("X-Content-Type-Options", "nosniff");
    if (request.getProperty(PROPERTY) instanceof Map<?, ?> more) {
      more.forEach((name, value) -> response.getHeaders().putSingle(name.toString(), value));
    }
  }
}
