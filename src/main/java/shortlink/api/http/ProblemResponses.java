package shortlink.api.http;

import jakarta.ws.rs.ProcessingException;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;
import java.util.logging.Level;
import java.util.logging.Logger;
import shortlink.platform.http.Responses;
import shortlink.platform.problem.Problem;

/** Turns every failure into an RFC 9457 problem. */
@Provider
public class ProblemResponses implements ExceptionMapper<RuntimeException> {
  private static final Logger LOG = Logger.getLogger(ProblemResponses.class.getName());

  @Override
  public Response toResponse(RuntimeException failure) {
    Problem problem = problem(failure);
    Response.ResponseBuilder response =
        failure instanceof WebApplicationException refusal
            ? Response.fromResponse(refusal.getResponse())
            : Response.status(problem.status());
    if (problem.status() == 401) {
      response.header(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
    }
    if (problem.retryAfterSeconds() > 0) {
      response.header(HttpHeaders.RETRY_AFTER, problem.retryAfterSeconds());
    }
    return response.type(Responses.PROBLEM_JSON).entity(problem.body()).build();
  }

  private static Problem problem(RuntimeException failure) {
    if (failure instanceof Problem problem) {
      return problem;
    }
    if (failure instanceof WebApplicationException refusal) {
      int status = refusal.getResponse().getStatus();
      return switch (status) {
        case 404 -> Problem.notFound("There is no such route. See /openapi.");
        case 405 -> new Problem(405, "method-not-allowed", "Use a method from the Allow header.");
        default ->
            new Problem(status, "bad-request", "Check the request's headers against /openapi.");
      };
    }
    // The server could not parse a header.
    if (failure instanceof ProcessingException) {
      return new Problem(400, "bad-request", "A header or parameter of the request is malformed.");
    }
    LOG.log(Level.SEVERE, "An API request failed.", failure);
    return Problem.internal();
  }
}
