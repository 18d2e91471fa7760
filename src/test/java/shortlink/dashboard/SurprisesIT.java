package shortlink.dashboard;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static shortlink.testing.Fixtures.unique;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.Cookie;
import jakarta.json.JsonObject;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import shortlink.testing.Stores;

/** A form does what its page says, and a page shows what visitors get. JavaScript is off. */
class SurprisesIT extends PlainBrowserTest {

  @Test
  void deleteNamesItsLinksAndBackRestoresNoTicks() {
    String ticked = member.shorten("https://example.com/ticked");
    open("");
    browser.field("Select " + ticked).check();
    browser.follow("Tags");
    String newer = member.shorten("https://example.com/newer");
    page.goBack();
    assertThat(browser.field("Select " + newer)).not().isChecked();

    browser.field("Select " + ticked).check();
    browser.press("Delete");
    assertThat(page.locator(".question")).containsText("Delete 1 link?");
    assertThat(page.locator(".question li")).containsText(ticked);
    browser.press("Yes, delete");

    assertThat(member.get("/links").each("slug")).containsExactly(newer);
  }

  @Test
  void savingAfterAConflictKeepsWhatTheOtherChanged() {
    String slug =
        member.create("{\"targetUrl\":\"example.com\",\"expiresAt\":\"2040-01-01T12:00:00Z\"}");
    open("edit?slug=" + slug);
    JsonObject theirs =
        member
            .edit(
                slug,
                """
        {"enabled":false,"expiresAt":"2041-01-01T12:00:00Z","rules":[{"device":"ios","targetUrl":"example.org"}]}
        """)
            .json();

    browser.field("Title").fill("Mùa xuân");
    browser.press("Save changes");
    assertThat(browser.field("Enabled")).not().isChecked();
    browser.press("Save changes");

    JsonObject saved = member.get("/links/" + slug).json();
    assertThat(saved.getString("title")).isEqualTo("Mùa xuân");
    assertThat(saved)
        .containsEntry("enabled", theirs.get("enabled"))
        .containsEntry("expiresAt", theirs.get("expiresAt"))
        .containsEntry("rules", theirs.get("rules"));
  }

  @Test
  void userAndDomainKeepWhatWasChangedElsewhere() {
    becomeAdmin();
    String other = unique("other");
    stores.addMember(other);
    open("user?name=" + other);
    admin.api("PATCH", "/users/" + other, "{\"enabled\":false}").expect(200);
    browser.field("Role").selectOption("admin");
    browser.press("Save");
    assertThat(admin.get("/users/" + other).text())
        .contains("\"role\":\"admin\"", "\"enabled\":false");
    open("user?name=" + name);
    assertThat(browser.field("New owner")).containsText(other + " (disabled)");

    String host = unique("brand") + ".example";
    admin.api("POST", "/domains", "{\"host\":\"" + host + "\"}").expect(201);
    open("domains?domain=" + host);
    admin
        .api("PATCH", "/domains/" + host, "{\"rootUrl\":\"https://example.com/root\"}")
        .expect(200);
    browser.field("Unknown slugs go to").fill("example.com/lost");
    browser.press("Save");
    assertThat(admin.get("/domains/" + host).text())
        .contains("example.com/root", "example.com/lost");
    admin.api("DELETE", "/domains/" + host, "").expect(204);
  }

  @Test
  void utmFieldsReachEveryTargetAndAreThereWhenReopened() {
    String slug =
        member.create(
            """
        {"targetUrl":"example.com/main","rules":[{"device":"ios","targetUrl":"example.com/ios"}],
         "split":[{"targetUrl":"example.com/a","weight":1}]}
        """);
    open("edit?slug=" + slug);
    browser.unfoldOptions();
    browser.field("Campaign").fill("весна");
    browser.press("Save changes");
    assertThat(browser.field("Campaign")).hasValue("весна");
    assertThat(admin.visit(slug).location())
        .startsWith("https://example.com/a?utm_campaign=%D0%B2");

    browser.field("Target").fill("example.com/other");
    browser.field("Split target").last().fill("example.com/b");
    browser.press("Save changes");
    assertThat(page.locator(".message.warn")).containsText("No visitor gets the new target");
    assertThat(member.get("/links/" + slug).text())
        .contains("example.com/other\"", "ios?utm_campaign", "b?utm_campaign", "\"weight\":50");

    browser.unfoldOptions();
    browser.field("Campaign").fill("лето");
    browser.press("Save changes");
    browser.field("Campaign").clear();
    browser.press("Save changes");
    assertThat(member.get("/links/" + slug).text()).doesNotContain("utm_");
    open("");
    assertThat(page.locator(".links .target"))
        .hasText("1 rule · Split example.com/a or example.com/b");
  }

