package shortlink.link;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.json.JsonObject;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.link.model.Link;
import shortlink.link.model.LinkFields;
import shortlink.link.model.LinkName;
import shortlink.link.store.ByteBudget;
import shortlink.link.store.LinkRows;
import shortlink.platform.json.Json;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Rows;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;

/** Every version of every link: who changed what, and when. */
@Singleton
public class History {
  public static final int PAGE = 200;

  static final String CREATED = "created";

  /**
   * One version.
   *
   * @param action {@code created}, {@code edited}, {@code deleted} or {@code restored}
   * @param changedBy null for the public
   * @param fields as {@link LinkFields#shown} has them, and {@code owner} and {@code team}
   * @param passwordReplaced whether the version before had another password, which the fields do
   *     not show
   */
  public record Version(
      int version,
      String action,
      @Nullable String changedBy,
      Instant changedAt,
      JsonObject fields,
      boolean passwordReplaced) {}

  private final Database database;
  private final LinkRows rows;

  @Inject
  History(Database database, LinkRows rows) {
    this.database = database;
    this.rows = rows;
  }

  /**
   * Newest first, all older than {@code beforeVersion}: at most {@link #PAGE}, and fewer if they
   * are large. Deleted links too.
   */
  public List<Version> of(Actor actor, LinkName name, int beforeVersion) {
    return database.read(
        sql ->
            sql.list(
                ByteBudget.page(
                    """
                select *, octet_length(fields) as bytes,
                       password_hash <> lead(password_hash) over (order by version desc) as password_replaced
                from link_version where link_id = ? and version < ? order by version desc
                """,
                    "version desc",
                    PAGE),
                Rows.as(Version.class),
                rows.find(sql, actor, name).id(),
                beforeVersion));
  }

  /**
   * A first version need not be number 1, since a link on a deleted one's slug numbers on from it.
   */
  public static boolean isFirst(String action) {
    return action.equals(CREATED);
  }

  /** The edit that gives a link the fields it had then. Its owner stays. */
  static LinkEdit editBackTo(Sql sql, Link link, int version) {
    return sql.one(
            "select fields::jsonb || jsonb_build_object('passwordHash', password_hash) from link_version where link_id = ? and version = ?",
            row -> LinkEdit.to(LinkFields.stored(row.getString(1))),
            link.id(),
            version)
        .orElseThrow(() -> Problem.notFound("This link has no such version. See its history."));
  }

  static void append(Sql sql, List<Link> links, String action, @Nullable Actor actor) {
    sql.update(
        """
        insert into link_version (link_id, version, changed_at, fields, password_hash, action, changed_by)
        select link_id, version, changed_at, fields, password_hash, ?, ?
        from json_populate_recordset(null::link_version, ?::json)
        """,
        action,
        actor == null ? null : actor.name(),
        Json.rows(links.stream().map(Row::of)));
  }

  /** The columns of {@code link_version} that differ between the links of one change. */
  public record Row(
      long linkId,
      int version,
      Instant changedAt,
      Map<String, @Nullable Object> fields,
      @Nullable String passwordHash) {
    static Row of(Link link) {
      Map<String, @Nullable Object> fields = link.fields().shown();
      fields.put("owner", link.ownerName());
      fields.put("team", link.team());
      return new Row(
          link.id(),
          link.version(),
          link.revision().updatedAt(),
          fields,
          link.limits().passwordHash());
    }
  }
}
