package shortlink.link.store;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shortlink.account.Actor;
import shortlink.domain.Domains;
import shortlink.link.Link;
import shortlink.link.LinkFilter;
import shortlink.link.LinkState;
import shortlink.platform.Problem;

/**
 * The SQL that finds the links of a {@link LinkFilter}, arranged so that an index gives the order.
 */
public final class LinkQuery {
  private static final String EXPIRED = "coalesce(l.expires_at <= ?, false)";
  private static final String USED_UP = "coalesce(l.uses >= l.max_clicks, false)";

  private final boolean byClicks;
  private final String join;
  private final List<String> order;
  private Condition where;

  /**
   * {@code smallTag} has the tag's links sorted, where they would be sought among the most clicked.
   */
  public LinkQuery(Actor actor, LinkFilter filter, boolean smallTag, Domains domains, Instant now) {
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
    where = inState(filter.state(), now);
    if (tag != null) {
      where = where.and(throughTag ? "t.tag = ?" : "? = any(l.tags)", tag);
    }
    if (!actor.admin()) {
      where = where.and(from + ".owner_id = ?", actor.userId());
    }
    if (filter.owner() != null) {
      where = where.and(from + ".owner_id = (select user_named(?))", filter.owner());
    }
    if (filter.domain() != null) {
      where = where.and("l.domain_id = ?", filter.domain().id());
    }
    if (filter.text() != null) {
      where = where.and(TextSearch.words(filter.text(), domains));
    }
    if (filter.targetHost() != null) {
      where = where.and(TextSearch.targetHost(filter.targetHost()));
    }
  }

  /** The cursor of the page that follows this link. */
  public String cursorAfter(Link last, long sortClicks) {
    Instant time = last.revision().createdAt();
    long micros = time.getEpochSecond() * 1_000_000 + time.getNano() / 1_000;
    return (byClicks ? "c" + sortClicks : "n" + micros) + "." + last.id();
  }

  public void continueAt(String cursor) {
    if (!cursor.matches((byClicks ? "c" : "n") + "-?\\d{1,18}\\.\\d{1,18}")) {
      throw Problem.invalid("cursor", "Use the nextCursor of a page with the same sort.");
    }
    String[] parts = cursor.substring(1).split("\\.");
    long position = Long.parseLong(parts[0]);
    Object value = byClicks ? position : Instant.EPOCH.plus(position, ChronoUnit.MICROS);
    where =
        where.and("(" + String.join(", ", order) + ") < (?, ?)", value, Long.parseLong(parts[1]));
  }

  public String page(int limit) {
    String ids =
        "select l.id, %s as sort_value, %s as bytes from link l join link_clicks c on c.link_id = l.id %s where %s order by %s desc"
            .formatted(
                order.getFirst(), LinkRows.BYTES, join, where.sql(), String.join(" desc, ", order));
    // Only the page's own links are turned into JSON.
    return "select k.*, p.more from (%s) p, lateral (%s where l.id = p.id offset 0) k order by p.place"
        .formatted(ByteBudget.page(ids, "sort_value desc, id desc", limit), LinkRows.SELECT);
  }

  /** Only for a filter that is sorted by age. */
  public String count(int most) {
    return "select count(*) from (select from link l %s where %s limit %s) found"
        .formatted(join, where.sql(), most);
  }

  public Object[] parameters() {
    return where.values().toArray();
  }

  private static Condition inState(@Nullable LinkState state, Instant now) {
    Condition live = Condition.of("l.deleted_at is null");
    Condition working = live.and("l.enabled and not " + EXPIRED, now);
    return switch (state) {
      case null -> live;
      case DELETED -> Condition.of("l.deleted_at is not null and l.target_url <> ''");
      case DISABLED -> live.and("not l.enabled");
      case EXPIRED -> live.and("l.enabled and l.expires_at <= ?", now);
      case USED_UP -> working.and("l.max_clicks is not null and l.uses >= l.max_clicks");
      case SCHEDULED -> working.and("not " + USED_UP + " and l.starts_at > ?", now);
      case ACTIVE -> working.and("not " + USED_UP + " and coalesce(l.starts_at <= ?, true)", now);
    };
  }
}
