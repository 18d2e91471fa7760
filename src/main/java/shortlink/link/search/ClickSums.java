package shortlink.link.search;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import shortlink.access.Actor;
import shortlink.access.TeamRole;
import shortlink.platform.postgres.Condition;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;

/**
 * Sums of the clicks of all time on the live links that an actor may see: on all of them, and tag
 * by tag.
 */
@Singleton
public class ClickSums {
  private static final int MAX_TAGS = 10_000;
  private static final String SUMS =
      "coalesce(sum(c.clicks), 0) as people, coalesce(sum(c.bot_clicks), 0) as bots";

  /** {@code people} includes the imported clicks. */
  public record Sum(long people, long bots) {}

  public record TagSum(String tag, long links, Sum clicks) {}

  /** {@code total} counts the items of all pages. */
  public record Found<T>(List<T> items, long total) {}

  /** What tags can be sorted by. */
  public enum Order {
    NAME("tag"),
    LINKS("count(*)"),
    ALL_CLICKS("sum(c.clicks + c.bot_clicks)"),
    PEOPLES_CLICKS("people");

    private final String sql;

    Order(String sql) {
      this.sql = sql;
    }
  }

  private final Database database;

  @Inject
  ClickSums(Database database) {
    this.database = database;
  }

  public Sum ofAll(Actor actor) {
    String query =
        "select %s from link l join link_clicks c on c.link_id = l.id where l.deleted_at is null and %s"
            .formatted(SUMS, seenBy(actor, "coalesce(l.team_id, l.owner_id)"));
    return database.one(query, ClickSums::sum).orElseThrow();
  }

  public boolean hasTag(Actor actor, String tag) {
    String query = "select from link_tag where tag = ? and " + seenBy(actor, "workspace_id");
    return database.transaction(sql -> sql.exists(query, tag));
  }

  /** The tags that contain the text. */
  public Found<String> tags(Actor actor, String text, OffsetPage page) {
    return byTag(
        actor, text, page, "select tag from link_tag t", Order.NAME, row -> row.getString("tag"));
  }

  public Found<TagSum> ofTags(Actor actor, String text, Order order, OffsetPage page) {
    return byTag(
        actor,
        text,
        page,
        "select tag, count(*) as links, "
            + SUMS
            + " from link_tag t join link_clicks c on c.link_id = t.link_id",
        order,
        row -> new TagSum(row.getString("tag"), row.getLong("links"), sum(row)));
  }

  private <T> Found<T> byTag(
      Actor actor, String text, OffsetPage page, String select, Order order, Sql.Row<T> reader) {
    String where = " where strpos(lower(tag), lower(?)) > 0 and " + seenBy(actor, "t.workspace_id");
    return database.transaction(
        sql -> {
          long total = sql.number("select count(distinct tag) from link_tag t" + where, text);
          page.requireAtMost(MAX_TAGS, total);
          return new Found<>(
              sql.list(
                  select + where + " group by tag order by " + page.sql(order.sql, "tag"),
                  reader,
                  text),
              total);
        });
  }

  private static String seenBy(Actor actor, String workspace) {
    return Condition.among(workspace, actor.workspaces(TeamRole.VIEWER)).sql();
  }

  private static Sum sum(ResultSet row) throws SQLException {
    return new Sum(row.getLong("people"), row.getLong("bots"));
  }
}
