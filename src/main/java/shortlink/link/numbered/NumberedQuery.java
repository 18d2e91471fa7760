package shortlink.link.numbered;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import shortlink.domain.Domains;
import shortlink.link.store.ByteBudget;
import shortlink.link.store.LinkRows;
import shortlink.link.store.TextSearch;
import shortlink.platform.postgres.Condition;

/** The SQL that finds the links of a {@link NumberedFilter}. */
public final class NumberedQuery {
  /**
   * Selects the links of an array of ids, in its order, as far as the {@link ByteBudget} goes. The
   * column {@code n} is a link's place in the array, from 1.
   */
  public static final String LINKS_BY_ID =
      "select k.*, p.n from (%s) p, lateral (%s where l.id = p.id offset 0) k order by p.n"
          .formatted(
              ByteBudget.page(
                  "select l.id, g.n, "
                      + LinkRows.BYTES
                      + " as bytes from unnest(?) with ordinality g(id, n) join link l on l.id = g.id order by g.n",
                  "n",
                  1_000),
              LinkRows.SELECT);

  private Condition where;

  public NumberedQuery(
      Optional<List<Long>> workspaces, NumberedFilter filter, Domains domains, Instant now) {
    where =
        Condition.among("coalesce(l.team_id, l.owner_id)", workspaces).and("l.deleted_at is null");
    if (filter.text() != null) {
      where = where.and(TextSearch.words(filter.text(), domains));
    }
    if (filter.domain() != null) {
      where = where.and("l.domain_id = ?", filter.domain().id());
    }
    if (!filter.with().tags().isEmpty()) {
      // The first test is for the index.
      where =
          where
              .and(
                  "l.id in (select link_id from link_tag where tag = any(?))", array(filter.with()))
              .and(tagged(filter.with()), array(filter.with()));
    }
    if (!filter.without().tags().isEmpty()) {
      where = where.and("not " + tagged(filter.without()), array(filter.without()));
    }
    if (filter.createdFrom() != null) {
      where = where.and("l.created_at >= ?", filter.createdFrom());
    }
    if (filter.createdTo() != null) {
      where = where.and("l.created_at <= ?", filter.createdTo());
    }
    if (filter.withoutUsedUp()) {
      where = where.and("coalesce(l.uses < l.max_clicks, true)");
    }
    if (filter.withoutExpired()) {
      where = where.and("coalesce(l.expires_at > ?, true)", now);
    }
  }

  public String count() {
    return "select count(*) from link l where " + where.sql();
  }

  /** PostgreSQL leaves the join out unless the order needs it. */
  public String ids(NumberedFilter.Order order, NumberedPage page) {
    String column =
        switch (order) {
          case TARGET -> "l.target_url";
          case SLUG -> "l.slug";
          case CREATED -> "l.created_at";
          case TITLE -> "l.title";
          case ALL_CLICKS -> "t.clicks + t.bot_clicks";
          case PEOPLES_CLICKS -> "t.clicks";
        };
    return "select l.id from link l left join link_total t on t.link_id = l.id where %s order by %s"
        .formatted(where.sql(), page.sql(column, "l.id"));
  }

  public Object[] parameters() {
    return where.parameters();
  }

  private static String tagged(NumberedFilter.TagSet set) {
    return "l.tags " + (set.all() ? "@>" : "&&") + " ?::text[]";
  }

  private static Object array(NumberedFilter.TagSet set) {
    return set.tags().toArray(String[]::new);
  }
}
