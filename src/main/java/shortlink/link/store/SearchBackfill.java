package shortlink.link.store;

import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.logging.Logger;
import shortlink.link.model.Link;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;

/**
 * Writes the {@link SearchText} of links that have none, which a migration cannot do in SQL. It
 * runs before the node answers, so that no search misses them.
 */
@Singleton
public class SearchBackfill {
  private static final Logger LOG = Logger.getLogger(SearchBackfill.class.getName());

  private final Database database;
  private final LinkRows rows;

  @Inject
  public SearchBackfill(Database database, LinkRows rows) {
    this.database = database;
    this.rows = rows;
  }

  void atStart(@Observes @Priority(5) NodeStarted started) {
    run();
  }

  public void run() {
    LinkBatches missing = LinkBatches.where("search_text is null and target_url <> ''");
    long filled = database.transaction(sql -> fill(sql, missing.next(sql)));
    if (missing.hasMore()) {
      LOG.info("Building the search index. The service starts when that is done.");
    }
    while (missing.hasMore()) {
      filled += database.transaction(sql -> fill(sql, missing.next(sql)));
    }
    if (filled > 0) {
      // Without statistics the planner cannot tell a rare word from a common one.
      database.update("analyze (skip_locked) link (search_text)");
    }
  }

  private int fill(Sql sql, List<Long> ids) {
    if (ids.isEmpty()) {
      return 0;
    }
    List<Link> links = rows.lock(sql, ids);
    return sql.update(
        "update link l set search_text = g.text from unnest(?, ?) as g(id, text) where l.id = g.id and l.id = any(?)",
        LinkRows.ids(links),
        links.stream().map(SearchText::of).toArray(String[]::new),
        LinkRows.ids(links));
  }
}
