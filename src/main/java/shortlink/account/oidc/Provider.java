package shortlink.account.oidc;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.source.ImmutableJWKSet;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.JWT;
import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.TokenResponse;
import com.nimbusds.oauth2.sdk.auth.ClientAuthentication;
import com.nimbusds.oauth2.sdk.auth.ClientAuthenticationMethod;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.ClientSecretPost;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.Nonce;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponse;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponseParser;
import com.nimbusds.openid.connect.sdk.UserInfoRequest;
import com.nimbusds.openid.connect.sdk.UserInfoSuccessResponse;
import com.nimbusds.openid.connect.sdk.claims.UserInfo;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import com.nimbusds.openid.connect.sdk.token.OIDCTokens;
import com.nimbusds.openid.connect.sdk.validators.IDTokenValidator;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import javax.net.ssl.SSLContext;
import shortlink.platform.problem.Problem;
import shortlink.platform.settings.Settings;
import shortlink.platform.settings.TlsTrust;

/**
 * The OpenID Connect provider. Its discovery document and its keys are fetched at each sign-in and
 * at no other time. So the start does not depend on it, and a rotated key works at once.
 */
@Singleton
public class Provider {
  private static final Duration TIMEOUT = Duration.ofSeconds(8);

  /** A slow provider must leave threads for the other requests of visitors. */
  private static final int MAX_WAITING = 16;

  private interface Exchange<T> {
    T run(Conversation provider, OIDCProviderMetadata metadata)
        throws IOException, ParseException, java.text.ParseException;
  }

  private final Semaphore permits = new Semaphore(MAX_WAITING);
  private final Settings settings;
  private final Duration patience;
  private final URI callback;
  private final Optional<SSLContext> trust;

  @Inject
  Provider(Settings settings) {
    this(settings, TIMEOUT);
  }

  public Provider(Settings settings, Duration patience) {
    this.settings = settings;
    this.patience = patience;
    callback = URI.create(settings.baseUrl + "/admin/oidc");
    trust = settings.oidc.map(any -> TlsTrust.ofThisMachine());
  }

  /** Where to send the browser. */
  public URI authorization(Flow flow, String state) {
    return converse(
        (provider, metadata) ->
            new AuthenticationRequest.Builder(
                    ResponseType.CODE, scope(metadata), clientId(), callback)
                .endpointURI(metadata.getAuthorizationEndpointURI())
                .state(new State(state))
                .nonce(new Nonce(flow.nonce()))
                .codeChallenge(new CodeVerifier(flow.verifier()), CodeChallengeMethod.S256)
                .build()
                .toURI());
  }

  /**
   * Trades the code that the browser brought back for an ID token, and checks that. Authelia and
   * GitLab leave the groups out of it, and give them through UserInfo.
   */
  public Identity identify(Flow flow, String code) {
    return converse(
        (provider, metadata) -> {
          OIDCTokens tokens =
              tokens(
                  OIDCTokenResponseParser.parse(
                      provider.send(tokenRequest(metadata, flow, code).toHTTPRequest())));
          Claims claims = validated(provider, metadata, tokens.getIDToken(), flow);
          URI userInfo = metadata.getUserInfoEndpointURI();
          if (userInfo != null && !claims.answerFor(config().groupsClaim())) {
            claims = claims.withUserInfo(userInfo(provider, userInfo, tokens));
          }
          return claims.identity(config());
        });
  }

  /** The error for a response of the provider that fails verification. */
  public static Problem refused(String cause) {
    return new Problem(
        403, "provider-refused", "The provider did not confirm who you are. " + cause + ".");
  }

  private <T> T converse(Exchange<T> exchange) {
    String issuer = config().issuer();
    if (!permits.tryAcquire()) {
      throw unavailable("too many sign-ins are waiting for it");
    }
    try (var provider = new Conversation(trust.orElseThrow(), patience)) {
      var metadata =
          OIDCProviderMetadata.parse(
              provider
                  .get(
                      URI.create(
                          issuer.replaceFirst("/$", "") + "/.well-known/openid-configuration"))
                  .getBody());
      if (!metadata.getIssuer().getValue().equals(issuer)) {
        throw new IOException(
            "it calls itself " + metadata.getIssuer() + ", which is not SHORTLINK_OIDC_ISSUER");
      }
      if (metadata.getAuthorizationEndpointURI() == null
          || metadata.getTokenEndpointURI() == null) {
        throw new IOException("it does not offer the code flow");
      }
      return exchange.run(provider, metadata);
    } catch (IOException | ParseException | java.text.ParseException | IllegalArgumentException e) {
      throw unavailable(String.valueOf(e.getMessage()));
    } finally {
      permits.release();
    }
  }

