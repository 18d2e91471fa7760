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
import shortlink.audit.Audit;
import shortlink.link.LinkEdit;
import shortlink.link.model.Link;
import shortlink.link.model.LinkView;
import shortlink.link.search.LinkFilter;
import shortlink.link.search.LinkSearch;
import shortlink.platform.json.Json;
import shortlink.platform.json.Records;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;

/** Links as CSV. */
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

  /**
   * The order is always newest first: by clicks, a link that was clicked meanwhile could move past
   * the cursor and be lost.
   *
   * @param spreadsheet whether to guard a formula after a semicolon too, though that changes the
   *     text
   */
  public Download of(Actor actor, LinkFilter filter, boolean spreadsheet) {
    LinkFilter newest = filter.newestFirst();
    Instant now = clock.instant();
    Download download =
        downloads.of(
            actor,
            "links.csv",
            spreadsheet ? SPREADSHEET_HEADER : HEADER,
            (reader, cursor) -> search.search(reader, newest, cursor, PAGE),
            link -> line(link, now, spreadsheet));
    database.write(
        sql -> Audit.record(sql, actor, "export.started", "links", audited(sql, actor, filter)));
    return download;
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
    Map<String, @Nullable Object> values = Records.values(LinkView.of(link, now));
    values.put("tags", String.join("|", link.fields().tags()));
    values.put("deletedAt", link.revision().deletedAt());
    Object[] cells =
        (spreadsheet ? SPREADSHEET_HEADER : HEADER)
            .stream().map(name -> cell(values.get(name))).toArray();
    return spreadsheet ? Spreadsheet.fullyGuardedLine(cells) : Spreadsheet.line(cells);
  }

  private static @Nullable Object cell(@Nullable Object value) {
    return value instanceof List<?> items ? (items.isEmpty() ? null : Json.text(items)) : value;
  }
}
