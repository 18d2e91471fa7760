package shortlink.dashboard;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static shortlink.testing.Fixtures.unique;

import jakarta.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shortlink.platform.json.Json;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;

class AuditLogIT extends ServiceTest {
  private final String name = unique("member");
  private final Client member = admin.withKey(stores.addMember(name));

  @Test
  void entrySaysWhoDidWhatThroughWhichKeyAndHoldsNoSecret() {
    admin
        .api("PATCH", "/users/" + name, "{\"role\":\"admin\",\"password\":\"a new password\"}")
        .expect(200);
    String secret = member.api("POST", "/keys", "{\"name\":\"CI\"}").expect(201).string("key");

    JsonObject change =
        admin.get("/audit?action=user.changed&subject=" + name).objects("items").getFirst();
    assertThat(change.getString("actor")).isEqualTo("admin");
    assertThat(change.getString("keyName")).isEqualTo("First key");
    assertThat(change.getJsonObject("details"))
        .isEqualTo(Json.object("{\"role\":\"admin\",\"passwordSet\":true}"));
    Reply own = admin.get("/audit?actor=" + name.toUpperCase(Locale.ROOT));
    assertThat(own.each("action")).containsExactly("key.created");
    assertThat(own.text()).doesNotContain(secret);
  }

  @Test
  void searchFindsAPartOfAnAddressAsItIsTypedAndAValueOfADetail() {
    String slug = unique("café");
    member.create(new JsonOutput().put("targetUrl", "https://example.com/").put("slug", slug));
    admin.api("PUT", "/links/" + Tab.encoded(slug) + "/ban", "{\"reason\":\"Spam\"}").expect(200);
    String team = unique("team");
    admin.api("POST", "/teams", new JsonOutput().put("name", team)).expect(201);
    admin.api("PUT", "/teams/" + team + "/members/" + name, "{\"role\":\"viewer\"}").expect(200);

    assertThat(admin.get("/audit?q=" + Tab.encoded(slug.substring(1))).each("action"))
        .containsExactly("link.banned");
    assertThat(admin.get("/audit?actor=admin&q=" + name.toUpperCase(Locale.ROOT)).each("action"))
        .containsExactly("team.member-set");
    assertThat(admin.get("/audit?q=.*" + name).expect(200).objects("items")).isEmpty();
  }

  @Test
  void refusedChangeLeavesNoEntry() {
    member.shorten("https://example.com/");
    admin.api("DELETE", "/users/" + name, "").expect(409);

    assertThat(admin.get("/audit?subject=" + name).objects("items")).isEmpty();
  }

  @Test
  void bulkEntryCountsOnlyTheLinksThatItsUserMayEdit() {
    String own = member.shorten("https://example.com/");
    String others = admin.shorten("https://example.com/");
    String ids =
        String.join(
            ",",
            stores.sql("select id from link where slug in ('%s', '%s')".formatted(own, others)));

    Tab.signIn(admin.address(), name).post("", "action", "delete", "id", ids);

    JsonObject entry =
        admin.get("/audit?action=bulk.delete&actor=" + name).objects("items").getFirst();
    assertThat(entry.getJsonObject("details").getInt("links")).isOne();
  }

  @Test
  void failedSignInsShareAnEntryAndUnknownNamesAreNotKept() {
    Tab tab = Tab.open(admin.address());
    String typed = unique("a password in the wrong field");
    Fixtures.together(
        6,
        i ->
            tab.post(
                    "sign-in",
                    "name",
                    i % 2 == 0 ? name : name.toUpperCase(Locale.ROOT),
                    "password",
                    "wrong")
                .expect(400));
    tab.post("sign-in", "name", typed, "password", "wrong").expect(400);
    Tab.signIn(admin.address(), name).post("account", "action", "sign-out").expect(303);

    List<JsonObject> failures =
        admin.get("/audit?action=user.sign-in-failed&subject=" + name).objects("items");
    assertThat(failures).as("an hour may have ended meanwhile").hasSizeBetween(1, 2);
    assertThat(
            failures.stream()
                .mapToInt(entry -> entry.getJsonObject("details").getInt("count"))
                .sum())
        .isEqualTo(6);
    assertThat(admin.get("/audit?action=user.sign-in-failed").each("subject"))
        .contains("")
        .doesNotContain(typed);
    assertThat(admin.get("/audit?action=user&actor=" + name).each("action"))
        .containsExactly("user.signed-out", "user.signed-in");
  }

  @Test
  void pagesAndTheCsvHaveEachEntryOnceNewestFirst() {
    stores.sql(
        "insert into audit_entry (at, actor, action, subject, details) select timestamptz '2020-03-01 23:30Z' + n / 600 * interval '1 hour', '"
            + name
            + "', 'test.made', '=' || n, '{}' from generate_series(0, 1099) n order by n");
    var subjects = new ArrayList<String>();
    for (String cursor = ""; cursor != null; ) {
      Reply page = admin.get("/audit?limit=200&actor=" + name + "&cursor=" + cursor).expect(200);
      subjects.addAll(page.each("subject"));
      cursor = page.json().getString("nextCursor", null);
    }

    assertThat(subjects)
        .isEqualTo(IntStream.range(0, 1_100).mapToObj(n -> "=" + (1_099 - n)).toList());
    assertThat(csv("").skip(1).map(line -> line.split(",")[6]))
        .isEqualTo(subjects.stream().map(subject -> "'" + subject).toList());
    assertThat(csv("&to=2020-03-01")).hasSize(601);
    assertThat(csv("&from=2020-03-02")).hasSize(501);
    assertThat(csv("&from=2020-03-02&zone=Europe/Vienna")).hasSize(1_101);
  }

  @ParameterizedTest
  @ValueSource(strings = {"cursor=x", "from=yesterday", "to=2020-02-30", "actor=%00", "limit=0"})
  void badParameterIsNamed(String query) {
    assertThat(admin.get("/audit?" + query).expect(400).string("field"))
        .isEqualTo(query.replaceFirst("=.*", ""));
  }

  private Stream<String> csv(String filters) {
    return admin.get("/audit.csv?actor=" + name + filters).expect(200).text().lines();
  }
}
