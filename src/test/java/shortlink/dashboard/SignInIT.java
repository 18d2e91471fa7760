package shortlink.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static shortlink.testing.Fixtures.unique;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import shortlink.dashboard.web.Form;
import shortlink.testing.Client;
import shortlink.testing.Node;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;
import shortlink.testing.Shared;
import shortlink.testing.Stores;

class SignInIT extends ServiceTest {
  private final String name = unique("member");
  private final Client member = admin.withKey(stores.addMember(name));

  @Test
  void signInWorksOnAnyNodeUntilSignedOut() {
    Tab anonymous = Tab.open(admin.address());
    Reply signedIn =
        anonymous
            .post(
                "sign-in", "name", name.toUpperCase(Locale.ROOT), "password", Stores.ADMIN_PASSWORD)
            .expect(303);
    Tab tab = anonymous.after(signedIn);
    Tab elsewhere = tab.on(Shared.secondNode().address());

    assertThat(signedIn.header("Set-Cookie"))
        .contains("HttpOnly", "SameSite=Lax", "Path=/admin;")
        .doesNotContain("Secure");
    assertThat(anonymous.isSignedIn()).as("the token from before the sign-in").isFalse();
    assertThat(stores.sql("select token_hash from sign_in"))
        .doesNotContain(tab.cookie().split("=")[1]);
    assertThat(
            elsewhere
                .post("", "action", "create", "targetUrl", "example.com")
                .expect(303)
                .location())
        .isEqualTo("/go/admin/");

    elsewhere.post("account", "action", "sign-out").expect(303);
    assertThat(tab.isSignedIn()).isFalse();
  }

  @Test
  void withoutAProviderAPasswordRevivesAUserWhoWasLinked() {
    String name = unique("member");
    Client member = admin.withKey(stores.addMember(name));
    stores.sql(
        "update app_user set subject = name, confirmed_at = '-infinity' where name = '"
            + name
            + "'");
    member.get("/links").expectProblem(401, "unauthorized");

    Tab.signIn(admin.address(), name);

    member.get("/links").expect(200);
  }

  @Test
  void everySpellingOfANameSharesOneCountOfFailures() {
    String account = unique("iré");
    stores.addMember(account);
    Tab tab = Tab.open(admin.address());
    List<String> spellings =
        List.of(account.replaceFirst("i", "İ"), " " + account.replace("é", "e\u0301"));
    for (int i = 0; i < 10; i++) {
      tab.post("sign-in", "name", spellings.get(i % 2), "password", "wrong").expect(400);
    }

    assertThat(tab.post("sign-in", "name", account, "password", "wrong").expect(403).text())
        .contains("data-captcha", "Type your password again")
        .doesNotContain("with the solution");
  }

  @Test
  void wrongPasswordAndUnknownNameReadTheSame() {
    Tab tab = Tab.open(admin.address());
    for (String typed : List.of(name, "nobody", "nul\0")) {
      assertThat(
              tab.post("sign-in", "name", typed, "password", "not-the-password").expect(400).text())
          .contains("The name or password is wrong.")
          .doesNotContain("not-the-password");
    }
  }

  @Test
  void signInReturnsOnlyToOurOwnPages() {
    String asked =
        Tab.open(admin.address())
            .get("edit?slug=caf%C3%A9&domain=a.example")
            .expect(303)
            .location();
    Tab tab = Tab.signIn(admin.address(), name);

    assertThat(tab.get(asked.substring("/admin/".length())).location())
        .isEqualTo("/admin/edit?slug=caf%C3%A9&domain=a.example");
    String withSlash =
        Tab.open(admin.address()).get("link?slug=a%2Fb%2Bc&team=S%C3%BCd").location();
    assertThat(tab.get(withSlash.substring("/admin/".length())).location())
        .isEqualTo("/admin/link?slug=a%2Fb%2Bc&team=S%C3%BCd");
    for (String next :
        List.of(
            "https://other.example/",
            "//other.example",
            "/\\other.example",
            "../abc",
            "%2e%2e/abc",
            "tags\r\nX: 1")) {
      assertThat(tab.get("sign-in?next=" + Tab.encoded(next)).location())
          .as(next)
          .isEqualTo("/admin/");
    }
  }

  @Test
  void changingThePasswordEndsEverySignInButGivesThisBrowserANewOne() {
    Tab here = Tab.signIn(admin.address(), name);
    Tab other = Tab.signIn(admin.address(), name);

    assertThat(
            here.post(
                    "account",
                    "action",
                    "password",
                    "current",
                    "wrong",
                    "password",
                    "a new password")
                .expect(400)
                .text())
        .contains("id=\"current-error\"");
    Tab renewed =
        here.after(
            here.post(
                    "account",
                    "action",
                    "password",
                    "current",
                    Stores.ADMIN_PASSWORD,
                    "password",
                    "a new password")
                .expect(303));

    assertThat(List.of(renewed.isSignedIn(), here.isSignedIn(), other.isSignedIn()))
        .containsExactly(true, false, false);
    assertThat(Tab.signIn(admin.address(), name, "a new password").isSignedIn()).isTrue();
  }

