package shortlink.link.write;

import java.util.List;
import shortlink.link.model.Alias;
import shortlink.link.model.Link;
import shortlink.platform.json.Json;
import shortlink.platform.postgres.Rows;
import shortlink.platform.postgres.Sql;
import shortlink.url.Slug;

/** The statements that keep the table {@code alias} in step with the links' rows. */
final class AliasTable {
  public record Row(long linkId, int number, int domainId, Slug slug, Slug slugFold) {
    static Row of(Link link, Alias alias) {
      Slug slug = alias.name().slug();
      return new Row(link.id(), alias.number(), alias.name().domain().id(), slug, slug.lowerCase());
    }
  }

  private AliasTable() {}

  /** An alias that was retired comes back with its number. */
  static void add(Sql sql, List<Link> links) {
    List<Row> rows =
        links.stream()
            .flatMap(link -> link.aliases().all().stream().map(alias -> Row.of(link, alias)))
            .toList();
    if (!rows.isEmpty()) {
      sql.queue(
          """
          insert into alias (%1$s) select %1$s from json_populate_recordset(null::alias, ?::json)
          on conflict (link_id, number) do update set retired_at = null, forwarded_paths = null
          """
              .formatted(Rows.columns(Row.class)),
          Json.rows(rows.stream()));
    }
  }

  /** Retires the aliases that the link has no more, but for one that has become its name. */
  static void removeOthers(Sql sql, Link link) {
    sql.queue(
        "delete from alias where link_id = ? and number = ?",
        link.id(),
        link.aliases().nameNumber());
    sql.queue(
        "update alias set retired_at = ?, forwarded_paths = ? where link_id = ? and retired_at is null and number <> all(?)",
        link.revision().updatedAt(),
        link.policy().forwardPath(),
        link.id(),
        link.aliases().all().stream().mapToInt(Alias::number).toArray());
  }
}
