package shortlink.link.write;

import java.util.List;
import shortlink.link.model.LinkName;
import shortlink.platform.json.Json;
import shortlink.platform.postgres.Sql;
import shortlink.url.ForgivingKey;
import shortlink.url.Slug;

/** The statement that writes the table {@code forgiving_key}. */
final class KeyTable {
  public record Row(String key, int domainId, Slug slug) {
    static Row of(int domainId, Slug slug) {
      return new Row(ForgivingKey.of(slug).text(), domainId, slug);
    }
  }

  /** An address that is used again keeps its age. */
  static final String INSERT =
      """
      insert into forgiving_key (key, domain_id, slug)
      select key, domain_id, slug from json_populate_recordset(null::forgiving_key, ?::json) where key <> ''
      on conflict do nothing
      """;

  private KeyTable() {}

  static void insert(Sql sql, List<LinkName> addresses) {
    sql.queue(
        INSERT, Json.rows(addresses.stream().map(name -> Row.of(name.domain().id(), name.slug()))));
  }
}
