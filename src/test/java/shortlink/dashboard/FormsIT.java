package shortlink.dashboard;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static shortlink.testing.Fixtures.unique;

import com.microsoft.playwright.options.SelectOption;
import jakarta.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import shortlink.platform.json.JsonInput;
import shortlink.platform.text.Percent;
import shortlink.testing.Client;
import shortlink.testing.JsonOutput;
import shortlink.testing.TestTeam;

/** The forms and lists in Chromium, with JavaScript off. */
class FormsIT extends PlainBrowserTest {

  @Test
  void savingAnUntouchedFormChangesNothing() {
    String target = "https://EXAMPLE.com:443/a%2fb/../{x}|^`\\\"'<b>%zz?a+b=%20&amp;&&flag#{1+1}";
    // The start is the second 02:30 of the night on which Vienna's clocks go back.
    String slug =
        member.create(
            JsonInput.parse(
                    """
        {"title":"Tea  & \\"cake\\" 😀","tags":["b","a  c"],"enabled":false,"startsAt":"2030-10-27T01:30:00.123456Z",
         "expiresAt":"9999-12-31T23:59:59Z","maxClicks":5,"password":"secret","forwardQuery":true,"targetUrl":%1$s,
         "rules":[{"device":"ios","language":"de-AT","country":"AT","targetUrl":%1$s}],"split":[{"targetUrl":%1$s,"weight":3}]}
        """
                        .formatted(JsonOutput.text(target)))
                .raw());
    JsonObject before = member.get("/links/" + slug).json();
    open("account");
    browser.field("Time zone").fill("Europe/Vienna");
    browser.press("Use this zone");

    open("edit?slug=" + slug);
    assertThat(browser.field("Starts")).hasValue(Pattern.compile("2030-10-27T02:30.*"));
    browser.press("Save changes");

    assertThat(page.getByText("Saved.")).isVisible();
    assertThat(member.get("/links/" + slug).json()).isEqualTo(before);
  }

  @Test
  void refusalStandsBesideItsFieldAndKeepsAllButThePassword() {
    String slug = unique("café😀");
    browser.field("Long URL").fill("example.com/?flag#part");
    browser.unfoldOptions();
    browser.field("Slug").fill(slug);
    browser.field("Tags").fill("one, two");
    browser.field("Link password").fill("open sesame");
    browser.field("Source").fill("news letter");
    browser.field("Forward the query").check();
    browser.field("Country").selectOption(new SelectOption().setLabel("Austria"));
    browser.field("Language").fill("German!");
    browser.field("Rule target").fill("example.com/at");
    browser.press("Create link");

    assertThat(browser.field("Language").first())
        .hasAccessibleDescription(Pattern.compile("such as"));
    assertThat(browser.field("Language").first()).hasValue("German!");
    assertThat(browser.field("Country").first()).hasValue("AT");
    assertThat(page.content()).doesNotContain("open sesame");

    browser.field("Language").first().clear();
    browser.press("Create link");
    assertThat(page.locator("#password-error")).containsText("Type the password again");
    browser.field("Link password").fill("open sesame");
    browser.press("Create link");

    assertThat(page.locator(".made")).hasText(admin.address() + "/" + Percent.encode(slug));
    assertThat(member.get("/links/" + Percent.encode(slug)).text())
        .contains(
            "\"targetUrl\":\"https://example.com/?flag&utm_source=news%20letter#part\"",
            "\"tags\":[\"one\",\"two\"]",
            "\"hasPassword\":true",
            "\"forwardQuery\":true",
            "\"rules\":[{\"country\":\"AT\",\"targetUrl\":\"https://example.com/at?utm_source=news%20letter\"}]");

    browser.follow("Edit " + slug);
    browser.unfoldOptions();
    browser.field("Permanent (301)").check();
    browser.press("Save changes");
    assertThat(browser.field("Permanent (301)"))
        .hasAccessibleDescription(Pattern.compile("cannot have"));
    browser.field("Remove the password").check();
    browser.field("Country").first().selectOption("");
    browser.field("Rule target").first().clear();
    browser.press("Save changes");
    assertThat(page.getByText("Saved.")).isVisible();
    admin.visit(Percent.encode(slug)).expect(301);
  }

