package shortlink.event;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.click.ClickDetails;
import shortlink.click.Quarters;
import shortlink.domain.Domains;
import shortlink.link.AddressBook;
import shortlink.link.model.LinkName;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;
import shortlink.platform.text.BaseUrl;
import shortlink.platform.text.Percent;
import shortlink.stats.Audience;
import shortlink.stats.Destinations;

/** Reads a subscription's events in order, from a cursor. */
@Singleton
public class EventFeed {
  /** A page ends early at this many characters of destinations, each of which may have 8,000. */
  private static final int PAGE_CHARACTERS = 256 * 1024;

  /** How many pages' worth of erased events one read passes over. */
  private static final int MOST_EMPTY_PAGES = 100;

  private static final String EVENTS =
      """
      select c.token, c.type, c.at, e.*, c.last_position - c.size + e.n as position,
        e.link_id is null or coalesce(l.erased, false) as erased, l.target_url, l.has_aliases
      from event_chunk c
        cross join unnest(c.link_ids, c.slugs, c.hosts, c.external_ids, c.quarters, c.profiles, c.clicks)
          with ordinality as e(link_id, slug, host, external_id, quarter, profile, clicks, n)
        left join lateral (select erased, aliases is not null as has_aliases, case when e.profile <> 'bot' then target_url end as target_url
          from link where id = e.link_id limit 1) l on true
      where c.subscription_id = ? and c.last_position between ? and ? and c.last_position - c.size + e.n between ? and ?
      order by position
      """;

  public record Page(List<FeedEvent> items, String nextCursor) {}

  /** An event with its position in the feed. */
  record Entry(long position, long linkId, FeedEvent event) {}

  /** {@code end} is past the last entry if erased events follow that. */
  record EventPage(List<Entry> entries, Cursor end) {}

  private record Bounds(long trimmed, long head) {}

  private final Database database;
  private final Domains domains;
  private final AddressBook addressBook;

  @Inject
  EventFeed(Database database, Domains domains, AddressBook addressBook) {
    this.addressBook = addressBook;
    this.database = database;
    this.domains = domains;
  }

  /** Without a cursor, from the oldest event that is kept. */
  public Page read(Actor actor, String subscriptionId, @Nullable String cursor, int limit) {
    return database.transaction(
        sql -> {
          UUID id = Subscriptions.find(sql, actor, subscriptionId).id();
          Cursor from =
              cursor == null || cursor.isEmpty()
                  ? new Cursor(bounds(sql, id).trimmed(), "")
                  : Cursor.parse(cursor);
          EventPage found = after(sql, id, from, limit).orElseThrow(EventFeed::expired);
          if (found.entries().isEmpty() && hasEndedAt(sql, id, found.end())) {
            throw new Problem(
                410,
                "subscription-ended",
                "You have read all of this feed. It has ended, because its tag was removed or merged into another.");
          }
          return new Page(
              found.entries().stream().map(Entry::event).toList(), found.end().toString());
        });
  }

  /** Empty if the feed does not go on from that cursor without a gap. */
  Optional<EventPage> after(Sql sql, UUID id, Cursor from, int limit) {
    var reading = new Reading(sql, from);
    for (int page = 0; page < MOST_EMPTY_PAGES && reading.entries.isEmpty(); page++) {
      long first = reading.end.position() + 1;
      long last = first + limit - 1;
      sql.forEach(EVENTS, reading::add, id, first, last + EventLog.CHUNK, first, last);
      if (reading.end.position() < last) {
        break;
      }
    }
    // Asked last, so that a trim during the read is noticed too.
    Bounds bounds = bounds(sql, id);
    boolean whole =
        from.position() >= bounds.trimmed()
            && from.position() <= bounds.head()
            && isOfThisFeed(sql, id, from);
    return whole ? Optional.of(new EventPage(reading.entries, reading.end)) : Optional.empty();
  }

  /** Empty if that event is no longer kept, or was erased. */
  Optional<Entry> at(Sql sql, UUID id, long position) {
    var reading = new Reading(sql, new Cursor(position - 1, ""));
    sql.forEach(EVENTS, reading::add, id, position, position + EventLog.CHUNK, position, position);
    return reading.entries.stream().findFirst();
  }

