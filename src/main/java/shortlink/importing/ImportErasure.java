package shortlink.importing;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import shortlink.export.Spreadsheet;
import shortlink.importing.file.Cells;
import shortlink.link.LinkChange;
import shortlink.link.model.Link;
import shortlink.platform.Json;
import shortlink.platform.Percent;
import shortlink.platform.postgres.Sql;
import shortlink.url.Slug;

/**
 * Removes what imports keep of a link that is being erased. A job that held it keeps only its
 * counts, and goes on if it is running.
 */
@Singleton
class ImportErasure {
  private static final int SEARCH_MILLIS = 5_000;

  /** The users of the link's workspace and, if the last parameter is true, the admins. */
  private static final String USERS =
      "select id from app_user where id = ?::bigint or id in (select user_id from team_member where team_id = ?::bigint) or role = 'admin' and ?";

  private static final String ALL_JOBS = "select id from import_job where owner_id = any(?)";

  void erase(@Observes LinkChange.Erasing erasing) {
    Sql sql = erasing.sql();
    Link link = erasing.link();
    // Only this workspace's imports are searched for targets. Otherwise anyone could delete a
    // stranger's upload by erasing a link with the same target.
    Long[] users = users(sql, link, erasing.actor().admin());
    String shortUrl = link.name().shortUrl();
    // A file may have a target without its scheme, or with letters that the link has encoded.
    List<String> urls =
        erasing.urls().stream()
            .flatMap(url -> Stream.of(url, Cells.printable(Percent.decode(url))))
            .flatMap(url -> Stream.of(url, url.replaceFirst("^https?://", "")))
            .distinct()
            .toList();
    // If there is too much to search, all that could hold the link goes.
    UUID[] thatMadeIt =
        sql.within(SEARCH_MILLIS, () -> jobsNaming(sql, shortUrl))
            .orElseGet(() -> ids(sql, ALL_JOBS, (Object) users(sql, link, true)));
    UUID[] withItsTargets =
        sql.within(SEARCH_MILLIS, () -> jobsHolding(sql, urls, users))
            .orElseGet(() -> ids(sql, ALL_JOBS, (Object) users));
    UUID[] jobs =
        Stream.of(thatMadeIt, withItsTargets)
            .flatMap(Arrays::stream)
            .distinct()
            .toArray(UUID[]::new);
    UUID[] files =
        sql.within(SEARCH_MILLIS, () -> filesHolding(sql, link.name().slug(), urls, users))
            .orElseGet(
                () ->
                    ids(
                        sql,
                        "select distinct id from import_file where owner_id = any(?)",
                        (Object) users));
    for (UUID job : jobs) {
      sql.one(
              "select summary from import_job where id = ? for update",
              row -> Json.read(row.getString(1), ImportSummary.class),
              job)
          .ifPresent(
              summary ->
                  sql.update(
                      "update import_job set erased = true, summary = ? where id = ?",
                      Json.text(summary.erased()),
                      job));
    }
    sql.update("delete from import_report where job_id = any(?)", (Object) jobs);
    sql.update(
        "delete from import_file where id = any(? || array(select file_id from import_job where id = any(?)))",
        files,
        jobs);
    sql.update(
        "update import_job set file_id = null, file_name = null, options = '{}' where id = any(?)",
        (Object) jobs);
    sql.update(
        "delete from rehearsed_link where target_url = any(?) and rehearsal in (select id from import_job where owner_id = any(?) or id = any(?))",
        erasing.urls().toArray(String[]::new),
        users,
        jobs);
  }

  private static UUID[] jobsNaming(Sql sql, String shortUrl) {
    return ids(
        sql,
        "select distinct job_id from import_report where strpos(lines, ?) > 0",
        asCell(shortUrl));
  }

  private static UUID[] jobsHolding(Sql sql, List<String> urls, Long[] users) {
    return ids(
        sql,
        """
        select id from import_job j where owner_id = any(?) and exists (
          select from import_report, unnest(?) as cell where job_id = j.id and (strpos(lines, cell) > 0 or strpos(rejected, cell) > 0))
        """,
        users,
        urls.stream().map(ImportErasure::asCell).toArray(String[]::new));
  }

  /**
   * Finds the files that have no report to go by: visit logs, and those that were never previewed
   * to their end.
   */
  private static UUID[] filesHolding(Sql sql, Slug slug, List<String> urls, Long[] users) {
    return ids(
        sql,
        """
        select distinct id from import_file f where owner_id = any(?) and (
          not exists (select from import_job where file_id = f.id and state = 'done') and %1$s
          or exists (select from import_job where file_id = f.id and strpos(summary, '"visitLog":true') > 0
            and (options::jsonb ->> 'slug' = ? or %1$s)))
        """
            .formatted(
                "exists (select from unnest(?) as sought where position(convert_to(sought, 'UTF8') in bytes) > 0)"),
        users,
        inCsvAndJson(urls),
        slug.text(),
        inCsvAndJson(List.of(slug.text(), slug.encoded())));
  }

  private static String[] inCsvAndJson(List<String> texts) {
    return texts.stream()
        .flatMap(text -> Stream.of(text, text.replace("/", "\\/")))
        .toArray(String[]::new);
  }

  private static Long[] users(Sql sql, Link link, boolean withAdmins) {
    return sql.list(
            USERS, row -> row.getLong(1), link.ownerId(), link.ownership().teamId(), withAdmins)
        .toArray(Long[]::new);
  }

  /** As it stands within a line of a report, between commas, so that a longer URL is no match. */
  private static String asCell(String url) {
    String line = Spreadsheet.fullyGuardedLine("x", url, "x").strip();
    return line.substring(1, line.length() - 1);
  }

  private static UUID[] ids(Sql sql, String query, Object... parameters) {
    return sql.list(query, row -> row.getObject(1, UUID.class), parameters).toArray(UUID[]::new);
  }
}
