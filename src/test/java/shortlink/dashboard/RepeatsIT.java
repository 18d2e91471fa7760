package shortlink.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static shortlink.testing.Fixtures.unique;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import shortlink.testing.Authenticator;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;
import shortlink.testing.Shared;
import shortlink.testing.Stores;

/** A form that is sent twice acts once, and both senders are told the same. */
class RepeatsIT extends ServiceTest {
  private final String name = unique("member");
  private final Client member = admin.withKey(stores.addMember(name));
  private final Set<String> actionsSent = new HashSet<>();
  private Tab tab = Tab.open(admin.address());

  @Test
  void everyFormThatPostsHasTheOneTimeId() throws IOException {
    assertThat(inViews("<form[^>]*method=\"post\".*?</form>").map(MatchResult::group))
        .hasSizeGreaterThan(15)
        .allMatch(
            form -> Stream.of("<s:tokens/>", "name=\"once\"", ";once=").anyMatch(form::contains));
  }

  @Test
  void everyFormSentTwiceAtOnceToTwoNodesActsOnce() throws IOException {
    admin.api("PATCH", "/users/" + name, "{\"role\":\"admin\"}").expect(200);
    tab = tab.after(twice("sign-in", "name", name, "password", Stores.ADMIN_PASSWORD));
    assertThat(count("sign_in")).isEqualTo(1);

    linksAndTags();
    administration();
    imports();
    formsOfTheRoleMatrix();
    secondFactor();
    twice("account", "action", "zone", "zone", "Europe/Vienna");
    int keysBefore = count("api_key");
    twice("account", "action", "create-key", "name", "Twice");
    assertThat(count("api_key")).isEqualTo(keysBefore + 1);
    twice(
        "account",
        "action",
        "revoke-key",
        "key",
        member.get("/keys").objects("items").getFirst().get("id").toString());
    tab =
        tab.after(
            twice(
                "account",
                "action",
                "password",
                "current",
                Stores.ADMIN_PASSWORD,
                "password",
                "a new password"));
    twice("account", "action", "sign-out");

    assertThat(count("sign_in")).isZero();
    assertThat(
            inViews("(?:name=\"action\" value|<s:confirm [^>]*action)=\"([a-z-]+)\"")
                .map(found -> found.group(1)))
        .isSubsetOf(actionsSent);
  }

  /** Each that the other steps have not sent, and each leaves one entry in the audit log. */
  private void formsOfTheRoleMatrix() {
    try (var things = new Things(stores, admin, true)) {
      for (Route route : Route.PAGES.stream().filter(Route::writes).toList()) {
        String action = route.body().split("[&=]")[1];
        if (route.needsFetching()) {
          // FetchingIT sends this one, since it needs a node that requests targets.
          actionsSent.add(action);
        } else if (!actionsSent.contains(action)) {
          String page = things.fill(route.path()).substring(1);
          String[] fields = things.fill(route.body()).split("[&=]");
          long before = things.count(route.record());
          twice(page, fields);
          assertThat(things.count(route.record())).as("%s", route).isEqualTo(before + 1);
        }
      }
    }
  }

  private void secondFactor() {
    String page = "second-factor";
    String password = Stores.ADMIN_PASSWORD;
    Authenticator app = Authenticator.from(tab.get(page).text());
    List<String> codes =
        Authenticator.recoveryCodesIn(
            twice(page, "action", "enrol", "current", password, "newCode", app.code()).text());
    tab = Tab.awaitingCode(admin.address(), name, password);
    twice("sign-in", "action", "cancel-sign-in");
    tab = Tab.awaitingCode(admin.address(), name, password);
    tab = tab.after(twice("sign-in", "action", "enter-code", "code", codes.getFirst()));
    twice("account", "action", "end-sign-in", "signIn", field(tab.get("account"), "signIn"));
    assertThat(count("sign_in")).isEqualTo(1);
    codes =
        Authenticator.recoveryCodesIn(
            twice(
                    page,
                    "action",
                    "renew-recovery-codes",
                    "current",
                    password,
                    "code",
                    codes.getLast())
                .text());
    twice(page, "action", "turn-off", "current", password, "code", codes.getFirst());
  }

