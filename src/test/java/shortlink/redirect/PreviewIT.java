package shortlink.redirect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;

/** {@code /slug+}, and the files that let links open an app. */
class PreviewIT extends ServiceTest {
  private static final String TARGET = "https://example.com/secret?a=1&b=<2>";

  @Test
  void previewShowsThePresentTargetInTheVisitorsLanguageAndIsNoClick() {
    String slug =
        create(
            ",\"rules\":[{\"from\":\"2999-01-01T00:00:00Z\",\"targetUrl\":\"https://example.com/later\"}]");

    for (String path : List.of(slug + "+", slug + "%2b", slug.toUpperCase(Locale.ROOT) + "-+")) {
      assertThat(admin.visit(path, "Accept-Language", "de").expect(200).text())
          .contains("Wohin dieser Link führt", "example.com/secret?a=1&amp;b=")
          .doesNotContain("later", "<2>");
    }
    admin.visit(slug).expect(302);
    await().until(() -> admin.get("/links/" + slug).number("clicks") > 0);
    assertThat(admin.get("/links/" + slug).number("clicks")).isEqualTo(1);
  }

  @Test
  void previewOfASplitShowsEachTarget() {
    String slug =
        create(
            ",\"split\":[{\"targetUrl\":\"https://a.example/\",\"weight\":1},{\"targetUrl\":\"https://b.example/\",\"weight\":1}]");

    assertThat(admin.visit(slug + "+").text())
        .contains("a.example", "b.example")
        .doesNotContain("secret");
  }

  @Test
  void visitorWhomARuleTakesSeesNoSplit() {
    String slug =
        create(
            """
        ,"split":[{"targetUrl":"https://a.example/","weight":1},{"targetUrl":"https://b.example/","weight":1}],
        "rules":[{"language":"de","targetUrl":"https://a.example/"}]""");

    assertThat(admin.visit(slug + "+", "Accept-Language", "de").text())
        .contains("a.example")
        .doesNotContain("b.example");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "password":"p"                       | 200
          "maxClicks":5                        | 200
          "startsAt":"2999-01-01T00:00:00Z"    | 404
          "expiresAt":"2001-01-01T00:00:00Z"   | 410
          "enabled":false                      | 410
          """)
  void previewHidesAProtectedTarget(String field, int status) {
    assertThat(admin.visit(create("," + field) + "+").expect(status).text())
        .doesNotContain("secret");
  }

  @Test
  void bannedAndDeletedLinksHaveNoPreview() {
    String banned = create("");
    String deleted = create("");
    admin.api("PUT", "/links/" + banned + "/ban", "{\"reason\":\"Spam\"}").expect(200);
    admin.api("DELETE", "/links/" + deleted, "").expect(204);

    assertThat(admin.visit(banned + "+").expect(410).text()).doesNotContain("secret");
    assertThat(admin.visit(deleted + "+").expect(404).text()).doesNotContain("secret");
  }

  @Test
  void onlyItsWorkspaceCanPutALinkWhereThePreviewIs() {
    String slug = create("");
    JsonOutput plus =
        new JsonOutput().put("slug", slug + "+").put("targetUrl", "https://example.com/plus");

    newMember().api("POST", "/links", plus).expectProblem(409, "slug-taken");
    admin.create(plus);
    assertThat(admin.visit(slug + "+").location()).isEqualTo("https://example.com/plus");
  }

  @Test
  void plusThatCameFirstStaysRestorable() {
    String slug = Fixtures.unique("first");
    admin.create(new JsonOutput().put("slug", slug + "+").put("targetUrl", TARGET));
    newMember().create(new JsonOutput().put("slug", slug).put("targetUrl", TARGET));
    admin.api("DELETE", "/links/" + slug + "+", "").expect(204);

    admin.api("POST", "/links/" + slug + "+/history/1/restore", "").expect(200);
  }

  @Test
  void domainServesItsAppFiles() {
    String host = Fixtures.unique("app") + ".example";
    String apple = ".well-known/apple-app-site-association";
    admin
        .api(
            "POST",
            "/domains",
            "{\"host\":\"" + host + "\",\"appleAppSiteAssociation\":{\"applinks\":{\"é\":[]}}}")
        .expect(201);

    Reply file = admin.visit(apple, "Host", host).expect(200);
    assertThat(file.header("Content-Type")).startsWith("application/json");
    assertThat(file.text()).isEqualTo("{\"applinks\":{\"é\":[]}}");
    admin.visit(".well-known/assetlinks.json", "Host", host).expect(404);
    admin.visit(apple).expect(404);

    admin.api("PATCH", "/domains/" + host, "{\"assetLinks\":{}}").expect(400);
    admin.api("PATCH", "/domains/" + host, "{\"assetLinks\":\"[{\"}").expect(400);
    admin
        .api(
            "PATCH",
            "/domains/" + host,
            "{\"assetLinks\":[{\"a\":1}],\"appleAppSiteAssociation\":null}")
        .expect(200);
    assertThat(admin.visit(".well-known/assetlinks.json", "Host", host).text())
        .isEqualTo("[{\"a\":1}]");
    admin.visit(apple, "Host", host).expect(404);
  }

  private String create(String moreFields) {
    return admin.create("{\"targetUrl\":\"" + TARGET + "\"" + moreFields + "}");
  }
}