  @Test
  void resetByAnAdminEndsTheSignIn() {
    Tab tab = Tab.signIn(admin.address(), name);

    admin.api("PATCH", "/users/" + name, "{\"password\":\"a new password\"}").expect(200);

    assertThat(tab.isSignedIn()).isFalse();
    assertThat(Tab.signIn(admin.address(), name, "a new password").isSignedIn()).isTrue();
  }

  @Test
  void disabledUserIsOutAtOnceAndTheirLinksGoOn() {
    Tab tab = Tab.signIn(admin.address(), name);
    String slug = member.shorten("https://example.com/kept");

    admin.api("PATCH", "/users/" + name, "{\"enabled\":false}").expect(200);

    assertThat(tab.isSignedIn()).isFalse();
    member.get("/links").expect(401);
    Tab.open(admin.address())
        .post("sign-in", "name", name, "password", Stores.ADMIN_PASSWORD)
        .expect(400);
    assertThat(admin.visit(slug).location()).isEqualTo("https://example.com/kept");

    admin.api("PATCH", "/users/" + name, "{\"enabled\":true}").expect(200);
    assertThat(tab.isSignedIn()).as("enabling revives no old sign-in").isFalse();
  }

  @Test
  void pageLeftOpenPastItsSignInLeadsToSignIn() {
    Tab tab = Tab.signIn(admin.address(), name);
    stores.sql(
        "update sign_in set expires_at = now() - interval '1 second' where user_id = (select id from app_user where name = '%s')"
            .formatted(name));

    assertThat(tab.post("tags?tag=a", "action", "delete").expect(303).location())
        .isEqualTo("/admin/sign-in?next=tags%3Ftag%3Da");
  }

  @Test
  void formFromAnotherSiteDoesNothing() {
    Tab tab = Tab.signIn(admin.address(), name);
    Tab anonymous = Tab.open(admin.address());
    byte[] form = ("action=create&targetUrl=example.com&csrf=" + tab.csrf()).getBytes(UTF_8);

    tab.withCsrf(anonymous.csrf())
        .post("", "action", "create", "targetUrl", "example.com")
        .expect(403);
    tab.client()
        .send(
            "POST",
            "/admin/",
            form,
            "Cookie",
            tab.cookie(),
            "Content-Type",
            "application/x-www-form-urlencoded",
            "Sec-Fetch-Site",
            "same-site")
        .expect(403);
    Reply forged =
        anonymous
            .withCsrf("")
            .post("sign-in", "name", name, "password", Stores.ADMIN_PASSWORD)
            .expect(403);

    assertThat(member.get("/links").objects("items")).isEmpty();
    assertThat(forged.header("Set-Cookie")).isNull();
    assertThat(forged.text()).as("a form to try again with").contains(anonymous.csrf());
  }

  @Test
  void homePageIsCacheableAndRefusesToShortenByDefault() {
    Reply home = admin.visit("").expect(200);

    assertThat(home.header("Cache-Control")).startsWith("public");
    assertThat(home.header("Set-Cookie")).isNull();
    assertThat(home.text()).doesNotContain("<form");
    assertThat(Shared.secondNode().admin().visit("").expect(200).text())
        .contains("href=\"/go/admin/\"");
    admin
        .send(
            "POST",
            "/",
            "targetUrl=example.com".getBytes(UTF_8),
            "Content-Type",
            "application/x-www-form-urlencoded")
        .expect(403);
  }

  @Test
  void facesIsReachedOnlyThroughOurPages() {
    Tab tab = Tab.signIn(admin.address(), name);
    for (String path :
        List.of(
            "admin/users.xhtml",
            "admin/jakarta.faces.resource/faces.js.xhtml?ln=jakarta.faces",
            "jakarta.faces.resource/faces.js.xhtml?ln=jakarta.faces",
            "faces/jakarta.faces.resource/faces.js?ln=jakarta.faces",
            "api/x.xhtml",
            "pages/users.xhtml",
            "WEB-INF/faces/pages/users.xhtml",
            "admin/nothing")) {
      assertThat(admin.visit(path, "Cookie", tab.cookie()).status()).as(path).isEqualTo(404);
    }
    assertThat(
            admin
                .visit("?jakarta.faces.ViewState=1", "Faces-Request", "partial/ajax")
                .expect(200)
                .text())
        .contains("Open the dashboard");
    tab.post("", "jakarta.faces.ViewState", "-1:2", "action", "create", "targetUrl", "example.com")
        .expect(303);
  }

  @Test
  void formsAreSmallUntilSignedInAndNeverHaveEndlessFields() {
    Tab nobody = Tab.open(admin.address());
    Tab tab = Tab.signIn(admin.address(), name);
    String padding = "x".repeat(Form.MAX_ANONYMOUS_BYTES);

    nobody.post("sign-in", "name", padding).expect(413);
    nobody.post("sign-in", "a,b,".repeat(1_000).split(",")).expect(413);
    tab.post("", "action", "create", "targetUrl", "example.com", "padding", padding).expect(303);
    tab.post("", "padding", "x".repeat(Form.MAX_BYTES)).expect(413);
  }

