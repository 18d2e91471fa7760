package shortlink.oidc;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static shortlink.testing.Fixtures.unique;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.RequestOptions;
import java.net.URI;
import java.net.URLEncoder;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import shortlink.platform.UrlEncoded;
import shortlink.testing.Browser;
import shortlink.testing.Client;
import shortlink.testing.JsonOutput;
import shortlink.testing.Node;
import shortlink.testing.Shared;
import shortlink.testing.Slow;
import shortlink.testing.Stores;

/**
 * Who gets in through the provider, and with which rights, in a browser against {@link StandIn}.
 */
@Slow
class SingleSignOnIT {
  private static final String START = "Sign in with single sign-on";
  private static final StandIn PROVIDER = new StandIn();
  private static final Stores STORES = Shared.stores();
  private static final Node NODE = new Node(STORES, "/go");

  private final Client admin = NODE.admin();
  private final Browser browser = new Browser();
  private final Page page = browser.page;
  private final String subject = unique("subject");
  private final String name = unique("zoë");

  @BeforeAll
  static void startWhileTheProviderIsDown() {
    PROVIDER.health = StandIn.Health.FAILING;
    NODE.settings.putAll(PROVIDER.settings());
    NODE.start();
  }

  @BeforeEach
  void recover() {
    PROVIDER.health = StandIn.Health.WELL;
  }

  @AfterEach
  void closeBrowser() {
    browser.close();
    assertThat(browser.errors).isEmpty();
  }

  @AfterAll
  static void stop() {
    NODE.close();
    PROVIDER.close();
  }

  @Test
  void accountAtTheProviderIsNotEnough() {
    signIn("some other group");

    assertThat(page.locator("[role=alert]")).containsText("you have no access");
    assertThat(browser.accessibilityFindings()).isEmpty();
    admin.get(user()).expect(404);
    assertThat(admin.get("/audit?action=user.sign-in-failed").each("subject"))
        .contains("")
        .doesNotContain(name);
  }

  @Test
  void groupGivesAnAccountForADayAndThePageThatWasAskedFor() {
    PROVIDER.knows(subject, name, "staff");
    page.navigate(url("tags?team=a%2Fb"));
    assertThat(browser.accessibilityFindings()).isEmpty();
    browser.follow(START);

    assertThat(page).hasURL(url("tags?team=a%2Fb"));
    assertThat(admin.get(user()).json().getBoolean("hasPassword")).isFalse();
    assertThat(
            STORES.sql(
                "select round(extract(epoch from expires_at - now()) / 3600) from sign_in join app_user u on u.id = user_id where name = '"
                    + name
                    + "'"))
        .containsExactly("24");
    page.navigate(url("account"));
    assertThat(browser.field("New password")).hasCount(0);
  }

  @Test
  void nameAtTheProviderReachesNoExistingAccount() {
    STORES.addMember(name);
    signIn("staff");
    assertSignedInAs(name + "-2");

    PROVIDER.knows(subject, "admin", "staff");
    startSignedOut();
    assertSignedInAs(name + "-2");
    assertThat(admin.get(user()).json().getBoolean("singleSignOn")).isFalse();
  }

  @Test
  void groupsTakeAwayWhatTheyGaveAndNothingElse() {
    String byGroup = unique("team");
    String byHand = unique("team");
    admin
        .api("POST", "/teams", new JsonOutput().put("name", byGroup).put("group", byGroup))
        .expect(201);
    admin.api("POST", "/teams", new JsonOutput().put("name", byHand)).expect(201);
    signIn(byGroup, "operators");
    admin
        .api("PUT", "/teams/" + byHand + "/members/" + encoded(), "{\"role\":\"viewer\"}")
        .expect(200);
    assertThat(admin.get(user()).string("role")).isEqualTo("admin");
    assertThat(admin.get("/teams/" + byGroup + "/members").each("role")).containsExactly("editor");

    signIn();
    assertThat(page.locator("[role=alert]")).containsText("you have no access");
    assertThat(admin.get(user()).string("role")).isEqualTo("member");
    assertThat(admin.get("/teams/" + byGroup + "/members").each("name")).isEmpty();
    assertThat(admin.get("/teams/" + byHand + "/members").each("name")).containsExactly(name);
    assertThat(
            STORES.sql(
                "select 1 from sign_in join app_user u on u.id = user_id where name = '"
                    + name
                    + "'"))
        .isEmpty();
    assertThat(admin.get("/audit?subject=" + byGroup).each("action"))
        .containsExactly("team.member-removed", "team.member-set", "team.added");

    admin.api("PATCH", user(), "{\"role\":\"admin\"}").expect(200);
    signIn(byGroup);
    assertSignedInAs(name);
    assertThat(admin.get(user()).string("role")).isEqualTo("admin");
  }

