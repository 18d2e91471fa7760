package shortlink.dashboard;

import static org.assertj.core.api.Assertions.assertThat;
import static shortlink.testing.Fixtures.unique;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import jakarta.json.JsonObject;
import jakarta.servlet.annotation.WebServlet;
import java.io.File;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import shortlink.testing.Client;
import shortlink.testing.JsonOutput;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;

/** Every route of the API and every page, asked by nobody, a stranger, the owner and an admin. */
class RoleMatrixIT extends ServiceTest {
  /**
   * Who may use a route, and what another member gets. On a route for any MEMBER, they must see
   * nothing of the owner's.
   */
  private enum Allowed {
    MEMBER(0),
    OWNER(404),
    ADMIN(403);

    final int refusal;

    Allowed(int refusal) {
      this.refusal = refusal;
    }
  }

  /** Each {@code {thing}} in a path or a body is made anew for every request. */
  private record Row(Allowed allowed, String method, String path, String body) {
    static List<Row> parse(String table) {
      return table
          .lines()
          .map(line -> (line + " ").split(" +", 4))
          .map(cells -> new Row(Allowed.valueOf(cells[0]), cells[1], cells[2], cells[3].strip()))
          .toList();
    }

    String route() {
      return path.split("\\?")[0].replaceAll("\\{\\w+}", "{}");
    }
  }

  private static final List<Row> API =
      Row.parse(
          """
      MEMBER POST   /links {"targetUrl":"https://example.com/"}
      MEMBER GET    /links
      OWNER  GET    /links/{slug}
      OWNER  PATCH  /links/{slug} {"title":"Edited"}
      OWNER  DELETE /links/{slug}
      OWNER  GET    /links/{slug}/history
      OWNER  POST   /links/{slug}/history/{version}/restore
      OWNER  GET    /links/{slug}/stats
      OWNER  GET    /links/{slug}/stats.csv
      OWNER  GET    /links/{slug}/qr
      MEMBER GET    /tags
      OWNER  PATCH  /tags/{tag} {"name":"renamed"}
      OWNER  DELETE /tags/{tag}
      MEMBER POST   /imports?wait=true {csv}
      OWNER  GET    /imports/{job}
      OWNER  GET    /imports/{job}/report
      MEMBER GET    /export?q={marker}
      MEMBER GET    /keys
      MEMBER POST   /keys {"name":"Another"}
      OWNER  DELETE /keys/{key}
      ADMIN  GET    /users
      ADMIN  POST   /users {"name":"{unique}","password":"a long password"}
      ADMIN  GET    /users/{user}
      ADMIN  PATCH  /users/{user} {"enabled":false}
      ADMIN  DELETE /users/{user}
      MEMBER GET    /domains
      ADMIN  POST   /domains {"host":"{unique}.example"}
      MEMBER GET    /domains/{domain}
      ADMIN  PATCH  /domains/{domain} {"rootUrl":"https://example.com/"}
      ADMIN  DELETE /domains/{domain}
      ADMIN  GET    /blocked-hosts
      ADMIN  POST   /blocked-hosts {"host":"{unique}.example"}
      ADMIN  DELETE /blocked-hosts/{blocked}
      ADMIN  GET    /status
      """);

  private static final List<Row> PAGES =
      Row.parse(
          """
      MEMBER GET  /
      MEMBER POST / action=create&targetUrl=example.com
      OWNER  GET  /link?slug={slug}
      OWNER  POST /link?slug={slug} action=delete
      OWNER  GET  /edit?slug={slug}
      OWNER  POST /edit?slug={slug} action=save&version=1&targetUrl=example.com
      OWNER  GET  /history?slug={slug}
      OWNER  POST /history?slug={slug} action=restore&version=1&restore=1
      OWNER  GET  /qr?slug={slug}
      OWNER  GET  /stats.csv?slug={slug}
      MEMBER GET  /export?q={marker}
      MEMBER GET  /import
      OWNER  GET  /import?job={job}
      OWNER  GET  /import-report?job={job}
      MEMBER GET  /import-upload
      MEMBER GET  /overview
      MEMBER GET  /tags
      OWNER  POST /tags?tag={tag} action=rename&name=renamed
      OWNER  POST /tags?tag={tag} action=delete
      MEMBER GET  /reference
      MEMBER GET  /account
      MEMBER POST /account action=create-key&name=Another
      OWNER  POST /account action=revoke-key&key={key}
      ADMIN  GET  /users
      ADMIN  POST /users name={unique}&role=member&password=long-password
      ADMIN  GET  /user?name={user}
      ADMIN  POST /user?name={user} action=save&role=member
      ADMIN  POST /user?name={user} action=remove
      ADMIN  GET  /domains
      ADMIN  POST /domains action=add&host={unique}.example
      ADMIN  POST /domains?domain={domain} action=save&rootUrl=example.com
      ADMIN  POST /domains?domain={domain} action=remove
      ADMIN  GET  /blocked-hosts
      ADMIN  POST /blocked-hosts action=block&host={unique}.example
      ADMIN  POST /blocked-hosts action=unblock&blocked={blocked}
      ADMIN  GET  /system
      """);

