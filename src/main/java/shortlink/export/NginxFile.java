package shortlink.export;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import shortlink.domain.Domain;
import shortlink.platform.text.Resources;
import shortlink.url.TargetUrl;

/**
 * The static export's {@code nginx.conf}, which is one map from addresses to answers, and a server
 * for each domain.
 *
 * <p>A map finds a plain key in a hash, but ignores its case and refuses two that differ only in
 * it. So a slug that is used in several cases is a pattern, as are forwarded paths. Patterns are
 * tried after the hash, in the file's order.
 */
final class NginxFile {
  static final String NAME = "nginx.conf";

  private static final String PARTS = "parts of long values";
  private static final String NOT_FOUND = "-";

  /** nginx reads a value into a buffer of 4,096 bytes. */
  private static final int MAX_VALUE = 3_900;

  /** What must not be cut apart: an escape, a variable or a character. */
  private static final Pattern UNIT = Pattern.compile("\\\\.|\\$\\{\\w+}|.");

  private final Spool spool;
  private int parts;

  NginxFile(Spool spool) {
    this.spool = spool;
  }

  void add(StaticRoute route) throws IOException {
    String key = "//" + route.address().domain().host() + route.path();
    String pattern = (route.exactCase() ? "~" : "~*") + "^\\Q" + key + "\\E";
    StaticRoute.Redirect redirect = route.redirect();
    String answer = redirect == null ? NOT_FOUND : redirect.status() + " " + location(redirect);
    if (!route.below()) {
      add(route, route.exactCase() || route.yields() ? pattern + "$" : key, answer);
    } else if (redirect != null && redirect.hasRestInParameters()) {
      add(route, pattern + "/(?<shortlink_rest>[^&+=;]*)$", answer);
      add(route, pattern + "/", NOT_FOUND);
    } else {
      add(route, pattern + "/(?<shortlink_rest>.*)", answer);
    }
  }

  void write(List<StaticDomain> domains, Writer out) throws IOException {
    out.write(Resources.text("export/nginx-head.conf"));
    String server = Resources.text("export/nginx-server.conf");
    for (StaticDomain domain : domains) {
      out.write(
          server.formatted(
              domain.names().stream()
                  .map(name -> '"' + escaped(name) + '"')
                  .collect(Collectors.joining(" ")),
              domain.domain().baseUrl().path(),
              answer(domain.rootUrl()),
              domain.searchOrder().stream().map(NginxFile::lookup).collect(Collectors.joining()),
              answer(domain.notFoundUrl())));
    }
    spool.copy(PARTS, out);
    out.write("\nmap $shortlink_key $shortlink_lookup {\n    volatile;\n");
    spool.copy(NAME, out);
    out.write("}\n");
  }

  private void add(StaticRoute route, String key, String answer) throws IOException {
    spool.append(
        NAME, route.rank(), "    \"" + escaped(key) + "\" \"" + shortened(answer) + "\";\n");
  }

  private String answer(@Nullable TargetUrl target) throws IOException {
    return target == null ? NOT_FOUND : shortened("302 " + value(target.text()));
  }

  private static String lookup(Domain domain) {
    return """
                   if ($shortlink_answer = "") {
                       set $shortlink_key "//%s$shortlink_path";
                       set $shortlink_answer $shortlink_lookup;
                   }
           """
        .formatted(value(domain.host()));
  }

  private static String location(StaticRoute.Redirect redirect) {
    String target = redirect.target().text();
    if (!redirect.forwardQuery()) {
      return value(target);
    }
    String head = target.split("#", 2)[0];
    String query =
        switch (redirect.target().withQuery("=").text().charAt(head.length())) {
          case '?' -> "${shortlink_first_query}";
          case '&' -> "${shortlink_further_query}";
          default -> "${shortlink_query}";
        };
    return value(head) + query + value(target.substring(head.length()));
  }

  /** Moves a value that is too long into variables. */
  private String shortened(String value) throws IOException {
    if (value.length() <= MAX_VALUE) {
      return value;
    }
    var variables = new StringBuilder();
    int start = 0;
    for (Matcher unit = UNIT.matcher(value); unit.find(); ) {
      if (unit.end() - start >= MAX_VALUE || unit.end() == value.length()) {
        String variable = "shortlink_part" + ++parts;
        spool.append(
            PARTS,
            0,
            "map \"\" $%s { default \"%s\"; }\n"
                .formatted(variable, value.substring(start, unit.end())));
        variables.append("${").append(variable).append('}');
        start = unit.end();
      }
    }
    return variables.toString();
  }

  /** For a place where nginx expands variables. It has no escape for the dollar sign. */
  private static String value(String text) {
    return escaped(text)
        .replace("$", "${shortlink_dollar}")
        .replace(StaticRoute.REST, "${shortlink_rest}${shortlink_slash}");
  }

  private static String escaped(String text) {
    return text.replace("\\", "\\\\").replace("\"", "\\\"");
  }
}
