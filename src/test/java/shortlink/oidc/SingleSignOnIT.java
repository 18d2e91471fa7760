package shortlink.oidc;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static shortlink.testing.Fixtures.unique;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.RequestOptions;
import java.net.URI;
import java.net.URLEncoder;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import shortlink.platform.http.UrlEncoded;
import shortlink.testing.Browser;
import shortlink.testing.Client;
import shortlink.testing.FeedReader;
import shortlink.testing.JsonOutput;
import shortlink.testing.LocalSite;
import shortlink.testing.Node;
import shortlink.testing.OwnDomain;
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
    NODE.with("SHORTLINK_OIDC_GRACE_DAYS", "10").start();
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
    assertThat(NODE.log())
        .contains("\"groups\",\"iat\",\"iss\"")
        .doesNotContain("some other group");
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
  void refusalStopsKeysWebhooksAndReportsUntilTheNextSignIn() {
    signIn("staff");
    Client leaver = newKey();
    String slug = leaver.shorten("https://example.com/");
    String report =
        leaver
            .api("POST", "/shared-reports", new JsonOutput().put("slug", slug))
            .expect(201)
            .string("url")
            .substring(NODE.address().length() + 1);
    try (var site = new LocalSite()) {
      FeedReader hook = subscribe(leaver, site.on("/leaver", LocalSite.status(204)));
      FeedReader control = subscribe(admin, site.on("/control", LocalSite.status(204)));

      signIn();
      assertLapsed(leaver);
      admin.visit(report).expect(404);
      admin.api("POST", hook.path() + "/test", "").expect(202);
      admin.edit(slug, "{\"title\":\"While lapsed\"}").expect(200);
      await().until(() -> !site.requestsTo("/control").isEmpty());
      admin.api("DELETE", control.path(), "").expect(204);
      assertThat(site.requestsTo("/leaver")).isEmpty();
      leaver.get(hook.path() + "/events").expect(401);
      assertThat(admin.get("/audit?action=user.changed&subject=" + encoded()).text())
          .contains("\"lapsed\":true");

      signIn("staff");
      admin.visit(report).expect(200);
      leaver.edit(slug, "{\"title\":\"Revived\"}").expect(200);
      await().until(() -> site.requestsTo("/leaver").size() == 3);
      assertThat(hook.awaitEvents(2))
          .containsExactly("link.updated " + slug, "link.updated " + slug);
      leaver.api("DELETE", hook.path(), "").expect(204);
    }
  }

  @Test
  void adminWhoNeverComesBackLapsesAfterTheGraceDays() {
    signIn("operators");
    Client leaver = newKey();
    String invitation =
        leaver
            .api("POST", "/invitations", new JsonOutput().put("name", unique("friend")))
            .string("url");

    signedInDaysAgo(9);
    leaver.get("/status").expect(200);

    signedInDaysAgo(10);
    assertLapsed(leaver);
    assertThat(page.navigate(invitation).status()).isEqualTo(404);

    signIn("operators");
    leaver.get("/status").expect(200);
  }

  @Test
  void passwordOfALinkedUserRenewsNothingAndLapsesToo() {
    Client leaver = admin.withKey(STORES.addMember(name));
    PROVIDER.knows(subject, name);
    browser.signIn(NODE.address(), name, Stores.ADMIN_PASSWORD).page.navigate(url("account"));
    browser.follow("Link my account");
    assertThat(page.locator("main")).containsText("stop 10 days after");
    page.context().clearCookies();
    browser.signIn(NODE.address(), name, Stores.ADMIN_PASSWORD);

    signedInDaysAgo(10);
    page.navigate(url("account"));
    browser.field("User name").fill(name);
    browser.field("Password").fill(Stores.ADMIN_PASSWORD);
    browser.press("Sign in");
    assertThat(page.locator("[role=alert]")).containsText("Your access has lapsed");
    assertLapsed(leaver);

    browser.signIn(NODE.address(), "admin", Stores.ADMIN_PASSWORD).page.navigate(url("users"));
    assertThat(page.locator("li", new Page.LocatorOptions().setHasText(name)))
        .containsText("Lapsed");
    page.navigate(url("user?name=" + encoded()));
    assertThat(page.locator("main")).containsText("Their access has lapsed");

    admin.api("PATCH", user(), "{\"singleSignOn\":false}").expect(200);
    leaver.get("/links").expect(200);
  }

  @Test
  void resetLinkLetsALapsedUserInAtAnotherProvider() {
    signIn("staff");
    Client user = newKey();
    signedInDaysAgo(10);

    PROVIDER.knows(unique("subject"), name, "staff");
    page.navigate(admin.api("POST", user() + "/password-reset", "").expect(201).string("url"));
    browser.follow("Continue with single sign-on");

    assertSignedInAs(name);
    user.get("/links").expect(200);
  }

  @Test
  void groupsFromUserInfoCountAndGroupsThatAreWithheldChangeNothing() {
    String team = unique("team");
    admin.api("POST", "/teams", new JsonOutput().put("name", team).put("group", team)).expect(201);
    PROVIDER.knows(subject, name);
    PROVIDER.claims.remove("groups");
    PROVIDER.userInfo.put("groups", List.of("operators", team));
    startSignedOut();
    Client operator = newKey();
    admin
        .api("PUT", "/teams/" + team + "/members/" + encoded(), "{\"role\":\"viewer\"}")
        .expect(200);

    PROVIDER.userInfo.clear();
    PROVIDER.claims.put("_claim_names", Map.of("groups", "src1"));
    startSignedOut();

    assertThat(page.locator("[role=alert]")).containsText("too many groups");
    assertThat(operator.get(user()).expect(200).string("role")).isEqualTo("admin");
    assertThat(admin.get("/teams/" + team + "/members").each("role")).containsExactly("viewer");
  }

  @Test
  void signInThatStartsOnASecondDomainEndsOnThePageThatWasAskedFor() {
    try (var domain = new OwnDomain(admin)) {
      PROVIDER.knows(subject, name, "staff");
      page.navigate(domain.address() + "/admin/tags");
      browser.follow(START);

      assertSignedInAs(name);
      assertThat(page).hasURL(url("tags"));
    }
  }

  @Test
  void linkingThatStartsOnASecondDomainBeginsAgainAtTheBaseUrl() {
    try (var domain = new OwnDomain(admin)) {
      STORES.addMember(name);
      PROVIDER.knows(subject, "another name");
      browser.signIn(domain.address(), name, Stores.ADMIN_PASSWORD);
      page.navigate(domain.address() + "/admin/account");
      browser.follow("Link my account");
      assertThat(page.locator("[role=status]")).containsText("Sign in here with your password");
      assertThat(page).hasURL(url("sign-in?next=account"));

      String invitation = invitation(unique("guest"));
      page.navigate(invitation.replace(NODE.address(), domain.address()));
      browser.follow("Continue with single sign-on");
      assertThat(page).hasURL(invitation);
    }
  }

  @Test
  void newcomerLeavesAnInvitedNameToItsInvitation() {
    String invitation = invitation(name.toUpperCase(Locale.ROOT));
    signIn("staff");
    assertSignedInAs(name + "-2");

    PROVIDER.knows(unique("subject"), "the invited one");
    page.navigate(invitation);
    browser.follow("Continue with single sign-on");
    assertSignedInAs(name.toUpperCase(Locale.ROOT));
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
    String start = page.getByText(START).getAttribute("href");
    String first = callback(start);
    String second = callback(start);
    try (var other = new Browser()) {
      other.page.navigate(url("sign-in"));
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

  private Client newKey() {
    JsonOutput key = new JsonOutput().put("name", "Script").put("owner", name);
    return admin.withKey(admin.api("POST", "/keys", key).expect(201).string("key"));
  }

  private static FeedReader subscribe(Client owner, String receiver) {
    return new FeedReader(owner, "{\"types\":[\"link.updated\"],\"url\":\"" + receiver + "\"}");
  }

  private void signedInDaysAgo(int days) {
    STORES.sql(
        "update app_user set confirmed_at = now() - %d * interval '24 hours' where name = '%s'"
            .formatted(days, name));
  }

  /** At every door that takes a key. */
  private void assertLapsed(Client user) {
    assertThat(
            List.of(
                user.get("/status"),
                user.get("/links"),
                user.visit("metrics", "Authorization", "Bearer " + user.key()),
                user.visit("rest/v3/short-urls", "X-Api-Key", user.key())))
        .allSatisfy(reply -> assertThat(reply.expect(401).string("detail")).contains("revives"));
    assertThat(admin.get(user()).json().getBoolean("lapsed")).isTrue();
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
