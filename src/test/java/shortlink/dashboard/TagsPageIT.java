package shortlink.dashboard;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Locator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import shortlink.testing.JsonOutput;
import shortlink.testing.TestTeam;

/** The list of tags. JavaScript is off. */
class TagsPageIT extends PlainBrowserTest {
  private final Locator names = page.locator(".rows strong");

  @Test
  void tagsPastTheFirstThousandAreReachedByPageAndBySearch() {
    for (int link = 0; link < 21; link++) {
      int first = link * 50;
      member.create(
          new JsonOutput()
              .put("targetUrl", "example.com")
              .put(
                  "tags",
                  IntStream.range(first, first + 50).mapToObj("room%04d"::formatted).toList()));
    }
    member.create("{\"targetUrl\":\"example.com\",\"tags\":[\"trống đồng\"]}");

    open("tags?q=ROOM&after=room0849");
    assertThat(names).hasCount(100);
    browser.follow("Next page");
    assertThat(names.first()).hasText("room0950");
    assertThat(names.last()).hasText("room1049");
    assertThat(page.getByText("Next page")).hasCount(0);
    browser.follow("First page");
    assertThat(names.first()).hasText("room0000");

    browser.field("Search tags").fill("dong TRONG");
    browser.field("Search tags").press("Enter");
    assertThat(names).hasText(new String[] {"trống đồng"});
    browser.follow("Edit trống đồng");
    browser.field("Name").fill("drum");
    browser.press("Rename");
    assertThat(page.getByText("No tag matches")).isVisible();
  }

  @Test
  void viewerIsOfferedNoChangeToATeamsTag() {
    TestTeam team = TestTeam.create(stores, admin);
    stores.sql(
        "insert into team_member select t.id, u.id, 'viewer' from team t, app_user u where t.name = '%s' and u.name = '%s'"
            .formatted(team.name(), name));
    team.editor().client().create(team.link("example.com").put("tags", List.of("both", "theirs")));
    member.create("{\"targetUrl\":\"example.com\",\"tags\":[\"both\"]}");

    open("tags?tag=theirs");
    assertThat(names).hasText(new String[] {"both", "theirs"});
    assertThat(browser.field("Edit theirs")).hasCount(0);
    assertThat(page.getByText("No link that you may edit")).isVisible();
    assertThat(browser.field("Name")).hasCount(0);

    browser.follow("Edit both");
    assertThat(page.getByText("It is on 1 link that you may edit.")).isVisible();
  }
}
