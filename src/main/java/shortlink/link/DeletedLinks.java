package shortlink.link;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import shortlink.domain.Domain;
import shortlink.link.model.Link;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;

/** Empties deleted links for good, in short transactions however many or large they are. */
@Singleton
public class DeletedLinks {
  private static final int LINKS_PER_STEP = 200;
  private static final int VERSIONS_PER_STEP = 1_000;

  /** Takes the content out of the links with those ids, and with their totals their statistics. */
  static final String EMPTY =
      """
      with emptied as (
        update link set target_url = '', title = null, tags = '{}', password_hash = null, rules = '[]', split = '[]',
          gone_url = null, external_id = null, watch = false, search_text = null,
          ban_reason = left(ban_reason, 0)
        where id = any(?) returning id),
      unchecked as (delete from link_check where link_id = any(array(select id from emptied)))
      delete from link_total where link_id = any(array(select id from emptied))
      """;

  private final Database database;
  private final Clock clock;

  @Inject
  DeletedLinks(Database database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  void schedule(@Observes NodeStarted started, Scheduler scheduler) {
    scheduler.every(Duration.ofMinutes(1), "erase-deleted", this::erase);
  }

  /** Empties the links that were deleted 30 days ago. Only the slug and whose it was stay. */
  void erase() {
    inSteps(
        """
        select id from link where deleted_at < ? and target_url <> ''
        order by deleted_at limit ? for no key update skip locked
        """,
        clock.instant().minus(Link.RESTORABLE_FOR));
  }

  /** Empties a domain's deleted links without waiting for their 30 days. */
  public void emptyAllOn(Domain domain) {
    inSteps(
        """
        select id from link where domain_id = ? and deleted_at is not null and target_url <> ''
        order by id limit ? for no key update
        """,
        domain.id());
  }

  /** Empties the links that the query finds, each once its history is gone. */
  private void inSteps(String query, Object parameter) {
    database.repeat(
        sql -> {
          Long[] ids =
              sql.list(query, row -> row.getLong(1), parameter, LINKS_PER_STEP)
                  .toArray(Long[]::new);
          if (ids.length > 0 && dropSomeVersions(sql, ids) < VERSIONS_PER_STEP) {
            sql.update(EMPTY, (Object) ids);
          }
          return ids.length > 0;
        });
  }

  private static int dropSomeVersions(Sql sql, Long[] linkIds) {
    return sql.update(
        """
        delete from link_version where ctid = any(array(
          select ctid from link_version where link_id = any(?) order by link_id, version limit ?))
        """,
        linkIds,
        VERSIONS_PER_STEP);
  }
}
