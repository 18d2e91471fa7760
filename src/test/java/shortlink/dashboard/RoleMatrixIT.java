package shortlink.dashboard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;
import static shortlink.testing.Fixtures.unique;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import jakarta.json.JsonObject;
import jakarta.servlet.annotation.WebServlet;
import java.io.File;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import shortlink.testing.Client;
import shortlink.testing.JsonOutput;
import shortlink.testing.Reply;
import shortlink.testing.ServiceTest;
import shortlink.testing.TestTeam;

/**
 * Every route of the API and every page, asked by nobody, an outsider, each role of a team, a
 * team's key and an admin.
 */
class RoleMatrixIT extends ServiceTest {
  private static final List<String> FOR_STRANGERS =
      List.of("/sign-in", "/oidc", "/join", "/shared");

  /** Someone who asks. {@code role} is theirs in the team, or null for an outsider. */
  private record Asker(String label, Route.@Nullable Who role, Function<Route, Reply> ask) {}

  private final String outsiderName = unique("outsider");
  private final Client outsider = admin.withKey(stores.addMember(outsiderName));

  @Test
  void everyApiRouteHasARow() {
    JsonObject paths = admin.visit("openapi").json().getJsonObject("paths");

    assertThat(Route.API.stream().map(row -> row.method() + " " + row.template()).distinct())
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
            .filter(page -> !FOR_STRANGERS.contains(page));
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

    assertThat(Route.PAGES.stream().map(Route::template).distinct())
        .containsExactlyInAnyOrderElementsOf(Stream.concat(views, servlets).toList());
  }

  @Test
  void everyWritingRouteLeavesARecord() {
    assertThat(Stream.concat(Route.API.stream(), Route.PAGES.stream()).filter(Route::writes))
        .allMatch(route -> route.record().matches("history|[a-z-]+\\.[a-z-]+"));
  }

  @Test
  void apiAnswersEachUserAsItsRowSays() {
    try (var things = new Things(stores, admin, false)) {
      Client readOnly =
          admin.withKey(
              admin.api("POST", "/keys", "{\"name\":\"Matrix\",\"readOnly\":true}").string("key"));
      each(
          Route.API,
          route -> {
            String anywhere = route.path().replaceAll("\\{\\w+}", "1");
            admin
                .withKey(null)
                .api(route.method(), anywhere, "")
                .expectProblem(401, "unauthorized");
            (route.writes()
                    ? readOnly.api(route.method(), anywhere, "")
                    : api(things, readOnly).apply(route))
                .expect(route.writes() ? 403 : 200);
            checkOwnThings(
                things,
                route,
                api(things, outsider),
                api(things, things.owner),
                api(things, admin));
          });
      assertThat(stores.sql("select subject || details::text from audit_entry"))
          .noneMatch(
              entry ->
                  entry.contains("example.com/")
                      || entry.contains(things.marker + "-tag")
                      || entry.matches(".*sl_\\w{40}.*"));
    }
  }

  @Test
  void pagesAnswerEachUserAsTheirRowsSay() {
    try (var things = new Things(stores, admin, false)) {
      Tab nobody = Tab.open(admin.address());
      Tab asAdmin = Tab.signIn(admin.address(), "admin");
      Function<Route, Reply> asOutsider = page(things, outsiderName);
      Function<Route, Reply> asOwner = page(things, things.team.manager().name());
      each(
          Route.PAGES,
          route -> {
            String anywhere = route.path().replaceAll("\\{\\w+}", "1").substring(1);
            assertThat(
                    (route.writes() ? nobody.post(anywhere) : nobody.get(anywhere))
                        .expect(303)
                        .location())
                .startsWith("/admin/sign-in");
            asAdmin.withCsrf("").post(anywhere).expect(403);
            checkOwnThings(things, route, asOutsider, asOwner, page(things, asAdmin));
          });
    }
  }

  @Test
  void apiAnswersEachRoleOfATeamAndItsKeys() {
    try (var things = new Things(stores, admin, true)) {
      TestTeam team = things.team;
      Client teamKey =
          admin.withKey(
              things
                  .owner
                  .api(
                      "POST",
                      "/keys",
                      new JsonOutput().put("name", "Ours").put("team", team.name()))
                  .string("key"));
      Client adminsKeyForAnother =
          admin.withKey(
              admin
                  .api(
                      "POST",
                      "/keys",
                      new JsonOutput().put("name", "Theirs").put("team", things.make("emptyTeam")))
                  .string("key"));
      checkTeam(
          things,
          Route.API,
          List.of(
              new Asker("outsider", null, api(things, outsider)),
              new Asker("an admin's key for another team", null, api(things, adminsKeyForAnother)),
              new Asker("viewer", Route.Who.VIEWER, api(things, team.viewer().client())),
              new Asker("editor", Route.Who.EDITOR, api(things, team.editor().client())),
              new Asker(
                  "the manager's key for the team", Route.Who.MANAGER, api(things, teamKey))));

      String own = things.owner.shorten("https://example.com/own");
      teamKey.get("/links/" + own).expect(404);
      assertThat(teamKey.get("/export").text()).doesNotContain(own);
      assertThat(teamKey.api("POST", "/links", "{\"targetUrl\":\"example.com\"}").string("team"))
          .isEqualTo(team.name());
      teamKey.api("POST", "/links", "{\"targetUrl\":\"example.com\",\"team\":null}").expect(403);
      for (String list :
          List.of(
              "/links?q=" + things.marker + "-slug", "/tags", "/stats", "/stats.csv", "/export")) {
        assertThat(things.showIn(team.viewer().client().get(list).text())).as(list).isTrue();
        assertThat(things.showIn(teamKey.get(list).text())).as(list).isTrue();
      }
      assertThat(
              team.viewer()
                  .client()
                  .api("POST", "/bulk/delete?wait=true&team=" + team.name(), "")
                  .number("matched"))
          .isZero();
    }
  }

