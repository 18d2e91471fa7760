package shortlink.link.search;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;
import shortlink.access.Actor;
import shortlink.access.TeamRole;
import shortlink.domain.Domains;
import shortlink.link.model.Link;
import shortlink.link.model.LinkName;
import shortlink.link.store.LinkRows;
import shortlink.platform.http.CursorPage;
import shortlink.platform.postgres.Condition;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;
import shortlink.platform.problem.Problem;
import shortlink.url.Slug;

/**
 * Finds the links that an actor may see. A page that continues from a cursor is as quick as the
 * first.
 */
@Singleton
public class LinkSearch {
  /** The dashboard stops counting here, so this number stands for "more than 100,000". */
  public static final int MAX_COUNT = 100_001;

  private static final int SMALL_TAG = 20_000;

  /** The list counts exactly up to here, and for as long as {@link #COUNT_MILLIS}. */
  private static final int EXACT_UP_TO = 20_000;

  private static final int COUNT_MILLIS = 200;

  /** A page by offset is held as its ids, and this bounds them. */
  private static final int MAX_PAGE_BY_OFFSET = 100_000;

  private static final int IDS_PER_READ = 500;

  /** A page by offset, and how many links all pages have. */
  public record Ids(List<Long> ids, long total) {}

  private record Found<T>(T item, @Nullable String nextCursor) {}

  /** How many links a filter finds. */
  public record Total(long links, boolean estimated) {}

  private final Database database;
  private final LinkRows rows;
  private final Domains domains;
  private final Clock clock;

  @Inject
  public LinkSearch(Database database, LinkRows rows, Domains domains, Clock clock) {
    this.database = database;
    this.rows = rows;
    this.domains = domains;
    this.clock = clock;
  }

  /** The name that a user gave in a path. What cannot be a slug is not found. */
  public LinkName name(@Nullable String domain, String slug) {
    return name(domain, slug, null);
  }

  /** With a {@code deletedId} that is not empty, the name of that deleted link. */
  public LinkName name(@Nullable String domain, String slug, @Nullable String deletedId) {
    boolean picked = deletedId != null && !deletedId.isEmpty();
    if (deletedId != null && !deletedId.matches("\\d{0,18}")) {
      throw Problem.invalid(
          "deletedId", "Use the deletedId of a link in the list of deleted links.");
    }
    return new LinkName(
        domains.named(domain),
        Slug.parse(slug).orElseThrow(LinkRows::notFound),
        picked ? Long.valueOf(deletedId) : null);
  }

  public Link get(Actor actor, LinkName name) {
    Link link = getEvenIfDeleted(actor, name);
    if (link.isDeleted()) {
      throw Problem.notFound("This link is deleted. It can be restored from its history.");
    }
    return link;
  }

  public Link getEvenIfDeleted(Actor actor, LinkName name) {
    return database.transaction(sql -> rows.find(sql, actor, name));
  }

  /** A page of large links has fewer than {@code limit}, though never none while more follow. */
  public CursorPage<Link> search(
      Actor actor, LinkFilter filter, @Nullable String cursor, int limit) {
    return planned(
        sql -> {
          LinkQuery query = query(sql, actor, TeamRole.VIEWER, filter, cursor);
          return page(sql, query, query.page(limit), rows::read);
        });
  }

  /**
   * For clients that page by number. It counts and skips, so it takes longer the more links there
   * are.
   */
  public Ids search(Actor actor, LinkFilter filter, LinkOrder order, OffsetPage page) {
    return planned(
        sql -> {
          LinkQuery query = query(sql, actor, TeamRole.VIEWER, filter.newestFirst(), null);
          long total = count(sql, query, Long.MAX_VALUE);
          page.requireAtMost(MAX_PAGE_BY_OFFSET, total);
          return new Ids(
              sql.list(query.ids(order, page), row -> row.getLong(1), query.parameters()), total);
        });
  }

