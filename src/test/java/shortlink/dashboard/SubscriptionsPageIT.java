package shortlink.dashboard;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static shortlink.testing.Fixtures.unique;

import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import shortlink.testing.Browser;
import shortlink.testing.Client;
import shortlink.testing.FeedReader;
import shortlink.testing.JsonOutput;
import shortlink.testing.LocalSite;
import shortlink.testing.ServiceTest;
import shortlink.testing.Stores;

class SubscriptionsPageIT extends ServiceTest {
  private final String name = unique("member");
  private final Client member = admin.withKey(stores.addMember(name));

  @AfterEach
  void unsubscribe() {
    stores.sql("delete from subscription");
  }

  @Test
  void aUserMakesTestsMendsAndDeletesAWebhook() {
    try (var site = new LocalSite();
        var browser = new Browser().signIn(admin.address(), name, Stores.ADMIN_PASSWORD)) {
      browser.page.navigate(admin.address() + "/admin/subscriptions");
      browser.field("Webhook URL").fill(site.on("/hook", LocalSite.status(410)));
      browser.field("Only with this tag").fill("<b>für</b>");
      browser.press("Subscribe");
      assertThat(browser.page.locator("#types-error")).containsText("Choose one or more");
      browser.field("created").check();
      browser.press("Subscribe");
      String secret = browser.page.locator("code.made").innerText();
      assertThat(secret).startsWith("whsec_");
      assertThat(browser.accessibilityFindings()).isEmpty();

      String slug =
          member.create("{\"targetUrl\":\"https://example.com/\",\"tags\":[\"<b>für</b>\"]}");
      await().until(() -> member.get("/subscriptions").each("state").equals(List.of("paused")));
      String id = member.get("/subscriptions").each("id").getFirst();
      browser.follow("Webhook " + id.substring(0, 6) + " to 127.0.0.1");
      assertThat(browser.page.locator("main")).containsText("tagged “<b>für</b>”, is created.");
      assertThat(browser.page.locator(".deliveries")).containsText("/" + slug + " was created");
      assertThat(browser.page.locator(".trouble")).containsText("The receiver answered 410");
      assertThat(browser.page.content()).doesNotContain(secret);
      assertThat(browser.accessibilityFindings()).isEmpty();

      site.on("/hook", LocalSite.status(200));
      browser.press("Resume");
      await().until(() -> site.requests.size() == 2);
      browser.press("Send a test event");
      await().until(() -> site.requests.size() == 3);
      browser.page.locator(".deliveries button").last().click();
      await().until(() -> site.requests.size() == 4);
      assertThat(site.requests.getLast().body()).isEqualTo(site.requests.getFirst().body());

      browser.follow("Refresh");
      browser.press("Rotate the secret");
      browser.press("Yes, rotate the secret");
      assertThat(browser.page.locator("code.made").innerText())
          .startsWith("whsec_")
          .isNotEqualTo(secret);
      browser.press("Delete");
      browser.press("Yes, delete");
      assertThat(browser.page.locator("main")).containsText("No subscriptions yet");
      assertThat(browser.errors).isEmpty();
    }
  }

  @Test
  void aFeedsPageGivesItsAddressToItsOwnerAlone() {
    Tab tab = Tab.signIn(admin.address(), name);
    String page =
        tab.post("subscriptions", "action", "create", "types", "link.clicked")
            .expect(303)
            .location()
            .replace("/admin/", "");
    String id = member.get("/subscriptions").each("id").getFirst();
    String stranger = unique("member");
    stores.addMember(stranger);

    assertThat(tab.get(page).expect(200).text())
        .contains("/api/v1/subscriptions/" + id + "/events")
        .doesNotContain("Recent deliveries");
    Tab other = Tab.signIn(admin.address(), stranger);
    other.get(page).expect(404);
    other.post(page, "action", "delete").expect(404);
    assertThat(other.get("subscriptions").expect(200).text()).doesNotContain(id);
  }

  @Test
  void skipPassesOverOnlyTheEventThatThePageShowed() {
    try (var site = new LocalSite();
        var browser = new Browser().signIn(admin.address(), name, Stores.ADMIN_PASSWORD)) {
      var hook =
          new FeedReader(
              member,
              new JsonOutput()
                  .put("types", List.of("link.created"))
                  .put("url", site.on("/hook", LocalSite.status(410))));
      member.shorten("https://example.com/1");
      member.shorten("https://example.com/2");
      await().until(() -> member.get(hook.path()).string("state").equals("paused"));
      browser.page.navigate(admin.address() + "/admin/subscription?id=" + hook.id);
      member.api("POST", hook.path() + "/skip", "").expect(200);
      await().until(() -> member.get(hook.path()).string("state").equals("paused"));

      browser.press("Skip this event");
      assertThat(browser.page.locator(".message.bad").first()).containsText("nothing was skipped");
      assertThat(member.get(hook.path()).number("waiting")).isOne();

      browser.press("Skip this event");
      assertThat(member.get(hook.path()).number("waiting")).isZero();
    }
  }
}
