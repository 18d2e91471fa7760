package shortlink.oidc;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static shortlink.testing.Fixtures.unique;

import com.microsoft.playwright.Page;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import shortlink.testing.Authenticator;
import shortlink.testing.Browser;
import shortlink.testing.Client;
import shortlink.testing.Node;
import shortlink.testing.Pictures;
import shortlink.testing.Shared;
import shortlink.testing.Slow;
import shortlink.testing.Stores;

/** A node that requires a second factor of admins, and has single sign-on too. */
@Slow
class RequiredSecondFactorIT {
  private static final StandIn PROVIDER = new StandIn();
  private static final Stores STORES = Shared.stores();
  private static final Node NODE = new Node(STORES, "/go");

  private final Client admin = NODE.admin();
  private final Browser browser = new Browser();
  private final Page page = browser.page;
  private final String name = unique("user");
  private final Client user = admin.withKey(STORES.addMember(name));

  @BeforeAll
  static void start() {
    NODE.settings.putAll(PROVIDER.settings());
    NODE.with("SHORTLINK_SECOND_FACTOR", "admins").start();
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
  void signedInMemberWhoBecomesAnAdminMustEnrolAndCannotTurnItOff() {
    browser.signIn(NODE.address(), name, Stores.ADMIN_PASSWORD).page.navigate(url("account"));
    String link = page.locator("a:text('Link my account')").getAttribute("href");
    page.locator("[name=name]").fill("Too late");
    makeAdmin();

    page.locator("[value=create-key]").click();
    assertThat(page).hasURL(url("second-factor"));
    for (String other : List.of(url(""), url("account"), url("audit.csv"), link)) {
      page.navigate(other);
      assertThat(page).hasURL(url("second-factor"));
    }
    assertThat(user.get("/keys").expect(200).each("name")).doesNotContain("Too late");
    assertThat(browser.accessibilityFindings()).isEmpty();

    Authenticator app = Authenticator.from(page.content());
    assertThat(scanned()).contains(name, "secret=" + app.key());
    browser.field("Password").fill(Stores.ADMIN_PASSWORD);
    browser.field("Code from the app").fill(app.code());
    browser.press("Confirm");
    browser.follow("I have saved them");
    browser.follow("Manage");
    assertThat(page.locator("[value=turn-off]")).hasCount(0);

    // As from a page that was drawn while it was optional.
    page.locator("[value=renew-recovery-codes]").evaluate("button => button.value = 'turn-off'");
    browser.field("Password").fill(Stores.ADMIN_PASSWORD);
    browser.field("Code").fill(app.nextCode());
    browser.press("Make new recovery codes");
    assertThat(page.locator(".message.bad")).containsText("requires a second factor");
  }

  @Test
  void userWhoMustEnrolCanSignOut() {
    browser.signIn(NODE.address(), name, Stores.ADMIN_PASSWORD);
    makeAdmin();
    page.navigate(url(""));
    assertThat(page).hasURL(url("second-factor"));

    browser.press("Sign out");

    assertThat(page).hasURL(url("sign-in"));
  }

  @Test
  void singleSignOnNeedsNeitherEnrolmentNorACode() {
    PROVIDER.knows(unique("subject"), name);
    makeAdmin();
    continueResetWithSingleSignOn();
    assertThat(page).hasURL(url(""));

    Authenticator.giveTo(STORES, name);
    page.context().clearCookies();
    page.navigate(url("sign-in"));
    browser.follow("Sign in with single sign-on");

    assertThat(page.locator(".me .cut")).hasText(name);
  }

  @Test
  void resetLinkCannotLinkAnAccountThatHasASecondFactor() {
    PROVIDER.knows(unique("subject"), "another name");
    Authenticator.giveTo(STORES, name);

    continueResetWithSingleSignOn();

    assertThat(page.locator("[role=alert]")).containsText("has a second factor");
    assertThat(admin.get("/users/" + name).json().getBoolean("singleSignOn")).isFalse();
  }

  private String scanned() {
    // The scanner needs a whole number of pixels for a module.
    page.locator(".totp").evaluate("svg => svg.style.width = 6 * svg.viewBox.baseVal.width + 'px'");
    return Pictures.scan(page.locator(".totp").screenshot()).getText();
  }

  private void makeAdmin() {
    admin.api("PATCH", "/users/" + name, "{\"role\":\"admin\"}").expect(200);
  }

  private void continueResetWithSingleSignOn() {
    page.navigate(
        admin.api("POST", "/users/" + name + "/password-reset", "").expect(201).string("url"));
    browser.follow("Continue with single sign-on");
  }

  private static String url(String dashboardPage) {
    return NODE.address() + "/admin/" + dashboardPage;
  }
}