  @Test
  void restoreShowsWhatWillChangeAndWarnsOfTheLostPassword() {
    String slug = member.shorten("https://example.com/old");
    member.edit(slug, "{\"password\":\"secret\",\"targetUrl\":\"example.com/new\"}").expect(200);
    open("history?slug=" + slug);

    browser.press("Restore version 1");
    assertThat(page.locator(".question ins").first()).hasText("https://example.com/old");
    assertThat(page.locator(".question .warn")).containsText("anyone with the link can open it");
    assertThat(member.get("/links/" + slug).number("version")).isEqualTo(2);

    browser.press("Yes, restore");
    assertThat(admin.visit(slug).location()).isEqualTo("https://example.com/old");
  }

  @Test
  void linkThatIsDeadOnSavingSaysSo() {
    browser.field("Long URL").fill("example.com");
    browser.unfoldOptions();
    browser.field("Expires").fill("2001-01-01T00:00");
    browser.press("Create link");

    assertThat(page.locator(".message.warn")).containsText("its expiry has passed");
    assertThat(page.getByText("Your link is ready")).hasCount(0);
  }

  @Test
  void formRefusedForPasswordAndPermanentCanGoOnWithoutThePassword() {
    browser.field("Long URL").fill("example.com");
    browser.unfoldOptions();
    browser.field("Link password").fill("open sesame");
    browser.field("Permanent (301)").check();
    browser.press("Create link");

    browser.press("Create link");

    assertThat(member.get("/links").text()).contains("\"hasPassword\":false", "\"permanent\":true");
  }

  @Test
  void halfTypedDateStaysInViewWhenItsOptionsAreFolded() {
    browser.field("Long URL").fill("example.com");
    browser.unfoldOptions();
    browser.field("Expires").pressSequentially("12");
    page.getByText("Schedule and limit").click();

    browser.press("Create link");

    assertThat(browser.field("Expires")).isFocused();
  }

  @Test
  void whatWasTypedSurvivesASignInThatHasEnded() {
    String slug = member.shorten("https://example.com/");
    open("edit?slug=" + slug);
    browser.field("Title").fill("Москва & Hà Nội");
    browser.unfoldOptions();
    browser.field("Link password").fill("open sesame");
    page.context().clearCookies();

    browser.press("Save changes");
    assertThat(page.getByText("Your sign-in has ended")).isVisible();
    browser.field("User name").fill(name);
    browser.field("Password").fill("mistyped");
    browser.press("Sign in");
    browser.field("Password").fill(Stores.ADMIN_PASSWORD);
    browser.press("Sign in");

    assertThat(browser.field("Title")).hasValue("Москва & Hà Nội");
    assertThat(browser.field("Link password"))
        .hasAccessibleDescription(Pattern.compile("was not kept"));
    assertThat(member.get("/links/" + slug).number("version")).isEqualTo(1);
    browser.field("Go on without it").check();
    browser.press("Save changes");
    assertThat(member.get("/links/" + slug).string("title")).isEqualTo("Москва & Hà Nội");
  }

  @Test
  void whatWasTypedSurvivesASignInOnAnotherTab() {
    browser.field("Long URL").fill("example.com/typed");
    page.context()
        .addCookies(
            List.of(
                new Cookie(
                        "shortlink_token", Tab.signIn(admin.address(), name).cookie().split("=")[1])
                    .setDomain("127.0.0.1")
                    .setPath("/admin")));

    browser.press("Shorten");
    assertThat(page.getByText("out of date")).isVisible();
    browser.press("Shorten");

    assertThat(member.get("/links").each("targetUrl")).containsExactly("https://example.com/typed");
  }

