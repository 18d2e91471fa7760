package shortlink.redirect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import shortlink.platform.text.Percent;
import shortlink.testing.Client;
import shortlink.testing.Fixtures;
import shortlink.testing.JsonOutput;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;

/** Addresses as people type them from paper. Each test has a domain of its own. */
class ForgivingIT extends ServiceTest {
  private final String host = Fixtures.unique("typed") + ".example";

  @BeforeEach
  void addDomain() {
    admin
        .api("POST", "/domains", new JsonOutput().put("host", host).put("fallback", false))
        .expect(201);
  }

  @Test
  void mistypedAddressReachesItsLinkOnceItExists() {
    visit("cafemenu").expect(404);
    create(admin, "Café_Menu").expect(201);

    for (String typed : List.of("cafemenu", "CAFE-MENU", "cafe-menu.", "c\u0430fe_menu")) {
      assertThat(visit(typed).location()).as(typed).isEqualTo(target("Café_Menu"));
    }
    visit("cafemenus").expect(404);
  }

  @Test
  void pathsAreForwardedAndPunctuationIsKept() {
    admin.create(
        new JsonOutput()
            .put("domain", host)
            .put("slug", "Team/Jira")
            .put("targetUrl", "https://jira.example/browse")
            .put("forwardPath", true));

    assertThat(visit("team/j1ra/AB-1").location()).isEqualTo("https://jira.example/browse/AB-1");
    visit("teamjira").expect(404);
  }

  @Test
  void caseWinsOverAgeAndAgeOverTheRest() {
    create(admin, "Mail").expect(201);
    create(newMember(), "Mall").expect(201);

    assertThat(visit("mall").location()).isEqualTo(target("Mall"));
    assertThat(visit("ma11").location()).isEqualTo(target("Mail"));
    delete(admin, "Mail");
    visit("ma11").expect(404);
    visit("mail").expect(404);
  }

  @Test
  void lookAlikeInAnotherScriptIsOnlyForItsOwnWorkspace() {
    Client owner = newMember();
    create(owner, "pay").expect(201);

    create(newMember(), "\u0440\u0430\u0443").expectProblem(409, "slug-taken");
    create(newMember(), "p\u0430y").expectProblem(409, "slug-taken");
    create(owner, "\u0440\u0430\u0443").expect(201);
  }

  @Test
  void importedRandomSlugIsNoEasierToGuessAndLeadsToNoStrangerOnceDeleted() {
    admin.api(
        "POST",
        "/imports?wait=true&domain=" + host,
        "slug,targetUrl\naB3dE9x,https://example.com/secret\nNight,https://example.com/night\n");
    await().until(() -> visit("n1ght").status() == 302);
    visit("ab3de9x").expect(404);

    create(newMember(), "ab3-de9x").expect(201);
    assertThat(visit("aB3dE9x").location()).isEqualTo("https://example.com/secret");
    delete(admin, "aB3dE9x");
    visit("aB3dE9x").expect(404);
  }

  @Test
  void generatedSlugHasTheLengthThatIsAskedForAndIsForgiven() {
    String slug = admin.shorten("https://example.com/");
    assertThat(slug).matches("[a-z2-9]{8}");
    admin.visit(slug.substring(0, 1).toUpperCase(Locale.ROOT) + slug.substring(1)).expect(302);
    admin.visit(slug + "-").expect(302);

    String body = "{\"targetUrl\":\"https://example.com/\"}";
    assertThat(admin.api("POST", "/links?slugLength=5", body).expect(201).string("slug"))
        .hasSize(5);
    assertThat(
            admin
                .api("POST", "/bulk/create?slugLength=32", "{\"items\":[" + body + "]}")
                .objects("items")
                .getFirst()
                .getJsonObject("link")
                .getString("slug"))
        .hasSize(32);
    admin.api("POST", "/links?slugLength=4", body).expectProblem(400, "invalid-field");
  }

  /** Two users make and delete slugs that are hard to tell apart. */
  @Test
  void noAddressChangesItsLinkAndNoDeletedOneLeadsToAStrangers() {
    var random = new Random(27);
    List<Client> users = List.of(newMember(), newMember());
    var owners = new TreeMap<String, Client>();
    var live = new TreeSet<String>();
    for (int step = 0; step < 60; step++) {
      Client user = users.get(random.nextInt(2));
      String slug = "a" + pick(random, "lLiI1") + pick(random, "-_x") + pick(random, "oO0\u043e");
      if (step % 4 == 3) {
        String gone = List.copyOf(live).get(random.nextInt(live.size()));
        delete(owners.get(gone), gone);
        live.remove(gone);
      } else if (create(user, slug).status() == 201) {
        owners.put(slug, user);
        live.add(slug);
      }
      owners.forEach(
          (address, owner) -> {
            Reply answer = visit(address);
            if (live.contains(address)) {
              assertThat(answer.location()).isEqualTo(target(address));
            } else if (answer.status() != 404) {
              assertThat(live)
                  .as(address)
                  .anyMatch(
                      other ->
                          target(other).equals(answer.location())
                              && owners.get(other).equals(owner));
            }
          });
    }
    assertThat(owners.size()).isGreaterThan(live.size() + 5);
  }

  private static char pick(Random random, String choices) {
    return choices.charAt(random.nextInt(choices.length()));
  }

  private Reply create(Client user, String slug) {
    return user.api(
        "POST",
        "/links",
        new JsonOutput().put("domain", host).put("slug", slug).put("targetUrl", target(slug)));
  }

  private void delete(Client user, String slug) {
    user.api("DELETE", "/links/" + Percent.encode(slug) + "?domain=" + host, "").expect(204);
  }

  private Reply visit(String typed) {
    return admin.visit(Percent.encode(typed), "Host", host);
  }

  private static String target(String slug) {
    return "https://example.com/" + Percent.encode(slug);
  }
}
