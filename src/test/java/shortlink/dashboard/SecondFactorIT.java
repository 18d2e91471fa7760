package shortlink.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static shortlink.testing.Fixtures.unique;

import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import shortlink.testing.Authenticator;
import shortlink.testing.Browser;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;
import shortlink.testing.Shared;
import shortlink.testing.Stores;

/**
 * The second factor while it is optional. {@code RequiredSecondFactorIT} has the setting and single
 * sign-on.
 */
class SecondFactorIT extends ServiceTest {
  private static final String PAGE = "second-factor";
  private static final String PASSWORD = Stores.ADMIN_PASSWORD;
  private static final String WRONG = "wrong";

  private final String name = unique("member");
  private final Client member = admin.withKey(stores.addMember(name));
  private final List<String> nodes = List.of(admin.address(), Shared.secondNode().address());

  @Test
  void enrollingTakesThePasswordAndACodeAndEndsOtherSignIns() {
    Tab tab = Tab.signIn(admin.address(), name);
    Tab other = Tab.signIn(admin.address(), name);
    Authenticator app = offered(tab, PAGE);
    assertThat(offered(other, PAGE)).isNotEqualTo(app);

    assertThat(enrol(tab, "not the password", app.code()).expect(400).text())
        .contains("current-error");
    String refused = enrol(tab, PASSWORD, WRONG).expect(400).text();
    assertThat(refused).contains("newCode-error");
    assertThat(Authenticator.from(refused)).isEqualTo(app);
    assertThat(hasSecondFactor()).isFalse();
    String code = app.code();
    List<String> recovery =
        Authenticator.recoveryCodesIn(enrol(tab, PASSWORD, code).expect(200).text());

    assertThat(recovery).hasSize(10);
    assertThat(hasSecondFactor()).isTrue();
    assertThat(other.isSignedIn()).isFalse();
    assertThat(enrol(tab, PASSWORD, app.nextCode()).expect(409).text())
        .as("a second tab")
        .contains("already", "10 recovery codes")
        .doesNotContain(recovery);
    enter(awaitingCode(), code).expect(400);
    enter(awaitingCode(), app.nextCode()).expect(303);
    member.get("/links").expect(200);
    assertThat(stored())
        .doesNotContain(recovery)
        .doesNotContain(app.key(), recovery.getFirst().replace("-", ""));
  }

  @Test
  void passwordAloneOpensNothing() {
    Authenticator app = Authenticator.giveTo(stores, name);
    Tab tab = awaitingCode();

    assertThat(tab.get("tags").expect(303).location()).isEqualTo("/admin/sign-in?next=tags");
    tab.post("account", "action", "create-key", "name", "Early").expect(303);
    assertThat(audited("user")).isEmpty();
    Reply signedIn =
        tab.post("sign-in?next=tags", "action", "enter-code", "code", app.code()).expect(303);

    assertThat(signedIn.location()).isEqualTo("/admin/tags");
    assertThat(tab.after(signedIn).get("account").text()).doesNotContain("Early");
    assertThat(tab.isSignedIn()).as("the token that awaited the code").isFalse();
    enter(tab, app.nextCode()).expect(403);
    assertThat(audited("user")).containsExactly("signed-in");
  }

  @Test
  void codeComesTooLateAfterCancellingANewPasswordOrTenMinutes() {
    Authenticator app = Authenticator.giveTo(stores, name);
    Tab cancelled = awaitingCode();
    cancelled.post("sign-in", "action", "cancel-sign-in").expect(303);
    assertThat(enter(cancelled, app.code()).expect(403).text())
        .contains("Sign in again", "User name");

    Tab slow = awaitingCode();
    stores.sql("update sign_in set expires_at = expires_at - interval '10 minutes'" + theirs());
    enter(slow, app.code()).expect(403);

    Tab overtaken = awaitingCode();
    admin.api("PATCH", "/users/" + name, "{\"password\":\"a new password\"}").expect(200);
    enter(overtaken, app.code()).expect(403);
    enter(Tab.awaitingCode(admin.address(), name, "a new password"), app.code()).expect(303);
  }

  @Test
  void draftOutlastsBothSteps() {
    Authenticator app = Authenticator.giveTo(stores, name);
    try (var browser = new Browser()) {
      browser.page.navigate(admin.address() + "/admin/sign-in");
      signIn(browser, app.code());
      browser.page.locator("[name=targetUrl]").fill("example.com/typed");
      stores.sql("delete from sign_in" + theirs());
      browser.page.locator("[name=targetUrl]").press("Enter");

      signIn(browser, app.nextCode());

      assertThat(browser.page.locator("[name=targetUrl]").inputValue())
          .isEqualTo("example.com/typed");
      assertThat(browser.errors).isEmpty();
    }
  }