  @Test
  void disabledUserStaysOut() {
    signIn("staff");
    admin.api("PATCH", user(), "{\"enabled\":false}").expect(200);

    signIn("staff");
    assertThat(page.locator("[role=alert]")).containsText("you have no access");
  }

  @Test
  void signedInUserLinksTheirAccountUntilAnAdminUnlinksIt() {
    STORES.addMember(name);
    PROVIDER.knows(subject, "another name");
    browser.signIn(NODE.address(), name, Stores.ADMIN_PASSWORD).page.navigate(url("account"));
    browser.follow("Link my account");
    assertThat(page.locator("main")).containsText("Your account is linked");

    startSignedOut();
    assertSignedInAs(name);

    admin.api("PATCH", user(), "{\"singleSignOn\":false}").expect(200);
    page.navigate(url(""));
    browser.follow(START);
    assertThat(page.locator("[role=alert]")).containsText("you have no access");
  }

  @Test
  void invitationLinksAPersonWithoutGroupsButNobodyTwice() {
    PROVIDER.knows(subject, "another name");
    page.navigate(invitation(name));
    browser.follow("Continue with single sign-on");
    startSignedOut();
    assertSignedInAs(name);

    String second = invitation(unique("second"));
    page.navigate(second);
    browser.follow("Continue with single sign-on");
    assertThat(page.locator("[role=alert]")).containsText("belongs to another user");
    assertThat(page.navigate(second).status()).as("the link is still good").isEqualTo(200);
  }

  @Test
  void answerCountsOnlyInTheBrowserThatAskedAndTwoTabsBothGetIn() {
    PROVIDER.knows(subject, name, "staff");
    page.navigate(url("sign-in"));
    String start = NODE.address().replace("/go", "") + page.getByText(START).getAttribute("href");
    String first = callback(start);
    String second = callback(start);
    try (var other = new Browser()) {
      other.page.navigate(url("sign-in"));
      assertThat(other.page.navigate(start).status()).isEqualTo(403);
      assertThat(other.page.navigate(first).status()).isEqualTo(403);
    }

    page.navigate(first);
    page.navigate(second);
    assertSignedInAs(name);
  }

  @Test
  void whatWasTypedOutlivesTheDay() {
    signIn("staff");
    page.navigate(url("account"));
    browser.field("Key name").fill("Typed late");
    STORES.sql(
        "delete from sign_in using app_user u where u.id = user_id and name = '" + name + "'");
    browser.press("Create key");

    page.waitForPopup(() -> page.getByText(START).click()).waitForURL(url("account"));
    browser.press("I have signed in");
    assertThat(browser.field("Key name")).hasValue("Typed late");
  }

  @Test
  void providerThatIsDownOrWrongGivesAClearPageAndRedirectsGoOn() {
    String slug = admin.shorten("https://example.com/up");
    PROVIDER.health = StandIn.Health.FAILING;
    signIn("staff");
    assertThat(page.locator("[role=alert]")).containsText("The sign-in provider is not working");
    assertThat(admin.visit(slug).location()).isEqualTo("https://example.com/up");

    PROVIDER.health = StandIn.Health.WELL;
    PROVIDER.claims.put("aud", "another-client");
    browser.follow("Start again");
    browser.follow(START);
    assertThat(page.locator("[role=alert]")).containsText("Its ID token is not valid");
    admin.get(user()).expect(404);
  }

  /** Where the provider would send this browser back to. */
  private String callback(String start) {
    URI request =
        URI.create(
            page.request()
                .get(start, RequestOptions.create().setMaxRedirects(0))
                .headers()
                .get("location"));
    return url("oidc")
        + new UrlEncoded()
            .with("code", PROVIDER.authorize(request))
            .with("state", UrlEncoded.parse(request.getRawQuery()).get("state"))
            .toQuery();
  }

  private void signIn(String... groups) {
    PROVIDER.knows(subject, name, groups);
    startSignedOut();
  }

  private void startSignedOut() {
    page.context().clearCookies();
    page.navigate(url("sign-in"));
    browser.follow(START);
  }

  private void assertSignedInAs(String expected) {
    assertThat(page.locator(".me .cut")).hasText(expected);
  }

  private String invitation(String invitee) {
    return admin
        .api("POST", "/invitations", new JsonOutput().put("name", invitee))
        .expect(201)
        .string("url");
  }

  private String user() {
    return "/users/" + encoded();
  }

  private String encoded() {
    return URLEncoder.encode(name, UTF_8);
  }

  private static String url(String dashboardPage) {
    return NODE.address() + "/admin/" + dashboardPage;
  }
}
