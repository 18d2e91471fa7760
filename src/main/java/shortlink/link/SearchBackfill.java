package shortlink.link;

import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.logging.Logger;
import shortlink.link.store.LinkRows;
import shortlink.link.write.LinkWrites;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.postgres.Condition;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Rows;

/**
 * Writes the search text of links that have none, which a migration cannot do in SQL. It runs
 * before the node answers, so that no search misses them.
 */
@Singleton
class SearchBackfill {
  private static final Logger LOG = Logger.getLogger(SearchBackfill.class.getName());

  private record Position(Instant createdAt, long id) {}

  private final Database database;
  private final LinkWrites writes;

  @Inject
  SearchBackfill(Database database, LinkWrites writes) {
    this.database = database;
    this.writes = writes;
  }

  void atStart(@Observes @Priority(5) NodeStarted started) {
    run();
  }

  void run() {
    List<Position> batch = missing(Condition.ALWAYS);
    if (batch.isEmpty()) {
      return;
    }
    LOG.info("Building the search index. The service starts when that is done.");
    while (!batch.isEmpty()) {
      List<Long> ids = batch.stream().map(Position::id).toList();
      int done = database.transaction(sql -> LinkRows.countThatFit(sql, ids));
      writes.write(writer -> writer.indexForSearch(ids.subList(0, done)));
      Position last = batch.get(done - 1);
      batch = missing(Condition.of("(created_at, id) > (?, ?)", last.createdAt(), last.id()));
    }
    // Without statistics the planner cannot tell a rare word from a common one.
    database.update("analyze (skip_locked) link (search_text)");
  }

  private List<Position> missing(Condition after) {
    return database.list(
        "select created_at, id from link where search_text is null and target_url <> '' and "
            + after.sql()
            + " order by created_at, id limit 500",
        Rows.as(Position.class),
        after.parameters());
  }
}
