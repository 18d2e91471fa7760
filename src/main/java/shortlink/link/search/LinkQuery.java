package shortlink.link.search;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import shortlink.domain.Domain;
import shortlink.link.model.LinkState;
import shortlink.link.store.ByteBudget;
import shortlink.link.store.LinkRows;
import shortlink.platform.postgres.Condition;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;

/**
 * The SQL that finds the links of a {@link LinkFilter}, arranged so that an index gives the order.
 */
final class LinkQuery {
  private final boolean byClicks;
  private final String join;
  private final List<String> order;
  private final String workspace;
  private final Optional<List<Long>> workspaces;
  private final boolean searches;
  private Condition where;

  /**
   * With {@code smallTag}, it fetches the tag's links and sorts them, instead of scanning the index
   * by clicks.
   */
  LinkQuery(Scope.Resolved scope, LinkFilter filter, boolean smallTag, Instant now) {
    String tag = filter.tag();
    boolean throughTag = tag != null && filter.state() != LinkState.DELETED;
    byClicks = filter.byClicks();
    // The table whose index gives the order.
    String from = byClicks && !smallTag ? "c" : throughTag ? "t" : "l";
    join = throughTag ? "join link_tag t on t.link_id = l.id" : "";
    order =
        byClicks
            ? List.of(smallTag ? "c.sort_clicks + 0" : "c.sort_clicks", "c.link_id")
            : List.of(from + ".created_at", throughTag ? "t.link_id" : "l.id");
    where = filter.state() == null ? LinkState.isLive() : filter.state().condition(now);
    if (tag != null) {
      where = where.and(throughTag ? "t.tag = ?" : "? = any(l.tags)", tag);
    }
    workspace = from.equals("l") ? "coalesce(l.team_id, l.owner_id)" : from + ".workspace_id";
    workspaces = scope.workspaces();
    searches = filter.criteria().values().stream().anyMatch(Criterion::selective);
    Long ownerId = scope.ownerId();
    if (ownerId != null && !workspaces.equals(Optional.of(List.of(ownerId)))) {
      where = where.and("l.owner_id = ?", ownerId);
    }
    Domain domain = filter.scope().domain();
    if (domain != null) {
      where = where.and("l.domain_id = ?", domain.id());
    }
    filter.criteria().values().forEach(criterion -> where = where.and(criterion.condition()));
  }

  /** The cursor of the page that follows this row of {@link #page}. */
  String cursorAfter(ResultSet row) throws SQLException {
    Instant time = byClicks ? Instant.EPOCH : Sql.instant(row, "sort_value");
    long micros = time.getEpochSecond() * 1_000_000 + time.getNano() / 1_000;
    return (byClicks ? "c" + row.getLong("sort_value") : "n" + micros) + "." + row.getLong("id");
  }

  void continueAt(String cursor) {
    if (!cursor.matches((byClicks ? "c" : "n") + "-?\\d{1,18}\\.\\d{1,18}")) {
      throw Problem.invalid("cursor", "Use the nextCursor of a page with the same sort.");
    }
    String[] parts = cursor.substring(1).split("\\.");
    long position = Long.parseLong(parts[0]);
    Object value = byClicks ? position : Instant.EPOCH.plus(position, ChronoUnit.MICROS);
    where =
        where.and("(" + String.join(", ", order) + ") < (?, ?)", value, Long.parseLong(parts[1]));
  }

  /** Only the page's own links are turned into JSON. */
  String page(int limit) {
    return "select k.*, p.sort_value, p.more from (%s) p, lateral (%s where l.id = p.id offset 0) k order by p.place"
        .formatted(ids(limit), LinkRows.SELECT);
  }

  /**
   * A page of ids. With several workspaces it merges a page of each, since an index gives the order
   * only within one.
   */
  private String ids(int limit) {
    String ids =
        workspaces
            .filter(list -> list.size() > 1 && !searches)
            .map(
                list ->
                    "select m.* from unnest(array%s::bigint[]) as w(id), lateral (%s limit %s) m order by sort_value desc, id desc"
                        .formatted(list, sorted(workspace + " = w.id"), limit + 1))
            .orElseGet(() -> sorted(Condition.among(workspace, workspaces).sql()));
    return ByteBudget.page(ids, "sort_value desc, id desc", limit);
  }

  private String sorted(String inWorkspace) {
    return "select l.id, %s as sort_value, %s as bytes from link l %s %s where %s and %s order by %s desc"
        .formatted(
            order.getFirst(),
            LinkRows.BYTES,
            byClicks ? "join link_clicks c on c.link_id = l.id" : "",
            join,
            where.sql(),
            inWorkspace,
            String.join(" desc, ", order));
  }

  /**
   * The {@code id} and {@code slug_fold} of every match. Only for a filter that is sorted by age.
   */
  String matches() {
    return matches("");
  }

  /** One page of {@link #matches}. */
  String ids(LinkOrder sort, OffsetPage page) {
    return matches(sort.join()) + " order by " + page.sql(sort.column, "l.id");
  }

  private String matches(String otherJoin) {
    return "select l.id, l.slug_fold from link l %s %s where %s and %s"
        .formatted(join, otherJoin, where.sql(), Condition.among(workspace, workspaces).sql());
  }

  Object[] parameters() {
    return where.parameters();
  }
}
