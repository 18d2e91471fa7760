package shortlink.edge;

import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import shortlink.testing.Fixtures;
import shortlink.testing.Nginx;
import shortlink.testing.Node;

/** What the manual tells an operator to let through a CDN in front of the whole site. */
record CdnRecipe(List<String> methods, List<String> headers) {
  private static final Pattern CODE = Pattern.compile("`([^`]+)`");

  static CdnRecipe fromTheManual() {
    List<String> section =
        Fixtures.io(() -> Files.readAllLines(Node.PROJECT.resolve("docs/running/edge.md"))).stream()
            .dropWhile(line -> !line.equals("## A CDN in front of the whole site"))
            .skip(1)
            .takeWhile(line -> !line.startsWith("#"))
            .toList();
    return new CdnRecipe(
        section.stream()
            .filter(line -> line.contains("Allow the methods"))
            .flatMap(line -> codeIn(line).stream())
            .toList(),
        section.stream()
            .filter(line -> line.startsWith("| `"))
            .flatMap(row -> codeIn(row.substring(0, row.indexOf('|', 1))).stream())
            .toList());
  }

  /** A CDN that refuses every other method and drops every other header. */
  Nginx standInBefore(Node origin) {
    String passed =
        headers.stream()
            .map(
                name ->
                    "proxy_set_header %s $http_%s;"
                        .formatted(name, name.toLowerCase(Locale.ROOT).replace('-', '_')))
            .collect(joining("\n"));
    var nginx = new Nginx();
    return nginx
        .serving(
            """
            server {
              listen 127.0.0.1:%d;
              location / {
                limit_except %s { deny all; }
                proxy_pass %s;
                proxy_pass_request_headers off;
                %s
              }
            }
            """
                .formatted(nginx.port, String.join(" ", methods), origin.address(), passed))
        .start();
  }

  private static List<String> codeIn(String text) {
    return CODE.matcher(text).results().map(code -> code.group(1)).toList();
  }
}
