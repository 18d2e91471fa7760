package shortlink.dashboard;

import java.util.List;
import shortlink.platform.text.Resources;

/** A row of {@code roles/api.txt} or {@code roles/pages.txt}, which explain the columns. */
record Route(Who who, String method, String path, String record, String body) {
  static final List<Route> API = read("api");
  static final List<Route> PAGES = read("pages");

  /** The three roles of a team are in their order. */
  enum Who {
    MEMBER,
    VIEWER,
    EDITOR,
    MANAGER,
    OWNER,
    ADMIN
  }

  /** The path without its query and the names of its things. */
  String template() {
    return path.split("\\?")[0].replaceAll("\\{\\w+}", "{}");
  }

  boolean writes() {
    return !method.equals("GET");
  }

  /** Test nodes request no targets, so whoever is allowed a check is told just that. */
  boolean needsFetching() {
    return path.endsWith("/check") || body.equals("action=check");
  }

  private static List<Route> read(String name) {
    return Resources.text("roles/" + name + ".txt")
        .lines()
        .filter(line -> !line.startsWith("#"))
        .map(line -> (line + " ").split(" +", 5))
        .map(
            cells ->
                new Route(Who.valueOf(cells[0]), cells[1], cells[2], cells[3], cells[4].strip()))
        .toList();
  }
}
