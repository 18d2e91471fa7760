package shortlink.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import jakarta.json.Json;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import java.net.URLEncoder;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import shortlink.testing.Client;
import shortlink.testing.JsonOutput;
import shortlink.testing.Node;
import shortlink.testing.Reply;
import shortlink.testing.Shared;
import shortlink.testing.Slow;
import shortlink.testing.Stores;

/** Today's WAR on the database, and with the export, of each earlier release. */
@Slow
class UpgradeIT {
  private static final Pattern HIDDEN_FIELD =
      Pattern.compile("type=\"hidden\" name=\"([^\"]+)\" value=\"([^\"]*)\"");

  /** These tell of a link's life in one service, which an export does not carry. */
  private static final List<String> NOT_EXPORTED =
      List.of(
          "version",
          "updatedAt",
          "importedClicks",
          "lastClickAt",
          "targetHealth",
          "banned",
          "banReason");

  @ParameterizedTest
  @MethodSource("shortlink.upgrade.Release#all")
  void migratedDatabaseGivesTheAnswersOfTheRelease(Release release) {
    Stores stores = Shared.stores().another(12);
    release.restoreInto(stores);
    try (Node node = start(stores, release)) {
      var replay = new Replay(node.address(), release.secrets("keys"));
      var browser = new Client(node.address(), null);

      // The order by clicks is right only once the dump's inbox has been rolled up.
      await().untilAsserted(() -> release.exchanges("reads").forEach(replay::call));
      release.exchanges("visits").forEach(replay::visit);
      release.exchanges("writes").forEach(replay::call);
      release.exchanges("visitsAfterWrites").forEach(replay::visit);

      release
          .secrets("signIns")
          .forEach(
              (name, cookie) ->
                  assertThat(browser.visit("admin/account", "Cookie", cookie).expect(200).text())
                      .contains(name));
      release
          .secrets("passwords")
          .forEach((name, password) -> signIn(browser, name, password).expect(303));
      release
          .secrets("disabledPasswords")
          .forEach(
              (name, password) ->
                  assertThat(signIn(browser, name, password).status()).isBetween(400, 403));
      assertThat(
              stores.sql(
                  "select slug from link where domain_id = 0 and deleted_at is null and slug ~ '^[a-z]{2,}$'"))
          .as("Stored slugs have their forgiving keys")
          .isNotEmpty()
          .allSatisfy(
              slug ->
                  assertThat(browser.visit("-" + slug).status())
                      .isEqualTo(browser.visit(slug).status()));
    }
  }

  @ParameterizedTest
  @MethodSource("shortlink.upgrade.Release#all")
  void exportOfTheReleaseImportsExactly(Release release) {
    Stores stores = Shared.stores().another(12);
    try (Node node = start(stores, release)) {
      Client admin = node.admin();
      release.items("/users").stream()
          .map(user -> user.getString("name"))
          .filter(name -> !name.equals("admin"))
          .forEach(stores::addMember);
      release.items("/teams").stream()
          .map(team -> new JsonOutput().put("name", team.getString("name")))
          .forEach(team -> admin.api("POST", "/teams", team).expect(201));
      release.items("/domains").stream()
          .filter(domain -> !domain.getBoolean("default"))
          .map(domain -> new JsonOutput().put("host", domain.getString("host")))
          .forEach(domain -> admin.api("POST", "/domains", domain).expect(201));
      List<JsonObject> links = release.items("/links?limit=1000");

      Reply job = admin.api("POST", "/imports?wait=true", release.export()).expect(200);

      assertThat(job.number("created")).as(job.text()).isPositive().isEqualTo(links.size());
      for (JsonObject link : links) {
        String path =
            "/links/%s?domain=%s"
                .formatted(encode(link.getString("slug")), link.getString("domain"));
        Replay.assertHasFields(path, admin.get(path).expect(200).json(), asImported(link));
      }
    }
  }

  /**
   * A link loses its password or its ban and so arrives disabled, and the public's becomes the
   * importer's.
   */
  private static JsonObject asImported(JsonObject link) {
    JsonObjectBuilder imported = Json.createObjectBuilder(link);
    NOT_EXPORTED.forEach(imported::remove);
    if (link.getBoolean("hasPassword") || link.getBoolean("banned", false)) {
      imported.add("hasPassword", false).add("enabled", false).add("state", "disabled");
    }
    return imported.add("owner", link.getString("owner", "admin")).build();
  }

  private static Node start(Stores stores, Release release) {
    return new Node(stores, "").with("SHORTLINK_BASE_URL", release.baseUrl()).start();
  }

  private static Reply signIn(Client browser, String name, String password) {
    Reply page = browser.visit("admin/sign-in").expect(200);
    String form =
        HIDDEN_FIELD
                .matcher(page.text())
                .results()
                .map(field -> field.group(1) + "=" + encode(field.group(2)) + "&")
                .collect(Collectors.joining())
            + "name=%s&password=%s".formatted(encode(name), encode(password));
    return browser.send(
        "POST",
        "/admin/sign-in",
        form.getBytes(UTF_8),
        "Cookie",
        page.header("Set-Cookie").replaceFirst(";.*", ""),
        "Content-Type",
        "application/x-www-form-urlencoded");
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8);
  }
}