  private final String marker = unique("private");
  private final String ownerName = unique("owner");
  private final String strangerName = unique("stranger");
  private final Client owner = admin.withKey(Members.add(stores, ownerName));
  private final Client stranger = admin.withKey(Members.add(stores, strangerName));

  @BeforeEach
  void giveTheOwnerSomethingToHide() {
    owner.create(
        new JsonOutput()
            .put("targetUrl", "https://example.com/" + marker)
            .put("tags", List.of(marker + "-tag")));
    make("key");
  }

  @AfterEach
  void leaveNoDomainOrBlockedHost() {
    stores.sql(
        "delete from domain where host like 'matrix-%'; delete from blocked_host where host like 'matrix-%'");
  }

  @Test
  void everyApiRouteHasARow() {
    JsonObject paths = admin.visit("openapi").json().getJsonObject("paths");

    assertThat(API.stream().map(row -> row.method + " " + row.route()))
        .containsExactlyInAnyOrderElementsOf(
            paths.keySet().stream()
                .flatMap(
                    path ->
                        paths.getJsonObject(path).keySet().stream()
                            .map(
                                method ->
                                    method.toUpperCase(Locale.ROOT)
                                        + " "
                                        + path.replaceAll("\\{\\w+}", "{}")))
                .toList());
  }

  @Test
  void everyPageHasARow() {
    Stream<String> views =
        Arrays.stream(new File("webapp/pages").list())
            .map(file -> "/" + file.replaceFirst("(^links)?\\.xhtml$", ""))
            .filter(page -> !page.equals("/sign-in"));
    Stream<String> servlets =
        new ClassFileImporter()
            .importPackages("shortlink.dashboard").stream()
                .filter(type -> type.isAnnotatedWith(WebServlet.class))
                .map(type -> type.getAnnotationOfType(WebServlet.class))
                .flatMap(
                    servlet ->
                        Stream.of(servlet.value(), servlet.urlPatterns()).flatMap(Arrays::stream))
                .filter(path -> path.startsWith("/admin/"))
                .map(path -> path.substring("/admin".length()));

    assertThat(PAGES.stream().map(Row::route).distinct())
        .containsExactlyInAnyOrderElementsOf(Stream.concat(views, servlets).toList());
  }

  @Test
  void apiAnswersEachRoleAsItsRowSays() {
    Client readOnly =
        admin.withKey(
            admin.api("POST", "/keys", "{\"name\":\"Matrix\",\"readOnly\":true}").string("key"));
    Function<Client, Function<Row, Reply>> as =
        client -> row -> client.api(row.method, fill(row.path), fill(row.body));
    for (Row row : API) {
      as.apply(admin.withKey(null)).apply(row).expectProblem(401, "unauthorized");
      as.apply(readOnly).apply(row).expect(row.method.equals("GET") ? 200 : 403);
      check(row, as.apply(stranger), as.apply(owner), as.apply(admin));
    }
  }

  @Test
  void pagesAnswerEachRoleAsTheirRowsSay() {
    Tab nobody = Tab.open(admin.address());
    Tab asStranger = Tab.signIn(admin.address(), strangerName);
    Tab asOwner = Tab.signIn(admin.address(), ownerName);
    Tab asAdmin = Tab.signIn(admin.address(), "admin");
    for (Row row : PAGES) {
      assertThat(ask(nobody, row).expect(303).location()).startsWith("/admin/sign-in");
      asAdmin.withCsrf("").post(fill(row.path).substring(1)).expect(403);
      check(
          row,
          each -> ask(asStranger, each),
          each -> ask(asOwner, each),
          each -> ask(asAdmin, each));
    }
  }

