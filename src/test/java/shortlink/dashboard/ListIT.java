package shortlink.dashboard;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static shortlink.testing.Fixtures.unique;

import com.microsoft.playwright.options.AriaRole;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import shortlink.testing.Browser;
import shortlink.testing.JsonOutput;
import shortlink.testing.Stores;
import shortlink.testing.TestTeam;

/** The list's workspaces and its actions on every match. */
class ListIT extends PlainBrowserTest {
  @Test
  void selectAllAppliesToEveryMatchAndNoOther() {
    List<JsonOutput> items =
        IntStream.range(0, 70)
            .mapToObj(
                i ->
                    new JsonOutput()
                        .put("targetUrl", "https://example.com/" + i)
                        .put("tags", List.of(i < 60 ? "весна" : "other")))
            .toList();
    member.api("POST", "/bulk/create", new JsonOutput().put("items", items)).expect(200);
    open("?tag=весна");
    assertThat(page.locator("#total")).hasText("60 links");
    browser.field("Select all 60").check();
    browser.unfoldAround(browser.field("Tag to add or remove")).fill("весна");
    browser.press("Remove tag");
    assertThat(page.locator("#question")).hasText("Take “весна” off all 60 links?");
    assertThat(member.get("/tags").each("name")).contains("весна");
    browser.press("Yes, change all");
    assertThat(page.getByRole(AriaRole.BUTTON).getByText("Undo")).isVisible();
    assertThat(member.get("/tags").each("name")).containsExactly("other");

    open("");
    browser.field("Select all 70").check();
    browser.press("Delete");
    String later = member.shorten("https://example.com/later");
    page.reload();
    assertThat(page.locator(".question")).containsText("Delete all 70 links?");
    browser.press("Yes, delete all");
    assertThat(page.getByRole(AriaRole.BUTTON).getByText("Undo")).isVisible();
    assertThat(member.get("/links").each("slug")).containsExactly(later);
    browser.press("Undo");
    await().until(() -> member.get("/links?count=true").number("total") == 71);
  }

  @Test
  void switcherKeepsItsWorkspaceAndLinksMoveThere() {
    TestTeam team = TestTeam.create(stores, admin);
    stores.sql(
        "insert into team_member select t.id, u.id, 'editor' from team t, app_user u where t.name = '%s' and u.name = '%s'"
            .formatted(team.name(), name));
    String own = member.shorten("https://example.com/own");
    open("");
    browser.field("Workspace").selectOption(team.name());
    browser.press("Switch");
    browser.field("Long URL").fill("example.com/shared");
    browser.press("Shorten");
    browser.follow("Tags");
    browser.follow("Links");
    assertThat(page.locator("h1")).hasText(team.name());
    assertThat(page.locator(".links li")).containsText("example.com/shared");

    open("?team=-");
    browser.field("Select " + own).check();
    browser.unfoldAround(browser.field("Move to")).selectOption(team.name());
    browser.press("Move");
    assertThat(page.getByText("Moved 1 link.")).isVisible();
    assertThat(team.viewer().client().get("/links").each("slug")).hasSize(2);
  }

  @Test
  void missedLinkIsCreatedFromThe404Page() {
    String slug = unique("go") + "/wiki";
    page.navigate(admin.address() + "/" + slug);
    page.locator("a[href*='slug=']").click();
    browser.field("Long URL").fill("example.com/wiki");
    browser.press("Shorten");
    assertThat(admin.visit(slug).location()).isEqualTo("https://example.com/wiki");
    page.locator(".links .name a").first().click();
    assertThat(page.locator("h1")).containsText("/" + slug);
  }

  @Test
  void ownerSeesWhyALinkIsBannedAndErasesAnother() {
    String banned = member.shorten("https://example.com/");
    Tab.signIn(admin.address(), "admin")
        .post("edit?slug=" + banned, "action", "ban", "reason", "<b>Betrug</b>")
        .expect(303);
    open("edit?slug=" + banned);
    assertThat(page.locator(".message.bad")).containsText("<b>Betrug</b>");
    assertThat(page.getByText("Save changes")).isDisabled();

    String erased = member.shorten("https://example.com/");
    open("edit?slug=" + erased);
    browser.press("Erase");
    browser.press("Yes, erase");
    assertThat(page.getByText("Erased /" + erased)).isVisible();
    member.get("/links/" + erased + "/history").expect(404);
  }

  @Test
  void filtersShowWhatIsAppliedAfterBack() {
    member.shorten("https://example.com/");
    try (Browser scripted = new Browser().signIn(admin.address(), name, Stores.ADMIN_PASSWORD)) {
      for (Browser each : List.of(browser, scripted)) {
        each.page.navigate(admin.address() + "/admin/");
        each.field("Search links").fill("nothing");
        each.press("Search");
        each.page.waitForURL(Pattern.compile("q=nothing"));
        each.page.goBack();
        assertThat(each.field("Search links")).isEmpty();
      }
    }
  }

  @Test
  void linkForATeamThatWasJustLostIsRefusedEveryTime() {
    String team = TestTeam.create(stores, admin).name();
    String membership = "/teams/" + team + "/members/" + name;
    admin.api("PUT", membership, "{\"role\":\"editor\"}").expect(200);
    open("?team=" + team);
    browser.field("Long URL").fill("example.com/shared");

    admin.api("PUT", membership, "{\"role\":\"viewer\"}").expect(200);
    browser.press("Shorten");
    assertThat(page.getByText("Only an editor of the team")).isVisible();
    admin.api("DELETE", membership, "").expect(204);
    for (int press = 0; press < 2; press++) {
      browser.press("Shorten");
      assertThat(page.locator("#team-error")).isVisible();
    }

    assertThat(member.get("/links").objects("items")).isEmpty();
  }

  @Test
  void banOfADeletedLinkLeadsToTheLiveOneWithItsSlug() {
    JsonOutput link = new JsonOutput().put("targetUrl", "example.com").put("slug", unique("again"));
    String slug = member.create(link);
    member.api("DELETE", "/links/" + slug, "").expect(204);
    member.create(link);
    admin.api("PATCH", "/users/" + name, "{\"role\":\"admin\"}").expect(200);
    open(
        "edit?slug="
            + slug
            + "&deletedId="
            + member
                .get("/links?state=deleted&q=" + slug)
                .objects("items")
                .getFirst()
                .get("deletedId"));

    browser.unfoldAround(browser.field("Reason")).fill("Spam");
    browser.press("Ban the link");

    assertThat(page.locator("main")).containsText("a newer link has its address");
    assertThat(page.locator("main")).not().containsText("Visitors are told");
    browser.follow("Ban the live link");
    browser.unfoldAround(browser.field("Reason")).fill("Spam");
    browser.press("Ban the link");
    assertThat(page.locator("main")).containsText("Visitors are told");
    admin.visit(slug).expect(410);
  }
}
