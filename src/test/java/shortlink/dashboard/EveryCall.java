package shortlink.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import shortlink.testing.Client;
import shortlink.testing.Reply;
import shortlink.testing.Stores;

/**
 * Each call of both APIs and each page and form, as an admin makes it, for the benchmark to time.
 */
public final class EveryCall implements AutoCloseable {
  /** The columns are those of a {@link Route}: method, path and body. */
  private static final String SHLINK =
      """
      GET /short-urls?itemsPerPage=20
      GET /short-urls?itemsPerPage=20&orderBy=visits-DESC
      GET /short-urls?itemsPerPage=20&searchTerm=recipe
      POST /short-urls {"longUrl":"https://example.com/{unique}","findIfExists":true}
      GET /short-urls/{slug}
      PATCH /short-urls/{slug} {"title":"Edited"}
      DELETE /short-urls/{slug}
      GET /short-urls/{slug}/redirect-rules
      POST /short-urls/{slug}/redirect-rules {"redirectRules":[]}
      GET /tags
      PUT /tags {"oldName":"{tag}","newName":"{unique}"}
      DELETE /tags?tags%5B%5D={tag}
      GET /tags/stats
      GET /visits
      GET /domains
      PATCH /domains/redirects {"domain":"{domain}","baseUrlRedirect":"https://example.com/"}
      """;

  /** Each entry first makes the things that its request names, and then gives that request. */
  public final Map<String, Supplier<Supplier<Reply>>> byName = new LinkedHashMap<>();

  private final Things things;

  public EveryCall(Stores stores, Client admin) {
    things = new Things(stores, admin, true);
    Tab tab = Tab.signIn(admin.address(), "admin");
    for (Route route : Route.API) {
      add(route, "/api/v1", (path, body) -> admin.apiUnchecked(route.method(), path, body));
    }
    for (Route route : Route.PAGES) {
      add(
          route,
          "/admin",
          (path, body) ->
              route.writes()
                  ? tab.post(path.substring(1), new String(body, UTF_8).split("[&=]"))
                  : tab.get(path.substring(1)));
    }
    for (String[] cells : SHLINK.lines().map(line -> (line + " ").split(" ", 3)).toList()) {
      add(
          new Route(Route.Who.MEMBER, cells[0], cells[1], "-", cells[2].strip()),
          "/rest/v3",
          (path, body) -> admin.send(cells[0], "/rest/v3" + path, body, "X-Api-Key", admin.key()));
    }
  }

  private void add(Route route, String prefix, BiFunction<String, byte[], Reply> send) {
    if (!route.needsFetching()) {
      String action = route.body().startsWith("action=") ? " " + route.body().split("&")[0] : "";
      byName.put(
          route.method() + " " + prefix + route.path() + action,
          () -> {
            String path = things.fill(route.path());
            byte[] body = things.body(route);
            return () -> send.apply(path, body);
          });
    }
  }

  @Override
  public void close() {
    things.close();
  }
}