  private Scope scope(OIDCProviderMetadata metadata) {
    var scope = new Scope("openid");
    config().scopes().forEach(scope::add);
    if (config().scopes().isEmpty()) {
      scope.add("profile");
      // Some providers send groups only under this scope, and others refuse a scope that they lack.
      if (metadata.getScopes() != null && metadata.getScopes().contains("groups")) {
        scope.add("groups");
      }
    }
    return scope;
  }

  private TokenRequest tokenRequest(OIDCProviderMetadata metadata, Flow flow, String code) {
    var grant =
        new AuthorizationCodeGrant(
            new AuthorizationCode(code), callback, new CodeVerifier(flow.verifier()));
    URI endpoint = metadata.getTokenEndpointURI();
    return config()
        .clientSecret()
        .map(
            secret ->
                new TokenRequest.Builder(
                    endpoint, authentication(metadata, new Secret(secret)), grant))
        .orElseGet(() -> new TokenRequest.Builder(endpoint, clientId(), grant))
        .build();
  }

  private ClientAuthentication authentication(OIDCProviderMetadata metadata, Secret secret) {
    List<ClientAuthenticationMethod> offered = metadata.getTokenEndpointAuthMethods();
    return offered == null || offered.contains(ClientAuthenticationMethod.CLIENT_SECRET_BASIC)
        ? new ClientSecretBasic(clientId(), secret)
        : new ClientSecretPost(clientId(), secret);
  }

  private static OIDCTokens tokens(TokenResponse answer) throws IOException {
    if (!answer.indicatesSuccess()) {
      var error = answer.toErrorResponse().getErrorObject();
      if (error.getCode() == null) {
        throw new IOException(
            "its token endpoint answered with status " + error.getHTTPStatusCode());
      }
      throw refused("It answered " + error.getCode());
    }
    OIDCTokens tokens = ((OIDCTokenResponse) answer).getOIDCTokens();
    if (tokens.getIDToken() == null) {
      throw refused("It sent no ID token");
    }
    return tokens;
  }

  private Claims validated(
      Conversation provider, OIDCProviderMetadata metadata, JWT idToken, Flow flow)
      throws IOException, java.text.ParseException {
    var keys =
        new JWSVerificationKeySelector<SecurityContext>(
            JWSAlgorithm.Family.SIGNATURE,
            new ImmutableJWKSet<>(JWKSet.parse(provider.get(metadata.getJWKSetURI()).getBody())));
    try {
      return new Claims(
          new IDTokenValidator(metadata.getIssuer(), clientId(), keys, null)
              .validate(idToken, new Nonce(flow.nonce()))
              .toJSONObject());
    } catch (BadJOSEException | JOSEException e) {
      throw refused("Its ID token is not valid: " + e.getMessage());
    }
  }

  /** A failure must not pass for a person without groups, who would lose what those gave. */
  private static Map<String, Object> userInfo(
      Conversation provider, URI endpoint, OIDCTokens tokens) throws IOException, ParseException {
    HTTPResponse answer =
        provider.send(new UserInfoRequest(endpoint, tokens.getAccessToken()).toHTTPRequest());
    if (!answer.indicatesSuccess()) {
      throw new IOException("its UserInfo endpoint answered with status " + answer.getStatusCode());
    }
    UserInfo plain = UserInfoSuccessResponse.parse(answer).getUserInfo();
    if (plain == null) {
      throw new IOException("its UserInfo is signed or encrypted, and must be plain JSON");
    }
    return plain.toJSONObject();
  }

  private Settings.Oidc config() {
    return settings.oidc.orElseThrow(() -> Problem.notFound("Single sign-on is not set up here."));
  }

  private ClientID clientId() {
    return new ClientID(config().clientId());
  }

  private static Problem unavailable(String cause) {
    return new Problem(
        503,
        "provider-unavailable",
        "The sign-in provider is not working at the moment. Try again in a minute. The cause, for your admin: "
            + cause
            + ".");
  }
}
