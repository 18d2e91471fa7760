package shortlink.oidc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.oauth2.sdk.pkce.CodeChallenge;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import shortlink.platform.concurrent.Pause;
import shortlink.platform.http.UrlEncoded;
import shortlink.platform.json.Json;
import shortlink.platform.text.Secrets;
import shortlink.testing.Fixtures;

/** An OpenID Connect provider on 127.0.0.1 that asks no questions, and can be made to misbehave. */
final class StandIn implements AutoCloseable {
  static final String CLIENT = "shortlink";
  private static final String SECRET = Secrets.base62(32);
  private static final RSAKey FIRST_KEY = newKey();

  enum Health {
    WELL,
    FAILING,
    TRICKLING,
    LONG_WINDED
  }

  volatile Health health = Health.WELL;
  volatile RSAKey key = FIRST_KEY;
  volatile Function<JWTClaimsSet, String> signer = claims -> signed(claims, key);

  /** These go into the next ID tokens, over what a correct one would have. */
  final Map<String, Object> claims = new ConcurrentHashMap<>(Map.of("sub", "someone"));

  /** What UserInfo says, over the ID token's subject. */
  final Map<String, Object> userInfo = new ConcurrentHashMap<>();

  volatile int userInfoStatus = 200;
  volatile List<String> offeredScopes = List.of("openid", "profile");

  /** Those of the latest authorization request. */
  volatile List<String> askedScopes = List.of();

  private final String accessToken = Secrets.base62(20);
  private final Map<String, UrlEncoded> requestsByCode = new ConcurrentHashMap<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server =
      Fixtures.io(
          () -> HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0));
  final String issuer = "http://127.0.0.1:" + server.getAddress().getPort();

  StandIn() {
    server.setExecutor(threads);
    server.createContext("/", this::handle);
    server.start();
  }

  Map<String, String> settings() {
    return Map.of(
        "SHORTLINK_OIDC_ISSUER",
        issuer,
        "SHORTLINK_OIDC_CLIENT_ID",
        CLIENT,
        "SHORTLINK_OIDC_CLIENT_SECRET",
        SECRET,
        "SHORTLINK_OIDC_MEMBER_GROUP",
        "staff",
        "SHORTLINK_OIDC_ADMIN_GROUP",
        "operators");
  }

  /** Whom the next tokens describe. */
  void knows(String subject, String name, String... groups) {
    claims.clear();
    userInfo.clear();
    claims.putAll(Map.of("sub", subject, "preferred_username", name, "groups", List.of(groups)));
  }

  /** The one-time code for that authorization request. */
  String authorize(URI request) {
    String code = Secrets.base62(20);
    UrlEncoded query = UrlEncoded.parse(request.getRawQuery());
    requestsByCode.put(code, query);
    askedScopes = List.of(query.get("scope").split(" "));
    return code;
  }

  static RSAKey newKey() {
    return Fixtures.io(() -> new RSAKeyGenerator(2048).keyIDFromThumbprint(true).generate());
  }

  /** The header names the published key, whichever key signs. */
  String signed(JWTClaimsSet content, RSAKey with) {
    return Fixtures.io(
        () -> {
          var token =
              new SignedJWT(
                  new JWSHeader.Builder(JWSAlgorithm.RS256).keyID(key.getKeyID()).build(), content);
          token.sign(new RSASSASigner(with));
          return token.serialize();
        });
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      switch (health) {
        case WELL -> answer(exchange);
        case FAILING -> send(exchange, 502, Map.of());
        case LONG_WINDED -> send(exchange, 200, Map.of("padding", "x".repeat(2_000_000)));
        case TRICKLING -> {
          exchange.sendResponseHeaders(200, 0);
          while (!threads.isShutdown()) {
            exchange.getResponseBody().write(' ');
            exchange.getResponseBody().flush();
            Pause.of(Duration.ofMillis(20));
          }
        }
      }
    }
  }

  private void answer(HttpExchange exchange) throws IOException {
    switch (exchange.getRequestURI().getPath()) {
      case "/.well-known/openid-configuration" ->
          send(
              exchange,
              200,
              Map.of(
                  "issuer",
                  issuer,
                  "authorization_endpoint",
                  issuer + "/authorize",
                  "token_endpoint",
                  issuer + "/token",
                  "userinfo_endpoint",
                  issuer + "/userinfo",
                  "scopes_supported",
                  offeredScopes,
                  "jwks_uri",
                  issuer + "/keys",
                  "subject_types_supported",
                  List.of("public")));
      case "/keys" -> send(exchange, 200, new JWKSet(key).toJSONObject());
      case "/authorize" -> {
        UrlEncoded query = UrlEncoded.parse(exchange.getRequestURI().getRawQuery());
        UrlEncoded back =
            new UrlEncoded()
                .with("code", authorize(exchange.getRequestURI()))
                .with("state", query.get("state"));
        exchange.getResponseHeaders().set("Location", query.get("redirect_uri") + back.toQuery());
        exchange.sendResponseHeaders(302, -1);
      }
      case "/token" -> token(exchange);
      case "/userinfo" -> userInfo(exchange);
      default -> send(exchange, 404, Map.of());
    }
  }

  private void token(HttpExchange exchange) throws IOException {
    UrlEncoded form = UrlEncoded.parse(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
    UrlEncoded asked = requestsByCode.remove(form.get("code"));
    String basic =
        "Basic " + Base64.getEncoder().encodeToString((CLIENT + ":" + SECRET).getBytes(UTF_8));
    String challenge =
        CodeChallenge.compute(CodeChallengeMethod.S256, new CodeVerifier(form.get("code_verifier")))
            .getValue();
    if (!basic.equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
      send(exchange, 401, Map.of("error", "invalid_client"));
    } else if (asked == null || !asked.get("code_challenge").equals(challenge)) {
      send(exchange, 400, Map.of("error", "invalid_grant"));
    } else {
      long now = Instant.now().getEpochSecond();
      var all =
          new HashMap<String, Object>(
              Map.of(
                  "iss",
                  issuer,
                  "aud",
                  CLIENT,
                  "nonce",
                  asked.get("nonce"),
                  "iat",
                  now,
                  "exp",
                  now + 300));
      all.putAll(claims);
      send(
          exchange,
          200,
          Map.of(
              "access_token",
              accessToken,
              "token_type",
              "Bearer",
              "id_token",
              signer.apply(Fixtures.io(() -> JWTClaimsSet.parse(all)))));
    }
  }

  private void userInfo(HttpExchange exchange) throws IOException {
    if (!("Bearer " + accessToken).equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
      send(exchange, 401, Map.of("error", "invalid_token"));
      return;
    }
    var all = new HashMap<>(Map.of("sub", claims.get("sub")));
    all.putAll(userInfo);
    send(exchange, userInfoStatus, all);
  }

  private static void send(HttpExchange exchange, int status, Map<String, ?> json)
      throws IOException {
    byte[] body = Json.text(json).getBytes(UTF_8);
    exchange.getResponseHeaders().set("Content-Type", "application/json");
    exchange.sendResponseHeaders(status, body.length);
    exchange.getResponseBody().write(body);
  }

  @Override
  public void close() {
    threads.shutdown();
    server.stop(0);
  }
}
