package shortlink.link;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.json.JsonObject;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.link.model.Link;
import shortlink.link.model.LinkFields;
import shortlink.link.model.LinkName;
import shortlink.link.store.ByteBudget;
import shortlink.link.store.LinkRows;
import shortlink.link.write.LinkChange;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Rows;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;

/** Every version of every link: who changed what, and when. */
@Singleton
public class History {
  public static final int PAGE = 200;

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
    return database.transaction(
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
   * A first version need not be number 1, since a link on a deleted one's slug continues its
   * numbers.
   */
  public static boolean isFirst(String action) {
    return action.equals(LinkChange.Action.CREATED.toString());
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
}
