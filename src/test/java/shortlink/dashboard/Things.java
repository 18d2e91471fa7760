package shortlink.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static shortlink.testing.Fixtures.unique;

import jakarta.json.JsonObject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import shortlink.testing.Authenticator;
import shortlink.testing.Client;
import shortlink.testing.JsonOutput;
import shortlink.testing.LocalSite;
import shortlink.testing.Pictures;
import shortlink.testing.Reply;
import shortlink.testing.Stores;
import shortlink.testing.TestTeam;

/**
 * Makes the things that a {@link Route} names. They belong to a team's manager, in the team or
 * outside it.
 */
final class Things implements AutoCloseable {
  /** Is in the targets, tags and names of the owner's things, which nobody else may see. */
  final String marker = unique("private");

  final TestTeam team;
  final Client owner;

  private final Stores stores;
  private final Client admin;
  private final boolean inTeam;
  private final LocalSite receiver = new LocalSite();
  private final Map<String, String> kept = new HashMap<>();

  Things(Stores stores, Client admin, boolean inTeam) {
    this.stores = stores;
    this.admin = admin;
    this.inTeam = inTeam;
    team = TestTeam.create(stores, admin);

    owner = team.manager().client();
    String slug =
        owner.create(link().put("slug", marker + "-slug").put("tags", List.of(marker + "-tag")));
    admin.visit(slug, "Referer", "https://" + marker + "-referrer.example/");
    await().until(() -> owner.get("/links/" + slug).number("clicks") == 1);
    make("key");
  }

  /** Whether the text gives away anything of the owner's. A page may repeat its own query. */
  boolean showIn(String text) {
    return Stream.of(
            "example.com/" + marker,
            marker + "-slug",
            marker + "-key",
            marker + "-referrer",
            "name\":\"" + marker + "-tag")
        .anyMatch(text::contains);
  }

  String fill(String template) {
    return Pattern.compile("\\{(\\w+)}")
        .matcher(template)
        .replaceAll(thing -> make(thing.group(1)));
  }

  byte[] body(Route route) {
    return route.body().equals("{picture}")
        ? Pictures.plain(0x336699)
        : fill(route.body()).getBytes(UTF_8);
  }

  /** How many records of that kind there are, so far. */
  long count(String record) {
    return stores.number(
        record.equals("history")
            ? "select count(*) from link_version"
            : "select count(*) from audit_entry where action = '" + record + "'");
  }

  /** Returns the new thing's name or id. */
  String make(String thing) {
    String name = unique("matrix");
    return switch (thing) {
      case "unique" -> name;
      case "marker" -> marker;
      case "owner" -> team.manager().name();
      case "team" -> team.name();
      case "version" -> "1";
      case "csv" -> "url\nhttps://example.com/" + name + "\n";
      case "slug" -> owner.create(link());
      case "aliased" -> {
        String slug = make("slug");
        post(owner, "/links/" + slug + "/aliases", new JsonOutput().put("slug", name));
        kept.put("alias", name);
        yield slug;
      }
      case "alias" -> kept.get(thing);
      case "id" -> first("select id from link where slug = '%s'", make("slug"));
      case "tag" ->
          post(owner, "/links", link().put("tags", List.of(name)))
              .getJsonArray("tags")
              .getString(0);
      case "job" ->
          kept.computeIfAbsent(
              thing, none -> post(owner, "/imports?wait=true", make("csv")).getString("id"));
      case "bulk" ->
          kept.computeIfAbsent(
              thing, none -> post(owner, "/bulk/delete?wait=true&tag=" + name, "").getString("id"));
      case "key" ->
          post(owner, "/keys", new JsonOutput().put("name", marker + "-key")).get("id").toString();
      case "report" ->
          post(owner, "/shared-reports", new JsonOutput().put("team", "-")).get("id").toString();
      case "webhook" -> webhook();
      case "receiver" -> receiver.url("/" + name);
      case "failing" ->
          first(
              """
              with failing as (update subscription set failures = 1, failing_since = now(), next_try_at = now() + interval '1 hour' where id = '%s' returning *)
              insert into webhook_delivery (subscription_id, event_id, type, position, state)
              select id, 'first', 'link.created', delivered + 1, 'failed' from failing returning subscription_id
              """,
              webhook());
      case "delivery" ->
          first(
              "insert into webhook_delivery (subscription_id, event_id, type, state) values ('%s', 'test', 'webhook.test', 'failed') returning id",
              kept.get("webhook"));
      case "invitation" ->
          post(admin, "/invitations", new JsonOutput().put("name", name)).get("id").toString();
      case "emptyTeam" -> first("insert into team (name) values ('%s') returning name", name);
      case "domain" ->
          post(admin, "/domains", new JsonOutput().put("host", name + ".example"))
              .getString("host");
      case "branded" -> {
        String host = make("domain");
        admin.api("PUT", "/domains/" + host + "/logo", Pictures.plain(0x336699)).expect(200);
        yield host;
      }
      case "blocked" ->
          first("insert into blocked_host (host) values ('%s.example') returning host", name);
      case "user" -> {
        stores.addMember(name);
        yield name;
      }
      case "linkedUser" ->
          first(
              "update app_user set issuer = 'https://id.example', subject = name where name = '%s' returning name",
              make("user"));
      case "enrolledUser" -> {
        String user = make("user");
        Authenticator.giveTo(stores, user);
        yield user;
      }
      case "colleague" -> {
        String user = make("user");
        admin
            .api("PUT", "/teams/" + team.name() + "/members/" + user, "{\"role\":\"viewer\"}")
            .expect(200);
        yield user;
      }
      default -> throw new IllegalArgumentException(thing);
    };
  }

  @Override
  public void close() {
    stores.sql(
        "delete from domain where host like 'matrix-%'; delete from blocked_host where host like 'matrix-%';"
            + " delete from subscription where types = '{link.broken}'");
    receiver.close();
  }

  /** One at a time, since a user may have only so many. */
  private String webhook() {
    Optional.ofNullable(kept.get("webhook"))
        .ifPresent(last -> owner.api("DELETE", "/subscriptions/" + last, ""));
    var hook =
        new JsonOutput()
            .put("types", List.of("link.broken"))
            .put("url", receiver.on("/" + unique("hook"), LocalSite.status(204)));
    kept.put("webhook", post(owner, "/subscriptions", hook).getString("id"));
    return kept.get("webhook");
  }

  private JsonOutput link() {
    return new JsonOutput()
        .put("targetUrl", "https://example.com/" + marker)
        .put("team", inTeam ? team.name() : null);
  }

  private String first(String statement, String value) {
    return stores.sql(statement.formatted(value)).getFirst();
  }

  private static JsonObject post(Client client, String path, Object body) {
    Reply reply = client.api("POST", path, body);
    assertThat(reply.status()).as(reply.text()).isBetween(200, 201);
    return reply.json();
  }
}
