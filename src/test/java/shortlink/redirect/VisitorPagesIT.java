package shortlink.redirect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.options.ColorScheme;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import shortlink.platform.text.Percent;
import shortlink.testing.Browser;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.OwnDomain;
import shortlink.testing.Pictures;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;
import shortlink.testing.Stores;

class VisitorPagesIT extends ServiceTest {
  private static final String TARGET = "https://example.com/";

  private final OwnDomain domain = new OwnDomain(admin);

  @AfterEach
  void removeDomain() {
    domain.close();
  }

  @Test
  void anEndedLinkLeadsToItsOwnGoneUrlOrElseToItsDomains() {
    String expired = domain.create(link().put("expiresAt", "2020-01-01T00:00:00Z"));
    String disabled = domain.create(link().put("enabled", false).put("goneUrl", TARGET + "own"));
    String usedUp =
        domain.create(
            link()
                .put("maxClicks", 2)
                .put("forwardQuery", true)
                .put("goneUrl", TARGET + "sold-out"));
    String early =
        domain.create(
            link().put("startsAt", "2999-01-01T00:00:00Z").put("goneUrl", TARGET + "own"));
    visit(expired).expect(410);

    domain.edit(new JsonOutput().put("goneUrl", TARGET + "domain")).expect(200);

    assertThat(visit(expired).expect(302).location()).isEqualTo(TARGET + "domain");
    assertThat(visit(disabled).expect(302).location()).isEqualTo(TARGET + "own");
    assertThat(visit(disabled).header("Cache-Control")).isEqualTo("no-store");
    assertThat(Stream.generate(() -> visit(usedUp + "?_qr").location()).limit(3))
        .containsExactly(TARGET, TARGET, TARGET + "sold-out");
    visit(early).expect(404);
    await().until(() -> clicks(usedUp) == 2);
    assertThat(clicks(disabled)).isZero();
  }

  @Test
  void aBannedOrBlockedLinkLeadsNowhereAndABlockedGoneUrlIsPassedOver() {
    String bad = Fixtures.unique("bad") + ".example";
    domain.edit(new JsonOutput().put("goneUrl", TARGET + "domain")).expect(200);
    String banned = domain.create(link().put("goneUrl", TARGET + "own"));
    String blocked =
        domain.create(
            new JsonOutput()
                .put("targetUrl", "https://" + bad)
                .put("enabled", false)
                .put("goneUrl", TARGET + "own"));
    String leadsToBlocked =
        domain.create(link().put("enabled", false).put("goneUrl", "https://" + bad));

    admin
        .api(
            "PUT",
            "/links/" + banned + "/ban?domain=" + domain.host,
            new JsonOutput().put("reason", "Spam"))
        .expect(200);
    admin.api("POST", "/blocked-hosts", new JsonOutput().put("host", bad)).expect(201);

    visit(banned).expect(410);
    visit(blocked).expect(410);
    assertThat(visit(leadsToBlocked).location()).isEqualTo(TARGET + "domain");
    for (String refused : List.of("https://" + bad, "javascript:alert(1)")) {
      assertThat(domain.edit(new JsonOutput().put("goneUrl", refused)).expect(400).string("field"))
          .isEqualTo("goneUrl");
      assertThat(
              admin
                  .api("POST", "/links", link().put("goneUrl", refused))
                  .expect(400)
                  .string("field"))
          .isEqualTo("goneUrl");
    }
    admin.api("DELETE", "/blocked-hosts/" + bad, "").expect(204);
  }

  @Test
  void everyPageFollowsTheVisitorsLanguageAndShowsTheDomainsName() {
    domain.edit(new JsonOutput().put("name", "Café Central")).expect(200);
    Map<VisitorPage, String> paths =
        Map.of(
            VisitorPage.NOT_FOUND, "missing",
            VisitorPage.NOT_YET, domain.create(link().put("startsAt", "2999-01-01T00:00:00Z")),
            VisitorPage.GONE, domain.create(link().put("enabled", false)),
            VisitorPage.PASSWORD, domain.create(link().put("password", "secret")),
            VisitorPage.CONTINUE, domain.create(link().put("maxClicks", 1)));
    for (String tag : Language.TAGS) {
      paths.forEach(
          (page, path) -> {
            Reply reply =
                admin
                    .visit(
                        path, "Host", domain.host, "Accept-Language", "tlh, " + tag + "-XX;q=0.8")
                    .expect(page.status);
            assertThat(reply.header("Content-Language")).isEqualTo(tag);
            assertThat(reply.text())
                .contains(
                    "<html lang=\"" + tag + "\">",
                    "<h1>" + Language.of(tag).html(page.key + ".heading"),
                    "Café Central");
          });
    }
    Reply wrong =
        admin.send(
            "POST",
            "/" + paths.get(VisitorPage.PASSWORD),
            "password=no".getBytes(UTF_8),
            "Host",
            domain.host,
            "Accept-Language",
            "de");
    assertThat(wrong.expect(403).text()).contains("Das Passwort ist falsch.", "Link öffnen");
    assertThat(admin.visit("missing").text())
        .contains("This link doesn’t exist")
        .doesNotContain("Café Central");
  }

