package shortlink.api.http;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.PreMatching;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.ext.Provider;
import java.net.URI;
import java.util.HashMap;
import java.util.Optional;
import java.util.Set;
import shortlink.abuse.VerifiedSecrets;
import shortlink.abuse.WriteLimiter;
import shortlink.access.Actor;
import shortlink.account.ApiKeys;
import shortlink.account.RememberedKeys;
import shortlink.platform.settings.Settings;

/**
 * Admits a request by its key and its rate before any route is matched or any body read, so no
 * route can forget.
 */
@Provider
@PreMatching
@Singleton
public class Authentication implements ContainerRequestFilter {
  private static final Set<String> READS = Set.of("GET", "HEAD", "OPTIONS");
  private static final String CAPTCHA_HEADER = "Captcha-Solution";

  @Inject ApiKeys keys;
  @Inject RememberedKeys rememberedKeys;
  @Inject VerifiedSecrets verified;
  @Inject Caller caller;
  @Inject WriteLimiter limiter;
  @Inject Settings settings;
  @Inject HttpServletRequest servletRequest;

  @Override
  public void filter(ContainerRequestContext request) {
    keepSemicolons(request);
    String authorization = request.getHeaderString(HttpHeaders.AUTHORIZATION);
    var headers = new HashMap<String, String>();
    request.setProperty(ResponseHeaders.PROPERTY, headers);
    boolean writes = !READS.contains(request.getMethod());
    Optional<String> key = ApiKeys.bearer(authorization);
    Actor actor = key.flatMap(sent -> verified.note(sent, holder(sent, request))).orElse(null);
    if (actor != null) {
      caller.is(actor, key.orElseThrow());
      if (writes) {
        actor.requireWrite();
        limiter.admitWrite(actor.userId(), actor.keyId(), headers::put);
      }
      return;
    }
    if (writes) {
      limiter.admitAnonymous(servletRequest, request.getHeaderString(CAPTCHA_HEADER), headers::put);
    }
    // A script with a mistyped key must hear of it, and not make links that nobody owns.
    if (authorization != null) {
      throw key.isPresent() ? Caller.wrongKey() : Caller.noKey();
    }
    if (!settings.publicCreate || !is(request, "POST", "links")) {
      throw Caller.noKey();
    }
  }

  /**
   * Jakarta REST would drop what follows a semicolon, so that a call on {@code a;b} reached the
   * link {@code a}.
   */
  private static void keepSemicolons(ContainerRequestContext request) {
    URI uri = request.getUriInfo().getRequestUri();
    if (uri.getRawPath().contains(";")) {
      request.setRequestUri(
          URI.create(
              uri.toString().replace(uri.getRawPath(), uri.getRawPath().replace(";", "%3B"))));
    }
  }

  /** The status is wanted most when PostgreSQL is down. */
  private Optional<Actor> holder(String key, ContainerRequestContext request) {
    return is(request, "GET", "status") ? rememberedKeys.authenticate(key) : keys.authenticate(key);
  }

  private static boolean is(ContainerRequestContext request, String method, String route) {
    String path = request.getUriInfo().getPath().replaceFirst("^/", "");
    return request.getMethod().equals(method) && (path.equals(route) || path.equals(route + "/"));
  }
}
