package shortlink.api.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.ws.rs.HttpMethod;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Priorities;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.DynamicFeature;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.FeatureContext;
import jakarta.ws.rs.ext.Provider;
import java.io.IOException;
import java.io.InputStream;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import shortlink.platform.http.OpenApi;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.Text;

/**
 * Refuses a request with anything in it that its call would ignore, since a misspelt or blank
 * filter would widen the call. The OpenAPI document says what each call takes.
 */
@Provider
@Singleton
public class DocumentedParameters implements DynamicFeature {
  /** Many clients send one of these with every POST. */
  private static final Pattern NO_BODY = Pattern.compile("\\s*(\\{\\s*}|null)?\\s*");

  private static final int MAX_EMPTY_BODY = 64;

  @Inject OpenApi openApi;

  @Override
  public void configure(ResourceInfo resource, FeatureContext context) {
    Method method = resource.getResourceMethod();
    // The server adds methods of its own, which answer OPTIONS.
    if (method.getDeclaringClass().isAnnotationPresent(Path.class)) {
      context.register(
          new Check(openApi.operation(verb(method), path(method))), Priorities.AUTHORIZATION);
    }
  }

  private record Check(OpenApi.Operation operation) implements ContainerRequestFilter {
    @Override
    public void filter(ContainerRequestContext request) throws IOException {
      request.getUriInfo().getQueryParameters().forEach(this::check);
      if (!operation.takesBody()) {
        byte[] body = request.getEntityStream().readNBytes(MAX_EMPTY_BODY);
        if (body.length == MAX_EMPTY_BODY || !NO_BODY.matcher(new String(body, UTF_8)).matches()) {
          throw new Problem(
              400, "bad-request", "This call takes no body. Its parameters go into the query.");
        }
        request.setEntityStream(InputStream.nullInputStream());
      }
    }

    private void check(String name, List<String> values) {
      List<String> known = operation.queryParameters();
      if (!known.contains(name)) {
        throw known.isEmpty()
            ? new Problem(400, "unknown-field", "This call takes no parameters.", name)
            : Problem.unknownField(name, "This call has no such parameter.", known);
      }
      if (values.size() > 1) {
        throw Problem.invalid(name, "Give this parameter only once.");
      }
      if (Text.looksBlank(values.getFirst()) && !name.equals("cursor")) {
        throw Problem.invalid(name, "Give this parameter a value, or leave it out.");
      }
    }
  }

  private static String verb(Method method) {
    return Stream.of(method.getAnnotations())
        .map(Annotation::annotationType)
        .flatMap(type -> Stream.ofNullable(type.getAnnotation(HttpMethod.class)))
        .findFirst()
        .orElseThrow()
        .value();
  }

  /** As the document writes it, without the patterns of its parameters. */
  private static String path(Method method) {
    return Stream.of(method.getDeclaringClass(), method)
        .flatMap(part -> Stream.ofNullable(part.getAnnotation(Path.class)))
        .map(Path::value)
        .collect(Collectors.joining("/", "/", ""))
        .replaceAll("/+", "/")
        .replaceAll(":[^/]*}", "}");
  }
}
