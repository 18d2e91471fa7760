package shortlink.dashboard;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static shortlink.testing.Fixtures.unique;

import com.microsoft.playwright.Page;
import java.nio.file.Files;
import java.util.Locale;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import shortlink.testing.Browser;
import shortlink.testing.Fixtures;
import shortlink.testing.ServiceTest;
import shortlink.testing.Stores;

/**
 * Users, invitations, teams and the audit log, as an admin and a newcomer meet them in a browser.
 */
class PeoplePagesIT extends ServiceTest {
  private final String name = unique("boss");
  private final Browser browser = new Browser();
  private final Page page = browser.page;

  @BeforeEach
  void signInAsAnAdmin() {
    stores.addMember(name);
    admin.api("PATCH", "/users/" + name, "{\"role\":\"admin\"}").expect(200);
    browser.signIn(admin.address(), name, Stores.ADMIN_PASSWORD);
  }

  @AfterEach
  void close() {
    browser.close();
    assertThat(browser.errors).isEmpty();
  }

  @Test
  void adminInvitesSomeoneWhoChoosesAPassword() {
    String invited = unique("<b>Zoë");
    page.navigate(admin.address() + "/admin/users");
    browser.field("Name of the new user").fill(name);
    browser.press("Invite");
    assertThat(page.locator("#invitee-error")).containsText("has this name already");
    browser.field("Name of the new user").fill(invited);
    browser.press("Invite");
    check(browser);

    try (var newcomer = new Browser()) {
      newcomer.page.navigate(page.locator("code.made").textContent());
      newcomer.field("New password").fill("a chosen password");
      newcomer.field("Show password").check();
      assertThat(newcomer.field("New password")).hasAttribute("type", "text");
      check(newcomer);
      newcomer.press("Set password and sign in");
      assertThat(newcomer.page.locator(".me .cut")).hasText(invited);
      assertThat(newcomer.errors).isEmpty();
    }
  }

  @Test
  void adminRunsATeamAndFindsItInTheLog() {
    String team = unique("Vertrieb/<Süd>");
    String colleague = unique("colleague");
    stores.addMember(colleague);
    page.navigate(admin.address() + "/admin/teams");
    browser.field("Team name").fill(team);
    browser.press("Add team");
    browser.field("User name").fill(unique("nobody"));
    browser.press("Add member");
    assertThat(page.locator("#user-error")).containsText("no user of this name");
    browser.field("User name").fill(colleague);
    browser.press("Add member");
    browser.field("Role of " + colleague).selectOption("viewer");
    browser.press("Save the role of " + colleague);
    browser.field("Key name").fill("Newsletter");
    browser.field("Expires").selectOption("30");
    browser.press("Create key");
    assertThat(admin.withKey(page.locator("code.made").textContent()).get("/teams").each("name"))
        .containsExactly(team);
    check(browser);
    assertThat(
            Tab.signIn(admin.address(), colleague)
                .get("team?name=" + Tab.encoded(team))
                .expect(200)
                .text())
        .contains("Viewer")
        .doesNotContain("Newsletter", "Add member");

    browser.press("Remove");
    browser.press("Yes, remove");
    assertThat(page.locator("main")).containsText("no members yet");
    page.navigate(admin.address() + "/admin/teams");
    check(browser);
    page.navigate(admin.address() + "/admin/account");
    check(browser);

    page.navigate(admin.address() + "/admin/audit?actor=" + name);
    check(browser);
    browser.field("Search").fill(team.substring(9).toUpperCase(Locale.ROOT));
    browser.field("Action").selectOption("team");
    browser.press("Filter");
    assertThat(page.locator(".audit .sentence"))
        .hasText(
            new String[] {
              name + " removed " + colleague + " from the team " + team + ".",
              name + " made " + colleague + " a viewer in the team " + team + ".",
              name + " made " + colleague + " an editor in the team " + team + ".",
              name + " added the team " + team + "."
            });
    var file = page.waitForDownload(() -> page.getByText("Download CSV").click()).path();
    assertThat(Fixtures.io(() -> Files.readAllLines(file))).hasSize(5);
  }

  @Test
  void banTakesAConfirmationAndStopsTheUsersLinks() {
    String user = unique("spammer");
    String slug = admin.withKey(stores.addMember(user)).shorten("https://example.com/");
    page.navigate(admin.address() + "/admin/user?name=" + user);
    browser.press("Make a reset link");
    assertThat(page.locator("code.made")).containsText("/admin/join?token=");
    assertThat(browser.field("Enabled")).isChecked();
    check(browser);

    browser.field("Reason").fill("Phishing");
    browser.field("Reason").press("Enter");
    browser.press("Ban");
    admin.visit(slug).expect(302);
    browser.press("Yes, ban");
    assertThat(page.locator("main")).containsText("banned 1 link");
    admin.visit(slug).expect(410);
    assertThat(page.locator("main")).containsText(user + " is banned");
    assertThat(page.locator("main")).not().containsText("Their links keep working");
    Tab tab = Tab.signIn(admin.address(), name);
    assertThat(tab.get("users").text()).containsPattern(badgeOf(user, "Banned"));

    admin.api("PATCH", "/users/" + user, "{\"enabled\":true}").expect(200);
    admin.api("PATCH", "/users/" + user, "{\"enabled\":false}").expect(200);
    assertThat(tab.get("users").text()).containsPattern(badgeOf(user, "Disabled"));
  }

  private static void check(Browser shown) {
    assertThat(shown.accessibilityFindings()).isEmpty();
  }

  private static String badgeOf(String user, String badge) {
    return user + "</strong>\\s*<span[^>]*>" + badge;
  }
}
