package shortlink.oidc;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import shortlink.account.oidc.Flow;
import shortlink.account.oidc.Identity;
import shortlink.account.oidc.Provider;
import shortlink.platform.problem.Problem;
import shortlink.testing.Fixtures;
import shortlink.testing.Stores;

class ProviderTest {
  private final StandIn standIn = new StandIn();
  private final Map<String, String> settings = new HashMap<>(standIn.settings());
  private final Flow flow = Flow.start(Instant.now(), "", "", false);

  @AfterEach
  void stop() {
    standIn.close();
  }

  @Test
  void validTokenGivesIssuerSubjectAndGroups() {
    standIn.knows("42", "Zoë", "staff", "Vertrieb Süd");

    assertThat(signIn(provider()))
        .extracting(Identity::issuer, Identity::subject, Identity::name, Identity::groups)
        .containsExactly(standIn.issuer, "42", "Zoë", Set.of("staff", "Vertrieb Süd"));
  }

  @Test
  void autheliaGivesNameAndGroupsOnlyThroughUserInfoAndUnderTheirScope() {
    standIn.offeredScopes = List.of("openid", "offline_access", "profile", "email", "groups");
    standIn.claims.putAll(Map.of("aud", List.of(StandIn.CLIENT), "azp", StandIn.CLIENT));
    standIn.userInfo.putAll(
        Map.of("preferred_username", "zoe", "name", "Zoë", "groups", List.of("staff")));

    assertPerson("zoe", "staff");
    assertThat(standIn.askedScopes).containsExactly("openid", "profile", "groups");
  }

  @Test
  void gitLabGivesInheritedGroupsOnlyThroughUserInfo() {
    standIn.offeredScopes = List.of("api", "read_user", "openid", "profile", "email");
    standIn.claims.putAll(Map.of("preferred_username", "zoe", "groups_direct", List.of("acme")));
    standIn.userInfo.put("groups", List.of("acme", "acme/marketing"));

    assertPerson("zoe", "acme", "acme/marketing");
    assertThat(standIn.askedScopes).containsExactly("openid", "profile");

    settings.put("SHORTLINK_OIDC_GROUPS_CLAIM", "groups_direct");
    assertPerson("zoe", "acme");
  }