  @Test
  void pagesAnswerEachRoleOfATeam() {
    try (var things = new Things(stores, admin, true)) {
      checkTeam(
          things,
          Route.PAGES.stream()
              .filter(route -> route.who() != Route.Who.ADMIN && route.who() != Route.Who.OWNER)
              .toList(),
          List.of(
              new Asker("outsider", null, page(things, outsiderName)),
              new Asker("viewer", Route.Who.VIEWER, page(things, things.team.viewer().name())),
              new Asker("editor", Route.Who.EDITOR, page(things, things.team.editor().name()))));
    }
  }

  @Test
  void bulkActionsPassOverLinksThatOneMayNotEditAndOnlyAnAdminHandsOver() {
    try (var things = new Things(stores, admin, true)) {
      String id = things.make("id");
      for (String name : List.of(outsiderName, things.team.viewer().name())) {
        Tab tab = Tab.signIn(admin.address(), name);
        for (String action : List.of("tag", "disable", "delete", "hand-over", "move")) {
          tab.post(
                  "",
                  "action",
                  action,
                  "id",
                  id,
                  "bulkTag",
                  "mine",
                  "bulkOwner",
                  name,
                  "bulkTeam",
                  "-")
              .expect(303);
        }
      }
      Tab.signIn(admin.address(), things.team.manager().name())
          .post("", "action", "hand-over", "id", id, "bulkOwner", outsiderName)
          .expect(403);
      assertThat(stores.number("select version from link where id = " + id)).isEqualTo(1);
    }
  }

  private static void checkOwnThings(
      Things things,
      Route route,
      Function<Route, Reply> asOutsider,
      Function<Route, Reply> asOwner,
      Function<Route, Reply> asAdmin) {
    checkOutsider(things, route, asOutsider.apply(route));
    if (route.who() == Route.Who.ADMIN) {
      refused(route, asOwner.apply(route), 403);
    } else if (route.who() != Route.Who.MEMBER) {
      succeeded(route, asOwner.apply(route));
    }
    long before = things.count(route.record());
    succeeded(route, asAdmin.apply(route));
    if (!route.record().equals("-") && !route.needsFetching()) {
      assertThat(things.count(route.record())).as("records of %s", route).isGreaterThan(before);
    }
  }

  private static void checkTeam(Things things, List<Route> routes, List<Asker> askers) {
    each(
        routes.stream()
            .filter(route -> route.who() != Route.Who.MEMBER || !route.writes())
            .toList(),
        route -> {
          for (Asker asker : askers) {
            Reply reply = asker.ask().apply(route);
            if (asker.role() == null) {
              checkOutsider(things, route, reply);
            } else if (asker.role().compareTo(route.who()) >= 0) {
              succeeded(route, reply);
            } else {
              // A colleague's job is as good as missing, and so is a tag that is on no link that
              // one may edit.
              refused(
                  route,
                  reply,
                  route.who() == Route.Who.OWNER || route.path().contains("{tag}") ? 404 : 403);
            }
          }
        });
  }

  /** Reports every route that fails, not only the first. */
  private static void each(List<Route> routes, Consumer<Route> check) {
    assertAll(routes.stream().map(route -> () -> check.accept(route)));
  }

  private static void checkOutsider(Things things, Route route, Reply reply) {
    assertThat(things.showIn(reply.text())).as("%s shows the owner's things", route).isFalse();
    if (route.who() == Route.Who.MEMBER) {
      succeeded(route, reply);
    } else if (route.who() == Route.Who.ADMIN && route.path().matches("/(edit|team)\\?.*")) {
      refused(route, reply, 404);
    } else {
      refused(route, reply, route.who() == Route.Who.ADMIN ? 403 : 404);
    }
  }

  private static void refused(Route route, Reply reply, int status) {
    assertThat(reply.status()).as("%s", route).isEqualTo(status);
  }

  private static void succeeded(Route route, Reply reply) {
    if (route.needsFetching()) {
      assertThat(reply.expect(400).text()).contains("SHORTLINK_FETCH_TARGETS");
      return;
    }
    assertThat(reply.status())
        .as(
            "%s answered %s",
            route, reply.text().substring(Math.max(0, reply.text().indexOf("<main"))))
        .isIn(200, 201, 202, 204, 303);
    assertThat(String.valueOf(reply.location())).doesNotContain("sign-in");
    assertThat(reply.header("Cache-Control")).as("%s", route).isEqualTo("no-store");
  }

  private static Function<Route, Reply> api(Things things, Client client) {
    return route -> client.api(route.method(), things.fill(route.path()), things.body(route));
  }

  private Function<Route, Reply> page(Things things, String user) {
    return page(things, Tab.signIn(admin.address(), user));
  }

  private static Function<Route, Reply> page(Things things, Tab tab) {
    return route -> {
      String page = things.fill(route.path()).substring(1);
      Reply reply =
          route.writes() ? tab.post(page, things.fill(route.body()).split("[&=]")) : tab.get(page);
      assertThat(reply.header("Content-Security-Policy"))
          .as("%s", route)
          .startsWith("default-src 'none'")
          .doesNotContain("unsafe");
      assertThat(reply.response().headers().allValues("Set-Cookie"))
          .allMatch(cookie -> cookie.startsWith("shortlink_") && cookie.contains("HttpOnly"));
      return reply;
    };
  }
}