  /** The last events of a subscription that has ended get a minute to reach its feed. */
  private static boolean hasEndedAt(Sql sql, UUID id, Cursor cursor) {
    return sql.exists(
            "select from subscription where id = ? and ended_at < now() - interval '1 minute'", id)
        && cursor.position() >= bounds(sql, id).head();
  }

  private static boolean isOfThisFeed(Sql sql, UUID id, Cursor cursor) {
    return sql.one(
            "select token from event_chunk where subscription_id = ? and last_position between ? and ? and last_position - size < ?",
            row -> row.getString(1).startsWith(cursor.tokenPrefix()),
            id,
            cursor.position(),
            cursor.position() + EventLog.CHUNK,
            cursor.position())
        .orElse(true);
  }

  private static Bounds bounds(Sql sql, UUID id) {
    return sql.one(
            "select trimmed, head from event_feed where subscription_id = ?",
            row -> new Bounds(row.getLong(1), row.getLong(2)),
            id)
        .orElse(new Bounds(0, 0));
  }

  private static Problem expired() {
    return new Problem(
        410,
        "cursor-expired",
        "The events after this cursor are no longer kept, or it is not of this feed as it is now. Read without a cursor to go on from the oldest event.",
        "cursor");
  }

  /** The events of one read so far. */
  private final class Reading {
    private final Sql sql;
    private final List<Entry> entries = new ArrayList<>();
    private final Map<String, String> destinations = new HashMap<>();
    private final Map<Long, Map<Integer, LinkName>> addresses = new HashMap<>();
    private Cursor end;
    private int characters;

    Reading(Sql sql, Cursor from) {
      this.sql = sql;
      this.end = from;
    }

    void add(ResultSet row) throws SQLException {
      if (characters < PAGE_CHARACTERS) {
        end = Cursor.after(row.getLong("position"), row.getString("token"));
        if (!row.getBoolean("erased")) {
          entries.add(new Entry(end.position(), row.getLong("link_id"), event(row)));
        }
      }
    }

    private FeedEvent event(ResultSet row) throws SQLException {
      Instant at = Sql.instant(row, "at");
      String host = row.getString("host");
      BaseUrl usual = domains.defaultDomain().baseUrl();
      String name =
          (host.isEmpty() ? usual : usual.on(host)) + "/" + Percent.encode(row.getString("slug"));
      Map<String, @Nullable Object> click = Collections.emptyMap();
      String profile = row.getString("profile");
      if (profile != null) {
        long linkId = row.getLong("link_id");
        String target = row.getString("target_url");
        boolean hasAliases = row.getBoolean("has_aliases");
        click =
            FeedEvent.click(
                row.getLong("clicks"),
                ClickDetails.decode(profile),
                (dimension, value) ->
                    switch (dimension) {
                      case DESTINATIONS -> destination(linkId, target, value);
                      case ADDRESSES -> hasAliases ? address(linkId, value) : name;
                      default -> value;
                    });
        // Clicks that waited out an outage are dated by the quarter hour in which they happened.
        at = Collections.min(List.of(at, Quarters.start(row.getInt("quarter") + 1)));
      }
      return new FeedEvent(
          "evt_" + row.getString("token").replace("-", "") + "_" + row.getInt("n"),
          row.getString("type"),
          at,
          new FeedEvent.Data(
              row.getString("slug"),
              host.isEmpty() ? domains.defaultDomain().host() : host,
              row.getString("external_id"),
              click));
    }

    private String address(long linkId, String number) {
      LinkName address =
          addresses
              .computeIfAbsent(linkId, id -> addressBook.of(sql, id))
              .get(ClickDetails.addressNumber(number));
      return address == null ? ClickDetails.UNKNOWN : address.shortUrl();
    }

    /**
     * One link at a time, since a checksum is too short to tell the targets of many links apart.
     */
    private String destination(long linkId, @Nullable String mainTarget, String checksum) {
      String destination =
          mainTarget != null && ClickDetails.targetChecksum(mainTarget).equals(checksum)
              ? mainTarget
              : destinations.computeIfAbsent(
                  linkId + " " + checksum,
                  key ->
                      Destinations.resolve(sql, List.of(linkId), Set.of(checksum), Audience.MEMBER)
                          .getOrDefault(checksum, "unknown"));
      characters += destination.length();
      return destination;
    }
  }
}