  private void linksAndTags() {
    String tag = unique("tag");
    twice("", "action", "create", "targetUrl", "example.com");
    assertThat(member.get("/links?owner=" + name).each("slug")).hasSize(1);
    String slug = member.get("/links?owner=" + name).each("slug").getFirst();
    String id = stores.sql("select id from link where slug = '" + slug + "'").getFirst();
    twice("edit?slug=" + slug, "action", "save", "version", "1", "targetUrl", "example.org");
    twice("history?slug=" + slug, "action", "restore", "version", "2", "restore", "1");
    for (String action :
        List.of("tag", "disable", "enable", "ask-delete", "delete", "undelete", "hand-over")) {
      twice("", "action", action, "id", id, "bulkTag", tag, "bulkOwner", "admin");
    }
    String preview =
        pageOf(
            twice(
                "move-targets?ids=" + id,
                "action",
                "preview-move",
                "from",
                "example.com",
                "to",
                "example.com/new"));
    twice(preview, "action", "move-targets", "from", "example.com", "to", "example.com/new");
    twice("tags?tag=" + tag, "action", "rename", "name", tag + "2");
    twice(
        "tags?tag=" + tag + "2", "action", "rename-anyway", "name", tag + "3", "asked", tag + "3");
    twice("tags?tag=" + tag + "3", "action", "delete");
    twice("link?slug=" + slug, "action", "delete");
    twice("link?slug=" + slug, "action", "undelete");
  }

  private void administration() {
    String user = unique("user");
    String host = unique("twice") + ".example";
    twice("users", "action", "add", "name", user, "role", "member", "password", "a long password");
    member.create("{\"targetUrl\":\"example.com\",\"owner\":\"" + user + "\"}");
    twice("user?name=" + user, "action", "save", "role", "member");
    twice("user?name=" + user, "action", "password", "password", "another password");
    twice("user?name=" + user, "action", "hand-over", "owner", name);
    twice("user?name=" + user, "action", "remove");
    twice("domains", "action", "add", "host", host);
    twice("domains?domain=" + host, "action", "save", "rootUrl", "example.com");
    twice("domains?domain=" + host, "action", "remove");
    twice("blocked-hosts", "action", "block", "host", host);
    twice("blocked-hosts", "action", "unblock", "blocked", host);
  }

  private void imports() {
    String host = unique("twice") + ".example";
    byte[] upload =
        "--b\r\nContent-Disposition: form-data; name=\"file\"; filename=\"a.csv\"\r\n\r\nShort link,url\n%s/a,example.com\r\n--b--\r\n"
            .formatted(host)
            .getBytes(UTF_8);
    String path = "/admin/import-upload?once=1&csrf=" + tab.csrf();
    String job =
        previewed(
            onBothNodes(
                each ->
                    each.client()
                        .send(
                            "POST",
                            path,
                            upload,
                            "Cookie",
                            tab.cookie(),
                            "Content-Type",
                            "multipart/form-data; boundary=b")));
    job =
        previewed(
            twice(
                "import",
                "action",
                "preview",
                "file",
                field(tab.get(job), "file"),
                "fileName",
                "a.csv"));
    job = previewed(twice(job, "action", "add-domain", "foreign", host));
    String done = pageOf(twice(job, "action", "import"));
    Awaitility.await().until(() -> tab.get(done).text().contains("Import finished"));

    member.api("DELETE", "/links/a?domain=" + host, "").expect(204);
    member.api("DELETE", "/domains/" + host, "").expect(204);
  }

  @Test
  void changedFormWithTheSameIdIsANewOne() {
    tab = Tab.signIn(admin.address(), name);

    for (String target : List.of("example.com/a", "example.com/b", "example.com/a")) {
      tab.post("", "once", "1", "action", "create", "targetUrl", target).expect(303);
    }
    tab.post("", "once", "2", "action", "create", "targetUrl", "example.com/a").expect(303);

    assertThat(member.get("/links").each("targetUrl"))
        .containsExactly("https://example.com/a", "https://example.com/b", "https://example.com/a");
  }

  @Test
  void failedFormKeepsItsIdAndActsAgainOnlyIfNothingWasSaved() {
    tab = Tab.signIn(admin.address(), name);
    String[] form = {"once", "1", "action", "create", "targetUrl", "example.com/" + name};
    stores.sql(
        """
        create function fail() returns trigger language plpgsql as $$ begin raise using errcode = '40001'; end $$;
        create trigger fail before insert on link for each row when (new.target_url like '%%/%s') execute function fail()
        """
            .formatted(name));
    try {
      assertThat(tab.post("", form).expect(503).text()).contains("name=\"once\" value=\"1\"");
    } finally {
      stores.sql("drop function fail cascade");
    }
    tab.post("", form).expect(303);

    stores.loseAnswersOf(name);

    assertThat(tab.post("", form).expect(409).text())
        .contains("already carried out")
        .doesNotContain("name=\"once\" value=\"1\"");
    assertThat(member.get("/links").objects("items")).hasSize(1);
  }