  @Test
  void secondEditorIsShownTheFirstsChangeBeforeReplacingIt() {
    String slug = member.shorten("https://example.com/old");
    open("edit?slug=" + slug);
    admin.edit(slug, "{\"targetUrl\":\"https://example.com/theirs\"}").expect(200);

    browser.field("Target").fill("https://example.com/mine");
    browser.press("Save changes");

    assertThat(page.getByText("Not saved")).isVisible();
    assertThat(page.locator("ins")).hasText("https://example.com/theirs");
    assertThat(admin.visit(slug).location()).isEqualTo("https://example.com/theirs");
    browser.press("Save changes");
    assertThat(page.getByText("Saved.")).isVisible();
    assertThat(admin.visit(slug).location()).isEqualTo("https://example.com/mine");
  }

  @Test
  void listIsPagedFilteredAndChangedInBulk() {
    List<String> slugs =
        IntStream.range(0, 52)
            .mapToObj(i -> member.shorten("https://example.com/" + (i < 2 ? "old" : "new")))
            .toList();
    open("");
    assertThat(page.locator(".links li")).hasCount(50);
    browser.follow("Next page");
    assertThat(page.locator(".links li")).hasCount(2);

    browser.field("Search links").fill("/OLD");
    browser.press("Search");
    assertThat(page).hasURL(Pattern.compile("q=%2FOLD"));
    tickAll();
    browser.press("Add tag");
    assertThat(page.locator("#bulkTag-error")).isVisible();
    browser.unfoldAround(browser.field("Tag to add or remove")).fill("archive");
    browser.press("Add tag");
    assertThat(page.getByText("Tagged 2 links.")).isVisible();
    tickAll();
    browser.press("Disable");
    assertThat(page.locator(".badge.disabled")).hasCount(2);
    admin.visit(slugs.getFirst()).expect(410);

    open("tags?tag=archive");
    browser.field("Name").fill("attic");
    browser.press("Rename");
    browser.follow("2 links tagged attic");
    tickAll();
    browser.press("Delete");
    browser.press("Yes, delete");
    assertThat(page.getByText("No link matches")).isVisible();
    browser.press("Undo");
    assertThat(page.getByText("Undid the change to 2 links.")).isVisible();
    assertThat(member.get("/links?tag=attic&state=disabled").each("slug"))
        .containsExactlyInAnyOrderElementsOf(slugs.subList(0, 2));
  }

  @Test
  void chartCoversTheChosenRange() {
    open("link?slug=" + member.shorten("https://example.com/"));
    assertThat(page.locator(".points > div")).hasCount(30);
    for (var preset : Map.of("24h", 24, "7d", 7, "90d", 90).entrySet()) {
      browser.follow(preset.getKey());
      assertThat(page.locator(".points > div")).hasCount(preset.getValue());
    }
    browser.follow("12m");
    browser.follow("By month");
    assertThat(page.locator(".points > div")).hasCount(12);
    page.locator(".days summary").click();
    browser.field("From").fill("2024-03-01");
    browser.field("To").fill("2024-02-01");
    browser.press("Show");
    assertThat(page.locator("#to-error")).isVisible();
    browser.field("To").fill("2024-03-10");
    browser.press("Show");
    assertThat(page.locator(".points > div")).hasCount(10);
  }

  @Test
  void keyIsShownOnceAndRevoked() {
    open("account");
    browser.field("Key name").fill("Prometheus");
    browser.press("Create key");
    Client reader = admin.withKey(page.locator("code.made").textContent());

    reader.get("/links").expect(200);
    reader.api("POST", "/links", "{\"targetUrl\":\"example.com\"}").expect(403);
    open("account");
    assertThat(page.content()).doesNotContain(reader.key());
    browser.press("Revoke");
    browser.press("Yes, revoke");
    assertThat(page.getByText("Key revoked.")).isVisible();
    reader.get("/links").expect(401);
  }

  @Test
  void adminAddsAUserAndHandsThemALeaversLinks() {
    String leaver = unique("leaver");
    String heir = unique("heir");
    String slug = admin.withKey(stores.addMember(leaver)).shorten("https://example.com/");
    admin.api("PATCH", "/users/" + name, "{\"role\":\"admin\"}").expect(200);

    open("users");
    page.getByText("Or type their first password yourself").click();
    browser.field("User name").fill(heir);
    browser.field("First password").fill("a long password");
    browser.press("Add user");
    browser.follow("Manage " + leaver);
    browser.field("Enabled").uncheck();
    browser.press("Save");
    assertThat(page.getByText("Saved.")).isVisible();
    browser.field("New owner").selectOption(heir);
    browser.press("Hand over");
    browser.press("Yes, hand over");

    assertThat(page.getByText("Handed over 1 link.")).isVisible();
    assertThat(admin.get("/users/" + leaver).json().getBoolean("enabled")).isFalse();
    assertThat(Tab.signIn(admin.address(), heir, "a long password").get("").text()).contains(slug);
  }

