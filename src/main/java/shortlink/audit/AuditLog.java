package shortlink.audit;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.json.JsonObject;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.platform.http.CursorPage;
import shortlink.platform.http.Query;
import shortlink.platform.postgres.Condition;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Rows;
import shortlink.platform.text.Percent;
import shortlink.platform.text.Text;

/** Reads the audit log for admins, newest first. */
@Singleton
public class AuditLog {
  private static final int MAX_FILTER_LENGTH = 2_000;
  private static final int MAX_SEARCH_LENGTH = 200;

  /**
   * One thing that happened.
   *
   * @param actor null for the service itself, or for a stranger
   * @param keyName null if no key was used, or it has been revoked since
   */
  public record Entry(
      long id,
      Instant at,
      @Nullable String actor,
      @Nullable Long keyId,
      @Nullable String keyName,
      String action,
      String subject,
      JsonObject details) {}

  /** What an entry must meet. */
  public static final class Filter {
    private Condition where = Condition.ALWAYS;

    /** Plain days are in that zone. */
    public Filter(Query query, ZoneId zone) {
      add("folded_name(e.actor) = folded_name(?)", text(query, "actor"));
      add("e.subject = ?", text(query, "subject"));
      add(
          "concat_ws(' ', e.actor, e.subject, jsonb_path_query_array(e.details, '$.*')) ~ ?",
          query.parsed(
              "q", typed -> pattern(Text.normal(Text.line("q", typed, MAX_SEARCH_LENGTH)))));
      String action = text(query, "action");
      add(
          action != null && action.contains(".")
              ? "e.action = ?"
              : "split_part(e.action, '.', 1) = ?",
          action);
      add("e.at >= ?", query.parsed("from", from -> Text.timeOrDay("from", from, zone, 0)));
      add("e.at < ?", query.parsed("to", to -> Text.timeOrDay("to", to, zone, 1)));
    }

    private static @Nullable String text(Query query, String name) {
      return query.parsed(name, typed -> Text.normal(Text.line(name, typed, MAX_FILTER_LENGTH)));
    }

    /** Finds that text as it is, and percent-encoded as in a link's address. */
    private static String pattern(String part) {
      return Stream.of(part, Percent.encode(part))
          .distinct()
          .map(Filter::inAnyCase)
          .collect(Collectors.joining("|"));
    }

    /**
     * {@code ilike} depends on the database's locale, and {@code folded_name} is too slow for every
     * entry.
     */
    private static String inAnyCase(String text) {
      return text.codePoints()
          .mapToObj(
              c ->
                  "[\\U%08x\\U%08x\\U%08x]"
                      .formatted(c, Character.toLowerCase(c), Character.toUpperCase(c)))
          .collect(Collectors.joining());
    }

    private void add(String condition, @Nullable Object value) {
      where = value == null ? where : where.and(condition, value);
    }
  }

  private final Database database;

  @Inject
  AuditLog(Database database) {
    this.database = database;
  }

  public CursorPage<Entry> read(Actor actor, Filter filter, @Nullable String cursor, int limit) {
    actor.requireAdmin();
    String older = "(e.at, e.id) < (select at, id from audit_entry where id = ?)";
    Condition where =
        CursorPage.lastId(cursor).map(id -> filter.where.and(older, id)).orElse(filter.where);
    List<Entry> found =
        database.list(
            "select e.*, (select name from api_key where id = e.key_id) as key_name from audit_entry e where %s order by e.at desc, e.id desc limit %s"
                .formatted(where.sql(), limit + 1),
            Rows.as(Entry.class),
            where.parameters());
    return CursorPage.of(found, limit, Entry::id);
  }

  /** Every action that the log holds. The query steps from one to the next in the index. */
  public List<String> actions(Actor actor) {
    actor.requireAdmin();
    return database.list(
        """
        with recursive found(action) as (
          select min(action) from audit_entry
          union all
          select (select min(e.action) from audit_entry e where e.action > found.action) from found where action is not null)
        select action from found where action is not null
        """,
        row -> row.getString(1));
  }

  /** The names of the users who were banned, and have been neither enabled nor removed since. */
  public List<String> bannedUsers(Actor actor) {
    actor.requireAdmin();
    return database.list(
        """
        select subject from (
          select distinct on (subject) subject, action from audit_entry
          where action in ('user.banned', 'user.removed') or action = 'user.changed' and details ->> 'enabled' = 'true'
          order by subject, id desc) latest
        where action = 'user.banned'
        """,
        row -> row.getString(1));
  }
}
