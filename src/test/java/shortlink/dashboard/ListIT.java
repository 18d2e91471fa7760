package shortlink.dashboard;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static shortlink.testing.Fixtures.unique;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import shortlink.testing.JsonOutput;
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
    browser.field("Tag to add or remove").fill("весна");
    browser.press("Remove tag");
    assertThat(page.locator("#changed")).hasText("60");
    assertThat(member.get("/tags").each("name")).containsExactly("other");

    open("");
    browser.field("Select all 70").check();
    browser.press("Delete");
    assertThat(page.locator(".question")).containsText("Delete all 70 links?");
    browser.press("Yes, delete all");
    assertThat(page.locator("h1")).hasText("Done");
    browser.follow("Back to the list");
    assertThat(page.getByText("No links yet")).isVisible();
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
    browser.field("Move to").selectOption(team.name());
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
}
