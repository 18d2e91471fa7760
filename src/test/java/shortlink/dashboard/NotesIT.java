package shortlink.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shortlink.platform.json.Json;
import shortlink.testing.Client;

/** A link's note, wherever it must show and wherever it must not. */
class NotesIT extends PlainBrowserTest {
  private static final String NOTE =
      "Printed on box 22; <b>Größe</b> & 😀\n\n=1+1\n\t\"two\", #{1+1}";

  private final String slug =
      member.create(Json.text(Map.of("targetUrl", "https://example.com/", "note", NOTE)));

  @Test
  void isCheckedSearchedAndRestored() {
    assertThat(note(member, slug)).isEqualTo(NOTE);
    assertThat(member.get("/links?q=box+GR%C3%96SSE").each("slug")).containsExactly(slug);

    member
        .edit(slug, Json.text(Map.of("note", "😀".repeat(2_001))))
        .expectProblem(400, "invalid-field");
    member.edit(slug, Json.text(Map.of("note", "a\0b"))).expectProblem(400, "invalid-field");
    member.edit(slug, Json.text(Map.of("note", "😀".repeat(1_998) + "\r\nx"))).expect(200);
    assertThat(note(member, slug)).endsWith("😀\nx");
    assertThat(member.edit(slug, "{\"note\":null}").json().isNull("note")).isTrue();
    assertThat(member.get("/links?q=box").each("slug")).isEmpty();

    member.api("POST", "/links/" + slug + "/history/1/restore", "").expect(200);
    assertThat(note(member, slug)).isEqualTo(NOTE);
  }

  @Test
  void formLeavesAnUntouchedOneAloneAndSavesLineFeeds() {
    open("edit?slug=" + slug);
    assertThat(browser.field("Note").inputValue()).isEqualTo(NOTE);
    browser.press("Save changes");
    assertThat(member.get("/links/" + slug).number("version")).isEqualTo(1);

    open("edit?slug=" + slug);
    browser.field("Note").fill("one\n</textarea>two");
    browser.press("Save changes");
    assertThat(note(member, slug)).isEqualTo("one\n</textarea>two");
  }

  @Test
  void isShownBeforeEveryKindOfDelete() {
    open("link?slug=" + slug);
    assertThat(page.locator("#delete-link").textContent()).contains(NOTE);

    open("");
    browser.field("Select " + slug).check();
    browser.press("Delete");
    assertThat(page.locator(".question").textContent()).contains(NOTE);

    List<Map<String, String>> newer =
        Collections.nCopies(60, Map.of("targetUrl", "https://example.com/newer"));
    member.api("POST", "/bulk/create", Json.text(Map.of("items", newer))).expect(200);
    open("");
    browser.field("Select all 61").check();
    browser.press("Delete");
    assertThat(page.locator(".question").textContent()).contains(slug, NOTE);
  }

  @Test
  void reachesNoVisitorOrGuestAndIsErased() {
    member.edit(slug, Json.text(Map.of("password", "open sesame"))).expect(200);
    String shared =
        member
            .api("POST", "/shared-reports", Json.text(Map.of("slug", slug)))
            .expect(201)
            .string("url");

    for (String address : List.of(admin.address() + "/" + slug, shared)) {
      page.navigate(address);
      assertThat(page.locator("h1").count()).isPositive();
      assertThat(page.content()).doesNotContain("box 22");
    }

    member.api("POST", "/links/" + slug + "/erase", "").expect(204);
    assertThat(stores.sql("select to_json(l)::text from link l where slug = '" + slug + "'"))
        .singleElement()
        .asString()
        .doesNotContain("box 22");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void comesBackWholeFromAnExport(boolean spreadsheet) {
    String file = member.get("/export?spreadsheet=" + spreadsheet).expect(200).text();
    assertThat(file).contains(spreadsheet ? "\n'=1+1" : "\n=1+1");

    member
        .api(
            "POST",
            "/imports?wait=true",
            file.replace(slug, slug + "-copy"),
            "Content-Type",
            "text/csv")
        .expect(200);

    assertThat(note(member, slug + "-copy")).isEqualTo(NOTE);
  }

  private static String note(Client client, String slug) {
    return client.get("/links/" + slug).expect(200).string("note");
  }
}