  @Test
  void draftHoldsNoCode() {
    Tab tab = Tab.signIn(admin.address(), name);
    tab.post("account", "action", "sign-out").expect(303);

    String page =
        tab.post(PAGE, "once", "1", "action", "enrol", "code", "old", "newCode", "new")
            .expect(403)
            .text();

    String draft = page.split("name=\"draft\" value=\"")[1].split("\"")[0];
    assertThat(new String(Base64.getUrlDecoder().decode(draft), UTF_8))
        .endsWith("code=*&newCode=*");
  }

  @Test
  void codeSentToTwoNodesAtOnceWorksOnce() {
    Tab tab = Tab.signIn(admin.address(), name);
    Authenticator app = offered(tab, PAGE);
    List<String> recovery = enrolled(tab, app);

    for (String code : List.of(app.nextCode(), recovery.getFirst().toUpperCase(Locale.ROOT))) {
      stores.sql("update second_factor set failures = 0" + theirs());
      assertThat(enterTogether(4, code)).containsExactlyInAnyOrder(303, 400, 400, 400);
    }
    assertThat(tab.get(PAGE).text()).contains("9 recovery codes");
    assertThat(audited("second-factor")).containsOnlyOnce("recovery-code-used");
  }

  @Test
  void guessesAreCountedForTheUserInPostgresUntilACodeIsRight() {
    Authenticator app = Authenticator.giveTo(stores, name);
    Tab tab = awaitingCode();

    assertThat(enterTogether(7, WRONG))
        .containsExactlyInAnyOrder(400, 400, 400, 400, 400, 429, 429);
    assertThat(audited("second-factor")).hasSize(5).containsOnly("code-refused");
    Reply early = enter(tab, app.code()).expect(429);
    assertThat(early.text()).contains("Try again in a minute");
    assertThat(Integer.parseInt(early.header("Retry-After"))).isBetween(1, 60);

    passAMinute();
    enter(tab, WRONG).expect(400);
    passAMinute();
    enter(tab, app.code()).expect(429);
    passAMinute();
    enter(tab, app.code()).expect(303);
    assertThat(enterTogether(2, WRONG)).containsExactly(400, 400);
  }

  @Test
  void newRecoveryCodesAndTurningOffTakeThePasswordAndACode() {
    Tab tab = Tab.signIn(admin.address(), name);
    List<String> old = enrolled(tab, offered(tab, PAGE));

    List<String> renewed =
        Authenticator.recoveryCodesIn(
            change(tab, "renew-recovery-codes", PASSWORD, old.getFirst()).expect(200).text());
    assertThat(renewed).hasSize(10).doesNotContainAnyElementsOf(old);
    assertThat(change(tab, "turn-off", PASSWORD, old.getLast()).expect(400).text())
        .contains("code-error")
        .doesNotContain(old.getLast());
    change(tab, "turn-off", "not the password", renewed.getFirst()).expect(400);
    assertThat(hasSecondFactor()).isTrue();
    change(tab, "turn-off", PASSWORD, renewed.getFirst()).expect(303);

    assertThat(Tab.signIn(admin.address(), name).isSignedIn()).isTrue();
    assertThat(audited("second-factor"))
        .containsSubsequence("added", "recovery-codes-renewed", "code-refused", "removed");
  }

  @Test
  void movingToAnotherAppTakesACodeOfTheOldOne() {
    Tab tab = Tab.signIn(admin.address(), name);
    Authenticator old = offered(tab, PAGE);
    List<String> recovery = enrolled(tab, old);
    String move = PAGE + "?move=true";
    Authenticator app = offered(tab, move);

    tab.post(move, "action", "enrol", "current", PASSWORD, "newCode", app.code()).expect(400);
    tab.post(
            move,
            "action",
            "enrol",
            "current",
            PASSWORD,
            "newCode",
            app.code(),
            "code",
            recovery.getFirst())
        .expect(200);

    Tab next = awaitingCode();
    enter(next, old.nextCode()).expect(400);
    enter(next, recovery.getLast()).expect(400);
    enter(next, app.nextCode()).expect(303);
    assertThat(audited("second-factor")).contains("replaced");
  }

