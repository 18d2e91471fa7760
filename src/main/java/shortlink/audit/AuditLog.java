package shortlink.audit;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.json.JsonObject;
import java.text.Normalizer;
import java.time.Instant;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.platform.CursorPage;
import shortlink.platform.Problem;
import shortlink.platform.Text;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Rows;

/** Reads the audit log for admins, newest first. */
@Singleton
public class AuditLog {
  private static final int MAX_FILTER_LENGTH = 2_000;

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

  /** The conditions that an entry must meet, each with its one parameter. */
  public static final class Filter {
    private final Map<String, Object> conditions = new LinkedHashMap<>();

    /** From query parameters, where an empty one counts as absent. Plain days are in that zone. */
    public Filter(Function<String, @Nullable String> query, ZoneId zone) {
      given(query, "actor")
          .ifPresent(name -> conditions.put("folded_name(e.actor) = folded_name(?)", name));
      given(query, "action")
          .ifPresent(
              action ->
                  conditions.put(
                      action.contains(".") ? "e.action = ?" : "split_part(e.action, '.', 1) = ?",
                      action));
      given(query, "subject").ifPresent(subject -> conditions.put("e.subject = ?", subject));
      given(query, "from")
          .ifPresent(from -> conditions.put("e.at >= ?", Text.timeOrDay("from", from, zone, 0)));
      given(query, "to")
          .ifPresent(to -> conditions.put("e.at < ?", Text.timeOrDay("to", to, zone, 1)));
    }

    private static Optional<String> given(Function<String, @Nullable String> query, String name) {
      return Optional.ofNullable(query.apply(name))
          .map(
              typed ->
                  Normalizer.normalize(
                      Text.line(name, typed, MAX_FILTER_LENGTH), Normalizer.Form.NFC))
          .filter(value -> !value.isEmpty());
    }
  }

  private final Database database;

  @Inject
  AuditLog(Database database) {
    this.database = database;
  }

  public CursorPage<Entry> read(Actor actor, Filter filter, @Nullable String cursor, int limit) {
    actor.requireAdmin();
    var conditions = new LinkedHashMap<>(filter.conditions);
    if (cursor != null && !cursor.isEmpty()) {
      if (!cursor.matches("\\d{1,18}")) {
        throw Problem.invalid("cursor", "Use the nextCursor of the last page.");
      }
      conditions.put(
          "(e.at, e.id) < (select at, id from audit_entry where id = ?)", Long.valueOf(cursor));
    }
    String where =
        conditions.isEmpty() ? "" : " where " + String.join(" and ", conditions.keySet());
    List<Entry> found =
        database.list(
            "select e.*, (select name from api_key where id = e.key_id) as key_name from audit_entry e"
                + where
                + " order by e.at desc, e.id desc limit "
                + (limit + 1),
            Rows.as(Entry.class),
            conditions.values().toArray());
    return found.size() <= limit
        ? new CursorPage<>(found, null)
        : new CursorPage<>(found.subList(0, limit), String.valueOf(found.get(limit - 1).id()));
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
}
