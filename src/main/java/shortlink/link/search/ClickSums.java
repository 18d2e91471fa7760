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
  private static final String PEOPLE = "coalesce(sum(c.clicks), 0) + coalesce(sum(i.people), 0)";
  private static final String BOTS = "coalesce(sum(c.bot_clicks), 0) + coalesce(sum(i.bots), 0)";
  private static final String SUMS = PEOPLE + " as people, " + BOTS + " as bots";

  /**
   * The view {@code link_clicks} looks into the inbox for each link, which is too slow for
   * millions.
   */
  private static final String WITH_THE_INBOX =
"""
      left join (
        select link_id, sum(clicks) filter (where profile <> 'bot') as people, sum(clicks) filter (where profile = 'bot') as bots
        from click_inbox group by link_id) i on i.link_id =
""";

  /** {@code people} includes the imported clicks. */
  public record Sum(long people, long bots) {}

  public record TagSum(String tag, long links, Sum clicks) {}

  /** {@code total} counts the items of all pages. */
  public record Found<T>(List<T> items, long total) {}

  /** What tags can be sorted by. */
  public enum Order {
    NAME("tag"),
    LINKS("count(*)"),
    ALL_CLICKS(PEOPLE + " + " + BOTS),
    PEOPLES_CLICKS(PEOPLE);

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
"""
select %s from link_total c %s c.link_id
where %s and not exists (select from link where id = c.link_id and deleted_at is not null and target_url <> '')
"""
            .formatted(SUMS, WITH_THE_INBOX, seenBy(actor, "workspace_id"));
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
            + " from link_tag t left join link_total c on c.link_id = t.link_id and (c.clicks <> 0 or c.bot_clicks <> 0) "
            + WITH_THE_INBOX
            + "t.link_id",
        order,
        row -> new TagSum(row.getString("tag"), row.getLong("links"), sum(row)));
  }

  private <T> Found<T> byTag(
      Actor actor, String text, OffsetPage page, String select, Order order, Sql.Row<T> reader) {
    Condition seen = Condition.of(seenBy(actor, "t.workspace_id"));
    Condition where = text.isEmpty() ? seen : seen.and("strpos(lower(tag), lower(?)) > 0", text);
    return database.transaction(
        sql -> {
          long total =
              sql.number(
                  "select count(*) from (select distinct tag from link_tag t where "
                      + where.sql()
                      + ") tags",
                  where.parameters());
          page.requireAtMost(MAX_TAGS, total);
          return new Found<>(
              sql.list(
                  select
                      + " where "
                      + where.sql()
                      + " group by tag order by "
                      + page.sql(order.sql, "tag"),
                  reader,
                  where.parameters()),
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
