package shortlink.importing;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import shortlink.link.model.Link;
import shortlink.link.model.LinkName;
import shortlink.link.write.LinkChange;
import shortlink.platform.jobs.NodeStarted;
import shortlink.platform.jobs.Scheduler;
import shortlink.platform.json.Json;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Sql;

/**
 * Takes an erased link's rows out of the imports that are kept, and leaves their other rows. It
 * finds them through the index of each {@link ReportPart}'s subjects.
 */
@Singleton
class ImportErasure {
  private static final String PARTS =
      "select job_id, part, lines, rejected, dry_run from import_report r join job j on j.id = job_id ";

  /** {@code byTarget} says whether the link's targets count in this job, besides its address. */
  private record Found(UUID job, int part, boolean byTarget) {}

  private record Stored(UUID job, int part, ReportPart content) {
    static Stored read(ResultSet row) throws SQLException {
      return new Stored(
          row.getObject(1, UUID.class),
          row.getInt(2),
          new ReportPart(row.getString(3), row.getString(4), Set.of(), row.getBoolean(5)));
    }
  }

  /** So that an erasure rarely has old reports to read first. */
  void schedule(@Observes NodeStarted started, Scheduler scheduler, Database database) {
    scheduler.every(
        Duration.ofMinutes(1), "import-subjects", () -> database.repeat(this::indexOneOldPart));
  }

  void erase(@Observes LinkChange.Erasing erasing) {
    Sql sql = erasing.sql();
    boolean more = true;
    while (more) {
      more = indexOneOldPart(sql);
    }
    Set<String> address = Set.copyOf(erasing.addresses().stream().map(LinkName::shortUrl).toList());
    var urls = new HashSet<>(erasing.urls());
    urls.addAll(address);
    Long[] users = users(sql, erasing.link(), erasing.actor().admin());
    List<Found> parts =
        sql.list(
            """
            select job_id, part, user_id = any(?) from import_report join job on id = job_id
            where subjects && ? and (subjects && ? or user_id = any(?)) order by 1, 2
            """,
            row -> new Found(row.getObject(1, UUID.class), row.getInt(2), row.getBoolean(3)),
            users,
            ReportPart.hashes(urls),
            ReportPart.hashes(address),
            users);
    var rowsByJob = new LinkedHashMap<UUID, Set<Long>>();
    for (Found found : parts) {
      rowsByJob
          .computeIfAbsent(found.job(), job -> new HashSet<>())
          .addAll(eraseFromPart(sql, found, found.byTarget() ? urls : address));
    }
    rowsByJob.forEach((job, rows) -> eraseFromJob(sql, job, rows, erasing.urls()));
  }

  /**
   * The link's maker, the users of its workspace and, if an admin erases, the admins. Only their
   * rows are found by a target. Otherwise anyone could erase a stranger's row, by erasing a link
   * with the same target.
   */
  private static Long[] users(Sql sql, Link link, boolean withAdmins) {
    return sql.list(
            """
            select id from app_user where id = ?::bigint or role = 'admin' and ?
              or id in (select user_id from team_member where team_id = ?::bigint)
              or name = (select changed_by from link_version where link_id = ? order by version limit 1)
            """,
            row -> row.getLong(1),
            link.ownerId(),
            withAdmins,
            link.ownership().teamId(),
            link.id())
        .toArray(Long[]::new);
  }

  /** Returns the numbers of the rows that it took. */
  private static Set<Long> eraseFromPart(Sql sql, Found found, Set<String> urls) {
    Optional<ReportPart> stored =
        sql.one(
                PARTS + "where job_id = ? and part = ? for update of r",
                Stored::read,
                found.job(),
                found.part())
            .map(Stored::content);
    if (stored.isEmpty()) {
      return Set.of();
    }
    Set<Long> rows = stored.get().rowsAbout(urls);
    ReportPart left = stored.get().erasing(rows);
    // A visit log's accepted rows have no line in the report, so their subjects cannot be computed
    // again.
    var gone = new HashSet<>(urls);
    gone.addAll(stored.get().subjects());
    gone.removeAll(left.subjects());
    sql.update(
        """
        update import_report set lines = ?, rejected = ?, subjects = array(select unnest(subjects) except select unnest(?))
        where job_id = ? and part = ?
        """,
        left.lines(),
        left.rejected(),
        ReportPart.hashes(gone),
        found.job(),
        found.part());
    return rows;
  }

  /**
   * Deletes the job's upload whole, since rows cannot be removed from a file of any format. The
   * option {@code tag} goes too, because the link had that tag.
   */
  private static void eraseFromJob(Sql sql, UUID job, Set<Long> rows, List<String> targets) {
    sql.one(
            "select progress from job where id = ? for update",
            row -> Json.read(row.getString(1), ImportSummary.class),
            job)
        .ifPresent(
            summary ->
                sql.update(
                    """
                    update job set progress = ?, options = (options::jsonb - 'tag')::text,
                      erased_rows = case when state = 'running' then erased_rows || ? end
                    where id = ?
                    """,
                    Json.text(summary.without(rows)),
                    rows.stream().mapToLong(Long::longValue).toArray(),
                    job));
    sql.update("delete from import_file where id = (select file_id from job where id = ?)", job);
    sql.update(
        "delete from dry_run_link where job_id = ? and target_url = any(?)",
        job,
        targets.toArray(String[]::new));
  }

  /** Earlier releases recorded no subjects. False once none of their parts is left. */
  private boolean indexOneOldPart(Sql sql) {
    Optional<Stored> old =
        sql.one(PARTS + "where subjects is null limit 1 for update of r", Stored::read);
    old.ifPresent(
        stored ->
            sql.update(
                "update import_report set subjects = ? where job_id = ? and part = ?",
                ReportPart.hashes(stored.content().subjects()),
                stored.job(),
                stored.part()));
    return old.isPresent();
  }
}