  @Test
  void brandingIsReadableInBothThemesAndStaysText() {
    String name = "<script>alert(1)</script> \"%s\" & Söhne";
    domain.setLogo(Pictures.plain(0x1a237e)).expect(200);
    String slug = domain.create(link().put("password", "secret"));
    for (ColorScheme theme : List.of(ColorScheme.LIGHT, ColorScheme.DARK)) {
      boolean light = theme == ColorScheme.LIGHT;
      String contact = light ? "o'neil+help@example.com" : "https://example.com/?a=\"><b>&c";
      domain
          .edit(
              new JsonOutput()
                  .put("name", name)
                  .put("color", light ? "FE0" : "#000022")
                  .put("contact", contact))
          .expect(200);
      try (var browser = new Browser(options -> options.setColorScheme(theme))) {
        browser.page.navigate(domain.address() + "/" + slug);

        assertThat(browser.page.locator("header").textContent()).isEqualTo(name);
        assertThat(browser.page.locator("header img").evaluate("image => image.naturalWidth"))
            .isEqualTo(120);
        assertThat(
                browser
                    .page
                    .locator("button")
                    .evaluate("button => getComputedStyle(button).backgroundColor"))
            .isEqualTo(light ? "rgb(255, 238, 0)" : "rgb(0, 0, 34)");
        assertThat(browser.page.locator("footer a").getAttribute("href"))
            .isEqualTo((light ? "mailto:" : "") + contact);
        assertThat(browser.accessibilityFindings()).isEmpty();
        assertThat(browser.errors).isEmpty();
      }
    }
  }

  @Test
  void onlyAdminsSetBrandingAndEachChangeIsCheckedAndAudited() {
    String logo = "/domains/" + domain.host + "/logo";
    Map.of("name", "a\nb", "color", "red;}", "contact", "javascript:alert(1)")
        .forEach(
            (field, value) ->
                assertThat(
                        domain
                            .edit(new JsonOutput().put(field, value))
                            .expectProblem(400, "invalid-field")
                            .string("field"))
                    .isEqualTo(field));
    domain.setLogo("<svg onload='alert(1)'/>".getBytes(UTF_8)).expectProblem(400, "invalid-field");
    Client member = newMember();
    member.api("PUT", logo, Pictures.plain(0)).expectProblem(403, "forbidden");
    member.api("DELETE", logo, "").expectProblem(403, "forbidden");

    // This is the type that curl gives a file.
    Reply set =
        admin
            .api(
                "PUT",
                logo,
                Pictures.plain(0x123456),
                "Content-Type",
                "application/x-www-form-urlencoded")
            .expect(200);
    assertThat(set.json().getBoolean("hasLogo")).isTrue();
    assertThat(Pictures.colorInTheMiddle(member.get(logo).expect(200).response().body()))
        .isEqualTo(0x123456);
    assertThat(visit("missing").text()).contains("data:image/png");
    admin.api("DELETE", logo, "").expect(204);

    admin.get(logo).expectProblem(404, "not-found");
    assertThat(visit("missing").text()).doesNotContain("data:image/png");
    assertThat(
            stores.sql(
                "select details ->> 'fields' from audit_entry where action = 'domain.changed' and subject = '"
                    + domain.host
                    + "'"))
        .containsExactly("[\"logo\"]", "[\"logo\"]");
  }

  @Test
  void theNotFoundPageLeadsAUserToTheSearchAndToTheFormWithTheSlug() {
    String slug = Fixtures.unique("café") + "/a&b";
    try (var browser = new Browser().signIn(domain.address(), "admin", Stores.ADMIN_PASSWORD)) {
      browser.page.navigate(domain.address() + "/" + slug);
      browser.follow("Search for this link");
      assertThat(browser.page.locator("input[name=q]").first().inputValue()).isEqualTo(slug);

      browser.page.navigate(domain.address() + "/" + slug);
      browser.follow("Create it");
      browser.page.locator("#targetUrl").fill(TARGET + "new");
      browser.page.locator("#targetUrl").press("Enter");
      browser.page.getByText("Your link is ready").waitFor();
    }
    assertThat(visit(Percent.encode(slug)).location()).isEqualTo(TARGET + "new");
    assertThat(visit("no%22slug").expect(404).text()).doesNotContain("/admin/");
  }

  private static JsonOutput link() {
    return new JsonOutput().put("targetUrl", TARGET);
  }

  private Reply visit(String path) {
    return admin.visit(path, "Host", domain.host);
  }

  private long clicks(String slug) {
    return admin.get("/links/" + slug + "?domain=" + domain.host).number("clicks");
  }
}