  /**
   * Reads the links in that order, about 1 MB at a time, and holds no connection while the consumer
   * runs. A link that has been deleted or moved out of the actor's sight is left out.
   */
  public void forEach(Actor actor, List<Long> ids, IOConsumer<Link> consumer) throws IOException {
    for (int done = 0; done < ids.size(); ) {
      List<Long> next = ids.subList(done, Math.min(ids.size(), done + IDS_PER_READ));
      List<Long> some =
          next.subList(0, database.transaction(sql -> LinkRows.countThatFit(sql, next)));
      Map<Long, Link> links =
          withIds(actor, some).stream().collect(Collectors.toMap(Link::id, link -> link));
      for (long id : some) {
        Link link = links.get(id);
        if (link != null && !link.isDeleted()) {
          consumer.accept(link);
        }
      }
      done += some.size();
    }
  }

  /** Those of the links that the actor may see, deleted ones too, in the order of their ids. */
  public List<Link> withIds(Actor actor, List<Long> ids) {
    return database.transaction(sql -> rows.withIds(sql, ids)).stream()
        .filter(link -> actor.sees(link.workspaceId()))
        .toList();
  }

  /** Fails as not found unless the actor sees a link of each name. */
  public void requireVisible(Actor actor, List<LinkName> names) {
    if (!names.isEmpty()
        && database.transaction(sql -> rows.countVisible(sql, actor, names)) < names.size()) {
      throw LinkRows.notFound();
    }
  }

  /**
   * The query for the {@code id} and {@code slug_fold} of each link that the filter finds and that
   * the actor may edit.
   */
  public Condition editable(Sql sql, Actor actor, LinkFilter filter) {
    LinkQuery query = query(sql, actor, TeamRole.EDITOR, filter.newestFirst(), null);
    return Condition.of(query.matches(), query.parameters());
  }

  /**
   * How many links the filter finds in the workspaces where the actor has that role, up to {@code
   * most}.
   */
  public long count(Actor actor, TeamRole role, LinkFilter filter, long most) {
    return planned(sql -> count(sql, query(sql, actor, role, filter.newestFirst(), null), most));
  }

  /** Quickly, for the list. Where counting is slow, it is the planner's estimate. */
  public Total total(Actor actor, LinkFilter filter) {
    return planned(
        sql -> {
          LinkQuery query = query(sql, actor, TeamRole.VIEWER, filter.newestFirst(), null);
          Optional<Long> counted = sql.within(COUNT_MILLIS, () -> count(sql, query, EXACT_UP_TO));
          if (counted.isPresent() && counted.get() < EXACT_UP_TO) {
            return new Total(counted.get(), false);
          }
          String plan =
              sql.one("explain " + query.matches(), row -> row.getString(1), query.parameters())
                  .orElseThrow();
          return new Total(
              Math.max(
                  counted.orElse(0L), Long.parseLong(plan.replaceFirst(".* rows=(\\d+) .*", "$1"))),
              true);
        });
  }

  private static long count(Sql sql, LinkQuery query, long most) {
    return sql.number(
        "select count(*) from (" + query.matches() + " limit " + most + ") found",
        query.parameters());
  }

  private LinkQuery query(
      Sql sql, Actor actor, TeamRole role, LinkFilter filter, @Nullable String cursor) {
    var query =
        new LinkQuery(
            filter.scope().resolve(sql, actor, role),
            filter,
            isSmallTag(sql, filter),
            clock.instant());
    if (cursor != null && !cursor.isEmpty()) {
      query.continueAt(cursor);
    }
    return query;
  }

  private static <T> CursorPage<T> page(Sql sql, LinkQuery query, String text, Sql.Row<T> reader) {
    List<Found<T>> found =
        sql.list(
            text,
            row ->
                new Found<>(
                    reader.read(row), row.getBoolean("more") ? query.cursorAfter(row) : null),
            query.parameters());
    return new CursorPage<>(found, found.isEmpty() ? null : found.getLast().nextCursor())
        .map(Found::item);
  }

  /** The best index depends on the values: how common the text is, how large the tag. */
  private <T> T planned(Function<Sql, T> work) {
    return database.transaction(
        sql -> {
          sql.queue("set local plan_cache_mode = force_custom_plan");
          return work.apply(sql);
        });
  }

  /**
   * For a small tag it is faster to sort its links than to walk all links by clicks until a page of
   * them turns up.
   */
  private static boolean isSmallTag(Sql sql, LinkFilter filter) {
    return filter.byClicks()
        && filter.tag() != null
        && sql.number(
                "select count(*) from (select from link_tag where tag = ? limit ?) t",
                filter.tag(),
                SMALL_TAG)
            < SMALL_TAG;
  }
}
