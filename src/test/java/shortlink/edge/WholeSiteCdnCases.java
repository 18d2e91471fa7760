package shortlink.edge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import shortlink.testing.Browser;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.Nginx;
import shortlink.testing.Node;
import shortlink.testing.Reply;
import shortlink.testing.Stores;

/** The manual's recipe, through a CDN that passes nothing which the recipe does not name. */
abstract class WholeSiteCdnCases {
  private static final Pattern HEADER_READ =
      Pattern.compile("(?:getHeader\\w*\\(|HeaderParam\\(|HEADER = )\"([\\w-]+)\"");

  private final CdnRecipe recipe = CdnRecipe.fromTheManual();
  private Site site;
  private Nginx cdn;
  private Client viaCdn;

  @BeforeEach
  void start() {
    site = Site.fresh();
    cdn = recipe.standInBefore(site.first);
    viaCdn = new Client("http://127.0.0.1:" + cdn.port, Stores.ADMIN_KEY);
  }

  @AfterEach
  void stop() {
    cdn.close();
  }

  @Test
  void peopleAreCountedWithTheirReferrerAndMeetTheirRules() {
    String slug =
        viaCdn.create(
            """
            {"targetUrl": "https://example.com/", "forwardQuery": true,
             "rules": [{"language": "de", "device": "desktop", "targetUrl": "https://example.com/de"}]}
            """);

    Reply visit =
        viaCdn.visit(slug + "?a=1", "Accept-Language", "de", "Referer", "https://news.example/");

    assertThat(visit.location()).isEqualTo("https://example.com/de?a=1");
    await()
        .untilAsserted(
            () ->
                assertThat(viaCdn.get("/links/" + slug + "/stats").objects("referrers"))
                    .extracting(referrer -> referrer.getString("name"))
                    .containsExactly("news.example"));
  }

  @Test
  void aPrefetchSpendsNoUseOfALimitedLink() {
    String slug = viaCdn.create("{\"targetUrl\":\"https://example.com/\",\"maxClicks\":2}");
    viaCdn.visit(slug, "Sec-Purpose", "prefetch").expect(200);
    viaCdn.visit(slug).expect(302);
  }

  @Test
  void aPasswordPageOpens() {
    String slug = viaCdn.create("{\"targetUrl\":\"https://example.com/\",\"password\":\"sesame\"}");
    viaCdn.visit(slug).expect(200);
    Reply opened =
        new Visitor()
            .post(
                viaCdn.address() + "/" + slug,
                "password=sesame",
                "Content-Type",
                "application/x-www-form-urlencoded");
    assertThat(opened.expect(303).location()).isEqualTo("https://example.com/");
  }

  @Test
  void signingInWorks() {
    try (var browser = new Browser().signIn(viaCdn.address(), "admin", Stores.ADMIN_PASSWORD)) {
      browser.page.navigate(viaCdn.address() + "/admin/account");
      assertThat(browser.page.content()).contains("You are signed in as");
    }
  }

  @Test
  void theApiEditsAndDeletesWithItsConditions() {
    String link = "/links/" + viaCdn.shorten("https://example.com/");
    viaCdn.api("PATCH", link, "{\"title\":\"New\"}", "If-Match", "\"1\"").expect(200);
    viaCdn.api("DELETE", link, "", "If-Match", "\"1\"").expectProblem(412, "version-conflict");
    viaCdn.api("DELETE", link, "").expect(204);
  }

  @Test
  void theRecipeNamesEveryHeaderThatTheCodeReads() throws IOException {
    try (Stream<Path> files = Files.walk(Node.PROJECT.resolve("src/main/java"))) {
      List<String> read =
          files
              .filter(Files::isRegularFile)
              .flatMap(
                  file -> HEADER_READ.matcher(Fixtures.io(() -> Files.readString(file))).results())
              .map(header -> header.group(1))
              // Every proxy writes these two itself.
              .filter(name -> !name.equals("Content-Length") && !name.equals("Transfer-Encoding"))
              .toList();
      assertThat(read).isNotEmpty().isSubsetOf(recipe.headers());
    }
  }
}
