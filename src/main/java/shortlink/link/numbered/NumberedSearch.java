package shortlink.link.numbered;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Clock;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.commons.io.function.IOConsumer;
import shortlink.access.Actor;
import shortlink.access.TeamRole;
import shortlink.domain.Domains;
import shortlink.link.model.Link;
import shortlink.link.store.LinkRows;
import shortlink.platform.postgres.Database;

/**
 * Finds the links that an actor may see by page number, with their total, as Shlink's clients ask
 * for them. Unlike {@link LinkSearch} it counts and skips, so it takes longer the more links there
 * are.
 */
@Singleton
public class NumberedSearch {
  /** A page is held as its ids, and this bounds them. */
  private static final int MAX_LINKS = 100_000;

  private static final int IDS_PER_READ = 500;

  /** One page. Its links are read only when they are asked for. */
  public final class Found {
    private final Actor actor;
    private final long total;
    private final long[] ids;

    private Found(Actor actor, long total, long[] ids) {
      this.actor = actor;
      this.total = total;
      this.ids = ids;
    }

    public long total() {
      return total;
    }

    /**
     * Reads about 1 MB of links at a time, and holds no connection while the consumer runs. A link
     * that has been deleted or moved out of sight since the search is left out.
     */
    public void forEach(IOConsumer<Link> consumer) throws IOException {
      int done = 0;
      while (done < ids.length) {
        long[] some = Arrays.copyOfRange(ids, done, Math.min(ids.length, done + IDS_PER_READ));
        List<Placed> read =
            database.list(
                NumberedQuery.LINKS_BY_ID,
                row -> new Placed(row.getInt("n"), rows.read(row)),
                (Object) some);
        for (Placed placed : read) {
          if (!placed.link().isDeleted() && actor.sees(placed.link().workspaceId())) {
            consumer.accept(placed.link());
          }
        }
        done += read.isEmpty() ? some.length : read.getLast().place();
      }
    }
  }

  private record Placed(int place, Link link) {}

  private final Database database;
  private final LinkRows rows;
  private final Domains domains;
  private final Clock clock;

  @Inject
  NumberedSearch(Database database, LinkRows rows, Domains domains, Clock clock) {
    this.database = database;
    this.rows = rows;
    this.domains = domains;
    this.clock = clock;
  }

  public Found search(
      Actor actor, NumberedFilter filter, NumberedFilter.Order order, NumberedPage page) {
    var query =
        new NumberedQuery(actor.workspaces(TeamRole.VIEWER), filter, domains, clock.instant());
    return database.read(
        sql -> {
          // The best index depends on the values.
          sql.update("set local plan_cache_mode = force_custom_plan");
          long total = sql.number(query.count(), query.parameters());
          page.requireAtMost(MAX_LINKS, total);
          LongStream.Builder ids = LongStream.builder();
          sql.forEach(query.ids(order, page), row -> ids.add(row.getLong(1)), query.parameters());
          return new Found(actor, total, ids.build().toArray());
        });
  }
}