  @Test
  void resetLinkSetsThePasswordAndStillAsksForTheCode() {
    Authenticator app = Authenticator.giveTo(stores, name);
    String link =
        admin.api("POST", "/users/" + name + "/password-reset", "").expect(201).string("url");
    Tab tab = Tab.open(admin.address());

    tab =
        tab.after(
            tab.post(link.replaceFirst(".*/admin/", ""), "password", "a new password").expect(303),
            "sign-in");

    assertThat(tab.isSignedIn()).isFalse();
    assertThat(tab.after(enter(tab, app.code()).expect(303)).isSignedIn()).isTrue();
  }

  @Test
  void onlyAnAdminsLastingKeyClearsItWhichSignsTheUserOut() {
    Authenticator app = Authenticator.giveTo(stores, name);
    Tab tab = awaitingCode();
    tab = tab.after(enter(tab, app.code()).expect(303));
    String clear = "{\"secondFactor\":false}";
    var expiring =
        new JsonOutput()
            .put("name", "Brief")
            .put("expiresAt", Instant.now().plusSeconds(600).toString());

    member.api("PATCH", "/users/" + name, clear).expect(403);
    admin.api("PATCH", "/users/admin", clear).expect(403);
    admin
        .withKey(admin.api("POST", "/keys", expiring).expect(201).string("key"))
        .api("PATCH", "/users/" + name, clear)
        .expect(403);
    admin
        .api("PATCH", "/users/" + name, "{\"secondFactor\":true}")
        .expectProblem(400, "invalid-field");
    assertThat(tab.isSignedIn()).isTrue();
    admin.api("PATCH", "/users/" + name, clear).expect(200);

    assertThat(tab.isSignedIn()).isFalse();
    assertThat(Tab.signIn(admin.address(), name).isSignedIn()).isTrue();
    assertThat(admin.get("/audit?action=second-factor.cleared&subject=" + name).each("actor"))
        .containsExactly("admin");
  }

  private void signIn(Browser browser, String code) {
    browser.field("User name").fill(name);
    browser.field("Password").fill(PASSWORD);
    browser.press("Sign in");
    browser.field("Code").fill(code);
    browser.press("Sign in");
  }

  private static Authenticator offered(Tab tab, String page) {
    return Authenticator.from(tab.get(page).expect(200).text());
  }

  private static Reply enrol(Tab tab, String password, String code) {
    return tab.post(
        PAGE, "once", unique("once"), "action", "enrol", "current", password, "newCode", code);
  }

  /** Returns the recovery codes. */
  private static List<String> enrolled(Tab tab, Authenticator app) {
    return Authenticator.recoveryCodesIn(enrol(tab, PASSWORD, app.code()).expect(200).text());
  }

  private static Reply change(Tab tab, String action, String password, String code) {
    return tab.post(PAGE, "action", action, "current", password, "code", code);
  }

  private Tab awaitingCode() {
    return Tab.awaitingCode(admin.address(), name, PASSWORD);
  }

  private static Reply enter(Tab tab, String code) {
    return tab.post("sign-in", "action", "enter-code", "code", code);
  }

  /** The statuses that so many browsers get, half of them from the other node. */
  private List<Integer> enterTogether(int browsers, String code) {
    List<Tab> tabs = Stream.generate(this::awaitingCode).limit(browsers).toList();
    return Fixtures.together(browsers, i -> enter(tabs.get(i).on(nodes.get(i % 2)), code).status());
  }

  private void passAMinute() {
    stores.sql("update second_factor set failed_at = failed_at - interval '1 minute'" + theirs());
  }

  private boolean hasSecondFactor() {
    return admin.get("/users/" + name).json().getBoolean("secondFactor");
  }

  /** What happened to the user under that noun, oldest first. */
  private List<String> audited(String noun) {
    return stores.sql(
        "select split_part(action, '.', 2) from audit_entry where subject = '%s' and action like '%s.%%' order by id"
            .formatted(name, noun));
  }

  /** All that a copy of the database would show of users and their forms. */
  private String stored() {
    return String.join(
        " ",
        stores.sql(
            """
        select t::text from audit_entry t union all select t::text from sign_in t
        union all select recovery_hashes::text from second_factor
        union all select encode(answer, 'escape') from idempotent_request
        """));
  }

  private String theirs() {
    return " where user_id = (select id from app_user where name = '" + name + "')";
  }
}
