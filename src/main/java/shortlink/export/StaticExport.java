package shortlink.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.function.IOConsumer;
import shortlink.abuse.BlockedHosts;
import shortlink.access.Actor;
import shortlink.domain.Domains;
import shortlink.link.model.Link;
import shortlink.link.model.LinkName;
import shortlink.link.search.LinkFilter;
import shortlink.link.search.LinkSearch;
import shortlink.platform.http.CursorPage;
import shortlink.platform.postgres.Database;
import shortlink.platform.text.Resources;
import shortlink.url.Slug;
import shortlink.url.TargetUrl;

/**
 * Links as a ZIP of files with which nginx or a static host redirects them, once the service is
 * switched off.
 */
@Singleton
public class StaticExport {
  private static final int PAGE = 1_000;
  private static final String NOTES = "notes.csv";

  private final LinkSearch search;
  private final LinkExport exports;
  private final PagedDownloads downloads;
  private final Database database;
  private final Domains domains;
  private final BlockedHosts blocked;
  private final Clock clock;

  @Inject
  StaticExport(
      LinkSearch search,
      LinkExport exports,
      PagedDownloads downloads,
      Database database,
      Domains domains,
      BlockedHosts blocked,
      Clock clock) {
    this.search = search;
    this.exports = exports;
    this.downloads = downloads;
    this.database = database;
    this.domains = domains;
    this.blocked = blocked;
    this.clock = clock;
  }

  public Download of(Actor actor, LinkFilter filter) {
    Instant now = clock.instant();
    PagedDownloads.Rows<StaticLink> links =
        downloads.read(
            actor,
            (reader, cursor) ->
                kept(search.search(reader, filter.newestFirst(), cursor, PAGE), now),
            Function.identity());
    exports.audit(actor, "static-site", filter);
    return new Download("static-links.zip", "application/zip", bytes -> write(links, bytes));
  }

  private CursorPage<StaticLink> kept(CursorPage<Link> page, Instant now) {
    Map<Slug, List<StaticLink.CaseVariant>> caseVariants = caseVariants(page.items());
    return page.map(
        link ->
            StaticLink.of(
                link,
                !blocked.isEmpty() && link.policy().targets().anyMatch(this::isBlocked),
                slug -> caseVariants.getOrDefault(slug, List.of()),
                domains,
                now));
  }

  /** By their slug in lower case. */
  private Map<Slug, List<StaticLink.CaseVariant>> caseVariants(List<Link> links) {
    Object slugs =
        links.stream()
            .flatMap(link -> link.addresses().stream())
            .map(address -> address.slug().lowerCase().text())
            .toArray(String[]::new);
    return database
        .list(
            """
            select distinct domain_id, (select host from domain where id = domain_id), slug, forward_path
            from address where slug_fold = any(?)
            """,
            row ->
                new StaticLink.CaseVariant(
                    new LinkName(
                        domains.of(row.getInt(1), row.getString(2)), new Slug(row.getString(3))),
                    row.getBoolean(4)),
            slugs)
        .stream()
        .collect(Collectors.groupingBy(caseVariant -> caseVariant.address().slug().lowerCase()));
  }

  private boolean isBlocked(TargetUrl target) {
    return target.host().filter(blocked::blocks).isPresent();
  }

  /**
   * Sends nothing until every link is read, so a failure never leaves a file that passes for whole.
   */
  private void write(PagedDownloads.Rows<StaticLink> links, OutputStream bytes) throws IOException {
    try (var spool = new Spool()) {
      var nginx = new NginxFile(spool);
      var redirects = new RedirectsFiles(spool);
      links.forEach(
          link -> {
            note(spool, link.notes());
            for (StaticRoute route : link.routes()) {
              nginx.add(route);
              note(spool, redirects.add(route).stream().toList());
            }
          });
      List<StaticDomain> sites =
          domains.all().stream()
              .map(domain -> StaticDomain.of(domain, domains, this::isBlocked))
              .toList();

      var zip = new ZipOutputStream(new BufferedOutputStream(bytes, 64 * 1024));
      zip.setLevel(Deflater.BEST_SPEED);
      entry(zip, "README.txt", out -> out.write(Resources.text("export/README.txt")));
      entry(zip, NginxFile.NAME, out -> nginx.write(sites, out));
      for (StaticDomain site : sites) {
        entry(zip, RedirectsFiles.nameFor(site.domain()), out -> redirects.write(site, out));
        note(spool, site.notes());
      }
      zip.putNextEntry(new ZipEntry(NOTES));
      Writer notes = Spreadsheet.open(zip, List.of("shortUrl", "outcome", "file", "reason"));
      spool.copy(NOTES, notes);
      notes.close();
    }
  }

  private static void note(Spool spool, List<StaticLink.Note> notes) throws IOException {
    for (StaticLink.Note note : notes) {
      spool.append(
          NOTES,
          0,
          Spreadsheet.fullyGuardedLine(
              note.shortUrl(), note.outcome(), note.file(), note.reason()));
    }
  }

  private static void entry(ZipOutputStream zip, String name, IOConsumer<Writer> content)
      throws IOException {
    zip.putNextEntry(new ZipEntry(name));
    var out = new OutputStreamWriter(zip, UTF_8);
    content.accept(out);
    out.flush();
  }
}
