package shortlink.export;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.access.Team;
import shortlink.access.TeamRole;
import shortlink.audit.Audit;
import shortlink.link.LinkEdit;
import shortlink.link.model.Link;
import shortlink.link.model.LinkView;
import shortlink.link.search.LinkFilter;
import shortlink.link.search.LinkSearch;
import shortlink.platform.http.Query;
import shortlink.platform.json.Json;
import shortlink.platform.json.Records;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;

/** Links as CSV or as a workbook. */
@Singleton
public class LinkExport {
  private static final int PAGE = 1_000;

  /** Programs may rely on the order of these. Any other field follows them. */
  private static final String FIRST_COLUMNS =
      "slug domain shortUrl targetUrl title tags owner state enabled startsAt expiresAt maxClicks hasPassword"
          + " forwardQuery permanent rules split clicks botClicks importedClicks version createdAt updatedAt";

  /** The columns that every release has written, by most of which an import knows an export. */
  public static final List<String> RELEASED_HEADER = List.of(FIRST_COLUMNS.split(" "));

  /** The columns of an export for a spreadsheet. */
  public static final List<String> SPREADSHEET_HEADER =
      Stream.concat(
              RELEASED_HEADER.stream(),
              Stream.concat(LinkEdit.FIELDS.stream(), Stream.of("aliases")))
          .filter(name -> !name.equals("password"))
          .distinct()
          .toList();

  /**
   * The columns that only an exact export has. An import knows by either of them that an apostrophe
   * after a semicolon is the user's own, so any one column may be deleted.
   */
  public static final List<String> ONLY_IN_EXACT = List.of("deletedAt", "deletedId");

  public static final List<String> HEADER =
      Stream.concat(SPREADSHEET_HEADER.stream(), ONLY_IN_EXACT.stream()).toList();

  private final LinkSearch search;
  private final Database database;
  private final PagedDownloads downloads;
  private final Clock clock;

  @Inject
  LinkExport(LinkSearch search, Database database, PagedDownloads downloads, Clock clock) {
    this.downloads = downloads;
    this.database = database;
    this.search = search;
    this.clock = clock;
  }

  /** What an export is written as. */
  public enum Format {
    CSV,
    /** Also guards a formula after a semicolon, though that changes the text. */
    SPREADSHEET_CSV,
    XLSX;

    public static Format parse(Query query) {
      String format = query.parsed("format", typed -> typed, "csv");
      if (!format.matches("csv|xlsx")) {
        throw Problem.invalid("format", "Use csv or xlsx.");
      }
      boolean guarded = query.flag("spreadsheet");
      return format.equals("xlsx") ? XLSX : guarded ? SPREADSHEET_CSV : CSV;
    }
  }

  /**
   * The order is always newest first: by clicks, a link that was clicked meanwhile could move past
   * the cursor and be lost.
   */
  public Download of(Actor actor, LinkFilter filter, Format format) {
    LinkFilter newest = filter.newestFirst();
    Instant now = clock.instant();
    PagedDownloads.Pages<Link> pages =
        (reader, cursor) -> search.search(reader, newest, cursor, PAGE);
    boolean guarded = format == Format.SPREADSHEET_CSV;
    Download download;
    if (format == Format.XLSX) {
      TypedSheet.requireRoom(search.count(actor, TeamRole.VIEWER, filter, TypedSheet.MAX_ROWS + 1));
      download =
          TypedSheet.download(
              "links.xlsx",
              SPREADSHEET_HEADER,
              downloads.read(actor, pages, link -> cells(link, now, SPREADSHEET_HEADER)));
    } else {
      download =
          downloads.csv(
              actor,
              "links.csv",
              guarded ? SPREADSHEET_HEADER : HEADER,
              pages,
              link -> line(link, now, guarded));
    }
    audit(actor, "links", filter);
    return download;
  }

  /** Records that the links of that filter have left the service, as {@code what}. */
  public void audit(Actor actor, String what, LinkFilter filter) {
    database.write(
        sql -> Audit.record(sql, actor, "export.started", what, audited(sql, actor, filter)));
  }

  /** A search or a tag is content, so the log says only that there was a filter. */
  private static Map<String, Object> audited(Sql sql, Actor actor, LinkFilter filter) {
    var details = new HashMap<String, Object>(Map.of("filtered", !filter.names().isEmpty()));
    Optional.ofNullable(filter.scope().team())
        .flatMap(name -> Team.find(sql, actor, name))
        .ifPresent(team -> details.put("team", team.name()));
    return details;
  }

  public static String line(Link link, Instant now, boolean spreadsheet) {
    return spreadsheet
        ? Spreadsheet.fullyGuardedLine(cells(link, now, SPREADSHEET_HEADER))
        : Spreadsheet.line(cells(link, now, HEADER));
  }

  private static @Nullable Object[] cells(Link link, Instant now, List<String> header) {
    Map<String, @Nullable Object> values = Records.values(LinkView.of(link, now));
    values.put("tags", String.join("|", link.fields().tags()));
    values.put("deletedAt", link.revision().deletedAt());
    return header.stream().map(name -> cell(values.get(name))).toArray();
  }

  private static @Nullable Object cell(@Nullable Object value) {
    return value instanceof List<?> items ? (items.isEmpty() ? null : Json.text(items)) : value;
  }
}
