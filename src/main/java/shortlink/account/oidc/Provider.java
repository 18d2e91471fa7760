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
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.Nonce;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponse;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponseParser;
import com.nimbusds.openid.connect.sdk.claims.IDTokenClaimsSet;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import com.nimbusds.openid.connect.sdk.validators.IDTokenValidator;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import shortlink.platform.Problem;
import shortlink.platform.Settings;
import shortlink.platform.Text;
import shortlink.platform.TlsTrust;

/**
 * The OpenID Connect provider. Its discovery document and its keys are fetched at each sign-in and
 * at no other time. So the start does not depend on it, and a rotated key works at once.
 */
@Singleton
public class Provider {
  private static final Duration PATIENCE = Duration.ofSeconds(8);

  /** A slow provider must leave threads for the other requests of visitors. */
  private static final int MAX_WAITING = 16;

  private static final int MAX_SUBJECT_LENGTH = 255;

  private interface Exchange<T> {
    T run(Conversation provider, OIDCProviderMetadata metadata)
        throws IOException, ParseException, java.text.ParseException;
  }

  private final Semaphore places = new Semaphore(MAX_WAITING);
  private final Settings settings;
  private final Duration patience;
  private final URI callback;
  private final Optional<SSLContext> trust;

  @Inject
  Provider(Settings settings) {
    this(settings, PATIENCE);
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
        (provider, metadata) -> {
          var scope = new Scope("openid", "profile");
          // Some providers send groups only under this scope, and others refuse a scope that they
          // lack.
          if (metadata.getScopes() != null && metadata.getScopes().contains("groups")) {
            scope.add("groups");
          }
          return new AuthenticationRequest.Builder(ResponseType.CODE, scope, clientId(), callback)
              .endpointURI(metadata.getAuthorizationEndpointURI())
              .state(new State(state))
              .nonce(new Nonce(flow.nonce()))
              .codeChallenge(new CodeVerifier(flow.verifier()), CodeChallengeMethod.S256)
              .build()
              .toURI();
        });
  }

  /** Trades the code that the browser brought back for an ID token, and checks that. */
  public Identity identify(Flow flow, String code) {
    return converse(
        (provider, metadata) -> {
          JWT token =
              idToken(
                  OIDCTokenResponseParser.parse(
                      provider.send(tokenRequest(metadata, flow, code).toHTTPRequest())));
          var keys =
              new JWSVerificationKeySelector<SecurityContext>(
                  JWSAlgorithm.Family.SIGNATURE,
                  new ImmutableJWKSet<>(
                      JWKSet.parse(provider.get(metadata.getJWKSetURI()).getBody())));
          try {
            return identity(
                new IDTokenValidator(metadata.getIssuer(), clientId(), keys, null)
                    .validate(token, new Nonce(flow.nonce())));
          } catch (BadJOSEException | JOSEException e) {
            throw refused("Its ID token is not valid: " + e.getMessage());
          }
        });
  }

  /** A refusal for an answer that proves nothing. */
  public static Problem refused(String cause) {
    return new Problem(
        403, "provider-refused", "The provider did not confirm who you are. " + cause + ".");
  }

  private <T> T converse(Exchange<T> exchange) {
    String issuer = config().issuer();
    if (!places.tryAcquire()) {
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
      places.release();
    }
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

  private static JWT idToken(TokenResponse answer) throws IOException {
    if (!answer.indicatesSuccess()) {
      var error = answer.toErrorResponse().getErrorObject();
      if (error.getCode() == null) {
        throw new IOException(
            "its token endpoint answered with status " + error.getHTTPStatusCode());
      }
      throw refused("It answered " + error.getCode());
    }
    JWT token = ((OIDCTokenResponse) answer).getOIDCTokens().getIDToken();
    if (token == null) {
      throw refused("It sent no ID token");
    }
    return token;
  }

  private Identity identity(IDTokenClaimsSet claims) {
    String subject = claims.getSubject().getValue();
    if (subject.length() > MAX_SUBJECT_LENGTH || Text.hasControl(subject)) {
      throw refused("Its ID token has no usable subject");
    }
    Object claim = claims.getClaim(config().groupsClaim());
    Set<String> groups =
        (claim instanceof List<?> list ? list.stream() : Stream.ofNullable(claim))
            .filter(String.class::isInstance)
            .map(String.class::cast)
            .filter(group -> !Text.hasControl(group))
            .collect(Collectors.toUnmodifiableSet());
    String name =
        Stream.of("preferred_username", "name")
            .map(claims::getStringClaim)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse("");
    return new Identity(config().issuer(), subject, name, groups);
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