  @Test
  void entraGivesGroupIdsInTheTokenAndNoClaimForSomeoneWithoutGroups() {
    String group = "5f0c1c52-7a43-4c0e-9d55-2b6f3a8e41d7";
    standIn.knows("42", "zoe@example.org", group);
    standIn.userInfoStatus = 500;
    assertPerson("zoe@example.org", group);

    standIn.claims.remove("groups");
    standIn.userInfoStatus = 200;
    standIn.userInfo.put("name", "Zoë");
    assertPerson("zoe@example.org");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void entraWithTooManyGroupsIsRefusedUnlessRolesAreRead(boolean brief) {
    standIn.claims.putAll(
        brief
            ? Map.of("hasgroups", true)
            : Map.of(
                "_claim_names",
                Map.of("groups", "src1"),
                "_claim_sources",
                Map.of("src1", Map.of("endpoint", standIn.issuer + "/getMemberObjects"))));
    assertFails(403, "too many groups");

    settings.put("SHORTLINK_OIDC_GROUPS_CLAIM", "roles");
    assertPerson("");
    standIn.claims.put("roles", List.of("staff"));
    assertPerson("", "staff");
  }

  @Test
  void googleGivesTheWorkspacesDomainAndNoneForAPrivateAccountWithSuchAnAddress() {
    settings.put("SHORTLINK_OIDC_SCOPES", "openid,profile,email");
    settings.put("SHORTLINK_OIDC_GROUPS_CLAIM", "hd");
    standIn.offeredScopes = List.of("openid", "email", "profile");
    standIn.claims.putAll(Map.of("name", "Zoë", "email", "zoe@example.org", "hd", "example.org"));

    assertPerson("Zoë", "example.org");
    assertThat(standIn.askedScopes).containsExactly("openid", "profile", "email");

    standIn.claims.remove("hd");
    assertPerson("Zoë");
  }

  @Test
  void scopesOfTheSettingsReplaceTheOfferedOnesButForOpenid() {
    settings.put("SHORTLINK_OIDC_SCOPES", "email  urn:example:roles");
    standIn.offeredScopes = List.of("openid", "profile", "groups");

    signIn(provider());

    assertThat(standIn.askedScopes).containsExactly("openid", "email", "urn:example:roles");
  }

  @Test
  void userInfoThatFailsOrIsAboutSomeoneElseIsNotTakenForNoGroups() {
    standIn.userInfo.putAll(Map.of("sub", "someone else", "groups", List.of("operators")));
    assertFails(403, "someone else");

    standIn.userInfoStatus = 500;
    assertFails(503, "UserInfo endpoint answered with status 500");
  }

  @Test
  void groupsComeFromTheClaimThatTheSettingsNameAndMayBeOneText() {
    settings.put("SHORTLINK_OIDC_GROUPS_CLAIM", "roles");
    standIn.knows("42", "zoe", "operators");
    standIn.claims.put("roles", "staff");

    assertThat(signIn(provider()).groups()).containsExactly("staff");
  }

  @ParameterizedTest
  @CsvSource({
    "iss, https://other.example, issuer",
    "aud, another-client, audience",
    "nonce, replayed, nonce"
  })
  void tokenThatWasMeantForSomethingElseIsRefused(String claim, String value, String cause) {
    standIn.claims.put(claim, value);

    assertFails(403, cause);
  }

  @Test
  void expiredTokenIsRefused() {
    standIn.claims.put("exp", Instant.now().minusSeconds(120).getEpochSecond());

    assertFails(403, "Expired");
  }

  @Test
  void tokenWithoutThePublishedKeysSignatureIsRefused() {
    standIn.signer = claims -> standIn.signed(claims, StandIn.newKey());
    assertFails(403, "Invalid signature");

    standIn.signer = claims -> new PlainJWT(claims).serialize();
    assertFails(403, "Signed ID token expected");

    standIn.signer =
        claims ->
            Fixtures.io(
                () -> {
                  var token = new SignedJWT(new JWSHeader(JWSAlgorithm.HS256), claims);
                  token.sign(new MACSigner(settings.get("SHORTLINK_OIDC_CLIENT_SECRET")));
                  return token.serialize();
                });
    assertFails(403, "algorithm");
  }

  @Test
  void rotatedKeyWorksAtOnce() {
    Provider provider = provider();
    Identity before = signIn(provider);
    standIn.key = StandIn.newKey();

    assertThat(signIn(provider)).isEqualTo(before);
  }

  @Test
  void codeIsGoodOnAnyNodeButOnlyForItsOwnTrip() {
    Flow other = Flow.start(Instant.now(), "", "", false);
    String taken = standIn.authorize(provider().authorization(flow, "state"));
    String code = standIn.authorize(provider().authorization(flow, "state"));

    assertThatThrownBy(() -> provider().identify(other, taken))
        .hasMessageContaining("invalid_grant");
    assertThat(provider().identify(flow, code).subject()).isEqualTo("someone");
  }

  @Test
  void wrongSettingsAreNamed() {
    settings.put("SHORTLINK_OIDC_CLIENT_SECRET", "mistyped");
    assertFails(403, "invalid_client");

    settings.put("SHORTLINK_OIDC_ISSUER", standIn.issuer + "/");
    assertFails(503, "SHORTLINK_OIDC_ISSUER");
  }

  @Test
  void providerThatIsUnwellIsUnavailable() {
    standIn.health = StandIn.Health.FAILING;
    assertFails(503, "status 502");

    standIn.health = StandIn.Health.LONG_WINDED;
    assertFails(503, "sent more than");

    standIn.health = StandIn.Health.TRICKLING;
    assertThatThrownBy(() -> signIn(provider(Duration.ofMillis(300))))
        .hasMessageContaining("did not answer in time");

    standIn.close();
    assertFails(503, "could not be reached");
  }

  @Test
  void stateOpensOnlyUnchangedAndWithItsOwnCookie() {
    Flow sent = Flow.start(Instant.now(), "link?slug=a%2Fb", "invitation-token", true);
    String state = sent.seal("cookie");
    assertThat(Flow.open(state, "cookie")).contains(sent);
    assertThat(Flow.open(state, "another")).isEmpty();
    assertThat(Flow.open(sent.seal(""), "")).isEmpty();

    var random = new Random(16);
    for (int i = 0; i < 500; i++) {
      int at = random.nextInt(state.length());
      String damaged =
          state.substring(0, at) + (char) random.nextInt(128) + state.substring(at + 1);
      // Base64 has more than one spelling of the same bytes.
      assertThat(Flow.open(damaged, "cookie"))
          .as(damaged)
          .isIn(Optional.empty(), Optional.of(sent));
      assertThat(Flow.open(state.substring(0, at), "cookie")).isEmpty();
    }
  }

  private void assertPerson(String name, String... groups) {
    assertThat(signIn(provider()))
        .extracting(Identity::name, Identity::groups)
        .containsExactly(name, Set.of(groups));
  }

  private void assertFails(int status, String cause) {
    assertThatThrownBy(() -> signIn(provider()))
        .hasMessageContaining(cause)
        .isInstanceOfSatisfying(
            Problem.class, problem -> assertThat(problem.status()).isEqualTo(status));
  }

  private Identity signIn(Provider provider) {
    return provider.identify(flow, standIn.authorize(provider.authorization(flow, "state")));
  }

  private Provider provider() {
    return provider(Duration.ofMinutes(1));
  }

  private Provider provider(Duration patience) {
    settings.putAll(
        Map.of(
            "SHORTLINK_DB_URL",
            "jdbc:postgresql://127.0.0.1/unused",
            "SHORTLINK_DB_USER",
            "unused",
            "SHORTLINK_DB_PASSWORD",
            "unused",
            "SHORTLINK_REDIS_URL",
            "redis://127.0.0.1"));
    return new Provider(new Stores(settings).asSettings(), patience);
  }
}
