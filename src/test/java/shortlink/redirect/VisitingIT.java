package shortlink.redirect;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.json.JsonObject;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import shortlink.platform.text.Percent;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;
import shortlink.testing.Shared;

class VisitingIT extends ServiceTest {
  private static final String TARGET = "https://example.com/target";

  @ParameterizedTest
  @ValueSource(strings = {"GET", "HEAD"})
  void redirectIsNeverStoredAndSetsNoCookie(String method) {
    Reply reply = admin.send(method, "/" + admin.shorten(TARGET), new byte[0]).expect(302);
    assertThat(reply.location()).isEqualTo(TARGET);
    assertThat(reply.header("Cache-Control")).isEqualTo("no-store");
    assertThat(reply.header("Set-Cookie")).isNull();
  }

  @ParameterizedTest
  @MethodSource("shortlink.url.TargetUrlTest#cases")
  void locationIsExactlyTheTarget(JsonObject example) {
    Reply created =
        admin.api("POST", "/links", new JsonOutput().put("targetUrl", example.getString("input")));
    if (example.containsKey("location")) {
      assertThat(admin.visit(created.expect(201).string("slug")).location())
          .isEqualTo(example.getString("location"));
    } else {
      assertThat(created.expectProblem(400, "invalid-target").string("field"))
          .isEqualTo("targetUrl");
    }
  }

  @Test
  void longestTargetFitsItsHeader() {
    String target = TARGET + "a".repeat(8000 - TARGET.length());
    assertThat(admin.visit(admin.shorten(target)).location()).isEqualTo(target);
  }

  @Test
  void punctuationThatASentenceAddsIsDroppedAtTheRootAndUnderAContextPath() {
    String slug = admin.shorten(TARGET);
    for (Client node : List.of(admin, Shared.secondNode().admin())) {
      for (String after : List.of("", "/", ".", ")", ",", "%20", ").", "?x=1", ";")) {
        assertThat(node.visit(slug + after).location()).as(after).isEqualTo(TARGET);
      }
    }
  }

  @Test
  void capitalsFallBackToLowerCaseUntilTheyAreALinkOfTheirOwn() {
    String slug = Fixtures.unique("promo");
    String capitals = slug.toUpperCase(Locale.ROOT);
    admin.create(new JsonOutput().put("slug", slug).put("targetUrl", TARGET));
    assertThat(admin.visit(capitals).location()).isEqualTo(TARGET);

    admin.create(new JsonOutput().put("slug", capitals).put("targetUrl", TARGET + "2"));
    assertThat(admin.visit(capitals).location()).isEqualTo(TARGET + "2");
    assertThat(admin.visit(slug).location()).isEqualTo(TARGET);

    admin.api("DELETE", "/links/" + slug, "").expect(204);
    admin.visit(slug).expect(404);
  }

  @Test
  void slugInAnyScriptWorksComposedOrNot() {
    String slug = Fixtures.unique("café안내😀");
    admin.create(new JsonOutput().put("slug", slug).put("targetUrl", TARGET));
    assertThat(admin.visit(Percent.encode(slug)).location()).isEqualTo(TARGET);
    assertThat(admin.visit(Percent.encode(slug.replace("é", "e\u0301"))).location())
        .isEqualTo(TARGET);
    assertThat(admin.get("/links/" + Percent.encode(slug)).string("shortUrl"))
        .isEqualTo(admin.address() + "/" + Percent.encode(slug));
  }

  @Test
  void disabledLinkIsGoneAndHidesItsTarget() {
    String slug = admin.create(new JsonOutput().put("targetUrl", TARGET).put("enabled", false));
    Reply reply = admin.visit(slug).expect(410);
    assertThat(reply.text()).contains("no longer available").doesNotContain("example.com");
    assertThat(reply.header("Cache-Control")).isEqualTo("no-store");
  }

  @Test
  void pathThatCannotBeASlugAsksNoStore() {
    int before = fruitlessLookups();
    for (String path : List.of("%C0", "%00", "a".repeat(3000), "a%20b/c", "a%2Fb", "%E2%80%AE")) {
      assertThat(admin.visit(path).status()).as(path).isIn(400, 404);
    }
    assertThat(fruitlessLookups()).isEqualTo(before);

    admin.visit(Fixtures.unique("unknown")).expect(404);
    assertThat(fruitlessLookups()).isEqualTo(before + 1);
  }

  @Test
  void ownShortLinkLeadsOnToItsTarget() {
    String inner = admin.shorten(TARGET);
    String outer = admin.shorten(admin.address() + "/" + inner);
    assertThat(admin.visit(outer).location()).isEqualTo(admin.address() + "/" + inner);
    assertThat(
            admin
                .edit(inner, new JsonOutput().put("targetUrl", admin.address() + "/" + outer))
                .expectProblem(400, "invalid-target")
                .string("detail"))
        .contains("loop");
  }

  private int fruitlessLookups() {
    return admin.get("/status").json().getJsonObject("cache").getInt("unknown");
  }
}
