package shortlink.oidc;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import shortlink.testing.Browser;
import shortlink.testing.Client;
import shortlink.testing.Node;
import shortlink.testing.Shared;
import shortlink.testing.Slow;
import shortlink.testing.Stores;

/** Single sign-on in a browser against a real Keycloak, with passwords switched off. */
@Slow
class KeycloakIT {
  @Test
  @Timeout(value = 8, unit = TimeUnit.MINUTES)
  void groupsAndInvitationsLetPeopleInAndOnlyTheResetAdminHasAPassword() {
    Stores stores = Shared.stores().another(13);
    try (var node = new Node(stores, "");
        var keycloak = new Keycloak(node.address() + "/admin/oidc")) {
      Client admin =
          node.with("SHORTLINK_OIDC_ISSUER", keycloak.issuer)
              .with("SHORTLINK_OIDC_CLIENT_ID", "shortlink")
              .with("SHORTLINK_OIDC_CLIENT_SECRET", keycloak.secret)
              .with("SHORTLINK_OIDC_ADMIN_GROUP", "/operators")
              .with("SHORTLINK_PASSWORD_SIGN_IN", "false")
              .with("SHORTLINK_ADMIN_RESET", "true")
              .start()
              .admin();
      admin.api("POST", "/teams", "{\"name\":\"Sales\",\"group\":\"/sales\"}").expect(201);
      keycloak.awaitRealm();

      try (Browser browser = signIn(node, "operator", keycloak.secret)) {
        assertThat(browser.page.locator(".me .cut")).hasText("operator");
        assertThat(admin.get("/users/operator").string("role")).isEqualTo("admin");
        assertThat(admin.get("/teams/Sales/members").each("name")).containsExactly("operator");
      }

      try (Browser browser = signIn(node, "outsider", keycloak.secret)) {
        assertThat(browser.page.locator("[role=alert]")).containsText("you have no access");
        browser.page.navigate(
            admin.api("POST", "/invitations", "{\"name\":\"guest\"}").expect(201).string("url"));
        assertThat(browser.field("New password")).hasCount(0);
        browser.follow("Continue with single sign-on");
        assertThat(browser.page.locator(".me .cut")).hasText("guest");
      }

      stores.addMember("member");
      try (var browser = new Browser()) {
        browser.page.navigate(node.address() + "/admin/sign-in");
        browser.field("User name").fill("member");
        browser.field("Password").fill(Stores.ADMIN_PASSWORD);
        browser.press("Sign in");
        assertThat(browser.page.locator("[role=alert]")).containsText("Passwords are switched off");
        browser.signIn(node.address(), "admin", Stores.ADMIN_PASSWORD);
      }
    }
  }

  private static Browser signIn(Node node, String user, String password) {
    var browser = new Browser();
    browser.page.navigate(node.address() + "/admin/");
    browser.follow("Sign in with single sign-on");
    browser.page.fill("#username", user);
    browser.page.fill("#password", password);
    browser.page.click("#kc-login");
    browser.page.waitForURL(address -> address.startsWith(node.address()));
    return browser;
  }
}