  @Test
  void linkToABlockedHostSaysSoInTheListAndOnItsPage() {
    String host = unique("spam") + ".example";
    String slug =
        member.create(
            """
            {"targetUrl": "example.com", "rules": [{"device": "ios", "targetUrl": "%s"}]}
            """
                .formatted(host));
    member.shorten("https://example.com/");
    admin.api("POST", "/blocked-hosts", "{\"host\":\"" + host + "\"}").expect(201);

    open("");
    assertThat(page.locator(".links .badge")).hasText("Blocked");
    open("link?slug=" + slug);
    assertThat(page.locator(".heading .badge")).hasText("Blocked");
    assertThat(page.getByText("An admin has blocked links to " + host)).isVisible();
  }

  @Test
  void historyOfALinkThatReplacedAnotherHasNoOlderPage() {
    String link = "{\"targetUrl\":\"example.com\",\"slug\":\"" + unique("again") + "\"}";
    member.api("DELETE", "/links/" + member.create(link), "").expect(204);

    open("history?slug=" + member.create(link));

    assertThat(page.getByText("· version 3")).isVisible();
    assertThat(page.locator("a[href*='before=']")).hasCount(0);
  }

  @Test
  void historyShowsAPasswordChangedTogetherWithAnotherField() {
    String slug = member.create("{\"targetUrl\":\"https://example.com/\",\"password\":\"first\"}");
    member.edit(slug, "{\"title\":\"One\",\"password\":\"second\"}").expect(200);
    member.edit(slug, "{\"title\":\"Two\"}").expect(200);

    open("history?slug=" + slug);

    assertThat(page.locator("ins").getByText("changed")).hasCount(1);
    assertThat(page.content()).doesNotContain("pbkdf2");
  }

  @Test
  void typedTargetIsSavedAndWhatCannotWorkIsNamed() {
    String slug = member.shorten("https://example.com/?utm_source=print");
    open("edit?slug=" + slug);

    browser.field("Target").fill("https://example.org/{path}");
    browser.press("Save changes");

    assertThat(member.get("/links/" + slug).string("targetUrl"))
        .isEqualTo("https://example.org/{path}");
    assertThat(page.locator(".message.warn")).containsText("“Forward the path” is off");
  }

  @Test
  void renameThatAReportCannotFollowAsksFirst() {
    member.create("{\"targetUrl\":\"example.com\",\"tags\":[\"a\",\"b\",\"c\"]}");
    member.api("POST", "/shared-reports", "{\"tag\":\"a\",\"name\":\"Printer\"}").expect(201);
    open("tags?tag=a");
    browser.field("Name").fill("b");
    browser.press("Rename");
    assertThat(page.locator(".message.bad")).containsText("“Printer” would end");

    browser.field("Name").fill("c");
    browser.press("Rename anyway");
    assertThat(member.get("/tags").each("name")).contains("a");
    browser.press("Rename anyway");
    assertThat(member.get("/tags").each("name")).containsExactly("b", "c");
  }

  @Test
  void addingAMemberChangesNoRoleAndChangingARoleAddsNobody() {
    TestTeam team = TestTeam.create(stores, admin);
    String manager = team.manager().name();
    Tab tab = Tab.signIn(admin.address(), manager);
    String path = "team?name=" + team.name();

    assertThat(
            tab.post(path, "action", "add-member", "user", manager, "role", "editor")
                .expect(409)
                .text())
        .contains("Already a member");
    tab.post(path, "action", "set-role", "member", name, "memberRole", "editor").expect(404);

    assertThat(admin.get("/teams/" + team.name() + "/members").each("role"))
        .containsExactlyInAnyOrder("viewer", "editor", "manager");
  }

  private void tickAll() {
    assertThat(page.locator(".links li")).hasCount(2);
    page.locator(".links li > input").all().forEach(box -> box.check());
  }
}