  @Test
  void bulkActionsPassOverAnothersLinksAndOnlyAnAdminHandsOver() {
    String slug = make("slug");
    String id = stores.sql("select id from link where slug = '" + slug + "'").getFirst();
    Tab asStranger = Tab.signIn(admin.address(), strangerName);

    for (String action : List.of("tag", "disable", "delete", "hand-over")) {
      asStranger
          .post("", "action", action, "id", id, "bulkTag", "mine", "bulkOwner", strangerName)
          .expect(303);
    }
    Tab.signIn(admin.address(), ownerName)
        .post("", "action", "hand-over", "id", id, "bulkOwner", strangerName)
        .expect(403);

    assertThat(owner.get("/links/" + slug).expect(200).number("version")).isEqualTo(1);
  }

  @Test
  void namingAnotherOwnerShowsTheirLinksOnlyToAnAdmin() {
    String theirs = "?owner=" + ownerName;
    Tab asStranger = Tab.signIn(admin.address(), strangerName);
    Tab asAdmin = Tab.signIn(admin.address(), "admin");

    for (String route : List.of("/links", "/export")) {
      assertThat(admin.get(route + theirs).expect(200).text()).contains(marker);
      assertThat(stranger.get(route + theirs).expect(200).text()).doesNotContain(marker);
    }
    for (String page : List.of("", "export")) {
      assertThat(asAdmin.get(page + theirs).expect(200).text()).contains(marker);
      assertThat(asStranger.get(page + theirs).expect(200).text()).doesNotContain(marker);
    }
  }

  private void check(
      Row row,
      Function<Row, Reply> asStranger,
      Function<Row, Reply> asOwner,
      Function<Row, Reply> asAdmin) {

    Reply toStranger = asStranger.apply(row);
    assertThat(toStranger.text())
        .as("%s", row)
        .doesNotContain("example.com/" + marker, marker + "-tag", marker + "-key");
    if (row.allowed == Allowed.MEMBER) {
      succeeded(row, toStranger);
    } else {
      toStranger.expect(row.allowed.refusal);
    }
    if (row.allowed != Allowed.ADMIN) {
      succeeded(row, asOwner.apply(row));
    }
    succeeded(row, asAdmin.apply(row));
  }

  private static void succeeded(Row row, Reply reply) {
    assertThat(reply.status()).as("%s answered %s", row, reply.text()).isIn(200, 201, 204, 303);
    assertThat(String.valueOf(reply.location())).doesNotContain("sign-in");
    assertThat(reply.header("Cache-Control")).as("%s", row).isEqualTo("no-store");
  }

  private Reply ask(Tab tab, Row row) {
    String page = fill(row.path).substring(1);
    Reply reply =
        row.method.equals("GET") ? tab.get(page) : tab.post(page, fill(row.body).split("[&=]"));
    assertThat(reply.header("Content-Security-Policy"))
        .as("%s", row)
        .startsWith("default-src 'none'")
        .doesNotContain("unsafe");
    assertThat(reply.response().headers().allValues("Set-Cookie"))
        .allMatch(cookie -> cookie.startsWith("shortlink_") && cookie.contains("HttpOnly"));
    return reply;
  }

  private String fill(String template) {
    return Pattern.compile("\\{(\\w+)}")
        .matcher(template)
        .replaceAll(thing -> make(thing.group(1)));
  }

  /** Makes one of the owner's things, or one of the service's, and returns its name. */
  private String make(String thing) {
    String name = unique("matrix");
    var link = new JsonOutput().put("targetUrl", "https://example.com/" + marker);
    return switch (thing) {
      case "unique" -> name;
      case "marker" -> marker;
      case "version" -> "1";
      case "csv" -> "slug,targetUrl\n" + name + ",https://example.com/\n";
      case "slug" -> owner.create(link);
      case "tag" ->
          owner
              .api("POST", "/links", link.put("tags", List.of(name)))
              .json()
              .getJsonArray("tags")
              .getString(0);
      case "job" -> owner.api("POST", "/imports?wait=true", make("csv")).expect(200).string("id");
      case "key" ->
          String.valueOf(
              owner
                  .api("POST", "/keys", new JsonOutput().put("name", marker + "-key"))
                  .number("id"));
      case "domain" ->
          admin
              .api("POST", "/domains", new JsonOutput().put("host", name + ".example"))
              .string("host");
      case "blocked" ->
          admin
              .api("POST", "/blocked-hosts", new JsonOutput().put("host", name + ".example"))
              .string("host");
      case "user" -> {
        Members.add(stores, name);
        yield name;
      }
      default -> throw new IllegalArgumentException(thing);
    };
  }
}
