package shortlink.export;

import java.io.IOException;
import java.io.Writer;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import shortlink.domain.Domain;
import shortlink.url.TargetUrl;

/**
 * The static export's {@code _redirects} file for each domain, in the syntax that Netlify and
 * Cloudflare Pages share. The first line that matches wins. The syntax has no escapes, so what it
 * would misread is left out.
 */
final class RedirectsFiles {
  private static final String NAME = "_redirects";
  private static final String SPLAT = ":splat";
  private static final int CLOUDFLARES_LONGEST_LINE = 1_000;

  /** Cloudflare has no rule that answers 404, so this leads to a path that no slug can have. */
  private static final String NOT_FOUND = " /.not-found 302\n";

  private final Spool spool;

  RedirectsFiles(Spool spool) {
    this.spool = spool;
  }

  static String nameFor(Domain domain) {
    return domain.host().replaceAll("[^\\w.-]", "_") + "/" + NAME;
  }

  /** Returns what the route loses here, if anything. */
  Optional<StaticLink.Note> add(StaticRoute route) throws IOException {
    String from = route.path() + (route.below() ? "/*" : "");
    StaticRoute.Redirect to = route.redirect();
    String fault = null;
    String lines = from + NOT_FOUND;
    if (route.path().contains("*") || route.path().contains(":")) {
      fault = "A * or : in the slug would be a wildcard.";
      lines = "";
    } else if (to != null && !isWritable(to.target())) {
      fault = "The target is not http or https, or holds :splat.";
    } else if (to != null && to.hasRestInParameters()) {
      fault = "A path cannot be put into a query or a fragment.";
    } else if (to != null) {
      String line =
          from
              + " "
              + to.target().text().replace(StaticRoute.REST, SPLAT)
              + " "
              + to.status()
              + "\n";
      boolean skipped =
          line.length() > CLOUDFLARES_LONGEST_LINE || !to.target().text().startsWith("https:");
      fault =
          skipped
              ? "Only on Cloudflare, which skips a line over 1,000 characters or without https."
              : null;
      lines = skipped ? line + lines : line;
    }
    spool.append(nameFor(route.address().domain()), route.rank(), lines);
    return Optional.ofNullable(to == null ? null : fault)
        .map(
            reason ->
                StaticLink.Note.leftOut(
                    route.address().shortUrl() + (route.below() ? "/*" : ""), NAME, reason));
  }

  void write(StaticDomain domain, Writer out) throws IOException {
    String root = domain.domain().baseUrl().path() + "/";
    out.write(line(root, domain.rootUrl()));
    for (Domain searched : domain.searchOrder()) {
      spool.copy(nameFor(searched), out);
    }
    out.write(line("/*", domain.notFoundUrl()));
  }

  private static String line(String from, @Nullable TargetUrl to) {
    return to != null && isWritable(to) ? from + " " + to + " 302\n" : "";
  }

  private static boolean isWritable(TargetUrl target) {
    return (target.text().startsWith("https:") || target.text().startsWith("http:"))
        && !target.text().contains(SPLAT);
  }
}