  @Test
  void wrongPasswordSentTwiceIsRefusedTwice() {
    String[] form = {"once", "1", "name", name, "password", "not the password"};

    tab.post("sign-in", form).expect(400);
    assertThat(tab.post("sign-in", form).expect(400).text()).contains("password is wrong");
  }

  @Test
  void changePasswordIsRepeatedForEitherOfItsCookiesAndNoOther() {
    tab = Tab.signIn(admin.address(), name);
    String[] form = {
      "once",
      "1",
      "action",
      "password",
      "current",
      Stores.ADMIN_PASSWORD,
      "password",
      "a new password"
    };
    Reply first = tab.post("account", form).expect(303);
    Tab renewed = tab.after(first).withCsrf(tab.csrf());

    assertThat(told(tab.post("account", form))).isEqualTo(told(first));
    assertThat(renewed.post("account", form).expect(303).location()).isEqualTo("/admin/account");
    Reply toAnother = Tab.open(admin.address()).withCsrf(tab.csrf()).post("account", form);
    assertThat(toAnother.location()).startsWith("/admin/sign-in");
    assertThat(toAnother.header("Set-Cookie")).isNull();
  }

  @Test
  void keyIsNotShownAgainOnceTheSignInHasEnded() {
    tab = Tab.signIn(admin.address(), name);
    String[] form = {"once", "1", "action", "create-key", "name", "Once"};
    assertThat(tab.post("account", form).expect(200).text()).contains("sl_");

    tab.post("account", "action", "sign-out").expect(303);

    assertThat(tab.post("account", form).expect(403).text()).doesNotContain(">sl_");
  }

  /** With the id that the page gives its forms. */
  private Reply twice(String page, String... fields) {
    actionsSent.add(fields[1]);
    String[] sent =
        Stream.concat(Stream.of(fields), Stream.of("once", field(tab.get(page), "once")))
            .toArray(String[]::new);
    return onBothNodes(each -> each.post(page, sent));
  }

  private Reply onBothNodes(Function<Tab, Reply> send) {
    List<Tab> tabs = List.of(tab, tab.on(Shared.secondNode().address()));
    List<Reply> replies = Fixtures.together(2, i -> send.apply(tabs.get(i)));

    assertThat(replies.getFirst().status()).as(replies.getFirst().text()).isIn(200, 303);
    assertThat(told(replies.getLast())).isEqualTo(told(replies.getFirst()));
    return replies.getFirst();
  }

  private static List<Object> told(Reply reply) {
    return List.of(
        reply.status(),
        pageOf(reply),
        Authenticator.recoveryCodesIn(reply.text()),
        reply.response().headers().allValues("Set-Cookie").stream()
            .map(cookie -> cookie.split(";")[0])
            .sorted()
            .toList(),
        Pattern.compile(">(sl_|whsec_|http[^<]*token=)[^<]+")
            .matcher(reply.text())
            .results()
            .map(MatchResult::group)
            .toList());
  }

  private static String pageOf(Reply reply) {
    return String.valueOf(reply.location()).replaceFirst(".*/admin/", "");
  }

  private String previewed(Reply reply) {
    Awaitility.await().until(() -> tab.get(pageOf(reply)).text().contains("<h1>Preview</h1>"));
    return pageOf(reply);
  }

  private static String field(Reply page, String name) {
    return Pattern.compile("name=\"" + name + "\" value=\"([^\"]+)\"")
        .matcher(page.expect(200).text())
        .results()
        .findFirst()
        .orElseThrow()
        .group(1);
  }

  private int count(String table) {
    return stores
        .sql(
            "select 1 from %s where user_id = (select id from app_user where name = '%s')"
                .formatted(table, name))
        .size();
  }

  private static Stream<MatchResult> inViews(String pattern) throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("webapp"))) {
      return files.filter(file -> file.toString().endsWith(".xhtml")).toList().stream()
          .flatMap(
              file ->
                  Pattern.compile(pattern, Pattern.DOTALL)
                      .matcher(Fixtures.io(() -> Files.readString(file)))
                      .results());
    }
  }
}
