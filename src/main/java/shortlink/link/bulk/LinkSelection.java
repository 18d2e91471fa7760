package shortlink.link.bulk;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import shortlink.access.Actor;
import shortlink.platform.postgres.Condition;
import shortlink.platform.postgres.Database;
import shortlink.platform.postgres.Rows;
import shortlink.platform.postgres.Sql;
import shortlink.platform.text.Text;

/**
 * A set of links that is fixed when it is made, so that a job acts on just those that its user was
 * told of. It is stored in parts, so no node ever holds all of it.
 */
public record LinkSelection(UUID id, long size) {
  private static final int LINKS_PER_PART = 500;

  /**
   * {@code query} selects the columns {@code id} and {@code slug_fold}. Slugs that differ only in
   * case get into one part, since they can change workspace only together. Among them the newest
   * comes first, so a restore prefers it.
   */
  static LinkSelection of(Sql sql, Actor actor, Condition query) {
    UUID id = UUID.randomUUID();
    String insert =
        """
        with found as (select id, rank() over (order by slug_fold collate "C") - 1 as n from (%s) query),
        parts as (
          insert into link_selection (id, user_id, part, size, link_ids)
          select ?, ?, n / %s, count(*), array_agg(id order by n, id desc) from found group by 3 returning size)
        select coalesce(sum(size), 0) from parts
        """
            .formatted(query.sql(), LINKS_PER_PART);
    // The best index depends on the values.
    sql.update("set local plan_cache_mode = force_custom_plan");
    return new LinkSelection(
        id,
        sql.number(
            insert,
            Stream.concat(query.values().stream(), Stream.of(id, actor.userId())).toArray()));
  }

  /** One that this user made, unless it has expired. */
  static Optional<LinkSelection> find(Sql sql, Actor actor, String id) {
    return Text.uuid(id)
        .flatMap(
            uuid ->
                sql.one(
                    "select id, sum(size) as size from link_selection where id = ? and user_id = ? group by id",
                    Rows.as(LinkSelection.class),
                    uuid,
                    actor.userId()));
  }

  /** A selection is kept for as long as a job has it, and for a day without one. */
  static void dropUnused(Database database) {
    database.deleteInSteps(
        "link_selection",
        "created_at < now() - interval '1 day' and not exists (select from job where selection_id = link_selection.id)",
        1_000);
  }

  long parts() {
    return Math.ceilDiv(size, LINKS_PER_PART);
  }

  List<Long> part(Sql sql, long number) {
    return sql.list(
        "select unnest(link_ids) from link_selection where id = ? and part = ?",
        row -> row.getLong(1),
        id,
        number);
  }

  /** The ids of its links that have a note, newest first. */
  List<Long> noted(Sql sql, int most) {
    return sql.list(
        "select l.id from link_selection s, unnest(link_ids) as g(id) join link l on l.id = g.id where s.id = ? and l.note is not null order by 1 desc limit ?",
        row -> row.getLong(1),
        id,
        most);
  }
}
