package shortlink.importing;

import java.util.concurrent.Semaphore;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.postgres.Database;
import shortlink.platform.problem.Problem;

/** What autovacuum would do for the tables that an import fills, were it not a minute behind. */
final class TableUpkeep {
  private static final int LINKS_PER_MERGE = 5_000;

  private final Database database;
  private final Scheduler scheduler;
  private final Semaphore merging = new Semaphore(1);
  private long nextAnalysis = 1_000;
  private long nextMerge = 1_000;

  TableUpkeep(Database database, Scheduler scheduler) {
    this.database = database;
    this.scheduler = scheduler;
  }

  void after(long created, boolean dryRun) {
    if (created >= nextAnalysis) {
      nextAnalysis = created * 8;
      // Plans made while a table was small read all of it, which would make the import quadratic.
      String tables =
          dryRun
              ? "dry_run_link (key)"
              : "link (id, slug_fold, created_at, owner_id, deleted_at), link_total, imported_target";
      database.update("analyze (skip_locked) " + tables);
    }
    if (!dryRun && created >= nextMerge && merging.tryAcquire()) {
      nextMerge = created + LINKS_PER_MERGE;
      scheduler.once("import-index", this::merge);
    }
  }

  /**
   * New links wait in the search index's pending list, and merging that is the dearest part of an
   * import. Here it happens on another connection, and so on another core.
   */
  private void merge() {
    try {
      database.update("select gin_clean_pending_list('link_search')");
    } catch (Problem postgresDown) {
      // The import meets the same outage, and reports it.
    } finally {
      merging.release();
    }
  }
}