  @Test
  void blockedHostsSayWhatTheyDo() {
    becomeAdmin();
    String host = unique("spam") + ".example";
    String domain = unique("brand") + ".example";
    admin
        .api("POST", "/domains", "{\"host\":\"%s\",\"rootUrl\":\"%s\"}".formatted(domain, host))
        .expect(201);
    admin.api("POST", "/blocked-hosts", "{\"host\":\"www." + host + "\"}").expect(201);
    open("blocked-hosts");

    browser.field("Host").fill("a.example,b.example");
    browser.press("Block host");
    assertThat(page.locator("#host-error")).containsText("one host");
    browser.field("Host").fill(host);
    browser.press("Block host");
    assertThat(page.locator(".message.warn")).containsText("See Domains");
    browser.press("Unblock www." + host);
    assertThat(page.locator(".message.warn")).containsText("stay blocked, because " + host + " is");
    open("domains");
    assertThat(page.locator("li", new Page.LocatorOptions().setHasText(domain)))
        .containsText("blocked, so visitors get the home page");

    admin.api("DELETE", "/domains/" + domain, "").expect(204);
    admin.api("DELETE", "/blocked-hosts/" + host, "").expect(204);
  }

  @Test
  void blockedHostListsExactlyItsLinks() {
    becomeAdmin();
    String host = unique("spam") + ".example";
    member.shorten("https://not" + host);
    String byRule =
        member.create(
            "{\"targetUrl\":\"example.com\",\"rules\":[{\"device\":\"ios\",\"targetUrl\":\"www."
                + host
                + "\"}]}");
    admin.api("POST", "/blocked-hosts", "{\"host\":\"" + host + "\"}").expect(201);
    open("blocked-hosts");

    browser.follow("Links to " + host);
    browser.press("Search");

    assertThat(page.locator(".links li")).containsText(byRule);
    admin.api("DELETE", "/blocked-hosts/" + host, "").expect(204);
  }

  @Test
  void questionsSayHowManyLinksTheyReach() {
    becomeAdmin();
    String tag = unique("tag");
    String link = "{\"targetUrl\":\"example.com\",\"tags\":[\"" + tag + "\"]}";
    member.create(link);
    member.create(link);
    member.api("DELETE", "/links/" + member.create(link), "").expect(204);

    open("tags?tag=" + tag);
    assertThat(page.locator("#delete-tag")).containsText("off 2 links and 1 deleted link.");
    open("user?name=" + name);
    assertThat(page.locator("#hand-over")).containsText("Hand over 2 links and 1 deleted link?");
    browser.field("New owner").selectOption("admin");
    browser.press("Hand over");
    browser.press("Yes, hand over");
    assertThat(page.getByText("Handed over 2 links and 1 deleted link.")).isVisible();
  }

  @Test
  void deletedLinkKeepsItsPagesAndItsFormsSpareItsSuccessor() {
    String slug = unique("again");
    String link = "{\"slug\":\"" + slug + "\",\"targetUrl\":\"example.com/%s\"}";
    member.create(link.formatted("old"));
    open("link?slug=" + slug);
    member.api("DELETE", "/links/" + slug, "").expect(204);
    member.create(link.formatted("new"));

    browser.press("Delete");
    browser.press("Yes, delete");
    assertThat(page.getByText("a new one has its slug")).isVisible();

    open("?state=deleted");
    page.locator(".links .name a").click();
    browser.follow("7d");
    browser.follow("History");
    browser.press("Restore version 1");
    assertThat(page.locator(".heading .target")).hasText("example.com/old");
    browser.press("Yes, restore");
    assertThat(page.locator(".message.bad")).isVisible();
    assertThat(admin.visit(slug).location()).isEqualTo("https://example.com/new");
  }

  @Test
  void exportIsExactUnlessItIsForASpreadsheet() {
    member.shorten("https://example.com/a;-b");
    open("");

    page.locator(".heading .menu summary").click();
    assertThat(download("For programs")).contains("example.com/a;-b");
    assertThat(download("CSV for a spreadsheet")).contains("example.com/a;'-b");
  }

  private String download(String link) {
    String address = page.locator(".menu a:has-text('" + link + "')").getAttribute("href");
    return page.request().get(admin.address() + address).text();
  }

  private void becomeAdmin() {
    admin.api("PATCH", "/users/" + name, "{\"role\":\"admin\"}").expect(200);
  }
}
