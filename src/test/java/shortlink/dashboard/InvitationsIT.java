package shortlink.dashboard;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static shortlink.testing.Fixtures.unique;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;

class InvitationsIT extends ServiceTest {
  private static final String PASSWORD = "a chosen password";

  private final String name = unique("invited");

  @Test
  void invitationWorksOnceAndLookingDoesNotUseItUp() {
    Reply invitation = invite(admin);
    String page = page(invitation);
    Tab tab = Tab.open(admin.address());
    assertThat(Instant.parse(invitation.string("expiresAt")))
        .isBetween(
            Instant.now().plus(Duration.ofHours(167)), Instant.now().plus(Duration.ofDays(7)));
    assertThat(tab.get(page).expect(200).text()).contains(name);
    admin.get("/users/" + name).expect(404);
    assertThat(tab.post(page, "password", "short").expect(400).text())
        .contains("id=\"password-error\"");

    assertThat(tab.after(tab.post(page, "password", PASSWORD).expect(303)).isSignedIn()).isTrue();
    Tab.open(admin.address()).post(page, "password", "another password").expect(404);
    assertThat(admin.get("/users/" + name).json().isNull("lastSignInAt")).isFalse();
    assertThat(admin.get("/audit?subject=" + name).each("action"))
        .containsExactly("user.signed-in", "invitation.accepted", "invitation.created");
    assertThat(
            stores
                .sql("select i::text from invitation i union all select e::text from audit_entry e")
                .toString())
        .doesNotContain(page.replaceFirst(".*=", ""), PASSWORD);
  }

  @Test
  void doubleClickSignsInOnceAndTwoBrowsersDoNotBothGetIn() {
    String page = page(invite(admin));
    List<Tab> tabs = List.of(Tab.open(admin.address()), Tab.open(admin.address()));

    List<Integer> statuses =
        Fixtures.together(
            4, i -> tabs.get(i / 2).post(page, "once", "1", "password", PASSWORD).status());

    assertThat(statuses).isIn(List.of(303, 303, 404, 404), List.of(404, 404, 303, 303));
  }

  @Test
  void invitationEndsWhenReplacedRevokedOrExpired() {
    Reply first = invite(admin);
    Reply second = invite(admin);
    assertThat(List.of(status(first), status(second))).containsExactly(404, 200);

    admin.api("DELETE", "/invitations/" + second.number("id"), "").expect(204);
    assertThat(status(second)).isEqualTo(404);

    Reply third = invite(admin);
    assertThat(admin.get("/invitations").each("name")).containsOnlyOnce(name);
    stores.sql("update invitation set expires_at = now() where id = " + third.number("id"));
    assertThat(status(third)).isEqualTo(404);
  }

  @Test
  void invitationOutlivesNeitherItsKeyNorItsMakersRole() {
    String maker = unique("maker");
    Client colleague = admin.withKey(stores.addMember(maker));
    admin.api("PATCH", "/users/" + maker, "{\"role\":\"admin\"}").expect(200);
    Reply key = colleague.api("POST", "/keys", "{\"name\":\"Brief\"}").expect(201);

    Reply byKey = invite(admin.withKey(key.string("key")));
    colleague.api("DELETE", "/keys/" + key.number("id"), "").expect(204);
    assertThat(status(byKey)).isEqualTo(404);

    Reply byRole = invite(colleague);
    admin.api("PATCH", "/users/" + maker, "{\"role\":\"member\"}").expect(200);
    assertThat(status(byRole)).isEqualTo(404);
    admin.api("PATCH", "/users/" + maker, "{\"role\":\"admin\"}").expect(200);
    assertThat(status(byRole)).isEqualTo(404);

    Reply byBan = invite(colleague);
    admin.api("POST", "/users/" + maker + "/ban", "").expect(200);
    admin.api("PATCH", "/users/" + maker, "{\"enabled\":true}").expect(200);
    assertThat(status(byBan)).isEqualTo(404);
  }

  @Test
  void invitationNeverOpensAnAccountThatExists() {
    String page = page(invite(admin));
    stores.addMember(name);

    Tab.open(admin.address()).post(page, "password", PASSWORD).expect(409);
    admin
        .api("POST", "/invitations", new JsonOutput().put("name", name))
        .expectProblem(409, "name-taken");
  }

  @Test
  void resetLinkSetsThePasswordAndEndsOtherSignIns() {
    stores.addMember(name);
    String page = page(reset().expect(201));
    Tab old = Tab.signIn(admin.address(), name);

    Tab.open(admin.address()).post(page, "password", PASSWORD).expect(303);

    assertThat(old.isSignedIn()).isFalse();
    assertThat(Tab.signIn(admin.address(), name, PASSWORD).isSignedIn()).isTrue();
  }

  @Test
  void resetLinkEndsForGoodWhenItsUserIsDisabled() {
    stores.addMember(name);
    Reply link = reset().expect(201);

    admin.api("PATCH", "/users/" + name, "{\"enabled\":false}").expect(200);
    reset().expectProblem(409, "user-disabled");
    admin.api("PATCH", "/users/" + name, "{\"enabled\":true}").expect(200);
    assertThat(status(link)).isEqualTo(404);
  }

  private Reply invite(Client caller) {
    return caller.api("POST", "/invitations", new JsonOutput().put("name", name)).expect(201);
  }

  private Reply reset() {
    return admin.api("POST", "/users/" + name + "/password-reset", "");
  }

  private int status(Reply invitation) {
    return admin.visit("admin/" + page(invitation)).status();
  }

  private static String page(Reply invitation) {
    return invitation.string("url").replaceFirst(".*/admin/", "");
  }
}