  @Test
  void guessesAtTheCurrentPasswordAreLimited() {
    Tab tab = Tab.signIn(admin.address(), name);
    List<Integer> statuses =
        Stream.generate(() -> tab.post("account", "action", "password", "current", "wrong"))
            .limit(15)
            .map(Reply::status)
            .toList();

    assertThat(statuses).startsWith(400, 400, 400, 400, 400).contains(429);
  }

  @Test
  void refusedUploadCannotPassForAFacesRequest() {
    Tab tab = Tab.signIn(admin.address(), name);
    String body = "--b\r\nContent-Disposition: form-data; name=\"other\"\r\n\r\nx\r\n--b--\r\n";

    Reply refused =
        tab.client()
            .send(
                "POST",
                "/admin/import-upload?csrf=" + tab.csrf(),
                body.getBytes(UTF_8),
                "Cookie",
                tab.cookie(),
                "Content-Type",
                "multipart/form-data; boundary=b",
                "Faces-Request",
                "partial/ajax");

    assertThat(refused.expect(400).text())
        .contains("Choose a file first.")
        .doesNotContain("partial-response");
  }

  @Test
  void formFromAnotherSiteIsNotKeptAsADraft() {
    byte[] form =
        "once=1&csrf=x&action=create&targetUrl=example.com&password=open-sesame".getBytes(UTF_8);
    Function<String, Reply> from =
        origin ->
            admin.send(
                "POST",
                "/admin/",
                form,
                "Origin",
                origin,
                "Content-Type",
                "application/x-www-form-urlencoded");

    assertThat(from.apply("https://other.example").expect(303).header("Set-Cookie")).isNull();
    String draft =
        from.apply(admin.address())
            .expect(403)
            .text()
            .split("name=\"draft\" value=\"")[1]
            .split("\"")[0];
    assertThat(new String(Base64.getUrlDecoder().decode(draft), UTF_8))
        .contains("targetUrl=example.com")
        .doesNotContain("open-sesame");
  }

  @Test
  void uploadThatBreaksOffLeavesNoStackTrace() throws IOException {
    Tab tab = Tab.signIn(admin.address(), name);
    Node node = Shared.secondNode();
    String request =
        String.join(
            "\r\n",
            "POST /go/admin/import-upload?csrf=" + tab.csrf() + " HTTP/1.1",
            "Host: 127.0.0.1",
            "Cookie: " + tab.cookie(),
            "Content-Type: multipart/form-data; boundary=b",
            "Content-Length: 9999",
            "",
            "--b",
            "Content-Disposition: form-data; name=\"file\"; filename=\"a\"",
            "",
            "url");

    try (var socket = new Socket(InetAddress.getLoopbackAddress(), node.port)) {
      socket.getOutputStream().write(request.getBytes(UTF_8));
      socket.shutdownOutput();
      socket.getInputStream().readAllBytes();
    }

    tab.on(node.address()).get("import").expect(200);
    assertThat(node.log()).doesNotContain("ImportUploadServlet");
  }

  @Test
  void userSeesTheirSignInsAndEndsOneOrAllTheOthers() {
    Tab tab = Tab.signIn(admin.address(), name);
    Tab second = Tab.signIn(admin.address(), name);
    Tab third = Tab.signIn(admin.address(), name);
    String stranger = unique("member");
    stores.addMember(stranger);
    Tab strangers = Tab.signIn(admin.address(), stranger);
    Awaitility.await()
        .until(() -> tab.get("account").text().matches("(?s).*Began [^<]* · Last used.*"));
    String page = tab.get("account").text();
    assertThat(page).containsOnlyOnce("This browser");
    String newest = page.split("name=\"signIn\" value=\"")[1].split("\"")[0];

    strangers.post("account", "action", "end-sign-in", "signIn", newest).expect(303);
    assertThat(third.isSignedIn()).isTrue();
    tab.post("account", "action", "end-sign-in", "signIn", newest).expect(303);
    assertThat(Stream.of(tab, second, third).map(Tab::isSignedIn))
        .containsExactly(true, true, false);
    tab.post("account", "action", "end-other-sign-ins").expect(303);
    assertThat(Stream.of(tab, second, strangers).map(Tab::isSignedIn))
        .containsExactly(true, false, true);
  }

  @Test
  void signInKeepsOnlyTheNamesOfBrowserAndSystem() {
    Tab tab = Tab.open(admin.address());
    String form =
        "csrf=%s&name=%s&password=%s"
            .formatted(tab.csrf(), name, Tab.encoded(Stores.ADMIN_PASSWORD));

    Reply signedIn =
        tab.client()
            .send(
                "POST",
                "/admin/sign-in",
                form.getBytes(UTF_8),
                "Cookie",
                tab.cookie(),
                "Content-Type",
                "application/x-www-form-urlencoded",
                "User-Agent",
                "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0");

    assertThat(tab.after(signedIn).get("account").text()).contains(">Firefox on Linux<");
  }
}
